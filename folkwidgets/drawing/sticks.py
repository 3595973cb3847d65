"""Yut sticks: half-round, with the bark side dark and carved, and the split side pale."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from folkwidgets.drawing.colours import Colours, colour_for_each
from folkwidgets.drawing.palette import IVORY, SHADOW, VERMILION
from folkwidgets.drawing.pen import Pen, mix, sheet
from folkwidgets.drawing.shapes import curve, moved, oval, pairs, polyline, together

_OUTLINE = "0,-120 11,-116 16,-100 18.5,-55 19,0 18.5,55 16,100 11,116 0,120"


def stick(pen: Pen, flat: bool, marked: bool = False, tint: str | None = None) -> None:
    """One upright stick, in a box 50 by 250 about the pen's origin. ``tint`` paints the bark."""
    right = pairs(_OUTLINE)
    body = curve([*right, *[(-x, y) for x, y in right[-2:0:-1]]], closed=True)
    pen.shadow(body, 4, 1, 1)
    within = pen.inside(body)
    grain = together(
        curve("-11,-112 -12,-60 -9,-10 -11,50 -9,112"),
        curve("-4,-118 -5,-70 -2,-20 -5,35 -3,118"),
        curve("3,-118 2,-75 5,-30 2,30 1,60 4,118"),
        curve("9,-112 10,-60 12,0 9,35 12,62 9,112"),
    )
    if flat:
        pen.fill(body, "#edd5a4")
        within.haze(curve("-2,-110 -2,110"), "#fbefcf", 30, 1.2)
        within.line(grain, "#b98a4e", 0.8, 0.5)
        within.line(together(oval(6, 58, 1.2, 4), oval(6, 58, 3, 10)), "#a9773e", 0.8, 0.5)
        within.haze(body, "#b98a4e", 11, 0.5, 3)
        within.line(body, tint or "#7b4b27", 4)
    else:
        pen.fill(body, mix(tint, SHADOW, 0.3) if tint else "#6c3f1f")
        within.haze(curve("-3,-106 -4,0 -3,106"), mix(tint, IVORY, 0.15) if tint else "#b57a42", 34, 1.3, 9)
        within.line(grain, "#3f220f", 0.8, 0.3)
        within.haze(moved(body, -1.5, -1), "#2b1608", 15, 0.7)
        within.haze(curve("-6,-104 -8.5,-50 -9,0 -8.5,50 -6,102"), "#ffe2b0", 6, 0.4, 3)
        strokes = [polyline([(-9 * side, y - 12), (9 * side, y + 12)]) for y in (-54, 0, 54) for side in (-1, 1)]
        pen.at(-0.5, -0.8).line(together(*strokes), "#2b1608", 5.4)
        pen.at(0.3, 0.4).line(together(*strokes), "#f0d7a4", 3.1)
    pen.line(body, "#3f220f", 1)
    if marked:
        pen.fill(oval(0, -91, 10), VERMILION, edge=IVORY, width=1.8)
        pen.fill(oval(0, -91, 3.2), IVORY)


def draw_sticks(ax: Axes, flats: Sequence[bool], marked: bool = False, *, color: Colours = None) -> None:
    """Draw the four sticks; ``True`` is flat side up. With ``marked``, the first bears the back-do mark.

    ``color`` paints the round sides: one colour, or a list of four.

    >>> from matplotlib.figure import Figure
    >>> draw_sticks(Figure().add_subplot(), [True, False, False, True], color="teal")
    """
    tints = colour_for_each("color", color, 4)
    if len(flats) != 4:
        raise ValueError(f"A throw has four sticks, not {len(flats)}.")
    pen = sheet(ax, 270, 264, -135, -132)
    for n, flat in enumerate(flats):
        stick(pen.at(64 * n - 96, turn=(-3, 2, -1.5, 3)[n]), flat, marked and n == 0, tints[n])
