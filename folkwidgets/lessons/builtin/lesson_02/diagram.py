"""The tree on the worksheet, to finish by pencil."""

from folkwidgets.drawing.paper.faces import faces
from folkwidgets.drawing.paper.flow import INDENT, Sheet
from folkwidgets.drawing.paper.marks import BLACK, SMALL, Mark, Shape, circle, line, words
from folkwidgets.lessons.builtin.lesson_02.sticks import STICKS
from folkwidgets.words import _


def tree(sheet: Sheet) -> None:
    """The first stick's two branches, and a level for each other stick to grow them on."""
    level, left = 27, INDENT + 58
    middle, reach = (left + sheet.width) / 2, (sheet.width - left) / 4
    marks: list[Mark] = [Shape(circle(middle, 3, 2.5), fill=BLACK)]
    for stick in range(1, STICKS + 1):
        marks.append(words(INDENT, stick * level - 4, _("Stick {number}", number=stick), SMALL))
        marks.append(line((INDENT, stick * level + 8), (sheet.width, stick * level + 8), dashed=True))
    for side, x in (("stick-flat", middle - reach), ("stick-round", middle + reach)):
        marks += [line((middle, 3), (x, level - 14), stroke=0.8, grey=BLACK), *faces([side], x, level - 4, 18)]
    sheet.add(STICKS * level + 9, marks, gap=4)
