"""What goes on a page: words, shapes and images. Lengths are in points, and y runs down."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from matplotlib.path import Path
from matplotlib.textpath import TextToPath
from matplotlib.transforms import Affine2D

from folkwidgets.drawing.paper.typeface import font

BLACK, DARK, RULE, PALE, WHITE = 0.0, 0.3, 0.55, 0.93, 1.0
"""Greys. `DARK` is the lightest that small text keeps through a photocopier."""

_MEASURED_AT = 100


class Style(NamedTuple):
    size: float = 9.5
    bold: bool = False
    grey: float = BLACK
    italic: bool = False

    @property
    def leading(self) -> float:
        return 1.34 * self.size


BODY, BOLD = Style(), Style(bold=True)
SMALL, LABEL = Style(8, grey=DARK), Style(8.5, bold=True)


class Words(NamedTuple):
    x: float
    y: float
    """The left end of the baseline."""
    text: str
    style: Style = BODY

    def moved(self, x: float, y: float) -> "Words":
        return Words(self.x + x, self.y + y, self.text, self.style)


class Shape(NamedTuple):
    path: Path
    stroke: float = 0.6
    grey: float = BLACK
    fill: float | None = None
    dashed: bool = False
    x: float = 0
    y: float = 0
    """Where the path's origin is."""

    def moved(self, x: float, y: float) -> "Shape":
        return Shape(self.path, self.stroke, self.grey, self.fill, self.dashed, self.x + x, self.y + y)

    def scaled(self, scale: float) -> "Shape":
        """The stroke stays as it is: a small picture needs a line that still prints."""
        return self._replace(path=self.path.transformed(Affine2D().scale(scale)))


class Image(NamedTuple):
    file: bytes
    x: float
    y: float
    """Its top left corner."""
    width: float
    height: float

    def moved(self, x: float, y: float) -> "Image":
        return self._replace(x=self.x + x, y=self.y + y)


Mark: TypeAlias = Image | Words | Shape


def moved(marks: Iterable[Mark], x: float, y: float) -> list[Mark]:
    return [mark.moved(x, y) for mark in marks]


@cache
def _advance(letter: str, bold: bool, italic: bool) -> float:
    def between_bars(text: str) -> float:
        return TextToPath().get_text_width_height_descent(f"|{text}|", font(_MEASURED_AT, bold, italic), False)[0]

    return (between_bars(letter) - between_bars("")) / _MEASURED_AT


@lru_cache(maxsize=8192)
def _ems(text: str, bold: bool, italic: bool) -> float:
    return sum(_advance(letter, bold, italic) for letter in text)


def width(text: str, style: Style) -> float:
    return style.size * _ems(text, style.bold, style.italic)


def wrapped(text: str, style: Style, room: float) -> list[str]:
    """Broken at plain spaces, after a hyphen if a word is too long, and anywhere if that is not enough."""
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in filter(None, paragraph.split(" ")):
            if line and width(f"{line} {word}", style) <= room:
                line += f" {word}"
                continue
            *full, last = _broken(word, style, room)
            lines += [line, *full] if line else full
            line = last
        lines += [line] if line else []
    return lines


def _broken(word: str, style: Style, room: float) -> list[str]:
    pieces = [""]
    for part in re.split(r"(?<=-)", word):
        for bit in [part] if width(part, style) <= room else part:
            if pieces[-1] and width(pieces[-1] + bit, style) > room:
                pieces.append("")
            pieces[-1] += bit
    return pieces


def words(x: float, middle: float, text: str, style: Style = BODY, align: float = 0) -> Words:
    """One line about the height `middle`. `align` is 0 to start at x, 0.5 to centre on it and 1 to end there."""
    return Words(x - align * width(text, style), middle + 0.35 * style.size, text, style)


def lines(x: float, top: float, texts: Iterable[str], style: Style = BODY, align: float = 0) -> list[Mark]:
    return [words(x, top + (n + 0.5) * style.leading, text, style, align) for n, text in enumerate(texts)]


def line(*points: tuple[float, float], stroke: float = 0.4, grey: float = RULE, dashed: bool = False) -> Shape:
    return Shape(Path(points), stroke, grey, dashed=dashed)


def polygon(*points: tuple[float, float]) -> Path:
    return Path([*points, points[0]], closed=True)


@lru_cache(maxsize=256)
def rectangle(x: float, y: float, wide: float, high: float) -> Path:
    return polygon((x, y), (x + wide, y), (x + wide, y + high), (x, y + high))


def circle(x: float, y: float, radius: float) -> Path:
    return Path.circle((x, y), radius)
