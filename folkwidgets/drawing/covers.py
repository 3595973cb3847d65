"""What the home page's still lifes share, and those of the throwing table and the puzzles. Each is 300 by 200."""

from folkwidgets.drawing.bones import bone
from folkwidgets.drawing.dice import die
from folkwidgets.drawing.palette import FELT
from folkwidgets.drawing.pen import Pen
from folkwidgets.drawing.pieces import piece
from folkwidgets.drawing.shapes import box, curve, oval, polyline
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


def puzzles(pen: Pen) -> None:
    """A piece at a fork, with two ways to go."""
    felt(pen)
    card = pen.at(150, 100, 1, -4)
    card.shadow(box(-122, -78, 122, 78, 6), 4, 1, 2)
    card.fill(box(-122, -78, 122, 78, 6), "#f7efdf")
    for way in ([(-84, 42), (84, 42)], [(-84, 42), (12, -46)]):
        card.line(polyline(way), "#8a5a33", 2.4)
    for x, y in ((-84, 42), (-28, 42), (28, 42), (-36, -2)):
        card.fill(oval(x, y, 12), "#fffaf0", edge="#8a5a33", width=2.4)
    for x, y in ((84, 42), (12, -46)):
        card.fill(oval(x, y, 19), "#ecc98f", edge="#b8402a", width=3)
    piece(card.at(-84, 42, 0.46), 0)
    piece(card.at(84, 42, 0.3), 1)
    card.line(curve("62,-42 68,-55 82,-58 93,-48 90,-35 79,-26 77,-15"), "#b8402a", 7)
    card.fill(oval(77, 0, 4.6), "#b8402a")
