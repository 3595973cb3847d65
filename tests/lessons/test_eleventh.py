"""The lessons in docs/notebooks/own-lesson.md and docs/teach/own-lessons.md work as written."""

import re
from fractions import Fraction
from pathlib import Path

from folkwidgets import lessons
from folkwidgets.lessons import collecting, handin
from tests.lessons.pupil import Pupil

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "notebooks/own-lesson.md").read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"```python\n(.*?)```", page, re.S)


SIXES, IN_A_NOTEBOOK, WAITING, BORROWING = examples(PAGE)


def pupil_of(code):
    exec(code, names := {})
    return Pupil(names["lesson"])


def test_every_public_name_is_listed():
    assert [name for name in lessons.__all__ if f"`{name}`" not in PAGE] == []


def test_a_pupil_works_through_the_first_in_a_notebook_and_its_file_marks_the_work(tmp_path, monkeypatch):
    pupil = pupil_of(SIXES + IN_A_NOTEBOOK).predict()
    pupil.enter("ours", {"none": 21, "one": 8, "two": 1})
    pupil.do("many", "throws+100")
    assert "double 6 twice" in pupil.answer("some", "1/3")
    assert "Right! 11/36" in pupil.answer("some", "0.31")
    assert pupil.reloaded().desk.throws.total() == 30
    monkeypatch.setenv("FOLKWIDGETS_LESSONS", str(tmp_path))
    (tmp_path / "sixes.py").write_text(SIXES, encoding="utf-8")
    work = collecting.work_in(handin.page(pupil.desk._work))
    assert (collecting.marks(work), collecting.warning(work)) == ({"some": 1}, "")


def test_own_steps_simulation_and_picture():
    pupil = pupil_of(WAITING)
    pupil.do("waits", "throws+100")
    assert "100 simulated" in pupil.text("waits")
    assert "data:image/" in pupil.everything_sent()
    assert "Right!" in pupil.answer("likeliest", "1")


def test_borrowed_parts():
    pupil = pupil_of(BORROWING)
    assert "with your neighbour" in pupil.text("tree")
    assert "Right!" in pupil.answer("throws", "16")


def test_the_teacher_s_changed_question():
    [code] = examples((DOCS / "teach/own-lessons.md").read_text(encoding="utf-8"))
    question = eval(code, {"Question": lessons.Question, "Fraction": Fraction})
    pupil = Pupil(lessons.Lesson(number="sticks", question="?", steps={"calculate": [question]}))
    assert "any of the four" in pupil.answer("two", "1/16")
    assert "Right!" in pupil.answer("two", "4/16")
