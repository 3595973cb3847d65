"""The reflexes of a Chouette player and the hand of an osselets player."""

from collections import Counter
from random import Random
from statistics import median

import pytest

from folkwidgets.analysis import play_out, player
from folkwidgets.analysis.players import LEVELS
from folkwidgets.games.chouette.reflexes import reflexes
from folkwidgets.games.osselets.skill import skill
from folkwidgets.rules import IllegalAction, chouette, osselets
from folkwidgets.rules.chouette import Combination

TRIES = 4000


def reactions(level, made):
    rng = Random(0)
    return [reflexes(level).reaction(made, rng) for _ in range(TRIES)]


def stops(level, scores, seat):
    state, rng = chouette.start(players=len(scores), scores=scores).apply("dice 2 2 2").apply("call 0"), Random(0)
    return Counter(reflexes(level).stop(state, seat, rng) for _ in range(TRIES))


def tossing(stage, *actions):
    state = osselets.start(stages=[stage, 0]).apply("cast i dos dos dos dos").apply("mother 0")
    for action in actions:
        state = state.apply(action)
    return state


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("made", [each for each in Combination if each is not Combination.NOTHING])
def test_reactions_are_human_and_nearly_always_inside_the_window(level, made):
    times = [ms for ms in reactions(level, made) if ms is not None]
    assert min(times) > 400
    window, share = (6000, 0.9) if level == "gentle" else (3000, 0.98)  # A gentle seat doubles the window.
    assert sum(ms < window for ms in times) > share * len(times)
    assert (len(times) == TRIES) == (made is Combination.SLOUBI)


def test_easy_is_slower_and_notices_less():
    easy, steady = ([ms for ms in reactions(level, Combination.GRELOTTINE) if ms] for level in ("easy", "steady"))
    assert (median(easy), median(steady)) == pytest.approx((2300, 1400), rel=0.02)
    assert (len(easy) / TRIES, len(steady) / TRIES) == pytest.approx((0.65, 0.92), abs=0.02)


def test_nothing_is_never_called():
    assert set(reactions("steady", Combination.NOTHING)) == {None}


@pytest.mark.parametrize(("level", "right", "slip"), [("easy", 0.7 * 0.35, 6), ("steady", 0.95 * 0.65, 3)])
def test_the_chant_is_stopped_from_a_faulty_memory(level, right, slip):
    counts = stops(level, [12, 30], 1)
    assert set(counts) == {None, *range(30 - slip, 31 + slip)}
    assert counts[30] / TRIES == pytest.approx(right, abs=0.02)


def test_a_seat_with_no_score_aims_at_the_lowest_and_never_below_one():
    assert set(stops("steady", [40, 0, 1], 1)) == {None, 1, 2, 3, 4}


def test_the_singer_does_not_stop_the_chant():
    assert set(stops("steady", [12, 30], 0)) == {None}


def test_a_game_can_be_played_out_from_the_middle_of_a_race():
    race = chouette.start(players=4, negative="floor").apply("dice 1 2 3").apply("call 2")
    assert all(play_out(race, [player("steady", 0)] * 4, seed).winner is not None for seed in range(5))


@pytest.mark.parametrize("level", LEVELS)
def test_a_sweep_is_harder_with_more_bones_and_easier_once_gathered(level):
    sweeps = [tossing(size - 1, "sweep " + " ".join("1234"[:size])) for size in (1, 2, 3, 4)]
    chances = [skill(level).chances(state) for state in sweeps]
    assert all(sum(each.values()) == 1 and min(each.values()) > 0 for each in chances)
    one, two, three, four = (each["done"] for each in chances)
    assert one > two > three > four
    assert four < skill(level).chances(tossing(3, "gather", "done", "sweep 1 2 3 4"))["done"] < one


def test_tosses_follow_the_chances():
    state, rng = tossing(3, "sweep 1 2 3 4"), Random(0)
    counts = Counter(skill("easy").toss(state, rng) for _ in range(TRIES))
    assert set(counts) == set(state.actions())
    for outcome, chance in skill("easy").chances(state).items():
        assert counts[outcome] / TRIES == pytest.approx(float(chance), abs=0.025)


def test_there_are_no_chances_without_a_toss():
    with pytest.raises(IllegalAction, match="No toss is in the air"):
        skill("steady").chances(osselets.start())


@pytest.mark.parametrize("model", [reflexes, skill])
def test_an_unknown_level_is_named(model):
    with pytest.raises(ValueError, match="level must be 'gentle' or 'easy' or 'steady' or 'strongest', not 'hard'"):
        model("hard")
