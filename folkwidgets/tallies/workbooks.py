"""The filled cells of an xlsx or ods workbook, as text.

The XML is read as it streams by, since libraries build every cell of a sheet's rectangle, filled or not.
"""

import posixpath
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from typing import Protocol
from xml.parsers import expat
from zipfile import ZipFile

from folkwidgets.play import files
from folkwidgets.play.files import BadFile
from folkwidgets.words import _

MOST_COLUMNS = 200
_DEEPEST = 100
_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_PERCENT_FORMATS = {9, 10}

_Attributes = dict[str, str]


class Rows(Protocol):
    """Where the cells go."""

    def begin(self, name: str) -> None: ...

    def add(self, number: int, cells: list[str], times: int = 1) -> None: ...


def read(archive: ZipFile, rows: Rows) -> None:
    if "content.xml" in archive.namelist():
        _ods(archive, rows)
    else:
        _xlsx(archive, rows)


def too_wide(row: int) -> BadFile:
    return BadFile(_("Row {row} has more than {most} columns.", row=row, most=MOST_COLUMNS))


def _not_computed(sheet: str, row: int, column: int) -> BadFile:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return BadFile(
        _(
            "Cell {cell} of “{sheet}” has a formula with no saved value. Open the file in a spreadsheet and save it.",
            cell=f"{letters}{row}",
            sheet=sheet[:40],
        )
    )


