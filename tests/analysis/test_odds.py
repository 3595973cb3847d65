"""Each known figure, from the product and again by arithmetic that shares nothing with it."""

import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import product
from math import comb, factorial, prod
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

from folkwidgets.analysis import (
    Distribution,
    bones,
    chouette_points,
    dice,
    journey,
    ladder,
    play_out,
    player,
    sirop,
    sticks,
)
from folkwidgets.drawing import draw_distribution
from folkwidgets.games.osselets.skill import skill
from folkwidgets.rules import chouette, nyout, osselets
from folkwidgets.words import speaking


def points(throw):
    a, b, c = sorted(throw)
    if a == c:
        return a * a + 2 * a
    if a + b == c:
        return c * c + a * a * (a == b)
    return b * b if b in (a, c) else 0


def scores(p):
    return {flats or 5: comb(4, flats) * p**flats * (1 - p) ** (4 - flats) for flats in range(5)}


def test_the_combinations():
    made = dice(3).map(chouette.combination)
    assert list(made) == list(chouette.Combination)
    pairs, sums, both = 6 * 5 * 3, 3 * comb(6, 2), 3 * 3
    counted = [216 - pairs - sums + both - 6, pairs - both, sums - both, both, 6]
    assert [216 * chance for chance in made.values()] == counted == [84, 81, 36, 9, 6]


def test_events_on_ordered_throws_and_conditional_ones():
    def adds_up(d):
        return 2 * max(d) == sum(d)

    assert dice(3).chance(lambda d: d[0] == 6) == F(1, 6)
    assert dice(3).chance(lambda d: 6 in d) == 1 - F(5, 6) ** 3
    assert dice(3).chance(lambda d: 6 in d, given=adds_up) == F(15, 45)
    assert dice(3).chance(adds_up, given=lambda d: 6 in d) == F(15, 91)
    assert dice(3).map(sorted).chance([1, 3, 6]) == F(6, 216)
    assert dice(3).map(sum).chance(19) == 0
    assert (dice(3).map(sum).mean(), dice(3).map(sum).variance()) == (F(21, 2), F(35, 4))


def test_the_mean_points_of_a_throw():
    assert chouette_points().mean() == F(sum(map(points, product(range(1, 7), repeat=3))), 216) == F(637, 54)


@pytest.mark.parametrize(("again", "of_six", "mean"), [(1, 2, F(11, 2)), (3, 3, F(43, 6)), (6, 4, F(8, 3))])
def test_the_sirops_on_1_3_6(again, of_six, mean):
    rolled = sirop((1, 3, 6), again)
    assert (rolled.success, rolled.points.mean()) == (F(of_six, 6), mean)


def test_every_sirop_against_the_scoring_table():
    for throw in dice(3).map(sorted):
        for again in {face for face in throw if throw.count(face) == 1 and throw[0] + throw[1] != throw[2]}:
            endings = [[face if each == again else each for each in throw] for face in range(1, 7)]
            won = [end for end in endings if (len(set(end)) == 1 if len(set(throw)) == 2 else points(end))]
            gain, loss = sum(map(points, won)), sum(sum(end) for end in endings if end not in won)
            assert sirop(throw, again).success == F(len(won), 6)
            assert sirop(throw, again).points.mean() == F(gain - loss, 6)
            assert sirop(throw, again, score=0).points.mean() == F(gain, 6)


@pytest.mark.parametrize(("flat", "ways"), [("1/2", [4, 6, 4, 1, 1]), ("3/5", [96, 216, 216, 81, 16])])
def test_the_sticks(flat, ways):
    scored = sticks(flat=flat).map(nyout.score)
    assert list(scored.values()) == [F(each, sum(ways)) for each in ways]
    assert scored == scores(F(flat))


@pytest.mark.parametrize(("odds", "known"), [(None, F(24, 625)), ([F(1, 4)] * 4, F(3, 32))])
def test_four_different_faces(odds, known):
    chance = bones(4, odds).chance(lambda b: len(set(b)) == 4)
    assert chance == factorial(4) * prod(odds or osselets.SHEEP_ODDS) == known


@pytest.mark.parametrize(
    ("finish", "flat", "known"),
    [("reach", "1/2", 7.41866), ("pass", "1/2", 7.8520), ("reach", "3/5", 6.9284), ("pass", "3/5", 7.3359)],
)
def test_a_lone_piece(finish, flat, known):
    @cache
    def mean(road, left):
        """`left` counts steps to N, which fixes the place on each of the board's four roads."""
        road, left = {("ring", 15): ("across", 11), ("ring", 10): ("up", 6), ("across", 8): ("up", 3)}.get(
            (road, left), (road, left)
        )
        if left < (finish == "reach"):
            return 0
        return 1 + sum(chance * mean(road, left - steps) for steps, chance in scores(F(flat)).items())

    chain = journey(finish=finish, flat=flat)
    assert chain.mean() == chain.throws().mean() == mean("ring", 20)
    assert float(chain.mean()) == pytest.approx(known, abs=5e-5)
    assert chain.after(5)["home"] == chain.throws().chance(lambda n: n <= 5)


def test_the_usual_journey_exactly():
    assert journey().mean() == F(509806436289, 68719476736)
    assert journey(shortcuts="optional").mean() <= journey().mean()
    assert "C from W2" in journey(shortcuts="optional").places


