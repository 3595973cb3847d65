"""Dice, bones, sticks, the Nyout board and tallies, drawn on any matplotlib ``Axes``.

The functions load on first use, so that a page which only shows kept sprites never imports matplotlib.
"""

from typing import TYPE_CHECKING

from folkwidgets import lazy

if TYPE_CHECKING:
    from folkwidgets.drawing.bones import draw_bones
    from folkwidgets.drawing.chances import draw_chances
    from folkwidgets.drawing.dice import draw_dice
    from folkwidgets.drawing.distribution import draw_distribution
    from folkwidgets.drawing.live import bind
    from folkwidgets.drawing.sticks import draw_sticks
    from folkwidgets.drawing.tally import draw_tally
    from folkwidgets.games.nyout.board_drawing import draw_board

__all__ = [
    "bind",
    "draw_board",
    "draw_bones",
    "draw_chances",
    "draw_dice",
    "draw_distribution",
    "draw_sticks",
    "draw_tally",
]

_HOMES = {name: f"drawing.{name.removeprefix('draw_')}" for name in __all__} | {
    "bind": "drawing.live",
    "draw_board": "games.nyout.board_drawing",
}

_load, _names = lazy.exports(__name__, _HOMES)


# Not inside the `if` below, where the site's bundler would take its import for one that every page needs.
def _load_for_a_notebook(name: str) -> object:
    function = _load(name)
    from folkwidgets.drawing.showing import show_figures

    show_figures()
    return function


if not TYPE_CHECKING:
    __getattr__, __dir__ = _load_for_a_notebook, _names
