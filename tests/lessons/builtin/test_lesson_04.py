from statistics import fmean, pstdev

import numpy as np
import pytest

from folkwidgets.lessons.builtin.lesson_04.lesson import half_or_more
from tests.lessons.pupil import Pupil


def cloud(pupil):
    return [each["--x"] for each in pupil.card("funnel").having("--y") if each["<"] == "i"]


@pytest.mark.parametrize(("size", "digits", "expected"), [(20, 2, 0.24), (300, 4, 0.0003)])
def test_the_chance_of_half_dos_agrees_with_adding_one_throw_at_a_time(size, digits, expected):
    chances = np.ones(1)
    for _ in range(size):
        chances = np.convolve(chances, [0.6, 0.4])
    assert float(half_or_more(size)) == pytest.approx(chances[size // 2 :].sum())
    assert round(float(half_or_more(size)), digits) == expected


def test_the_cloud_narrows_round_the_true_chance():
    pupil = Pupil(4).predict()
    for place, size in ((0, 20), (3, 80), (14, 300)):
        pupil.do("funnel", "size", form={"place": str(place)})
        shares = cloud(pupil)
        assert fmean(shares) == pytest.approx(0.4, abs=0.025)
        assert pstdev(shares) == pytest.approx((0.24 / size) ** 0.5, rel=0.2)
        assert f"{sum(share >= 0.5 for share in shares)} of 200 simulated" in pupil.text("funnel")
        assert len(pupil.card("funnel").having("d")) == place + 1
    pupil.do("funnel", "again")
    assert cloud(pupil) != shares


def test_what_the_picture_shows_is_marked_right():
    pupil = Pupil(4).predict()
    reached = sum(share >= 0.5 for share in cloud(pupil))
    assert "Good estimate! ≈ 24.5%" in pupil.answer("often", f"{reached}/200")
    assert "follows from your earlier answer" in pupil.answer("groups", str(15 * reached / 200))
    pupil.do("funnel", "size", form={"place": "3"})
    assert "from 29% to 51%" in pupil.text("funnel")
    assert "Right!" in pupil.answer("width", "11")


def test_real_groups_stand_apart_and_change_no_simulated_dot():
    pupil = Pupil(4).predict()
    before = cloud(pupil)
    pupil.enter("ours", {"dos": 10, "creux": 8, "s": 2})
    pupil.do("class", "add")
    assert [each["--x"] for each in pupil.card("funnel").find("funnel-real") if "title" in each] == [0.5]
    assert "half dos or more: 1 of 1." in pupil.text("funnel")
    assert cloud(pupil) == before


def test_the_width_may_be_typed_as_a_percentage():
    assert Pupil(4).predict().answer("width", "11 %").startswith("Right!")
