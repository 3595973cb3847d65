"""The still life on the home page and the set-up."""

from math import sin

from folkwidgets.drawing.covers import WHOLE, lamp
from folkwidgets.drawing.dice import die
from folkwidgets.drawing.palette import GOLD, IVORY, SHADOW
from folkwidgets.drawing.pen import Pen
from folkwidgets.drawing.shapes import curve, oval, polar, polyline, together


def _planks(pen: Pen) -> None:
    pen.fill(WHOLE, "#583519")
    lamp(pen, 150, 90, "#b57f48", 0.065)
    rows = [n * 6.7 + 2 * sin(n * 2.1) for n in range(31)]
    grain = [[(x, y + 2.5 * sin(x / 45 + y / 17)) for x in range(0, 301, 60)] for y in rows]
    pen.line(together(*map(curve, grain)), SHADOW, 0.6, 0.13)
    joints = together(*(polyline([(0, y), (300, y)]) for y in (42, 101, 160)))
    pen.line(joints, SHADOW, 1.3, 0.5)
    pen.at(0, 1.1).line(joints, IVORY, 0.6, 0.15)


def paint(pen: Pen) -> None:
    _planks(pen)
    rim = oval(150, 100, 113)
    pen.shadow(rim, 10, 2, 5, 0.6)
    pen.fill(rim, "#a9743f", edge="#3f220f", width=1)
    pen.haze(oval(149.5, 99, 108), "#f0cd94", 8, 0.7)
    pen.fill(together(*(oval(150 + x, 100 + y, 1.7) for x, y in (polar(107.5, 15 * n) for n in range(24)))), "#583519")
    bed = oval(150, 100, 102)
    pen.fill(bed, "#6f2118")
    lamp(pen.inside(bed).at(60, 40, 0.6), 150, 100, "#bd4930", 0.075)
    pen.inside(bed).haze(oval(152, 103, 104), SHADOW, 22, 0.6)
    pen.line(oval(150, 100, 90), GOLD, 0.6, 0.55)
    for x, y, turn, face in ((112, 73, -16, 4), (188, 80, 13, 4), (143, 143, 27, 1)):
        die(pen.at(x, y, 0.72, turn), face)
