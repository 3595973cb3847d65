"""A teacher's own lessons: on the list, on the server, in the commands and on the site."""

import json
import os
from html import unescape

import pytest

from folkwidgets import printing
from folkwidgets.app import lesson_pages
from folkwidgets.app.command import main
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.lessons import builtin, lesson_list, starter, trial
from folkwidgets.lessons.work import Work
from tests.servers import COMMAND, running

GOOD = """from folkwidgets.lessons import Lesson, Question

lesson = Lesson(number="2", question={!r}, steps={{"Réfléchis": [Question("half", "Half of 1?", answer=0.5)]}})
"""
AWKWARD = "Is <b>$5 & *$6*</b> [fair](x)?"


def save(folder, name, question="Is it fair?", encoding="utf-8"):
    (folder / name).write_bytes(GOOD.format(question).encode(encoding))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "mes leçons").mkdir()
    monkeypatch.setenv(lesson_list.FOLDER_VARIABLE, str(tmp_path / "mes leçons"))
    return tmp_path / "mes leçons"


def test_each_broken_lesson_is_named_with_its_line_and_harms_no_other(folder, monkeypatch):
    monkeypatch.setattr(trial, "SECONDS", 2)
    cases = {
        "loop.py": ("x = 1\nwhile True: pass", 2, "after 2 seconds"),
        "syntax.py": ("x = 1\n\nlesson = (", 3, "SyntaxError"),
        "raises.py": ("def lesson():\n    return 1 / 0", 2, "ZeroDivisionError"),
        "exits.py": ("import sys\nsys.exit()", 2, "stops Python"),
        "dies.py": ("import os\nos._exit(0)", None, "stops Python"),
        "asks.py": ("print('Hello')\ninput()", 2, "input()"),
        "none.py": ("lesson = 3", None, "must define"),
        "ages.py": (GOOD.format("Q").replace("é", "e").replace("steps=", "ages=12, steps="), 3, "ages"),
        "chances.py": (starter.source("c").replace("’", "'").replace("2)),", "3)),"), 10, "do not add up to 1"),
        "ansi.py": ("x = 1\n# Leçon", 2, "UTF-8"),
        "02.py": ("", None, "the name 2"),
        "dice - Copy.py": ("", None, "Rename"),
        "notes.py.txt": ("", None, "end in .py"),
    }
    for name, (code, _line, _why) in cases.items():
        (folder / name).write_bytes(code.encode("cp1252"))
    for ignored in ("._dice.py", "_draft.py", "marks.csv"):
        (folder / ignored).write_bytes(b"\0")
    save(folder, "dice.py", "Dé ?", "utf-8-sig")

    told = {error.fault.file: error for error in lesson_list.broken()}
    assert told.keys() == {str(folder / name) for name in cases}
    for name, (_code, line, why) in cases.items():
        assert (name, told[str(folder / name)].fault.line) == (name, line)
        assert why in str(told[str(folder / name)])
    assert list(lesson_list.working()) == [*builtin.numbers(), "dice"]
    assert lesson_list.find("dice").title == "Dice: Dé ?"
    assert "worksheet-loop" not in printing.names()
    assert printing.title(printing.name_of("tally", "dice")) == "Dice: tally sheet"
    assert printing.lesson_of("tally-dice") is None
    for path in ("../mes leçons/dice", str(folder / "dice"), "dice.py", "os"):
        with pytest.raises(ValueError, match="lesson must be"):
            lesson_list.find(path)


def test_an_installed_package_gives_a_lesson(tmp_path, folder, monkeypatch):
    save(tmp_path, "school_lessons.py")
    (tmp_path / "school-1.dist-info").mkdir()
    (tmp_path / "school-1.dist-info/METADATA").write_text("Name: school\nVersion: 1\n")
    (tmp_path / "school-1.dist-info/entry_points.txt").write_text("[folkwidgets.lessons]\nspin = school_lessons\n")
    save(folder, "Spin.py")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(lesson_list, "installed", lesson_list.installed.__wrapped__)
    assert lesson_list.find("spin").title == "Spin: Is it fair?"
    assert [(error.name, error.fault.kind) for error in lesson_list.broken()] == [("Spin", "taken")]


