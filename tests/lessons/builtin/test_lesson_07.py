from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from folkwidgets.analysis import sirop
from folkwidgets.lessons.builtin.lesson_07.beams import points
from folkwidgets.lessons.builtin.lesson_07.lesson import upset
from tests.lessons.pupil import Pupil


def by_the_worksheet(die):
    for face in range(1, 7):
        low, middle, high = sorted([*{1, 3, 6} - {die}, face])
        yield (middle in (low, high)) * middle**2 + (low + middle == high) * high**2 or -(low + middle + high)


GAINS = {die: tuple(by_the_worksheet(die)) for die in (1, 3, 6)}


@pytest.fixture
def pupil():
    return Pupil(7).predict()


def test_the_rules_as_taught_give_the_game_s_points(pupil):
    assert {die: points(die) for die in GAINS} == GAINS
    for key, answer in {"success": "4/6", "six": "2.67", "three": "7.17", "broke": "13.5"}.items():
        assert "Right!" in pupil.answer(key, answer)
    assert "Right!" in pupil.do("best", 1)
    assert f"{float(upset(150)):.0%} of classes put another die first" in pupil.steps["calculate"].text()


def test_how_often_data_put_another_die_first():
    totals = [[sum(rolls) for rolls in product(gains, repeat=2)] for gains in GAINS.values()]
    assert upset(2) == Fraction(sum(max(one, six) > three for one, three, six in product(*totals)), 6**6)
    rng = np.random.default_rng(1)
    one, three, six = (rng.multinomial(150, [1 / 6] * 6, 100_000) @ gains for gains in GAINS.values())
    assert float(upset(150)) == pytest.approx(np.mean(np.maximum(one, six) > three), abs=0.005)


def test_a_beam_tells_its_mean_only_when_it_balances(pupil):
    assert pupil.text("balance", "beam-verdict") == "tips right tips right tips right"
    pupil.do("balance", "pivot", form={"place": "33"})
    assert pupil.text("balance", "beam-verdict") == "balances at 5.50 tips right tips left"


def test_real_means_stand_beside_the_simulated_ones(pupil):
    pupil.enter("ours", {"rolled-1-got-3": 1, "rolled-1-got-1": 3})
    pupil.do("beams", "throws+1000")
    assert pupil.text("means", "beam-verdict") == "mean 3.75 – –"
    assert "1000 simulated throws ◆ the class’s real mean: 3.75" in pupil.text("beams", "beam-under")


def test_the_code_exercises_meet_wrong_answers(pupil):
    check = pupil.desk.check
    assert "its own chance" in check("expected", lambda points: sum(points) / len(points))
    assert "Replace" in check("expected", lambda points: ...)
    assert "Right!" in check("expected", lambda points: sum(gain * chance for gain, chance in points.items()))
    for guess in (min, max, lambda dice: dice[1], lambda dice: 3):
        assert "you chose" in check("best_die", guess)
    assert "Right!" in check("best_die", lambda dice: max(dice, key=lambda die: sirop(dice, die).points.mean()))
