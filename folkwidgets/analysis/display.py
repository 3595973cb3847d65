"""A result as a table with bars: plain text for a terminal, and HTML that needs no script or style sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import islice
from typing import Any, TypeVar

from folkwidgets.rules.chouette import Combination
from folkwidgets.words import _, ngettext, percent
from folkwidgets.words.throws import combination_name

T = TypeVar("T")

MOST_ROWS = 40
_LONGEST_FRACTION = 10**9
# Text and lines take the page's own colour, and this wood shows on both light and dark.
_BAR = (
    "height:0.6em;border-radius:0 3px 3px 0;background:#b9803f;"
    "-webkit-print-color-adjust:exact;print-color-adjust:exact"
)
_CELL = "padding:0.3em 0.3em 0.1em;border:0;vertical-align:bottom;max-width:none"
_UNDER = "padding:0 0 0.3em;border:0;border-bottom:1px solid #8884"


@dataclass(frozen=True)
class BarTable:
    heads: Sequence[str]
    rows: Sequence[Sequence[Any]]
    """The text of each column, then the length of the bar."""
    length: int
    """How many rows there are, with those left out."""
    caption: str = ""
    remarks: Sequence[str] = ()

    def _notes(self) -> list[str]:
        more = self.length - len(self.rows)
        left_out = ngettext("and {n} more outcome", "and {n} more outcomes", more) if more else ""
        return [note for note in (left_out, self.caption, *self.remarks) if note]

    def text(self) -> str:
        lines = [self.heads, *(row[:-1] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join([*("  ".join(map(str.rjust, line, widths)) for line in lines), *self._notes()])

    def html(self) -> str:
        longest = max(row[-1] for row in self.rows) or 1
        heads = "".join(_cell("th", head, "col", not n) for n, head in enumerate(self.heads))
        rows = "".join(
            f'<tr style="background:none">{_cell("th", name, "row", True)}{"".join(_cell("td", t) for t in texts)}'
            # Under its row, since a column of bars has no room on a phone.
            f'</tr><tr aria-hidden="true" style="background:none"><td colspan="{len(self.heads)}" style="{_UNDER}">'
            f'<div style="{_BAR};width:{100 * bar / longest:.1f}%"></div></td></tr>'
            for name, *texts, bar in self.rows
        )
        notes = "".join(f'<p style="margin:0.4em 0.5em;font-size:0.9em">{_safe(note)}</p>' for note in self._notes())
        return (
            '<div class="mathjax_ignore" style="max-width:36em;overflow-x:auto">'
            '<table style="display:table;width:100%;margin:0;border-collapse:collapse;table-layout:auto;color:inherit;'
            f'font-size:14px;font-variant-numeric:tabular-nums"><thead><tr>{heads}</tr>'
            f"</thead><tbody>{rows}</tbody></table>{notes}</div>"
        )


def _cell(tag: str, text: str, scope: str = "", leading: bool = False) -> str:
    wrap = "nowrap" if scope != "col" and len(text) < 12 else "normal"
    style = f"{_CELL};text-align:{'left' if leading else 'right'};white-space:{wrap}"
    if scope == "col":
        style += ";font-size:12px;font-weight:normal"
    return f'<{tag}{scope and f" scope={scope}"} style="{style}">{_safe(text)}</{tag}>'


def _safe(text: str) -> str:
    """Alone in its element, a $ cannot open a formula."""
    return escape(text).replace("$", "<span>$</span>")


def first(outcomes: Iterable[T]) -> list[T]:
    return list(islice(outcomes, MOST_ROWS))


def label(outcome: object) -> str:
    if isinstance(outcome, Combination):
        return combination_name(outcome, school=True)
    if isinstance(outcome, frozenset):
        return " ".join(sorted(map(label, outcome)))
    if isinstance(outcome, float):
        whole, point, decimals = repr(float(outcome)).partition(".")
        return _("{whole}.{decimals}", whole=whole, decimals=decimals) if point else whole
    return " ".join(map(label, outcome)) if isinstance(outcome, tuple) else str(outcome)


def fraction(chance: Fraction) -> str:
    """One too long to read is left to the percentage beside it."""
    return str(chance) if chance.denominator < _LONGEST_FRACTION else "…"


def between(interval: tuple[float, float], digits: int = 1) -> str:
    return _("{low} to {high}", low=percent(interval[0], digits), high=percent(interval[1], digits))
