"""`folkwidgets collect` on zips, as learning platforms give them."""

import csv
import io
import tarfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED

import pytest

from folkwidgets.app import handed_in
from folkwidgets.app.command import main
from tests.play.packing import zipped

WORK = (Path(__file__).parents[1] / "lessons" / "samples" / "work-1.html").read_bytes()


@pytest.fixture
def collect(tmp_path, capsysbinary):
    def run(data=None):
        """The exit code, the files in the CSV, and the lines of standard error."""
        if data:
            (tmp_path / "6b.zip").write_bytes(data)
        code = main(["collect", str(tmp_path / "6b.zip" if data else tmp_path)])
        out, err = capsysbinary.readouterr()
        rows = csv.DictReader(io.StringIO(out.decode("utf-8-sig"), newline=""))
        return code, sorted({row["File"] for row in rows}), err.decode().splitlines()

    return run


@pytest.mark.parametrize("method", [ZIP_STORED, ZIP_DEFLATED])
def test_every_pupil_is_marked_and_every_stray_file_is_named(collect, method):
    entries = [
        ("Ana/", ""),
        ("Ana/work.html", WORK),
        ("Ana/work.html", WORK),
        ("Bo\\work.html", WORK),
        ("./Zoe\u0301/mine.zip", zipped([("work.html", WORK)], method)),
        ("__MACOSX/Ana/._work.html", "fork"),
        ("Ana/.DS_Store", "view"),
        ("Bo/.work.html", WORK),
        ("Cy/essay.docx", zipped([("[Content_Types].xml", "<a/>"), ("word/document.xml", "<a/>")], method)),
        ("Cy/film\x1b.mp4", bytes(5_000_001)),
        ("Di/work.zip", zipped([("work.html", WORK)], method)[:-30]),
        ("Ed/work.zip", zipped([])),
    ]
    code, marked, errors = collect(zipped(entries, method))
    assert (code, marked) == (0, ["Ana/work.html", "Ana/work.html (2)", "Bo/work.html", "Zoé/mine.zip/work.html"])
    causes = {
        "Bo/.work.html": "hidden",
        "Cy/essay.docx": "not",
        "Cy/film?.mp4": "limit is 5 MB",
        "Di/work.zip": "cut short",
        "Ed/work.zip": "empty",
    }
    for line, (name, cause) in zip(errors, causes.items(), strict=True):
        assert line.startswith(f"{name} was left out.")
        assert cause in line


def test_a_zip_in_a_folder_is_opened(collect, tmp_path):
    (tmp_path / "late.html").write_bytes(WORK)
    (tmp_path / "6b.zip").write_bytes(zipped([("Ana/work.html", WORK), ("Bo/work.html", WORK)]))
    assert collect() == (0, ["6b.zip/Ana/work.html", "6b.zip/Bo/work.html", "late.html"], [])


def test_a_mac_s_names_are_read(collect):
    data = zipped([("Zo__.html", WORK)]).replace(b"Zo__", "Zoé".encode())
    assert collect(data) == (0, ["Zoé.html"], [])


def test_a_damaged_or_locked_file_costs_only_itself(collect):
    data = bytearray(zipped([("a.html", WORK), ("b.html", WORK), ("c.html", WORK)], ZIP_STORED))
    data[100] ^= 1
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    code, marked, (damaged, locked) = collect(bytes(data))
    assert (code, marked) == (0, ["b.html"])
    assert "a.html was left out. This zip is damaged" in damaged
    assert "c.html was left out. This file is locked" in locked


def test_zips_are_opened_three_deep(collect):
    data = zipped([("work.html", WORK)])
    for _level in range(3):
        data = zipped([("work.html", WORK), ("in.zip", data)])
    _code, marked, [error] = collect(data)
    assert marked == ["in.zip/in.zip/work.html", "in.zip/work.html", "work.html"]
    assert error.startswith("in.zip/in.zip/in.zip was left out. Zips inside zips are opened 3 deep")


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("MOST_FILES", 4, "too many files"), ("LARGEST_UNPACKED", 3 * len(WORK), "unpacked"), ("LARGEST_ZIP", 99, "big")],
)
def test_a_zip_past_a_limit_gives_no_part_of_the_class(collect, monkeypatch, limit, value, cause):
    monkeypatch.setattr(handed_in, limit, value)
    inner = zipped([(f"{pupil}.html", WORK) for pupil in "abc"])
    code, marked, errors = collect(zipped([("a.html", WORK), ("b.zip", inner)]))
    assert (code, marked) == (1, [])
    assert errors[0].startswith("6b.zip was left out.")
    assert cause in errors[0]


def test_a_zip_that_is_cut_short_does_not_pass_for_a_pupil_s_zip_inside_it(collect):
    inner = zipped([("work.html", WORK)], ZIP_STORED)
    whole = zipped([("Ana.html", WORK), ("Bo.zip", inner), ("Cy.html", WORK)], ZIP_STORED)
    code, marked, errors = collect(whole[:-400])
    assert (code, marked) == (1, [])
    assert "cut short" in errors[0]


def test_the_last_pupil_in_a_tar_does_not_pass_for_the_class(collect):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name in ("Ana.html", "Bo.html"):
            entry = tarfile.TarInfo(name)
            entry.size = len(WORK)
            archive.addfile(entry, io.BytesIO(WORK))
    code, marked, errors = collect(packed.getvalue())
    assert (code, marked) == (1, [])
    assert "several pieces of work" in errors[0]