def _parse(
    archive: ZipFile,
    part: str,
    start: Callable[[str, _Attributes], object],
    end: Callable[[str], object],
    text: list[str],
) -> None:
    """Calls `start` and `end` with each tag, less its prefix, and appends to `text` what stands between tags."""
    open_tags: list[str] = []

    def started(tag: str, attributes: _Attributes) -> None:
        open_tags.append(tag := tag.rpartition(":")[2] if ":" in tag else tag)
        if len(open_tags) > _DEEPEST:
            raise BadFile(_("This file is nested too deeply."))
        start(tag, attributes)

    def refuse(*declaration: object) -> None:
        raise ValueError("No spreadsheet declares entities, which can expand without end.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = started
    parser.EndElementHandler = lambda tag: end(open_tags.pop())
    parser.CharacterDataHandler = text.append
    parser.EntityDeclHandler = refuse
    with files.member(archive, archive.getinfo(part)) as file:
        while chunk := file.read(files.MEGABYTE):
            parser.Parse(chunk)
        parser.Parse(b"", True)


def _elements(archive: ZipFile, part: str, *tags: str) -> list[tuple[str, _Attributes]]:
    found = []

    def start(tag: str, attributes: _Attributes) -> None:
        if tag in tags:
            found.append((tag, attributes))

    _parse(archive, part, start, lambda tag: None, [])
    return found


def _percent(value: str) -> str:
    return f"{float(value) * 100:.10g}%"


def _links(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and path of each part that an xlsx part refers to, by its id."""
    folder, name = posixpath.split(part)
    return {
        link["Id"]: (posixpath.basename(link["Type"]), posixpath.normpath(posixpath.join(folder, link["Target"])))
        for _tag, link in _elements(
            archive, posixpath.join(folder, "_rels", f"{name}.rels").lstrip("/"), "Relationship"
        )
    }


def _xlsx(archive: ZipFile, rows: Rows) -> None:
    book = dict(_links(archive, "").values())["officeDocument"].lstrip("/")
    links = {key: (kind, path.lstrip("/")) for key, (kind, path) in _links(archive, book).items()}
    present = set(archive.namelist())
    parts = {kind: path for kind, path in links.values() if path in present}
    strings = _shared_strings(archive, parts["sharedStrings"]) if "sharedStrings" in parts else []
    epoch, names = datetime(1899, 12, 30), {}
    for tag, attributes in _elements(archive, book, "workbookPr", "sheet"):
        if tag == "sheet":
            kind, path = links.get(next(value for key, value in attributes.items() if key.endswith(":id")), ("", ""))
            if kind == "worksheet":
                names[path] = attributes["name"]
        elif attributes.get("date1904") in ("1", "true"):
            epoch = datetime(1904, 1, 1)
    formats = _formats(archive, parts["styles"], epoch) if "styles" in parts else {}
    for path, name in names.items():
        rows.begin(name)
        _worksheet(archive, path, name, strings, formats, rows)


def _shared_strings(archive: ZipFile, part: str) -> list[str]:
    strings: list[str] = []
    runs: list[str] = []
    text: list[str] = []

    def end(tag: str) -> None:
        if tag == "t":
            runs.append("".join(text))
        elif tag == "rPh":  # How to pronounce it.
            runs.pop()
        elif tag == "si":
            strings.append("".join(runs).replace("_x000D_", ""))
            runs.clear()

    _parse(archive, part, lambda tag, attributes: text.clear(), end, text)
    return strings


def _formats(archive: ZipFile, part: str, epoch: datetime) -> dict[str, Callable[[str], str]]:
    """How to write a number in each style that shows a date or a percentage, which must not pass for a count."""

    def date(value: str) -> str:
        try:
            return str(epoch + timedelta(seconds=round(float(value) * 86_400)))
        except OverflowError:
            return "#VALUE!"

    kinds: dict[int, Callable[[str], str] | None] = {
        **dict.fromkeys(_DATE_FORMATS, date),
        **dict.fromkeys(_PERCENT_FORMATS, _percent),
    }
    styles: list[int] = []
    for tag, attributes in _elements(archive, part, "numFmt", "cellXfs", "xf", "dxfs"):
        if tag == "numFmt":
            code = re.sub(r'"[^"]*"|\[[^]]*]|[\\_*].', "", attributes["formatCode"][:255]).lower()
            kinds[int(attributes["numFmtId"])] = (
                date if re.search("[dmyhs]", code) else _percent if "%" in code else None
            )
        elif tag == "cellXfs":
            styles.clear()  # Those before were the named styles.
        elif tag == "xf":
            styles.append(int(attributes.get("numFmtId", 0)))
        else:
            break
    return {str(index): written for index, style in enumerate(styles) if (written := kinds.get(style))}


@cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return sum(26**place * (ord(letter) - ord("A") + 1) for place, letter in enumerate(reversed(letters))) - 1


def _worksheet(
    archive: ZipFile, part: str, name: str, strings: list[str], formats: dict[str, Callable[[str], str]], rows: Rows
) -> None:
    text: list[str] = []
    runs: list[str] = []
    cells: list[str] = []
    cell: _Attributes = {}
    row, column, has_formula = 0, -1, False

    def start(tag: str, attributes: _Attributes) -> None:
        nonlocal cell, row, column, has_formula
        text.clear()
        if tag == "c":
            cell, has_formula = attributes, False
            column = _column(cell["r"].rstrip("0123456789")) if "r" in cell else column + 1
        elif tag == "row":
            row, column = int(attributes.get("r", row + 1)), -1
        elif tag == "is":  # Some programs write a value too, which this text replaces.
            runs.clear()

    def end(tag: str) -> None:
        nonlocal has_formula
        if tag == "v" or tag == "t":
            runs.extend(text)
        elif tag == "c":
            if runs:
                value, kind = "".join(runs), cell.get("t", "n")
                runs.clear()
                if kind == "s":
                    value = strings[int(value)]
                elif kind == "b":
                    value = "TRUE" if value == "1" else "FALSE"
                elif kind == "n" and cell.get("s") in formats:
                    value = formats[cell["s"]](value)
                if column == len(cells) < MOST_COLUMNS:
                    cells.append(value)
                else:
                    _put(cells, row, column, value)
            elif has_formula and cell.get("t") != "str":  # A formula may give the empty text.
                raise _not_computed(name, row, column)
        elif tag == "row" and cells:
            rows.add(row, cells)
            cells.clear()
        elif tag == "f":
            has_formula = True

    _parse(archive, part, start, end, text)


def _put(cells: list[str], row: int, column: int, value: str, times: int = 1) -> None:
    if value.strip():
        if column + times > MOST_COLUMNS:
            raise too_wide(row)
        cells.extend([""] * (column - len(cells)))
        cells[column : column + times] = [value] * times


def _ods(archive: ZipFile, rows: Rows) -> None:
    text: list[str] = []
    paragraphs: list[str] = []
    cells: list[str] = []
    cell: _Attributes = {}
    name, row, height, column = "", 1, 1, 0
    aside = 0  # The depth inside a comment or a drawing, whose text is not the cell's.

    def start(tag: str, attributes: _Attributes) -> None:
        nonlocal name, row, height, column, cell, aside
        if aside:
            aside += 1
        elif tag == "p":
            text.clear()
        elif tag == "table-cell" or tag == "covered-table-cell":
            cell = attributes
            paragraphs.clear()
        elif tag == "table-row":
            height, column = _times(attributes.get("table:number-rows-repeated")), 0
        elif tag == "table":
            name, row = attributes.get("table:name", ""), 1
            rows.begin(name)
        elif tag in ("s", "tab", "line-break"):
            text.append(" ")
        elif tag in ("annotation", "shapes", "dde-links", "text", "presentation") or "draw:z-index" in attributes:
            aside = 1

    def end(tag: str) -> None:
        nonlocal row, column, aside
        if aside:
            aside -= 1
        elif tag == "p":
            paragraphs.append("".join(text))
        elif tag == "table-cell" or tag == "covered-table-cell":
            width, kind = _times(cell.get("table:number-columns-repeated")), cell.get("office:value-type")
            if kind == "float" and "office:value" in cell and cell.get("calcext:value-type") != "error":
                value = cell["office:value"]
            elif kind == "percentage":
                value = _percent(cell["office:value"])
            elif kind == "date":
                value = cell["office:date-value"].replace("T", " ")
            elif "table:formula" in cell and not kind and not paragraphs:
                raise _not_computed(name, row, column)
            else:
                value = "\n".join(paragraphs) or cell.get("office:string-value", "")
            if tag == "table-cell":  # What a merged cell covers is not seen.
                _put(cells, row, column, value, width)
            column += width
        elif tag == "table-row":
            if cells:
                rows.add(row, cells, height)
                cells.clear()
            row += height

    _parse(archive, "content.xml", start, end, text)


def _times(repeated: str | None) -> int:
    return max(1, int(repeated)) if repeated else 1
