"""A page and a card on the home page for each listed game that has no notebook or card of its own."""

from folkwidgets.app.notebook_json import Json, cell, notebook
from folkwidgets.game_list import Game, games
from folkwidgets.words import _

_CODE = """from folkwidgets.game_list import game_named
from folkwidgets.widgets.game.widget import GameWidget

GameWidget(game_named({name!r}), remember=True)"""


def game_on(page: str) -> Game | None:
    return next((game for game in games() if f"{game.name}.ipynb" == page), None)


def notebook_for(game: Game) -> Json:
    return notebook(game.title, [cell("code", "game", _CODE.format(name=game.name))], layout="game")


def with_every_card(home: Json) -> Json:
    """The missing cards follow the last game's."""
    cells = home["cells"]
    covers = [each["metadata"].get("folkwidgets", {}).get("cover") for each in cells]
    missing = [_card(game) for game in games() if f"cover-{game.name}" not in covers]
    ours = {f"cover-{game.name}" for game in games()}
    after = max((n + 1 for n, cover in enumerate(covers) if cover in ours), default=len(cells))
    return home | {"cells": [*cells[:after], *missing, *cells[after:]]}


def _card(game: Game) -> Json:
    links = f"**[{_('Play')}]({game.name}.ipynb)** · [{_('Play the computer')}]({game.name}.ipynb#computer)"
    # The styles take the last paragraph but one for a game's players and length, which are not known here.
    prose = f"## {game.title}\n\n{game.idea}\n\n&nbsp;\n\n{links}"
    return cell("markdown", f"card-{game.name}", prose, cover=f"cover-{game.name}")
