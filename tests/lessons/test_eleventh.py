"""The lesson in docs/notebooks/own-lesson.md works as written."""

import re
from pathlib import Path

from folkwidgets import lessons
from tests.lessons.pupil import Pupil

PAGE = (Path(__file__).parents[2] / "docs/notebooks/own-lesson.md").read_text(encoding="utf-8")


def test_every_public_name_is_listed():
    assert [name for name in lessons.__all__ if f"`{name}`" not in PAGE] == []


def test_a_pupil_can_work_through_it():
    [example] = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    exec(example, names := {})
    pupil = Pupil(names["lesson"]).predict()
    pupil.enter("ours", {"none": 21, "one": 8, "two": 1})
    pupil.do("many", "throws+100")
    assert "double 6 twice" in pupil.answer("some", "1/3")
    assert "Right! 11/36" in pupil.answer("some", "0.31")
    assert pupil.reloaded().desk.throws.total() == 30
