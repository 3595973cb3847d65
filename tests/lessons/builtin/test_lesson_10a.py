"""Are these bones the textbook's?"""

from math import comb

import pytest

from folkwidgets.lessons.builtin.lesson_10a.evidence import Classes, Posterior
from folkwidgets.lessons.builtin.lesson_10a.inference import credible, p_value
from tests.lessons.pupil import Pupil


@pytest.fixture
def pupil():
    pupil = Pupil("10a").predict()
    pupil.do("source", "data=made-up")
    return pupil


def test_p_values_match_the_tables():
    assert [p_value(x) for x in (0, 7.815, 11.345)] == pytest.approx([1, 0.05, 0.01], abs=1e-4)


@pytest.mark.parametrize(("a", "b"), [(1, 3), (1, 33), (133, 171)])
def test_the_credible_interval_leaves_the_right_tails(a, b):
    n = a + b - 1
    below = [sum(comb(n, k) * x**k * (1 - x) ** (n - k) for k in range(a, n + 1)) for x in credible(a, b)]
    assert below == pytest.approx([0.025, 0.975], abs=0.002)


def test_the_made_up_sample_is_labelled_and_never_joins_the_real_throws(pupil):
    pupil.enter("ours", {"dos": 5})
    assert pupil.desk.throws.total() == 5
    assert all("Made-up sample" in pupil.text(part) for part in ("posterior", "classes"))
    assert pupil.answer("statistic", str(144 / 120 + 225 / 120 + 81 / 30 + 36 / 30)[:5]).startswith("Right!")


def test_the_posterior_takes_in_one_group_at_a_time(pupil):
    pupil.do("posterior", "none")
    pupil.do("posterior", "next")
    assert Posterior("posterior", "").laws(pupil.desk._work) == [(1, 3), (24, 30)]


def test_simulated_classes_agree_with_the_p_value(pupil):
    for _ in range(10):
        pupil.do("classes", "classes+100")
    found = Classes("classes", "").statistics(pupil.desk._work)
    assert sum(each >= 6.975 for each in found) / 1000 == pytest.approx(p_value(6.975), abs=0.025)


def test_wrong_code_gets_a_hint(pupil):
    check = pupil.desk.check
    assert "Square" in check("chi_square", lambda counts, chances: 0)
    assert "prior weight" in check("posterior_mean", lambda prior, counts: [n / sum(counts) for n in counts])


def test_a_tiny_p_value_is_not_written_as_zero():
    pupil = Pupil("10a").predict()
    pupil.enter("ours", dict.fromkeys(["dos", "creux", "i", "s"], 75))
    assert "p < 0.001" in pupil.answer("statistic", "168.75")
