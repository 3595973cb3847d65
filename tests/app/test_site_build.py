"""How a build treats its folder and its notebooks. Pyodide and the PDFs are left out: they have tests of their own."""

import json
from pathlib import Path

import pytest

from folkwidgets.app.command import main
from folkwidgets.app.commands import Refusal
from folkwidgets.app.site import build, paper
from folkwidgets.app.site.folder import RECORD, replacing_site
from folkwidgets.app.site.program import program
from tests.app.site_files import Document, broken_links, contents

RUNTIME = {"numpy": "assets/numpy.zip", "tables": {}, "sizes": {}}


@pytest.fixture
def quick(monkeypatch):
    def blank_sheets(site, language, sheets):
        (site / language / "paper").mkdir(parents=True, exist_ok=True)
        for sheet in sheets:
            (site / language / "paper" / paper.file_name(*sheet)).touch()

    monkeypatch.setattr(build.runtimes, "fetch", lambda _folder: None)
    monkeypatch.setattr(build.bundle, "write", lambda _site, _runtime, solved, lessons: RUNTIME)
    monkeypatch.setattr(paper, "write", blank_sheets)


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def publish(folder, files):
    with replacing_site(folder) as draft:
        put(draft, files)


def test_keys_come_only_when_asked_for_and_a_build_repeats_byte_for_byte(tmp_path, quick):
    few = {"languages": ["fr"], "only": ["home", "lesson-01", "nyout", "throws"]}
    build.build(tmp_path, **few)
    first = contents(tmp_path)
    assert "one-screen.html" in Document(tmp_path / "fr/home.html").addresses()
    assert "seed" not in Document(tmp_path / "fr/nyout.html").start["program"]

    build.build(tmp_path, keys=True, **few)
    assert {"fr/teacher/index.html", "fr/teacher/lesson-10b.html", "fr/paper/key-01-letter.pdf"} < {*contents(tmp_path)}
    assert "teacher/lesson-01.html" in Document(tmp_path / "fr/lesson-01.html").addresses()
    assert "teacher/index.html" in Document(tmp_path / "fr/home.html").addresses()
    not_built = tuple(f"../{name}.html" for name in build.page_names() if name.startswith("lesson"))
    broken = [link.partition("#")[0] for link in broken_links(tmp_path) if link.startswith("fr/teacher/")]
    assert [link for link in broken if not link.endswith(not_built)] == []

    build.build(tmp_path, **few)
    assert contents(tmp_path) == first
    assert not (tmp_path / "fr/teacher").exists()


def test_a_cell_that_fails_is_named_and_leaves_the_old_site(tmp_path, quick):
    cell = {"cell_type": "code", "metadata": {}, "source": "1 / 0"}
    put(tmp_path, {"notebooks/en/mine.ipynb": json.dumps({"metadata": {}, "cells": [cell]}).encode()})
    publish(site := tmp_path / "site", {"index.html": b"old"})
    before = contents(site)
    with pytest.raises(Refusal, match=r"ZeroDivisionError.*\nIn mine\.ipynb"):
        build.build(site, languages=["en"], only=["mine"], notebooks=tmp_path / "notebooks")
    assert contents(site) == before


@pytest.mark.parametrize("files", [{"index.html": b"mine"}, {"en/essay.txt": b"mine", RECORD: b"[]"}])
def test_a_folder_that_is_no_site_of_ours_is_refused(tmp_path, capsys, files):
    put(tmp_path, files)
    assert main(["site", str(tmp_path)]) == 1
    assert "Name a new or empty folder" in capsys.readouterr().err
    assert contents(tmp_path) == files


def test_files_that_someone_added_outlive_a_new_build(tmp_path):
    put(tmp_path, {".git/HEAD": b"mine"})
    publish(tmp_path, {"en/old.html": b"old", "fr/old.html": b"old"})
    put(tmp_path, added := {"CNAME": b"mine", "fr/notes.txt": b"mine"})
    publish(tmp_path, {"en/new.html": b"new"})
    kept = contents(tmp_path)
    assert json.loads(kept.pop(RECORD)) == {"version": 1, "files": ["en/new.html"]}
    assert kept == added | {".git/HEAD": b"mine", "en/new.html": b"new"}

    before = contents(tmp_path)
    with pytest.raises(Refusal, match=r"notes\.txt is in the way"):
        publish(tmp_path, {"fr/notes.txt": b"new"})
    assert contents(tmp_path) == before


def test_a_folder_that_will_not_move_leaves_the_old_site_whole(tmp_path, monkeypatch):
    publish(tmp_path, {"en/home.html": b"old", "fr/home.html": b"old"})
    before, rename = contents(tmp_path), Path.rename

    def in_use(source, target):
        if source == tmp_path / "fr":
            raise PermissionError
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", in_use)
    with pytest.raises(PermissionError):
        publish(tmp_path, {"en/home.html": b"new", "fr/home.html": b"new"})
    assert contents(tmp_path) == before


def test_a_program_keeps_only_what_its_widgets_need():
    cells = [
        ("%matplotlib inline\nfrom matplotlib.figure import Figure\nfrom folkwidgets import Dice, Sticks", "nothing"),
        ("count = 3\ndice = Figure()\ndice", "still"),
        ("dice = Dice(count)\ndice.throw()\ndice", "widget"),
    ]
    assert program(cells) == "from folkwidgets import Dice\ncount = 3\ndice = Dice(count)\ndice.throw()\nshow(dice)\n"
