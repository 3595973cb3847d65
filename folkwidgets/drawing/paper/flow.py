"""Blocks of marks, run down as many pages as they need."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from folkwidgets.drawing.paper.marks import (
    BLACK,
    BODY,
    BOLD,
    SMALL,
    Mark,
    Shape,
    Style,
    circle,
    line,
    moved,
    width,
    words,
)
from folkwidgets.drawing.paper.rich_lines import plain_lines, rich_lines

MARGIN = 40.0
"""14 mm. Office printers leave up to half an inch blank."""
FOOT = 18.0
INDENT = 24.0
TITLE, HEADING = Style(16, bold=True), Style(11.5, bold=True)


class Page(NamedTuple):
    width: float
    height: float
    marks: list[Mark]


@dataclass
class Block:
    """What no page break may cut. Its marks are placed from its own top left corner."""

    height: float
    marks: Sequence[Mark]
    gap: float = 0
    """Above it, unless it opens a page."""


@dataclass
class Sheet:
    """One printout, as it is written."""

    paper_width: float
    paper_height: float
    title: str
    _pages: list[list[Mark]] = field(default_factory=lambda: [[]])
    _used: float = 0
    _held: list[Block] = field(default_factory=list)
    _holding: int = 0

    @property
    def width(self) -> float:
        return self.paper_width - 2 * MARGIN

    @property
    def height(self) -> float:
        return self.paper_height - 2 * MARGIN - FOOT

    @property
    def left(self) -> float:
        """The height still free on this page."""
        return self.height - self._used - sum(block.gap + block.height for block in self._held)

    @property
    def page(self) -> int:
        return len(self._pages)

    def add(self, height: float, marks: Sequence[Mark], gap: float = 0, keep: bool = False) -> None:
        """With `keep`, it stays on the page of the next block."""
        self._held.append(Block(height, marks, gap))
        if not keep and not self._holding:
            self._place()

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is added inside goes on one page, if one page can hold it."""
        self._holding += 1
        yield
        self._holding -= 1
        if not self._holding:
            self._place()

    def turn(self) -> None:
        """Go on to a new page, taking along any heading that waits for its text."""
        if self._used:
            self._pages.append([])
            self._used = 0

    def _place(self) -> None:
        if self.left < -1e-6 and sum(block.gap + block.height for block in self._held) <= self.height:
            self.turn()
        for block in self._held:
            if self._used + block.gap + block.height > self.height + 1e-6:
                self.turn()
            top = self._used + block.gap if self._used else 0
            self._pages[-1] += moved(block.marks, MARGIN, MARGIN + top)
            self._used = top + block.height
        self._held = []

    def pages(self) -> list[Page]:
        self._place()
        middle, pages = self.paper_height - MARGIN - SMALL.leading / 2, []
        for n, marks in enumerate(self._pages, start=1):
            foot = [
                words(MARGIN, middle, f"Folkwidgets · {self.title}", SMALL),
                words(MARGIN + self.width, middle, f"{n} / {self.page}", SMALL, align=1),
            ]
            pages.append(Page(self.paper_width, self.paper_height, [*marks, *foot]))
        return pages

    def text(
        self,
        text: str,
        style: Style = BODY,
        indent: float = 0,
        gap: float = 4,
        keep: bool = False,
        beside: Sequence[Mark] = (),
        markup: bool = False,
    ) -> None:
        """A paragraph, which leaves no line alone on a page. `beside` goes with its first line.

        `markup` is for a lesson's own text, and never for a name.
        """
        texts = (rich_lines if markup else plain_lines)(text, style, self.width - indent)
        for n, each in enumerate(texts):
            marks = [*moved(() if n else beside, 0, each.drop), *moved(each.marks, indent, 0)]
            self.add(each.height, marks, 0 if n else gap, keep if n == len(texts) - 1 else n in (0, len(texts) - 2))

    def head(self, title: str, above: str = "", blanks: Sequence[str] = ()) -> None:
        """The top of a page: a small line, blanks to fill in, and the title over a rule."""
        if above or blanks:
            marks: list[Mark] = [words(0, 10, above, BOLD)] if above else []
            start = width(above, BOLD) + 28 if above else 0
            shares = [2, *[1] * (len(blanks) - 1)]
            wide = (self.width + 10 - start) / sum(shares)
            for label, share in zip(blanks, shares, strict=False):
                end = start + share * wide - 10
                marks += [words(start, 10, label, SMALL), line((start + width(label, SMALL) + 4, 15), (end, 15))]
                start = end + 10
            self.add(18, marks, keep=True)
        self.text(title, TITLE, gap=5, keep=True)
        self.add(2, [line((0, 1), (self.width, 1), stroke=1.2, grey=BLACK)], gap=3)

    def heading(self, text: str, step: int | None = None, aside: str = "") -> None:
        """A step's number goes in a ring."""
        start = INDENT if step else 0
        end = self.width - (width(aside, SMALL) + 8 if aside else 0)
        marks: list[Mark] = [
            words(start, 9, text, HEADING),
            line((start + width(text, HEADING) + 8, 9.5), (end, 9.5)),
        ]
        if step:
            marks += [Shape(circle(8.5, 9, 8), 1.1), words(8.5, 9, str(step), Style(10, bold=True), align=0.5)]
        if aside:
            marks.append(words(self.width, 9, aside, SMALL, align=1))
        self.add(18, marks, gap=9, keep=True)

    def ruled(self, count: int, indent: float = INDENT, apart: float = 21) -> None:
        """Lines to write on."""
        self.add(count * apart + 1, [line((indent, n * apart), (self.width, n * apart)) for n in range(1, count + 1)])
