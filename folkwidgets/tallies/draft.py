"""The roles given so far to one sheet, read as one recording. A person's choices come first and stay."""

from collections.abc import Mapping, Sequence

from folkwidgets.play.names import printable
from folkwidgets.tallies import roles
from folkwidgets.tallies.grid import Grid, cell, column_id
from folkwidgets.tallies.headings import Says, says
from folkwidgets.tallies.outcomes import Outcomes
from folkwidgets.tallies.roles import Doubt, Option, Role
from folkwidgets.words import _


def quoted(text: str) -> str:
    """Short and on one line, for a message."""
    return printable(" ".join(text[:30].splitlines()))


class Draft:
    def __init__(self, grid: Grid, outcomes: Outcomes, choices: Mapping[str, str]) -> None:
        self.grid, self.outcomes = grid, outcomes
        self.row_labels, self.column_labels = roles.of_rows(outcomes), roles.of_columns(outcomes)
        self.rows: dict[int, Role] = {}
        """A row that is not here is counted."""
        self.columns: dict[int, Role] = {}
        self.header: int | None = None
        self.doubts: list[Doubt] = []
        self.fit = 0
        """How much of the sheet was recognised as this recording."""
        self.hint = ""
        """What is wrong with the table as a whole, for when its roles give no counts."""
        why = _("chosen by you")
        for column in grid.columns:
            if (role := choices.get(column_id(column), "")) in self.column_labels:
                self.columns[column] = Role(role, why)
        for part, role in choices.items():
            n = grid.row_named(part)
            if n is not None and role in self.row_labels:
                self.rows[n] = Role(role, why)
        self.chosen = {*map(column_id, self.columns), *map(grid.row_id, self.rows)}

    def heading(self, column: int) -> str:
        return "" if self.header is None else cell(self.grid.rows[self.header], column)

    def says(self, column: int) -> Says | None:
        heading = self.heading(column)
        return says(heading) or (Says.FACE if self.outcomes.is_title(heading) else None)

    def row_role(self, n: int) -> str:
        return self.rows[n].name if n in self.rows else roles.COUNTED

    def body(self) -> list[int]:
        """The judged rows that are still counted."""
        return [n for n in self.grid.judged if n not in self.rows or self.counts_row(n)]

    def counts_row(self, n: int) -> bool:
        return (role := self.row_role(n)) == roles.COUNTED or role.startswith(roles.OUTCOME)

    def down(self, column: int, rows: Sequence[int]) -> list[str]:
        return [cell(self.grid.rows[n], column) for n in rows]

    def having(self, *wanted: str) -> list[int]:
        return sorted(column for column, role in self.columns.items() if role.name in wanted)

    def counting(self) -> list[int]:
        return sorted(column for column, role in self.columns.items() if roles.holds_counts(role.name))

    def free(self, columns: Sequence[int]) -> list[int]:
        return [column for column in columns if column not in self.columns]

    def give(self, column: int, role: str, why: str) -> None:
        self.columns.setdefault(column, Role(role, why))

    def give_row(self, n: int, role: str, why: str) -> None:
        self.rows.setdefault(n, Role(role, why))

    def ask(self, column: int, options: Sequence[str], why: str) -> None:
        if column in self.columns:
            return
        self.give(column, options[0], why)
        part, heading = column_id(column), quoted(self.heading(column))
        name = part.split()[1]
        text = (
            _("What is column {column}, “{heading}”? ({why})", column=name, heading=heading, why=why)
            if heading
            else _("What is column {column}? ({why})", column=name, why=why)
        )
        self.doubts.append(Doubt(text, tuple(Option(self.column_labels[each], {part: each}) for each in options), part))

    def ask_rows(self, rows: Sequence[int], label: str, options: Sequence[str], why: str) -> None:
        """One question for rows that go together."""
        if not (rows := [n for n in rows if n not in self.rows]):
            return
        for n in rows:
            self.give_row(n, options[0], why)
        parts, number = [self.grid.row_id(n) for n in rows], self.grid.numbers[rows[0]]
        text = (
            _("What is row {row}, “{heading}”? ({why})", row=number, heading=quoted(label), why=why)
            if label
            else _("What is row {row}? ({why})", row=number, why=why)
        )
        answers = tuple(Option(self.row_labels[each], dict.fromkeys(parts, each)) for each in options)
        self.doubts.append(Doubt(text, answers, parts[0]))
