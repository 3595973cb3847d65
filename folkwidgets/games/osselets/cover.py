"""The still life on the home page and the set-up."""

from folkwidgets.drawing.bones import bone
from folkwidgets.drawing.covers import WHOLE, lamp
from folkwidgets.drawing.palette import IVORY
from folkwidgets.drawing.pen import Pen
from folkwidgets.drawing.shapes import curve, together
from folkwidgets.games.osselets.hand_drawing import hand


def paint(pen: Pen) -> None:
    pen.fill(WHOLE, "#1d5560")
    lamp(pen, 130, 90, "#4ba0a0", 0.06)
    hand(pen.at(226, 136, 1.5, -16), closed=False)
    pen.line(together(curve("205,68 201,59 196,53"), curve("215,62 212,53 207,46")), IVORY, 1.4, 0.6)
    for x, y, turn, face in ((52, 62, -24, "s"), (116, 102, 22, "dos"), (48, 140, 38, "i"), (119, 164, -12, "dos")):
        bone(pen.at(x, y, 0.7, turn), face)
    bone(pen.at(160, 39, 0.82, -18), "creux")
