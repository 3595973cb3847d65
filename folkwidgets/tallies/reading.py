"""One way to read a table, as a person is shown it: the roles, the questions, and the counts that follow."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from folkwidgets.tallies import adding, roles
from folkwidgets.tallies.draft import Draft
from folkwidgets.tallies.grid import cell, column_id, letters
from folkwidgets.tallies.recordings import Group
from folkwidgets.tallies.roles import Role
from folkwidgets.words import _


class RowOrColumn(NamedTuple):
    r"""One that is not empty.

    >>> from folkwidgets.tallies import Spreadsheet
    >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
    >>> reading = Spreadsheet(table).reading()
    >>> reading.columns[1].id
    'column B'
    """

    id: str
    """Its key among the choices, as "row 4" or "column C"."""
    name: str
    role: str
    label: str
    why: str
    family: str
    chosen: bool
    place: int


class Reading:
    r"""How a table is understood: what it counts, each group's counts, and what is in doubt.

    >>> from folkwidgets.tallies import Spreadsheet
    >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
    >>> reading = Spreadsheet(table).reading()
    >>> reading.groups[0].counts["dos"]
    8
    """

    def __init__(self, draft: Draft, sheet: int, sheets: Sequence[str]) -> None:
        self._draft = draft
        self.recording = draft.outcomes.recording
        self.sheet, self.sheets = sheet, list(sheets)
        self.doubts = list(draft.doubts)
        self.groups: list[Group] = []
        """With each doubt at its first option. There are none while there is a problem."""
        self.problem, self.problem_at = draft.hint, ""
        if not self.problem:
            try:
                self.groups = adding.add_up(draft.grid, draft.outcomes, draft.rows, draft.columns)
            except adding.Problem as problem:
                self.problem, self.problem_at = problem.text, problem.at

    @property
    def ready(self) -> bool:
        r"""Whether nothing is wrong or in doubt.

        >>> from folkwidgets.tallies import Spreadsheet
        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> reading = Spreadsheet(table).reading()
        >>> reading.ready
        True
        """
        return not (self.problem or self.doubts)

    @property
    def row_count(self) -> int:
        r"""How many rows hold something.

        >>> from folkwidgets.tallies import Spreadsheet
        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> reading = Spreadsheet(table).reading()
        >>> reading.row_count
        2
        """
        return len(self._draft.grid.rows)

    @property
    def rows_counted(self) -> int:
        r"""How many of the rows hold throws.

        >>> from folkwidgets.tallies import Spreadsheet
        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> reading = Spreadsheet(table).reading()
        >>> reading.rows_counted
        1
        """
        return self.row_count - sum(not self._draft.counts_row(n) for n in self._draft.rows)

    @property
    def columns(self) -> list[RowOrColumn]:
        r"""Those that hold something, in order.

        >>> from folkwidgets.tallies import Spreadsheet
        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> reading = Spreadsheet(table).reading()
        >>> [column.name for column in reading.columns]
        ['A', 'B', 'C', 'D', 'E']
        """
        draft = self._draft
        return [
            self._part(column_id(column), letters(column), role, draft.column_labels, column)
            for column, role in sorted(draft.columns.items())
        ]

    def rows(self, most: int | None = None) -> list[RowOrColumn]:
        r"""In order. Those with a problem, a question or a role of their own are the last to be left out.

        >>> from folkwidgets.tallies import Spreadsheet
        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> reading = Spreadsheet(table).reading()
        >>> [row.id for row in reading.rows()]
        ['row 1', 'row 2']
        """
        draft, grid = self._draft, self._draft.grid
        asked = map(grid.row_named, (self.problem_at, *(doubt.at for doubt in self.doubts)))
        first = [n for n in asked if n is not None]
        top = range(min(self.row_count, (draft.header or 0) + 4))[draft.header or 0 :]
        shown: set[int] = set()
        for n in chain(first, top, islice(draft.rows, most), range(self.row_count)):
            if len(shown) == most:
                break
            shown.add(n)
        return list(map(self._row, sorted(shown)))

    def part(self, name: str) -> RowOrColumn | None:
        r"""By its id.

        >>> from folkwidgets.tallies import Spreadsheet
        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> reading = Spreadsheet(table).reading()
        >>> reading.part("column B").role
        'outcome:dos'
        """
        n = self._draft.grid.row_named(name)
        return next((each for each in self.columns if each.id == name), None) if n is None else self._row(n)

    def cell(self, row: RowOrColumn, column: RowOrColumn) -> str:
        r"""The text where a row and a column cross.

        >>> from folkwidgets.tallies import Spreadsheet
        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> reading = Spreadsheet(table).reading()
        >>> reading.cell(reading.part("row 2"), reading.part("column B"))
        '8'
        """
        return cell(self._draft.grid.rows[row.place], column.place)

    def roles(self, part: RowOrColumn) -> dict[str, str]:
        r"""Those that it may be given, with their labels.

        >>> from folkwidgets.tallies import Spreadsheet
        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> reading = Spreadsheet(table).reading()
        >>> "outcome:creux" in reading.roles(reading.part("column B"))
        True
        """
        return dict(self._draft.row_labels if part.id.startswith("row ") else self._draft.column_labels)

    def _row(self, n: int) -> RowOrColumn:
        draft = self._draft
        role = draft.rows.get(n) or Role(roles.COUNTED, _("it holds throws"))
        return self._part(draft.grid.row_id(n), str(draft.grid.numbers[n]), role, draft.row_labels, n)

    def _part(self, part: str, name: str, role: Role, labels: dict[str, str], place: int) -> RowOrColumn:
        chosen = part in self._draft.chosen
        return RowOrColumn(part, name, role.name, labels[role.name], role.why, roles.family(role.name), chosen, place)
