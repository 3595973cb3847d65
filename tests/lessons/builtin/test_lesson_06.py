from fractions import Fraction
from itertools import product
from math import prod

import pytest

from folkwidgets.lessons.builtin.lesson_06.bias import CROSSING
from tests.lessons.pupil import Pupil


def by_listing(sticks, flats, p=Fraction(3, 5)):
    throws = (throw for throw in product((0, 1), repeat=sticks) if sum(throw) == flats)
    return sum(prod(p if flat else 1 - p for flat in throw) for throw in throws)


@pytest.fixture
def pupil():
    return Pupil(6).predict()


def test_the_answers_agree_with_a_list_of_every_throw(pupil):
    for key, sticks, flats in (("four", 4, 4), ("one", 4, 1), ("six", 6, 4)):
        assert "Right!" in pupil.answer(key, str(by_listing(sticks, flats)))
    assert by_listing(4, 4, CROSSING) == pytest.approx(by_listing(4, 1, CROSSING))
    assert "Give 3 decimals" in pupil.answer("crossing", "0.6")
    assert "still ahead" in pupil.answer("crossing", "0.600")
    assert "Right!" in pupil.answer("crossing", "0,614")


def test_a_five_adds_no_flat_side_to_the_estimate(pupil):
    pupil.enter("ours", {"3": 3, "5": 1})
    assert "no flat side" in pupil.answer("estimate", "14/16")
    assert "Right!" in pupil.answer("estimate", "9/16")


def test_the_crossing_is_told_only_when_the_slider_finds_it(pupil):
    assert "0.614" not in pupil.text("bias")
    for place, said in (
        (600, "A 1 is likelier"),
        (612, "cross at p ≈ 0.614"),
        (630, "A 4 is likelier"),
        (0, "No stick"),
    ):
        pupil.do("bias", "flat", form={"place": str(place)})
        assert said in pupil.text("bias", "bias-verdict")


def test_simulated_throws_follow_the_slider_and_stay_apart_from_real_ones(pupil):
    pupil.enter("ours", {"2": 7})
    pupil.do("bias", "throws+1000")
    pupil.do("bias", "flat", form={"place": "800"})
    (bias,) = pupil.desk.lesson.steps["simulate"]
    _header, *rows = bias.rows(pupil.desk._work)
    assert sum(row[-1] for row in rows) == 1000
    for score, _p, chance, real, simulated in rows:
        assert chance == pytest.approx(by_listing(4, score % 5, 0.8))
        assert simulated / 1000 == pytest.approx(chance, abs=0.05)
        assert real == (7 if score == 2 else 0)
