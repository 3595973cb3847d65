"""Throw n of a match depends on the seed and n, and on nothing else."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from random import Random
from types import SimpleNamespace

import pytest

from folkwidgets.analysis.chance import draw
from folkwidgets.play.match import Match
from folkwidgets.rules import CHANCE, IllegalAction, State, chouette, nyout, osselets

OPENINGS = {
    "nyout": nyout.start(),
    "korean": nyout.start(preset="korean"),
    "chouette": chouette.start(target=203, negative="floor"),
    "osselets": osselets.start(),
}


def played(opening, seed, choices=0, count=12):
    """A match after `count` throws, with the players choosing at random, and those throws."""
    match, rng, throws = Match(opening, seed), Random(choices), []
    while len(throws) < count:
        if match.state.actor is CHANCE:
            throws.append(match.play("throw"))
        else:
            match.play(rng.choice(match.state.actions()))
    return match, throws


@pytest.mark.parametrize("game", OPENINGS)
def test_the_players_choices_change_no_throw(game):
    (one, first), (other, second) = (played(OPENINGS[game], 7, choices) for choices in (1, 2))
    assert one.record != other.record
    # In Cul-de-Chouette throw n may be three dice in one match and a sirop's die in the other.
    alike = [(a, b) for a, b in zip(first, second, strict=True) if a.verb == b.verb]
    assert len(alike) >= 4
    assert all(a == b for a, b in alike)
    assert played(OPENINGS[game], 8, 1)[1] != first


@pytest.mark.parametrize("game", OPENINGS)
def test_a_record_played_back_meets_the_same_throws(game):
    match, _ = played(OPENINGS[game], 7)
    again = Match(OPENINGS[game], 7)
    for action in match.record:
        if again.state.actor is CHANCE:
            assert again.next_throw() == again.next_throw() == action
        again.play(str(action))
    assert again.state == match.state == reduce(State.apply, match.record, OPENINGS[game])


def test_a_real_throw_takes_the_place_of_one_seeded_throw():
    _, throws = played(nyout.start(), 7)
    for real in ("throw 1", "throw 5"):
        match = Match(nyout.start(), 7)
        match.play(real)
        match.play(match.state.actions()[0])
        assert match.next_throw() == throws[1]


def test_a_seed_gives_the_same_throws_on_every_python():
    assert "".join(throw.words[0] for throw in played(nyout.start(), 1)[1]) == "322234212425"


def test_a_refused_action_leaves_no_trace():
    match = Match(nyout.start(), 7)
    with pytest.raises(IllegalAction):
        match.play("throw 6")
    first = match.play("throw")
    with pytest.raises(IllegalAction, match="nothing to throw"):
        match.play("throw")
    assert match.record == [first] == played(nyout.start(), 7, count=1)[1]
    assert (match.state, match.throws) == (nyout.start().apply(first), 1)


@pytest.mark.parametrize("seed", [-1, 2**53, 1.0, "1", True])
def test_a_bad_seed_is_named(seed):
    with pytest.raises(ValueError, match="seed"):
        Match(nyout.start(), seed)


def test_a_match_without_a_seed_gets_one_of_its_own():
    assert Match(nyout.start()).seed != Match(nyout.start()).seed


def test_draw_gives_each_outcome_its_share():
    evenly = SimpleNamespace(random=(step / 160 for step in range(160)).__next__)
    chances = nyout.start().chances()
    assert Counter(draw(chances, evenly) for _ in range(160)) == {each: 160 * chances[each] for each in chances}


def test_draw_survives_rounding_at_the_top():
    assert draw(dict.fromkeys(range(10), Fraction(1, 10)), SimpleNamespace(random=lambda: 1 - 2**-53)) == 9
