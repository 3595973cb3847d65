"""The pictures that a pupil with no screen fills in by pencil."""

from itertools import product

from folkwidgets.printing.faces import faces
from folkwidgets.printing.flow import INDENT, Sheet
from folkwidgets.printing.marks import BLACK, DARK, RULE, SMALL, Mark, Shape, Style, circle, line, rectangle, words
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


def tree(sheet: Sheet, sticks: int) -> None:
    """The first stick's two branches, and a level for each other stick to grow them on."""
    level, left = 27, INDENT + 58
    middle, reach = (left + sheet.width) / 2, (sheet.width - left) / 4
    marks: list[Mark] = [Shape(circle(middle, 3, 2.5), fill=BLACK)]
    for stick in range(1, sticks + 1):
        marks.append(words(INDENT, stick * level - 4, _("Stick {number}", number=stick), SMALL))
        marks.append(line((INDENT, stick * level + 8), (sheet.width, stick * level + 8), dashed=True))
    for side, x in (("stick-flat", middle - reach), ("stick-round", middle + reach)):
        marks += [line((middle, 3), (x, level - 14), stroke=0.8, grey=BLACK), *faces([side], x, level - 4, 18)]
    sheet.add(sticks * level + 9, marks, gap=4)
