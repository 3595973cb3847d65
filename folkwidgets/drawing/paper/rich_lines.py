"""A lesson's text, with its bold, italics and formulas, broken into lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from folkwidgets.drawing.paper.formulas import Box, formula_box, side_by_side, text_box
from folkwidgets.drawing.paper.marks import Mark, Style, Words, lines, moved, width, wrapped
from folkwidgets.words.formula import pieces
from folkwidgets.words.markup import Span, spans


class Line(NamedTuple):
    """Its marks are placed from its top left corner."""

    width: float
    height: float
    marks: list[Mark]
    drop: float = 0
    """How far a tall formula has pushed its words down."""


def plain_lines(text: str, style: Style, room: float) -> list[Line]:
    return [Line(width(each, style), style.leading, lines(0, 0, [each], style)) for each in wrapped(text, style, room)]


@lru_cache(maxsize=256)
def rich_lines(text: str, style: Style, room: float) -> list[Line]:
    found = spans(text)
    if all(span == Span(span.text) for span in found):
        return plain_lines("".join(span.text for span in found), style, room)
    rows: list[list[Box]] = [[]]
    used = 0.0
    for gap, word in _words(found, style, room):
        space = [text_box(" ", style)._replace(marks=[Words(0, 0, " ", style)])] if gap == " " else []
        if rows[-1] and (gap == "\n" or used + sum(box.width for box in space) + word.width > room):
            rows.append([])
            used = 0
        added = [*space, word] if rows[-1] else [word]
        rows[-1] += added
        used += sum(box.width for box in added)
    return [_line(side_by_side(row), style) for row in rows if row]


def _words(found: tuple[Span, ...], style: Style, room: float) -> Iterator[tuple[str, Box]]:
    """What no line break may cut, each with the gap before it. A formula keeps the full stop that follows it."""
    gap, held = "", text_box("", style)
    for before, box in _boxes(found, style, room):
        if before is None and held.width + box.width <= room:
            held = side_by_side([held, box])
        else:
            yield from [(gap, held)] if held.width else []
            gap, held = before or "", box
    yield gap, held


def _boxes(found: tuple[Span, ...], style: Style, room: float) -> Iterator[tuple[str | None, Box]]:
    """Each with a space or a line's end before it, "" where a line may break, or None where it should not."""
    gap: str | None = None
    for span in found:
        look = style._replace(bold=style.bold or span.bold, italic=span.italic)
        if span.formula:
            boxes = [formula_box(piece, look) for piece in pieces(span.formula)]
            if all(box.width <= room for box in boxes):  # Else its plain form, which can break anywhere.
                yield from zip([gap, *[""] * (len(boxes) - 1)], boxes, strict=True)
                gap = None
                continue
        for bit in re.findall(r"[ \t\r\n]+|[^ \t\r\n]+", span.text):
            if bit[0] in " \t\r\n":
                gap = "\n" if "\n" in bit else " "
                continue
            for piece in wrapped(bit, look, room):
                yield gap, text_box(piece, look)
                gap = None


def _line(box: Box, style: Style) -> Line:
    baseline = style.leading / 2 + 0.35 * style.size
    drop = max(0, box.above + 0.1 * style.size - baseline)
    height = drop + max(style.leading, baseline + box.below + 0.1 * style.size)
    return Line(box.width, height, moved(_joined(box.marks), 0, drop + baseline), drop)


def _joined(marks: list[Mark]) -> list[Mark]:
    """Words that follow on in one style become one mark, so that a phrase can be searched for."""
    made: list[Mark] = []
    for mark in marks:
        last = made[-1] if made else None
        if (
            isinstance(mark, Words)
            and isinstance(last, Words)
            and (mark.y, mark.style) == (last.y, last.style)
            and abs(last.x + width(last.text, last.style) - mark.x) < 1e-6
        ):
            made[-1] = last._replace(text=last.text + mark.text)
        else:
            made.append(mark)
    return made
