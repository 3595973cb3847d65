"""A lesson's text, with **bold**, *italics* and $maths$. Whatever is not clearly markup stays as it was typed."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from folkwidgets.words.formula import BadFormula, Formula, read, with_backslashes
from folkwidgets.words.formula_text import as_text

# Unicode keeps these noncharacters for a program's own use. Unlike a backslash, they work inside a formula too.
_SIGNS, _MASKS = "*$\\", "\ufdd0\ufdd1\ufdd2"
_MASK, _UNMASK = str.maketrans(_SIGNS, _MASKS), str.maketrans(_MASKS, _SIGNS)
_ANY_SIGN = re.compile(f"[*${_MASKS}]")
FORMULA = (
    r"\$\$(?P<display>(?:[^$\\]|\\.)+)\$\$"
    # Pandoc's rule: no space just inside either dollar, and no digit after the last. Nor does "5$" or "($)" open one.
    r"|(?:(?<![^\W_])|(?=\$[\\^_\t\f]))\$(?![),;]|[^\S\t\f\v]|\s[^a-z])"
    r"(?P<inline>(?:[^$\\]|\\.)+)(?<!\s)\$(?!\d)"
    r"|(?<=\d)\$(?P<between>[\\\t][a-z]+)\$"
)
_TOKEN = re.compile(rf"\\(?P<escaped>[*$])|{FORMULA}|(?P<stars>\*+)|[^*$\\]+|.", re.DOTALL)
_BEFORE_OPENING, _NOT_AFTER_OPENING = "([“‘«\"'’—–-/", ")]”’»\"',.;:/"


class Span(NamedTuple):
    text: str
    """Of a formula, its plain form."""
    bold: bool = False
    italic: bool = False
    formula: Formula | None = None


def literal(text: str) -> str:
    """A pupil's own words, made safe to put into a lesson's text. That must then go through `spans` or `plain`."""
    return text.translate(_MASK)


def unmasked(text: str) -> str:
    """Undoes `literal`."""
    return text.translate(_UNMASK)


def stacked(value: Fraction) -> str:
    """A fraction, to go between the dollars."""
    return str(value) if value.denominator == 1 else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"


def plain(text: str) -> str:
    """For a spreadsheet, a label or a repr."""
    return "".join(span.text for span in spans(text)) if _ANY_SIGN.search(text) else text


@lru_cache(maxsize=1024)
def spans(text: str) -> tuple[Span, ...]:
    tokens = list(_TOKEN.finditer(text))
    marks = _emphasis(tokens)
    found: list[Span] = []
    bold = italic = 0
    for n, token in enumerate(tokens):
        if n in marks:
            bold, italic = bold + marks[n].bold, italic + marks[n].italic
        if n not in marks or marks[n].left:
            span = Span("*" * marks[n].left) if n in marks else _span(token)
            found.append(span._replace(bold=bold > 0, italic=italic > 0))
    joined: list[Span] = []
    for look, group in groupby(found, lambda span: span[1:]):
        run = list(group)
        joined += run if look[-1] else [run[0]._replace(text="".join(span.text for span in run))]
    return tuple(joined)


def _span(token: re.Match[str]) -> Span:
    if source := token["display"] or token["inline"] or token["between"]:
        try:
            formula = _unmasked_formula(read(source))
        except BadFormula:
            return Span(unmasked(with_backslashes(token[0])))
        if text := as_text(formula):
            return Span(text, formula=formula)
    return Span(token["escaped"] or unmasked(token[0]))


def _unmasked_formula(formula: Formula) -> Formula:
    return Formula(formula.kind, unmasked(formula.text), tuple(map(_unmasked_formula, formula.parts)))


class _Stars(NamedTuple):
    """A run of stars: how many are left as text, and how it changes the depth of each emphasis."""

    left: int
    bold: int = 0
    italic: int = 0

    def spent(self, count: int, step: int) -> "_Stars":
        return _Stars(self.left - count, self.bold + step * (count == 2), self.italic + step * (count == 1))


def _emphasis(tokens: list[re.Match[str]]) -> dict[int, _Stars]:
    """Stars count only at the outer edges of words, so that 2*3*4, x**2 and 5 * 6 are left alone."""
    runs: dict[int, _Stars] = {}
    opened: list[int] = []
    for n, token in enumerate(tokens):
        if not token["stars"] or len(token[0]) > 3:
            continue
        runs[n] = _Stars(len(token[0]))
        before = token.string[token.start() - 1] if token.start() else " "
        after = token.string[token.end() : token.end() + 1] or " "
        closes = not (before.isspace() or before in "([" or after.isalnum() or after in "([")
        while closes and opened and runs[n].left:
            count = min(2, runs[n].left, runs[opened[-1]].left)
            runs[opened[-1]], runs[n] = runs[opened[-1]].spent(count, 1), runs[n].spent(count, -1)
            if not runs[opened[-1]].left:
                opened.pop()
        opens = (before.isspace() or before in _BEFORE_OPENING) and not (after.isspace() or after in _NOT_AFTER_OPENING)
        if opens and runs[n].left == len(token[0]):
            opened.append(n)
    return runs