def test_a_journey_with_back_do_has_no_end_but_has_a_mean():
    chain = journey(preset="korean", bank=False)
    assert {sum(row) for row in chain.matrix} == {1}
    moving = np.array(chain.matrix, dtype=float)[:-1, :-1]
    means = np.linalg.solve(np.eye(len(moving)) - moving, np.ones(len(moving)))
    assert [float(chain.mean(place)) for place in chain.places[:-1]] == pytest.approx(means)
    assert 0 < chain.throws()["> 30"] < 1e-6


def test_the_ladder_against_counting():
    steps, catch = ladder(catch="19/20"), F(19, 20)
    assert min(steps.catches) == 4 * (4 + 2 + 2 + 1) + 1 == 37
    assert steps.chance == steps.catches.map(lambda n: catch**n).mean() < catch**37
    for name, p in (("2-dos", F(2, 5)), ("4-s", F(1, 10))):
        turns = Counter()
        for right in range(6):
            turns[max(4 - right, 0)] += comb(5, right) * p**right * (1 - p) ** (5 - right)
        assert steps.stages[name].turns == turns
    assert steps.stages["ritournelle"].turns == bones(5).map(lambda cast: 4 - len(set(cast)))
    assert ladder(catch=1, goal=2).chance == 1


@pytest.mark.parametrize("tries", [None, 2])
def test_a_stage_at_a_skill_against_a_formula(tries):
    hand, stage = skill("steady"), ladder("steady", goal=4, tries=tries).stages["4-dos"]
    done, missed = hand.catch * hand.touch, hand.catch * (1 - hand.touch)
    one = done * (1 + missed) if tries else done / (1 - missed)
    sweep = max(done * hand.reach**3, one * done * hand.gathered_reach**3)
    assert stage.chance == stage.turns.map(lambda turns: one**turns * sweep).mean()


def test_a_stage_against_played_games():
    class Counting:
        casts = 0

        def choose(self, state):
            self.casts += state.mother is None
            return steady.choose(state)

    steady, counting = player("steady", 0), Counting()
    for seed in range(300):
        play_out(osselets.start(players=1, goal=1), [counting], seed)
    assert 300 / counting.casts == pytest.approx(float(ladder(goal=1).chance), abs=0.06)


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: dice(8), "from 1 to 7"),
        (lambda: bones(10**9), "from 1 to 9"),
        (lambda: sticks(flat=2), "flat must be"),
        (lambda: dice(2).chance(lambda d: d[2] == 6), r"failed on \(1, 1\): IndexError"),
        (lambda: dice(2).chance(lambda d: None), "True or False"),
        (lambda: dice(2).chance(lambda d: (face == 6 for face in d)), "True or False"),
        (lambda: dice(2).chance(6), "an outcome such as"),
        (lambda: dice(2).map(sum).chance("6"), "an outcome such as"),
        (lambda: dice(2).chance((1, 1), given=lambda d: 7 in d), "impossible"),
        (lambda: dice(2).mean(), "Use map first"),
        (lambda: dice(2).map(Counter), "a number, a text"),
        (lambda: Distribution({"up": -1}), "0 or more"),
        (lambda: Distribution({"up": float("nan")}), "0 or more"),
        (lambda: Distribution({}), "one outcome at least"),
        (lambda: sirop((2, 2, 5), 2), "rolled again: 5"),
        (lambda: sirop((1, 2, 3), 1), "no sirop"),
        (lambda: journey(bank=True), "bank must be False"),
        (lambda: ladder(catch=19), "catch must be"),
        (lambda: draw_distribution(Figure().add_subplot(), dice(4)), "Group them"),
    ],
)
def test_a_slip_is_named(ask, says):
    with pytest.raises(ValueError, match=says):
        ask()


def test_a_distribution_is_a_value():
    caps = Distribution({"up": 0.4, "down": 0.6, "edge": 0})
    assert {caps} == {Distribution({"up": 2, "down": 3})}
    with pytest.raises(TypeError):
        caps["up"] = 1


def test_the_table_keeps_text_as_text_and_speaks_french():
    odd = Distribution({"<b>$x$": 3, "b": 5})
    with speaking("fr"):
        html = odd._repr_html_()
    assert "<b>" not in html
    assert "$x$" not in html
    assert "3/8" in html
    assert "37,50" in html
    assert repr(dice(3)).endswith("and 176 more outcomes")


def test_the_chart_has_a_bar_at_each_value():
    draw_distribution(ax := Figure().add_subplot(), Distribution({-4: 1, 9: 3}))
    assert [(round(bar.get_center()[0]), bar.get_height()) for bar in ax.patches] == [(-4, 0.25), (9, 0.75)]


def test_exact_odds_load_no_numpy():
    code = "import sys, folkwidgets.analysis as a; repr(a.dice()); a.journey(); a.ladder(goal=1); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "matplotlib"} & set(loaded)


def test_the_manuals_examples_run():
    page, names = (Path(__file__).parents[2] / "docs/notebooks/odds.md").read_text(encoding="utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(example, names)
    claims = re.findall(r"(?m)^(\S.*?)  # (\d+/\d+)$", page)
    assert claims
    assert [str(eval(code, names)) for code, _value in claims] == [value for _code, value in claims]


def test_an_outcome_that_is_misspelt_or_too_short_is_refused():
    made = dice(3).map(chouette.combination)
    for distribution, event in ((made, "slubi"), (dice(3), (1, 2))):
        with pytest.raises(ValueError, match="an outcome such as"):
            distribution.chance(event)
    assert made.chance("sloubi", given="nothing") == dice(3).chance((1, 2, 7)) == 0
