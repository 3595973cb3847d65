"""Still lifes for the home page, each 300 by 200."""

from math import sin

from folkwidgets.drawing.bones import bone
from folkwidgets.drawing.dice import die
from folkwidgets.drawing.palette import FELT, GOLD, IVORY, SHADOW
from folkwidgets.drawing.pen import Pen
from folkwidgets.drawing.pieces import piece
from folkwidgets.drawing.shapes import box, curve, oval, polar, polyline, together
from folkwidgets.drawing.sticks import stick
from folkwidgets.games.nyout.board_drawing import board, centre, stack
from folkwidgets.games.osselets.hand_drawing import hand

_ALL = box(0, 0, 300, 200)


def _lamp(pen: Pen, x: float, y: float, colour: str, alpha: float) -> None:
    for radius in range(190, 40, -11):
        pen.fill(oval(x, y, radius, radius * 0.8), colour, alpha)


def _felt(pen: Pen) -> None:
    pen.fill(_ALL, "#213f33")
    _lamp(pen, 140, 90, "#4b8068", 0.06)


def _planks(pen: Pen) -> None:
    pen.fill(_ALL, "#583519")
    _lamp(pen, 150, 90, "#b57f48", 0.065)
    rows = [n * 6.7 + 2 * sin(n * 2.1) for n in range(31)]
    grain = [[(x, y + 2.5 * sin(x / 45 + y / 17)) for x in range(0, 301, 60)] for y in rows]
    pen.line(together(*map(curve, grain)), SHADOW, 0.6, 0.13)
    joints = together(*(polyline([(0, y), (300, y)]) for y in (42, 101, 160)))
    pen.line(joints, SHADOW, 1.3, 0.5)
    pen.at(0, 1.1).line(joints, IVORY, 0.6, 0.15)


def nyout(pen: Pen) -> None:
    _felt(pen)
    table = pen.at(104, 100, 1.7, -6).at(-50, -50)
    table.shadow(box(0, 0, 100, 100, 5), 3, 0.8, 1.5)
    board(table)
    for side, count, station in ((0, 1, "W"), (1, 1, "C"), (0, 1, "13")):
        stack(table, side, count, *centre(station))
    for x, y, turn, flat in ((215, 92, -5, False), (239, 84, -1, True), (262, 94, 2, False), (283, 104, 4, True)):
        stick(pen.at(x, y, 0.5, turn), flat)
    piece(pen.at(240, 174, 0.24, 14), 1)


def chouette(pen: Pen) -> None:
    _planks(pen)
    rim = oval(150, 100, 113)
    pen.shadow(rim, 10, 2, 5, 0.6)
    pen.fill(rim, "#a9743f", edge="#3f220f", width=1)
    pen.haze(oval(149.5, 99, 108), "#f0cd94", 8, 0.7)
    pen.fill(together(*(oval(150 + x, 100 + y, 1.7) for x, y in (polar(107.5, 15 * n) for n in range(24)))), "#583519")
    bed = oval(150, 100, 102)
    pen.fill(bed, "#6f2118")
    _lamp(pen.inside(bed).at(60, 40, 0.6), 150, 100, "#bd4930", 0.075)
    pen.inside(bed).haze(oval(152, 103, 104), SHADOW, 22, 0.6)
    pen.line(oval(150, 100, 90), GOLD, 0.6, 0.55)
    for x, y, turn, face in ((112, 73, -16, 4), (188, 80, 13, 4), (143, 143, 27, 1)):
        die(pen.at(x, y, 0.72, turn), face)


def osselets(pen: Pen) -> None:
    pen.fill(_ALL, "#1d5560")
    _lamp(pen, 130, 90, "#4ba0a0", 0.06)
    hand(pen.at(226, 136, 1.5, -16), closed=False)
    pen.line(together(curve("205,68 201,59 196,53"), curve("215,62 212,53 207,46")), IVORY, 1.4, 0.6)
    for x, y, turn, face in ((52, 62, -24, "s"), (116, 102, 22, "dos"), (48, 140, 38, "i"), (119, 164, -12, "dos")):
        bone(pen.at(x, y, 0.7, turn), face)
    bone(pen.at(160, 39, 0.82, -18), "creux")


def throws(pen: Pen) -> None:
    _felt(pen)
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
