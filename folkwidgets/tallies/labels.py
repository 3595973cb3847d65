"""Roles that a row's label or a column's heading gives, in a table of any shape."""

from collections.abc import Sequence
from itertools import islice

from folkwidgets.tallies import cells, roles
from folkwidgets.tallies.draft import Draft
from folkwidgets.tallies.grid import cell
from folkwidgets.tallies.headings import Says, says
from folkwidgets.tallies.roles import Role
from folkwidgets.words import _

_MOST_LABELS = 2000


def by_heading() -> str:
    return _("its heading says so")


def not_thrown() -> str:
    return _("worked out or predicted, not thrown")


def pass_over_columns(draft: Draft, body: Sequence[int]) -> None:
    """Those that hold no throws, whatever the shape."""
    for column in draft.free(draft.grid.columns):
        filled = [text for text in draft.down(column, body) if text]
        if draft.says(column) is Says.DIE:
            continue
        if not filled:
            draft.give(column, roles.PASSED, _("nothing to count in it"))
        elif draft.says(column) is Says.WORKED_OUT or draft.heading(column).count("%") == 1 != _is_name(draft, column):
            draft.give(column, roles.PASSED, not_thrown())
        elif all(map(cells.is_moment, filled)) and not all(map(draft.outcomes.fell, filled)):
            draft.give(column, roles.PASSED, _("dates or times"))


def _is_name(draft: Draft, column: int) -> bool:
    """As a group called "100%" has."""
    return cells.plain(draft.heading(column)).isdigit() or draft.heading(column).startswith("'")


def name_groups(draft: Draft, columns: Sequence[int]) -> bool:
    """Whether one of the columns names the groups."""
    if any(column in columns for column in draft.having(roles.NAMES)):
        return True
    for wanted in (Says.GROUP, Says.PERSON):
        for column in draft.free(columns):
            if draft.says(column) is wanted:
                draft.give(column, roles.NAMES, by_heading())
                return True
    return False


def mark_rows(draft: Draft, columns: Sequence[int]) -> None:
    """Totals and worked-out rows, by their label in any of these columns."""
    found = {Says.TOTAL: Role(roles.TOTAL, _("its label says so")), Says.WORKED_OUT: Role(roles.PASSED, not_thrown())}
    rows = draft.grid.rows
    for column in columns:
        judged = set(draft.down(column, draft.grid.judged))
        if len(rows) > len(draft.grid.judged) and len(judged) < _MOST_LABELS / 2:
            judged.update(islice({row[column] for row in rows if len(row) > column}, _MOST_LABELS))
        labelled = {text: found[said] for text in judged if not text[:1].isdigit() and (said := says(text)) in found}
        for n, row in enumerate(rows if labelled else ()):
            if role := labelled.get(cell(row, column)):
                draft.rows.setdefault(n, role)
