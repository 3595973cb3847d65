"""Spreadsheets as teachers save them, to rows of text; and rows to a CSV file that is safe to open."""

import csv
import io
import re
import zipfile
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from typing import NamedTuple, overload

from folkwidgets.play import files
from folkwidgets.play.files import BadFile
from folkwidgets.tallies import workbooks
from folkwidgets.tallies.workbooks import MOST_COLUMNS
from folkwidgets.words import _, number

LARGEST = 5 * files.MEGABYTE
LARGEST_UNPACKED = 50 * files.MEGABYTE
MOST_CELLS = 2_500_000
"""As many as the largest CSV can fill. A small workbook can repeat a cell without end."""

_RULE = re.compile(r":?-+:?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,]([0-9]{1,9}))?[eE]\+([0-9]{2})")
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


class Line(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: list[str]

    def __call__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(Sequence[Line]):
    """The rows that hold something, less their last empty cells. Rows that are alike mostly share one tuple."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.numbers = array("I")
        """Each row's, as the spreadsheet shows it."""
        self.rows: list[tuple[str, ...]] = []

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, at: int) -> Line: ...
    @overload
    def __getitem__(self, at: slice) -> list[Line]: ...
    def __getitem__(self, at: int | slice) -> Line | list[Line]:
        if isinstance(at, slice):
            return [self[index] for index in range(len(self))[at]]
        return Line(self.numbers[at], list(self.rows[at]))

    def __iter__(self) -> Iterator[Line]:
        return map(Line, self.numbers, map(list, self.rows))


def sheets(data: bytes | str) -> list[Sheet]:
    """The sheets that hold something, of a file or of pasted text."""
    files.check_size(len(data), LARGEST)
    if isinstance(data, bytes) and data.startswith(files.ZIP):
        found = _workbook(data)
    else:
        found = [_delimited(files.decoded(data, _not_a_table()))]
    if not any(found):
        raise BadFile(_("This file is empty."))
    return [sheet for sheet in found if sheet]


def _not_a_table() -> str:
    return _("This file is not a table that can be read. Save it as CSV, xlsx or ods.")


def _in_full(cell: str) -> str:
    """1.20E+01 is 12. But 1.2E+03 stays as it is, to be refused: its last digits were rounded away."""
    found = _SCIENTIFIC.fullmatch(cell)
    return f"{float(cell.replace(',', '.')):.10g}" if found and int(found[2]) <= len(found[1] or "") else cell


def _tidier() -> Callable[[tuple[str, ...]], tuple[str, ...]]:
    """A long table repeats a few cells and rows, so each is tidied and stored once."""

    @lru_cache(maxsize=4096)
    def cell(text: str) -> str:
        text = text.strip().strip("\u200b\ufeff")
        return _in_full(text) if "+" in text else text

    @lru_cache(maxsize=4096)
    def row(texts: tuple[str, ...]) -> tuple[str, ...]:
        cells = tuple(map(cell, texts))
        end = len(cells)
        while end and not cells[end - 1]:
            end -= 1
        return cells[:end]

    return row


def _delimited(text: str) -> Sheet:
    text = text.rstrip("\0\x1a")
    if re.search(r"[\0-\x08\x0e-\x19]", text) or text.startswith("%PDF"):
        raise BadFile(_not_a_table())
    file = io.StringIO(text, newline="")

    def rows(delimiter: str) -> Iterable[list[str]]:
        """The last is empty, unless a quotation mark left open has swallowed it."""
        file.seek(0)
        return csv.reader(chain(file, ["\n"]), delimiter=delimiter, skipinitialspace=True)

    def splits(delimiter: str) -> int:
        """The rows that it cuts alike. A comma in a title or in a decimal cuts few."""
        return max(Counter(len(row) for row in islice(rows(delimiter), 200) if len(row) > 1).values(), default=0)

    sheet, tidied = Sheet(), _tidier()
    try:
        delimiter = max("\t;,|", key=splits)
        if delimiter == "|":
            tidied = lru_cache(maxsize=4096)(partial(_without_borders, tidied))
        for count, row in enumerate(map(tuple, rows(delimiter)), start=1):
            if cells := tidied(row):
                if len(cells) > MOST_COLUMNS:
                    raise workbooks.too_wide(count)
                sheet.numbers.append(count)
                sheet.rows.append(cells)
    except csv.Error as error:
        raise BadFile(_not_a_table()) from error
    if row:
        raise BadFile(_("Row {row} opens a quotation mark that is never closed.", row=count))
    return sheet


def _without_borders(tidied: Callable[[tuple[str, ...]], tuple[str, ...]], row: tuple[str, ...]) -> tuple[str, ...]:
    """Markdown puts a bar at each end of a row, and a rule under the headings."""
    cells = tidied(row[1:] if len(row) > 2 and not row[0] and not row[-1].strip() else row)
    is_rule = any(len(cell) > 1 for cell in cells) and all(map(_RULE.fullmatch, cells))
    return () if is_rule else cells


class _Book:
    """The sheets of a workbook, as its rows are read."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._tidied = _tidier()
        self._cells = 0

    def begin(self, name: str) -> None:
        if self.sheets and not self.sheets[-1]:
            self.sheets.pop()
        self.sheets.append(Sheet(name))

    def add(self, number: int, cells: list[str], times: int = 1) -> None:
        row = self._tidied(tuple(cells))
        self._cells += len(cells) * times
        if self._cells > MOST_CELLS:
            raise _too_many_cells()
        if row:
            self.sheets[-1].numbers.extend(range(number, number + times))
            self.sheets[-1].rows += [row] * times


def _too_many_cells() -> BadFile:
    return BadFile(_("This workbook is too big: the limit is {limit} cells.", limit=number(MOST_CELLS)))


def _workbook(data: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                limit = number(LARGEST_UNPACKED / files.MEGABYTE)
                raise BadFile(_("This workbook is too big: the limit is {limit} MB once unpacked.", limit=limit))
            workbooks.read(archive, book := _Book())
    except BadFile:
        raise
    except Exception as error:  # A damaged workbook can fail in the zip, the XML or what the XML says.
        raise BadFile(_not_a_table()) from error
    if not book.sheets:
        raise BadFile(_not_a_table())
    return book.sheets


def as_text(cell: str, always: bool = False) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    return f"'{cell}" if always or cell.lstrip().startswith((*_FORMULA, "'")) or cell.startswith(_FORMULA) else cell


class Literal(str):
    """Text that is always marked as text."""

    __slots__ = ()


def as_csv(rows: Iterable[Sequence[str | int | float]]) -> bytes:
    """As the spreadsheets of the language in use expect it: with decimal commas come semicolons."""
    point = re.sub(r"\d", "", number(0.5, 1))

    def written(cell: str | float) -> str:
        if isinstance(cell, str):
            return as_text(cell, always=isinstance(cell, Literal))
        return f"{cell:.10g}".replace(".", point)

    file = io.StringIO(newline="")
    csv.writer(file, delimiter=";" if point == "," else ",").writerows(map(written, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")