def test_a_handed_out_notebook_needs_no_lessons_folder(tmp_path, capsys):
    save(tmp_path, "spin.py", AWKWARD)
    assert main(["lessons", str(tmp_path / "out"), "--lessons", str(tmp_path / "nowhere")]) == 1
    assert "There is no folder" in capsys.readouterr().err
    assert main(["lessons", str(tmp_path / "out"), "--lessons", str(tmp_path)]) == 0
    assert lesson_pages.lesson_on("lesson-spin.ipynb") is None
    cells = json.loads((tmp_path / "out/lesson-spin.ipynb").read_bytes())["cells"]
    assert [sign for sign in ("<b>", "*", "$", "](") if sign in cells[0]["source"][0]] == []
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), names := {})
    assert names["desk"].lesson.title == f"Spin: {AWKWARD}"


def test_the_server_follows_the_folder(folder):
    with running([*COMMAND, "--lessons", str(folder)]) as server:
        assert server.ask("en/lesson-spin.ipynb")[0] == 404
        save(folder, "spin.py", AWKWARD)
        for path in ("en/teacher/", "en/home.ipynb", "en/teacher/lesson-spin", "en/lesson-spin.ipynb"):
            status, page = server.ask(path, teacher=True)
            assert (path, status, AWKWARD in unescape(page), "<b>$5" in page) == (path, 200, True, False)
        assert "page-canvases" in page  # The dollars did not bring MathJax.
        assert "page-failed" not in page
        work = json.dumps(Work(lesson_list.find("spin")).as_data()).encode()
        assert "Half of 1?" in server.ask("en/teacher/?file=a.html", data=work, teacher=True)[1]
        assert server.ask("en/paper/key-spin.pdf")[0] == 403
        sheet = server.ask("en/paper/worksheet-spin.pdf")[1]

        # The same length at the same time, which Python's own cache takes for the same file.
        file, before = folder / "spin.py", (folder / "spin.py").stat()
        file.write_bytes(file.read_bytes().replace(b"Half of 1", b"Half of 2"))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert "Half of 2?" in server.ask("en/lesson-spin.ipynb")[1]
        assert "Half of 2?" in server.ask("en/teacher/lesson-spin", teacher=True)[1]
        assert server.ask("en/paper/worksheet-spin.pdf")[1] not in (sheet, "")

        file.write_text("x = 1\nraise KeyError('<secret>')")
        for path in ("en/lesson-spin.ipynb", "en/paper/worksheet-spin.pdf"):
            status, page = server.ask(path)
            assert (status, "not ready" in page, "secret" in page, "spin.py" in page) == (503, True, False, False)
        for path in ("en/lesson-spin.ipynb", "en/teacher/", "en/teacher/lesson-spin"):
            page = server.ask(path, teacher=True)[1]
            assert ("spin.py, line 2" in page, "&lt;secret&gt;" in page) == (True, True)
        assert "lesson-spin" not in server.ask("en/home.ipynb")[1]
        assert server.output().count("spin.py, line 2") == 1

        room, pupil = open_room(Store(), "lesson-spin"), server.device()
        pupil.ask(f"join/{room.settings.code}")
        pupil.ask(f"join/{room.settings.code}", {"group": 1})
        file.unlink()
        waiting = pupil.ask(f"join/{room.settings.code}")
        assert (waiting.status, "Refresh" in waiting.headers) == (503, True)
        room.choose("lesson-01")
        assert "/join/" in pupil.ask(waiting.path, follow=False).path
        assert server.ask("en/lesson-spin.ipynb")[0] == 404
        assert "Traceback" not in server.output()
