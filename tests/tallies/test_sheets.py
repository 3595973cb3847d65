"""From a file's bytes to rows of text."""

import io
import subprocess
import sys
from datetime import datetime
from zipfile import ZIP_BZIP2

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkwidgets.play import files
from folkwidgets.play.files import BadFile
from folkwidgets.tallies import sheets
from tests.play.packing import ods, ods_cell, ods_row, xlsx, zipped


def read(data):
    [sheet] = sheets.sheets(data)
    return dict(zip(sheet.numbers, sheet.rows, strict=True))


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "windows"),
    [
        ("Élèves;dé 1;dé 2;dé 3\nA;1;2;3", "cp1252"),
        ("Créées;résultat", "cp1252"),
        ("Équipe;dos\nCœur d’été;1\u00a0200", "cp1252"),
        ("gwoup;do;krè\nLòlò;1;2", "cp1252"),
        ('<meta charset="cp949">Zoé', "cp1252"),
        ("result,count\n도,7\n개,15\n걸,13\n윷,4\n모,1", "cp949"),
        ("group,dos\n김민수,3", "cp949"),
        ("모", "cp949"),
    ],
)
def test_a_short_table_in_each_encoding(text, windows):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", windows):
        assert files.decoded(text.encode(encoding)) == text


@given(st.text(st.characters(exclude_categories=["C"])), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_another_encoding(text, encoding):
    assert files.decoded(text.encode(encoding)) == text


def test_text_needs_no_detector():
    code = (
        "import sys; from folkwidgets.play import files; from folkwidgets.tallies import sheets; "
        "sheets.sheets('é,1'); files.parsed_json('{}', ''); "
        "sys.exit('charset_normalizer' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_markdown_loses_its_borders_and_keeps_its_empty_corner_and_dashes():
    text = "|   | dos | i |\n|:--|--:|---|\n| Owls | 9 | |\n| - | - | - |"
    assert read(text) == {1: ("", "dos", "i"), 3: ("Owls", "9"), 4: ("-", "-", "-")}


@given(st.dictionaries(st.tuples(st.integers(1, 9), st.integers(1, 30)), st.sampled_from([0, 12, 2.5, "é <&", "윷"])))
def test_a_workbook_gives_each_filled_cell_in_its_place(filled):
    filled[1, 1] = "dos"
    book = openpyxl.Workbook()
    for (row, column), value in filled.items():
        book.active.cell(row, column, value)
    book.active["XFD12"].style = "Good"
    escaped = {at: value.replace("<&", "&lt;&amp;") if value == "é <&" else value for at, value in filled.items()}
    rows = (ods_row(*(ods_cell(escaped.get((row, column))) for column in range(1, 31))) for row in range(1, 10))
    for data in (saved(book), ods(*rows)):
        found = {(n, at): cell for n, row in read(data).items() for at, cell in enumerate(row, 1) if cell}
        assert found == {at: str(value) for at, value in filled.items()}


def test_a_date_or_a_percentage_does_not_pass_for_a_count():
    book = openpyxl.Workbook()
    book.active.append([datetime(2026, 3, 2, 10, 5), 1, 7, True])
    book.active["B1"].number_format, book.active["C1"].number_format = "0.0%", '[Red]0 "throws"'
    assert read(saved(book)) == {1: ("2026-03-02 10:05:00", "100%", "7", "TRUE")}
    date = '<table:table-cell office:value-type="date" office:date-value="2026-03-02T10:05:00"/>'
    share = '<table:table-cell office:value-type="percentage" office:value="1"/>'
    assert read(ods(ods_row(date, share))) == {1: ("2026-03-02 10:05:00", "100%")}


def test_an_xlsx_with_prefixes_no_addresses_styled_text_and_formulas():
    strings = "<si><r><t>cr</t></r><r><t>eux</t></r><rPh><t>kru</t></rPh></si>"
    cells = '<x:c t="s"><x:v>0</x:v></x:c><x:c t="str"><x:f>""</x:f><x:v/></x:c><x:c><x:f>4+5</x:f><x:v>9</x:v></x:c>'
    assert read(xlsx(f"<x:row/><x:row>{cells}</x:row>", strings)) == {2: ("creux", "", "9")}
    assert read(xlsx('<row><c t="inlineStr"><v>1</v><is><t>1</t></is></c></row>')) == {1: ("1",)}


def test_an_ods_repeats_what_is_filled_and_skips_what_is_empty_or_a_comment():
    comment = "<office:annotation><text:p>Late</text:p></office:annotation>"
    merged = f"<table:table-cell>{comment}<text:p>Owls<text:s/>2</text:p></table:table-cell><table:covered-table-cell/>"
    data = ods(
        ods_row(ods_cell(times=16_384), times=500_000),
        ods_row(merged, ods_cell(3, times=2), ods_cell(times=16_380), times=2),
        ods_row(ods_cell(times=16_384), times=548_574),
    )
    assert read(data) == dict.fromkeys([500_001, 500_002], ("Owls 2", "", "3", "3"))


REFUSED = [
    ('dos,i\n1,2\n"Owls,3\n4,5', "Row 3 opens a quotation mark"),
    ("dos,i\n1,2".encode("utf-16-le"), "Save it as CSV, xlsx or ods"),
    (bytes(range(128, 256)), "Save it as CSV, xlsx or ods"),
    (zipped([("work.html", "hello")]), "Save it as CSV, xlsx or ods"),
    (zipped([("content.xml", "<office:text><table:table/></office:text>")]), "Save it as CSV, xlsx or ods"),
    (zipped([("content.xml", "<a/>")], ZIP_BZIP2), "packed in a way"),
    (xlsx('<row r="2"><c r="AB2"><f>4+5</f><v/></c></row>'), "Cell AB2 of “6B” has a formula with no saved value"),
    (ods(ods_row(ods_cell(), '<table:table-cell table:formula="of:=4+5"/>')), "Cell B1 of “6B”"),
    (xlsx('<row r="2"><c r="XFD2"><v>1</v></c></row>'), "Row 2 has more than 200 columns"),
    (ods(ods_row(ods_cell(1, times=10**12))), "Row 1 has more than 200 columns"),
    (ods(ods_row(ods_cell(1), times=10**12)), "limit is 2500000 cells"),
    (ods(ods_row(ods_cell("&a;")), before='<!DOCTYPE a [<!ENTITY a "dos">]>'), "Save it as CSV, xlsx or ods"),
    (xlsx("<a>" * 1000), "nested too deeply"),
    (ods(ods_row(ods_cell(times=9), times=10**12)), "empty"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _data, cause in REFUSED])
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        sheets.sheets(data)
