"""Events in every form, and NumPy's values wherever a number may go."""

from collections import deque, namedtuple
from fractions import Fraction as F
from itertools import count

import numpy as np
import pytest

from folkwidgets.analysis import Distribution, bones, dangers, dice, hit_chance, journey, sirop, sticks
from folkwidgets.analysis.simulation import wilson
from folkwidgets.rules import chouette, nyout

SUMS = dice(3).map(sum)
CONTAINERS = [set, frozenset, list, deque, iter, np.array, lambda some: dict.fromkeys(some).keys()]


@pytest.mark.parametrize("holding", [*CONTAINERS, lambda _: range(3, 19, 15), lambda some: [*some, *some, 19]])
def test_every_method_takes_several_outcomes(holding):
    def ends():
        return holding([3, 18])

    assert SUMS.chance(ends()) == F(2, 216)
    assert SUMS.chance(3, given=ends()) == F(1, 2)
    assert SUMS.given(ends()) == {3: F(1, 2), 18: F(1, 2)}
    thrown = SUMS.simulate(10_000, seed=1)
    seen = thrown[3] + thrown[18]
    assert thrown.count(ends()) == thrown.given(ends()).times == seen > 0
    assert thrown.share(ends()) == seen / 10_000
    assert thrown.share(3, given=ends()) == thrown[3] / seen
    assert thrown.interval(ends()) == wilson(seen, 10_000)
    assert thrown.interval(3, given=ends()) == wilson(thrown[3], seen)


@pytest.mark.parametrize(
    ("outcomes", "event", "chance"),
    [
        (SUMS, range(11, 10**30), F(1, 2)),
        (dice(2).map(np.mean), range(2, 10**30), F(17, 36)),
        (SUMS, set(), 0),
        (dice(2), [(1, 1), (6, 6)], F(2, 36)),
        (dice(2), ((1, 1), (6, 6)), F(2, 36)),
        (dice(2), [[1, 1], [6, 6], [7, 7]], F(2, 36)),
        (dice(2), np.array([[1, 1], [6, 6]]), F(2, 36)),
        (dice(2), np.array([1, 6]), F(1, 36)),
        (dice(2), [1, 6], F(1, 36)),
        (dice(2), (1, 7), 0),
        (dice(2).map(set), {1, 2}, F(2, 36)),
        (dice(2).map(set), {1, 2, 3}, 0),
        (dice(2).map(set), [{1}, {2, 3}], F(3, 36)),
        (dice(2).map(np.sort), (1, 2), F(2, 36)),
        (dice(3).map(chouette.combination), {"sloubi", "bleu-rouge"}, F(15, 216)),
        (dice(3).map(chouette.combination), chouette.Combination.SLOUBI, F(6, 216)),
        (bones(2), {("dos", "i"), ("i", "dos")}, F(2, 25)),
        (sticks(), (1, 0, 0, 0), F(1, 16)),
        (sticks().map(np.any), True, F(15, 16)),
        (Distribution({1: 1, 2: 1, "> 2": 2}), range(2, 5), F(1, 4)),
        (Distribution({np.float32(0.1): 1, 2: 1}), 0.1, F(1, 2)),
    ],
)
def test_one_outcome_or_several(outcomes, event, chance):
    assert outcomes.chance(event) == chance


@pytest.mark.parametrize(
    ("outcomes", "event"),
    [
        (dice(3), {1, 3, 6}),
        (dice(3), range(1, 4)),
        (dice(3), {(1, 1), (6, 6)}),
        (dice(3), ("1", "3", "6")),
        (SUMS, {"3", "18"}),
        (SUMS, (1, 3, 6)),
        (SUMS, {3: True, 4: False}),
        (SUMS, slice(3, 9)),
        (SUMS, np.arange(3, 19) > 10),
        (SUMS, np.True_),
        (SUMS, [[3, 18]]),
        (SUMS, count()),
        (dice(3).map(chouette.combination), {"sloubi", "slouby"}),
        (Distribution({"1": 1, "W": 1}), range(1, 4)),
        (dice(3), lambda d: np.array(d) == 6),
    ],
)
def test_an_event_of_the_wrong_kind_is_refused(outcomes, event):
    with pytest.raises(ValueError, match="event must"):
        outcomes.chance(event)


def test_numpy_measures_give_the_same_figures_as_python():
    flats = sticks(flat=2 / 3).map(np.sum)
    p = F(str(2 / 3))
    assert (flats.mean(), flats.variance()) == (4 * p, 4 * p * (1 - p))
    products = dice(3).map(np.prod)
    low, high = products.simulate(10**9, seed=1).mean_interval()
    spread = (91 / 6) ** 3 - 3.5**6
    assert (high - low) / 2 == pytest.approx(1.96 * (spread / 10**9) ** 0.5, rel=1e-3)
    assert dice(1).simulate(10**12, seed=1).map(np.sum).mean() == pytest.approx(3.5, abs=1e-4)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.int64, np.float16, np.float32, np.longdouble])
def test_numpy_outcomes_and_weights(kind):
    made = Distribution({kind(100): kind(100), kind(120): kind(100)})
    assert (made.mean(), made.variance(), made.map(lambda n: n**3).mean()) == (110, 100, 1_364_000)


def test_numpy_values_inside_others():
    pair = namedtuple("pair", "low high")
    made = Distribution({pair(np.int8(100), np.int8(120)): 1})
    assert made.map(lambda each: each.low * each.high).mean() == 12_000
    assert Distribution({0: np.int64(2**62 + 1), 1: np.int64(2**62)})[1] == F(2**62, 2**63 + 1)
    assert Distribution({0: np.float32(0.4), 1: np.float32(0.6)})[0] == F(2, 5)
    assert Distribution({0: F(np.int64(1), np.int64(3**39)), 1: F(1, 2**62)})[0] == F(2**62, 2**62 + 3**39)
    assert journey(flat=F(np.int64(3), np.int64(5))).mean() == journey(flat="3/5").mean()
    assert sticks(flat=np.float32(0.6)) == sticks(flat="3/5")
    assert wilson(np.int64(10**11), np.int64(10**12)) == wilson(10**11, 10**12)


def test_numpy_integers_as_arguments():
    state = nyout.position([["3"], ["1"]], flat=2 / 3)
    assert hit_chance(state, "3", throws=np.int64(2)) == hit_chance(state, "3", throws=2)
    assert dangers(state, np.int8(0), throws=np.int8(2)) == dangers(state, 0, throws=2)
    assert sirop(np.array([1, 3, 6]), np.int8(3), np.int8(120)) == sirop((1, 3, 6), 3, 120)


@pytest.mark.parametrize("outcome", [np.nan, np.float32("inf"), -np.inf])
def test_a_mean_needs_finite_outcomes(outcome):
    with pytest.raises(ValueError, match="finite"):
        Distribution({outcome: 1, 2: 1}).mean()
