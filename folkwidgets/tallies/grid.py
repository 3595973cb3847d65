"""A sheet's filled rows and columns. Rows are numbered here from 0, without the empty ones."""

import re
from bisect import bisect_left
from collections.abc import Sequence

Row = Sequence[str]

_JUDGED = 2500
"""More rows than any table of counts has, with a row for each of 100 groups and 18 outcomes."""


def cell(row: Row, column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def letters(column: int) -> str:
    """As a spreadsheet names it."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


class Grid:
    def __init__(self, name: str, numbers: Sequence[int], rows: Sequence[Row]) -> None:
        self.name, self.numbers, self.rows = name, numbers, rows
        first: dict[int, int] = {}
        unseen = list(range(max(map(len, rows), default=0)))
        for n, row in enumerate(rows):
            if not unseen:
                break
            if len(row) > unseen[0] and (
                filled := [column for column in unseen[: bisect_left(unseen, len(row))] if row[column]]
            ):
                first |= dict.fromkeys(filled, n)
                unseen = [column for column in unseen if column not in first]
        self.columns = sorted(first)
        last = range(max(0, len(rows) - 5), len(rows))
        self.judged = sorted(
            {*range(min(len(rows), _JUDGED, 10 * _JUDGED // max(1, len(first)))), *first.values(), *last}
        )
        """The rows from which the columns' roles are proposed. Every row is counted, and checked as it is."""

    def row_named(self, name: str) -> int | None:
        """By its id."""
        if not re.fullmatch("row [1-9][0-9]{0,7}", name):
            return None
        number = int(name.removeprefix("row "))
        n = bisect_left(self.numbers, number)
        return n if n < len(self.numbers) and self.numbers[n] == number else None

    def row_id(self, n: int) -> str:
        return f"row {self.numbers[n]}"


def column_id(column: int) -> str:
    return f"column {letters(column)}"
