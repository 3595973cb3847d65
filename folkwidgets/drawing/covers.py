"""What the home page's still lifes share, and that of the throwing table. Each is 300 by 200."""

from folkwidgets.drawing.bones import bone
from folkwidgets.drawing.dice import die
from folkwidgets.drawing.palette import FELT
from folkwidgets.drawing.pen import Pen
from folkwidgets.drawing.shapes import box, oval, polyline
from folkwidgets.drawing.sticks import stick

WHOLE = box(0, 0, 300, 200)


def lamp(pen: Pen, x: float, y: float, colour: str, alpha: float) -> None:
    for radius in range(190, 40, -11):
        pen.fill(oval(x, y, radius, radius * 0.8), colour, alpha)


def felt(pen: Pen) -> None:
    pen.fill(WHOLE, "#213f33")
    lamp(pen, 140, 90, "#4b8068", 0.06)


def throws(pen: Pen) -> None:
    felt(pen)
    card = pen.at(172, 66, 1, 4)
    card.shadow(box(-66, -50, 66, 50, 4), 4, 1, 2)
    card.fill(box(-66, -50, 66, 50, 4), "#f7efdf")
    for n, (seen, exact) in enumerate(((22, 17), (45, 50), (76, 72), (52, 50), (13, 17))):
        x = 22 * n - 44
        card.fill(box(x - 8, 38 - seen, x + 8, 38), "#cf6a4c")
        card.line(polyline([(x - 9, 38 - exact), (x + 9, 38 - exact)]), "#33261c", 1.8)
    card.line(polyline([(-57, 38), (57, 38)]), FELT, 1)
    for x, y, turn, flat in ((24, 100, -5, False), (54, 110, -1, True), (82, 94, 3, False)):
        stick(pen.at(x, y, 0.6, turn), flat)
    bone(pen.at(136, 156, 0.72, -18), "creux")
    bone(pen.at(270, 68, 0.6, 68), "s")
    die(pen.at(204, 156, 0.52, 14), 5)
    die(pen.at(260, 146, 0.52, -17), 3)
