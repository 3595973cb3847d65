"""Ruled tables whose rows grow to hold their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from folkwidgets.drawing.paper.faces import faces, faces_width
from folkwidgets.drawing.paper.flow import Sheet
from folkwidgets.drawing.paper.marks import (
    DARK,
    LABEL,
    PALE,
    Mark,
    Shape,
    Style,
    lines,
    moved,
    rectangle,
    width,
    wrapped,
)

PAD = 3.5
PLAIN = Style(8.5)


@dataclass(frozen=True)
class Cell:
    text: str = ""
    style: Style = PLAIN
    sprites: Sequence[str] = ()
    """Drawn above the text."""
    face: float = 18
    """Their height."""
    centred: bool = True
    shaded: bool = False
    span: int = 1

    @property
    def narrowest(self) -> float:
        longest = max(width(word, self.style) for word in self.text.split(" "))
        return max(longest, faces_width(self.sprites, self.face)) + 2 * PAD + 0.01

    def _face(self, wide: float) -> float:
        drawn = faces_width(self.sprites, self.face)
        return self.face * min(1, (wide - 2 * PAD) / drawn) if drawn else 0

    def height(self, wide: float) -> float:
        text = len(wrapped(self.text, self.style, wide - 2 * PAD)) * self.style.leading
        return text + self._face(wide) + (2 if text and self._face(wide) else 0) + 2 * PAD

    def marks(self, wide: float, high: float) -> list[Mark]:
        top, face = (high - self.height(wide)) / 2 + PAD, self._face(wide)
        x, align = (wide / 2, 0.5) if self.centred else (PAD, 0)
        texts = wrapped(self.text, self.style, wide - 2 * PAD)
        return [
            Shape(rectangle(0, 0, wide, high), 0.5, DARK, PALE if self.shaded else None),
            *faces(self.sprites, x, top + face / 2, face, align),
            *lines(x, top + (face + 2 if face else 0), texts, self.style, align),
        ]


BLANK = Cell()


def header(text: str = "", centred: bool = True, span: int = 1) -> Cell:
    return Cell(text, LABEL, centred=centred, shaded=True, span=span)


class Row(NamedTuple):
    cells: Sequence[Cell]
    least: float = 0
    """Its height, unless its cells need more."""

    def drawn(self, widths: Sequence[float]) -> tuple[float, list[Mark]]:
        placed, column = [], 0
        for cell in self.cells:
            placed.append((cell, sum(widths[:column]), sum(widths[column : column + cell.span])))
            column += cell.span
        high = max(self.least, *(cell.height(wide) for cell, _x, wide in placed))
        return high, [mark for cell, x, wide in placed for mark in moved(cell.marks(wide, high), x, 0)]


def grid(widths: Sequence[float], rows: Sequence[Row]) -> tuple[float, list[Mark]]:
    """A small table in one piece: its height and its marks."""
    top, marks = 0.0, []
    for row in rows:
        high, drawn = row.drawn(widths)
        marks += moved(drawn, 0, top)
        top += high
    return top, marks


def table(sheet: Sheet, widths: Sequence[float], head: Sequence[Row], rows: Sequence[Row], gap: float = 8) -> None:
    """A table that may run over pages, with its head on each."""
    top = grid(widths, head)
    sheet.add(*top, gap=gap, keep=True)
    for n, row in enumerate(rows):
        high, marks = row.drawn(widths)
        if n and high > sheet.left + 1e-6:
            sheet.turn()
            sheet.add(*top, keep=True)
        sheet.add(high, marks)


def fill(sheet: Sheet, widths: Sequence[float], head: Sequence[Row], rows: Sequence[Row], tallest: float) -> None:
    """A table whose rows share what is left of the page. One that opens with a wide grey label stays low."""
    low = [row for row in rows if row.cells[0].shaded and row.cells[0].span > 1]
    gap, needs = 8, sorted((row.drawn(widths)[0] for row in rows if row not in low), reverse=True)
    room = sheet.left - gap - grid(widths, [*head, *low])[0] - 0.01
    while len(needs) > 1 and needs[0] > room / len(needs):
        room -= needs.pop(0)
    each = min(room / len(needs), tallest)
    table(sheet, widths, head, [row if row in low else Row(row.cells, max(row.least, each)) for row in rows], gap)
