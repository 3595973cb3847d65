"""Dice, bones, sticks, the Nyout board and tallies, drawn on any matplotlib ``Axes``.

The functions load on first use, so that a page which only shows kept sprites never imports matplotlib.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from folkwidgets.drawing.board import draw_board
    from folkwidgets.drawing.bones import draw_bones
    from folkwidgets.drawing.chances import draw_chances
    from folkwidgets.drawing.dice import draw_dice
    from folkwidgets.drawing.distribution import draw_distribution
    from folkwidgets.drawing.live import bind
    from folkwidgets.drawing.sticks import draw_sticks
    from folkwidgets.drawing.tally import draw_tally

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


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "live" if name == "bind" else name.removeprefix("draw_")
    return getattr(import_module(f".{module}", __name__), name)
