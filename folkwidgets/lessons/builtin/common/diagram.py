"""The grid of three dice on a worksheet, to fill in by pencil."""

from itertools import product

from folkwidgets.drawing.paper.faces import faces
from folkwidgets.drawing.paper.flow import INDENT, Sheet
from folkwidgets.drawing.paper.marks import DARK, RULE, SMALL, Mark, Shape, Style, rectangle, words
from folkwidgets.rules.chouette import FACES
from folkwidgets.words import _

_TINY = Style(6.5, grey=DARK)


def grid(sheet: Sheet) -> None:
    """The 216 throws, laid out as on the screen but with the six blocks in a row."""
    block = (sheet.width - INDENT) / len(FACES)
    cell = block / (len(FACES) + 1.4)
    marks: list[Mark] = []
    for first in FACES:
        left = INDENT + (first - 1) * block + 0.4 * cell
        marks += faces([f"die-{first}"], left + cell / 2 - 1, cell / 2 - 1, cell)
        for face in FACES:
            marks.append(words(left + (face + 0.5) * cell, cell / 2, str(face), _TINY, align=0.5))
            marks.append(words(left + cell / 2, (face + 0.5) * cell, str(face), _TINY, align=0.5))
        for second, third in product(FACES, FACES):
            marks.append(Shape(rectangle(0, 0, cell, cell), 0.5, RULE).moved(left + third * cell, second * cell))
    sheet.add((len(FACES) + 1) * cell, marks, gap=5)
    how = _("One square for each throw. The first die picks the block, the second the row, and the third the column.")
    sheet.text(how, SMALL, INDENT, gap=3)
