"""Spreadsheets as teachers save them, to rows of text; and rows to a CSV file that is safe to open."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from folkwidgets.play import files
from folkwidgets.play.files import BadFile
from folkwidgets.words import _, number

LARGEST = 5 * files.MEGABYTE
LARGEST_UNPACKED = 50 * files.MEGABYTE
MOST_COLUMNS = 200
_LAST_ROW = 1_048_576

_SCIENTIFIC = re.compile(r"[0-9](?:[.,]([0-9]{1,9}))?[eE]\+([0-9]{2})")
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


class Line(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: list[str]

    def __call__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def sheets(data: bytes) -> list[list[Line]]:
    """The rows that hold something, of each sheet that does."""
    files.check_size(len(data), LARGEST)
    found = _workbook(data) if data.startswith(b"PK\x03\x04") else [_delimited(data)]
    if not any(found):
        raise BadFile(_("This file is empty."))
    return [sheet for sheet in found if sheet]


def _not_a_table() -> BadFile:
    return BadFile(_("This file is not a table that can be read. Save it as CSV or xlsx."))


def _in_full(cell: str) -> str:
    """1.20E+01 is 12. But 1.2E+03 stays as it is, to be refused: its last digits were rounded away."""
    found = _SCIENTIFIC.fullmatch(cell)
    return f"{float(cell.replace(',', '.')):.10g}" if found and int(found[2]) <= len(found[1] or "") else cell


def _lines(rows: Iterable[Iterable[str]]) -> list[Line]:
    lines = []
    for count, row in enumerate(rows, start=1):
        cells = [_in_full(cell.strip().strip("\u200b\ufeff")) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise BadFile(_("Row {row} has more than {most} columns.", row=count, most=MOST_COLUMNS))
        if cells:
            lines.append(Line(count, cells))
    return lines


def _delimited(data: bytes) -> list[Line]:
    text = files.decoded(data).rstrip("\0\x1a")
    if re.search(r"[\0-\x08\x0e-\x19]", text) or text.startswith("%PDF"):
        raise _not_a_table()

    def rows(delimiter: str) -> Iterable[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)

    def splits(delimiter: str) -> int:
        """The rows that it cuts alike. A comma in a title or in a decimal cuts few."""
        return max(Counter(len(row) for row in islice(rows(delimiter), 200) if len(row) > 1).values(), default=0)

    try:
        return _lines(rows(max("\t;,|", key=splits)))
    except csv.Error as error:
        raise _not_a_table() from error


def _workbook(data: bytes) -> list[list[Line]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > LARGEST_UNPACKED:
            limit = number(LARGEST_UNPACKED / files.MEGABYTE)
            raise BadFile(_("This workbook is too big: the limit is {limit} MB once unpacked.", limit=limit))
        from openpyxl import load_workbook

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles that it doesn't know
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            found = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs write them wrong.
                rows = islice(sheet.iter_rows(values_only=True), _LAST_ROW)
                found.append(_lines(("" if cell is None else str(cell) for cell in row) for row in rows))
            return found
    except BadFile:
        raise
    except Exception as error:  # A damaged workbook can fail in the zip, the XML or the library.
        raise _not_a_table() from error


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
