"""Three folk games as Jupyter widgets: Haitian osselets, Cul-de-Chouette and Korean Nyout."""

from typing import TYPE_CHECKING

from folkwidgets import lazy

if TYPE_CHECKING:
    from folkwidgets.drawing.live import bind
    from folkwidgets.games.chouette.widget import Chouette
    from folkwidgets.games.nyout.widget import Nyout, NyoutBoard
    from folkwidgets.games.osselets.widget import Osselets
    from folkwidgets.widgets.game.widget import GameWidget
    from folkwidgets.widgets.throwers import Bones, Dice, Sticks, ThrowingTable
    from folkwidgets.widgets.tournament import Tournament
    from folkwidgets.words import set_language

__all__ = [
    "Bones",
    "Chouette",
    "Dice",
    "GameWidget",
    "Nyout",
    "NyoutBoard",
    "Osselets",
    "Sticks",
    "ThrowingTable",
    "Tournament",
    "bind",
    "set_language",
]

# Loaded on first use, so that the rules can be imported without ipywidgets or matplotlib.
_HOMES = {
    "Bones": "widgets.throwers",
    "Chouette": "games.chouette.widget",
    "Dice": "widgets.throwers",
    "GameWidget": "widgets.game.widget",
    "Nyout": "games.nyout.widget",
    "NyoutBoard": "games.nyout.widget",
    "Osselets": "games.osselets.widget",
    "Sticks": "widgets.throwers",
    "ThrowingTable": "widgets.throwers",
    "Tournament": "widgets.tournament",
    "bind": "drawing.live",
    "set_language": "words",
}

if not TYPE_CHECKING:  # Or a type checker would accept any name.
    __getattr__, __dir__ = lazy.exports(__name__, _HOMES)
