"""I catch 19 in 20. Will I finish without a drop?"""

import pytest

from folkwidgets.analysis import ladder
from folkwidgets.lessons.builtin.lesson_09.hundred import CATCHES, Hundred
from folkwidgets.lessons.work import Work
from tests.lessons.pupil import Pupil


def test_37_catches_at_best_leave_15_in_100():
    assert CATCHES == min(ladder(catch="19/20").catches) == 37
    pupil = Pupil(9).predict()
    for key, answer in {"twice": "0.9025", "clean": "15%", "half": "14"}.items():
        assert pupil.answer(key, answer).startswith("Right!")


def test_the_players_drop_out_at_the_rate_on_the_slider():
    lesson, picture = Pupil(9).desk.lesson, Hundred("players", "")
    drops = [drop for seed in range(100) for drop in picture.drops(Work(lesson, seed))]
    assert sum(drop > 37 for drop in drops) / len(drops) == pytest.approx(0.95**37, abs=0.015)
    assert drops.count(1) / len(drops) == pytest.approx(0.05, abs=0.01)


@pytest.mark.parametrize(("counts", "left"), [({"caught": 40}, 100), ({"dropped": 40}, 0)])
def test_the_class_s_rate_can_be_tried_however_extreme(counts, left):
    pupil = Pupil(9).predict()
    pupil.enter("ours", counts)
    pupil.do("players", "ours")
    pupil.do("players", "finish")
    assert Hundred("players", "").still_in(pupil.desk._work)[-1] == left


def test_the_bone_to_toss_is_one_that_would_have_had_to_be_turned():
    pupil = Pupil(9)
    for _ in range(20):
        pupil.do("bones", "throws+1")
        said = pupil.text("bones", "fell")
        assert f"leaves {max(4 - said.count('dos'), 0)} to turn" in said


def test_the_button_rounds_the_class_s_rate_as_the_chart_does():
    pupil = Pupil(9).predict()
    pupil.enter("ours", {"caught": 33, "dropped": 7})
    assert "83%" in pupil.text("class")
    assert "rate: 83%" in pupil.text("players")
