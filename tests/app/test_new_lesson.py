"""`folkwidgets new lesson`, and the launcher that asks for its arguments."""

import ast
import io
import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from folkwidgets import lessons
from folkwidgets.app import double_click, new_lesson_window
from folkwidgets.app.command import main
from folkwidgets.lessons import Question, builtin, collecting, handin
from folkwidgets.lessons.work import Work
from folkwidgets.words import languages, speaking
from tests.lessons.pupil import Pupil

SAMPLES = Path(__file__).parents[1] / "lessons" / "samples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_LESSONS", str(tmp_path / "mes leçons"))
    return tmp_path / "mes leçons"


def written(folder, *arguments):
    assert main(["new", "lesson", "mine", *arguments]) == 0
    text = (folder / "mine.py").read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom) and node.module not in ("fractions", "dataclasses"):
            assert node.module == "folkwidgets.lessons"
            assert {each.name for each in node.names} <= set(lessons.__all__)
    return runpy.run_path(str(folder / "mine.py"))["lesson"]


@pytest.mark.parametrize(("code", "words"), [("en", "Two coins"), ("fr", "Deux pièces")])
def test_a_new_lesson_is_short_and_is_marked(folder, capsys, code, words):
    assert written(folder, "--lang", code).question.startswith(words)
    assert str(folder / "mine.py") in capsys.readouterr().out
    assert len((folder / "mine.py").read_bytes().splitlines()) < 60
    pupil = Pupil("mine").predict()
    pupil.enter("ours", {"none": 4, "one": 11, "two": 5})
    assert "Right!" in pupil.answer("chance", "0.5")
    assert collecting.marks(collecting.work_in(handin.page(pupil.desk._work))) == {"chance": 1}


def marks(lesson):
    """What each question says of its answer, its slips and some roundings, with the example's throws."""
    work = Work.example(lesson)
    questions = [part for part in lesson.parts if isinstance(part, Question)]
    values = {part.key: part.answer(work) if callable(part.answer) else part.answer for part in questions}
    return [
        part._mark(work, text)
        for part in questions
        for text in [
            *(f"{float(values[part.key] or 0) * off:.{digits}f}" for digits in range(4) for off in (1, 1.02)),
            *(slip.partition(" =")[0] for slip, _hint in part.worked(work).slips),
        ]
    ]


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("number", builtin.numbers())
def test_a_copy_reads_and_marks_as_the_original(folder, number, code):
    with speaking(code):
        copy, original = written(folder, "--from", number, "--lang", code), builtin.find(number)
        assert replace(copy, number=number, steps=original.steps) == original
        assert copy.letters == original.letters
        shown = [
            [(type(part), part.prompt, part.on_paper().options, part.worked(Work.example(each))) for part in each.parts]
            for each in (copy, original)
        ]
        assert shown[0] == shown[1]
        assert marks(copy) == marks(original)
        assert replace(copy, number=number).version == original.version
    # The text is in the file, so it stays in its language.
    with speaking("fr" if code == "en" else "en"):
        again = runpy.run_path(str(folder / "mine.py"))["lesson"]
    assert [part.prompt for part in again.parts] == [part.prompt for part in original.parts]


def test_a_copy_that_an_earlier_release_wrote_still_works():
    pupil = Pupil(runpy.run_path(str(SAMPLES / "copy-of-1.txt"))["lesson"]).predict()
    pupil.enter("ours", {"dos": 9, "creux": 7, "i": 3, "s": 1})
    pupil.do("heaps", "throws+100")
    assert "Right!" in pupil.answer("share", "9/20")


def test_all_that_a_copy_may_take_from_its_original_is_still_there():
    """Teachers' files have these. Add to the list, and never take from it."""
    taken = (SAMPLES / "taken-by-copies.txt").read_text(encoding="utf-8").splitlines()
    assert len(taken) > 50
    originals = {number: lessons.parts_of(number) for number in builtin.numbers()}
    for number, expression in map(str.split, taken):
        assert eval(expression, {"original": originals[number]}), (number, expression)


def test_nothing_is_overwritten(folder, capsys):
    folder.mkdir()
    (folder / "mine.py").write_text("a week's work")
    assert [main(["new", "lesson", name]) for name in ("mine", "mine.py", "MINE")] == [1, 1, 1]
    assert "is there already" in capsys.readouterr().err
    assert [file.read_text() for file in folder.iterdir()] == ["a week's work"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["../out"], "Choose a name"),
        (["dés"], "without accents"),
        (["02"], "already a lesson 2"),
        (["aux"], "Windows"),
        (["mine", "--from", "99"], "no lesson 99 to copy"),
    ],
)
def test_a_refusal_names_its_cause(folder, capsys, arguments, cause):
    assert main(["new", "lesson", *arguments]) == 1
    assert cause in capsys.readouterr().err
    assert not folder.exists()


def test_the_launcher_asks_again_after_a_bad_name_and_reopens_a_lesson(folder, monkeypatch, capsys):
    monkeypatch.setattr(new_lesson_window, "_edit", (opened := []).append)
    for typed in ("my sticks\n2\n sticks \n02\n\n", "Sticks\n\n"):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert double_click.main(["new", "--lang", "en"]) == 0
    assert "Choose a name" in capsys.readouterr().out
    assert opened == [folder / "sticks.py"] * 2
    assert "Four sticks" in opened[0].read_text(encoding="utf-8")
