"""Telling the rows that are a group's throws from those that sum up the groups."""

from collections.abc import Sequence
from typing import NamedTuple

from folkwidgets.tallies import arithmetic, cells, labels, roles
from folkwidgets.tallies.draft import Draft
from folkwidgets.tallies.grid import cell
from folkwidgets.tallies.headings import Says, says
from folkwidgets.words import _


class Candidate(NamedTuple):
    name: str
    rows: list[int]
    counts: list[float]


def judge(draft: Draft, candidates: Sequence[Candidate]) -> None:
    kept = []
    others = sum(says(each.name) not in (Says.WORKED_OUT, Says.WHOLE_CLASS) and any(each.counts) for each in candidates)
    for each in candidates:
        said = says(each.name)
        if said is Says.WORKED_OUT:
            _give(draft, each, roles.PASSED, labels.not_thrown())
        elif said is Says.WHOLE_CLASS and others:
            _give(draft, each, roles.TOTAL, _("its label says so"))
        elif said is Says.FREQUENCY and others > 1:
            if any(count % 1 for count in each.counts):
                _give(draft, each, roles.PASSED, labels.not_thrown())
            draft.ask_rows(each.rows, each.name, (roles.PASSED, roles.COUNTED), _("the counts are given as well"))
        if any(map(draft.counts_row, each.rows)):
            kept.append(each)
    named = sum(bool(each.name) for each in kept)
    # A total that holds with the row counted shows that it is a group.
    for n, finding in () if _totalled(draft, kept) else arithmetic.findings([each.counts for each in kept]):
        each = kept[n]
        if each.name.startswith("'"):
            continue
        like_others = not named or any(char.isdigit() for char in each.name)
        alone_unnamed = not each.name and named == len(kept) - 1 > 1 and finding.role == roles.TOTAL
        # A row with its own date or address came from a form, so it may be a group that gave no name.
        alone_unnamed &= not any(any(draft.down(column, each.rows)) for column in draft.having(roles.PASSED))
        if alone_unnamed or (finding.sure and not like_others):
            _give(draft, each, finding.role, finding.why)
        else:
            draft.ask_rows(each.rows, each.name, (roles.COUNTED, finding.role), finding.why)
    totals = [n for n, role in draft.rows.items() if role.name == roles.TOTAL]
    last = max(totals, default=0)
    if len(totals) == 1 and kept and kept[0].rows[0] < last and draft.row_role(last + 1) != roles.HEADINGS:
        for each in kept:
            if each.rows[0] > last and any(each.counts) and len(each.rows) == 1:
                draft.ask_rows(each.rows, each.name, (roles.COUNTED, roles.PASSED), _("it comes after the total"))


def _totalled(draft: Draft, kept: Sequence[Candidate]) -> bool:
    from_rows = [n for n, role in draft.rows.items() if role.name == roles.TOTAL][: arithmetic.MOST_LINES]
    whole = arithmetic.summed([each.counts for each in kept])
    return any(
        [cells.number(cell(draft.grid.rows[n], column)) for column in draft.counting()] == whole for n in from_rows
    )


def _give(draft: Draft, candidate: Candidate, role: str, why: str) -> None:
    for n in candidate.rows:
        draft.give_row(n, role, why)
