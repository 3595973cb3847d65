"""The still life on the home page and the set-up."""

from folkwidgets.drawing.covers import felt
from folkwidgets.drawing.pen import Pen
from folkwidgets.drawing.pieces import piece
from folkwidgets.drawing.shapes import box
from folkwidgets.drawing.sticks import stick
from folkwidgets.games.nyout.board_drawing import board, centre, stack


def paint(pen: Pen) -> None:
    felt(pen)
    table = pen.at(104, 100, 1.7, -6).at(-50, -50)
    table.shadow(box(0, 0, 100, 100, 5), 3, 0.8, 1.5)
    board(table)
    for side, count, station in ((0, 1, "W"), (1, 1, "C"), (0, 1, "13")):
        stack(table, side, count, *centre(station))
    for x, y, turn, flat in ((215, 92, -5, False), (239, 84, -1, True), (262, 94, 2, False), (283, 104, 4, True)):
        stick(pen.at(x, y, 0.5, turn), flat)
    piece(pen.at(240, 174, 0.24, 14), 1)
