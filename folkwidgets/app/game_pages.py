"""A page and a card on the home page for each listed game that has no notebook or card of its own."""

from typing import Any

from folkwidgets.game_list import Game, games
from folkwidgets.words import _

Json = dict[str, Any]

_CODE = """from folkwidgets.game_list import game_named
from folkwidgets.widgets.game.widget import GameWidget

GameWidget(game_named({name!r}), remember=True)"""


def game_on(page: str) -> Game | None:
    return next((game for game in games() if f"{game.name}.ipynb" == page), None)


def notebook_for(game: Game) -> Json:
    code = {"id": "game", "cell_type": "code", "metadata": {}, "source": _CODE.format(name=game.name)}
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"title": game.title, "folkwidgets": {"layout": "game"}},
        "cells": [code | {"execution_count": None, "outputs": []}],
    }


def with_every_card(home: Json) -> Json:
    """The missing cards follow the last game's."""
    cells = home["cells"]
    covers = [cell["metadata"].get("folkwidgets", {}).get("cover") for cell in cells]
    missing = [_card(game) for game in games() if f"cover-{game.name}" not in covers]
    ours = {f"cover-{game.name}" for game in games()}
    after = max((n + 1 for n, cover in enumerate(covers) if cover in ours), default=len(cells))
    return home | {"cells": [*cells[:after], *missing, *cells[after:]]}


def _card(game: Game) -> Json:
    links = f"**[{_('Play')}]({game.name}.ipynb)** · [{_('Play the computer')}]({game.name}.ipynb#computer)"
    return {
        "id": f"card-{game.name}",
        "cell_type": "markdown",
        "metadata": {"folkwidgets": {"cover": f"cover-{game.name}"}},
        # The styles take the last paragraph but one for a game's players and length, which are not known here.
        "source": f"## {game.title}\n\n{game.idea}\n\n&nbsp;\n\n{links}",
    }
