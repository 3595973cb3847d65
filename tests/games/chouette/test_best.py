"""Best play in Cul-de-Chouette. Chances that survive one step of the real rules, in every phase, are the solution."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from benchmarks.chouette_best import BestChoices
from folkwidgets.analysis import action_chances, best_action, play_out, player, win_chances
from folkwidgets.rules import chouette
from folkwidgets.rules.chouette import Phase
from folkwidgets.rules.core import action

UNEVEN = {"notices": [0.9, 0.6], "races": [0.3, 0.7], "stops": [0.2, 0.7], "slips": [0.4, 0.1]}


def one_step(state, notices=(1, 1), races=(0.5, 0.5), stops=(0.5, 0.5), slips=(0, 0)):
    """What can be played, and how likely each is. None where a seat chooses."""
    if state.phase is Phase.RACE:
        calls = {f"call {seat}": notices[seat] * (1 - notices[1 - seat] * races[1 - seat]) for seat in (0, 1)}
        return {**calls, "timeout": 1 - sum(calls.values())}
    if state.phase is Phase.CHANT:
        seat, wrong = 1 - state.turn, min({1, 2, 3} - set(state.scores))
        right = min(score for score in state.scores if score)
        heard = {f"stop {seat} {right}": stops[seat], f"stop {seat} {wrong}": slips[seat]}
        return {**heard, "timeout": 1 - sum(heard.values())}
    throws = Counter()
    for throw, chance in state.chances().items():  # The order of the dice changes nothing.
        throws[action(throw.verb, *sorted(throw.numbers, reverse=True))] += chance
    return throws or None


def samples(start, games):
    """Random play from random scores, with many raises and Sloubis."""
    rng, target = Random(0), start.options.target
    for game in range(games):
        scores = (rng.randrange(target), rng.randrange(44, target)) if game else (0, 0)
        turn, raised = rng.randrange(2), frozenset(seat for seat in (0, 1) if rng.random() < 0.3)
        state = replace(start, scores=scores[:: rng.choice((1, -1))], have_raised=raised)._opened(turn)
        for _ in range(12):
            if state.actor is None:
                break
            yield state
            triple = state.phase is Phase.THROW and rng.random() < 0.15
            state = state.apply("dice 3 3 3" if triple else rng.choice(state.actions()))


@pytest.mark.parametrize(("negative", "people"), [("exclude", {}), ("floor", {}), ("exclude", UNEVEN)])
def test_one_step_of_the_rules_changes_nothing(negative, people):
    seen, throws = set(), set()
    for state in samples(chouette.start(target=52, negative=negative), 50):
        if state.phase is Phase.THROW:  # These take 56 searches, so one of each kind is enough.
            kind = (state.turn, state.have_raised, state.rival, max(state.scores) > 0)
            if kind in throws:
                continue
            throws.add(kind)
        seen.add(state.phase)
        chances, odds = win_chances(state, **people), one_step(state, **people)
        assert chances.exact
        assert sum(chances) == pytest.approx(1)
        if odds:
            stepped = sum(chance * win_chances(state.apply(each), **people)[0] for each, chance in odds.items())
            assert chances[0] == pytest.approx(stepped, abs=1e-8), state
        else:
            after = {each: win_chances(state.apply(each), **people)[state.actor] for each in state.actions()}
            assert action_chances(state, **people) == pytest.approx(after)
            assert chances[state.actor] == pytest.approx(max(after.values()))
            assert chances[state.actor] == pytest.approx(after[best_action(state, **people)])
    assert seen == set(Phase) - {Phase.SETTLE, Phase.OVER}
    assert {(len(raised), rival is not None) for _, raised, rival, _ in throws} == {
        *((count, False) for count in (0, 1, 2)),
        *((count, True) for count in (1, 2)),
    }


@pytest.mark.parametrize(("negative", "known"), [("exclude", 0.557), ("floor", 0.535)])
def test_the_first_players_known_chance(negative, known):
    assert win_chances(chouette.start(negative=negative))[0] == pytest.approx(known, abs=0.0005)
    assert win_chances(chouette.start(negative=negative, turn=1))[1] == pytest.approx(known, abs=0.0005)


def test_it_dares_the_sirop_that_pays_unless_failing_would_lose_the_game():
    assert best_action(chouette.start(scores=[50, 20]).apply("dice 6 6 1")) == "call 0"
    assert best_action(chouette.start(scores=[30, 30]).apply("dice 1 3 6")) == "sirop 3"
    assert best_action(chouette.start().apply("dice 2 5 6")) == "pass"


def test_a_quicker_hand_wins_more():
    slow, even, quick = (win_chances(chouette.start(target=20), races=[n, 1 - n])[0] for n in (0, 0.5, 1))
    assert slow < even < quick


@pytest.mark.parametrize("players", [3, 8])
@pytest.mark.parametrize("negative", ["exclude", "floor"])
def test_a_larger_table_has_an_estimate_in_every_phase(players, negative):
    rng, seen = Random(1), set()
    for _ in range(6):
        state = chouette.start(players=players, negative=negative, target=60, scores=[10, 45, *[20] * (players - 2)])
        while state.actor is not None:
            chances = win_chances(state)
            seen.add(state.phase)
            assert not chances.exact
            assert sum(chances) == pytest.approx(1)
            assert all(chances[seat] == 0 for seat in state.out)
            triple = state.phase is Phase.THROW and rng.random() < 0.1
            state = state.apply("dice 2 2 2" if triple else rng.choice(state.actions()))
        assert (win_chances(state)[state.winner], win_chances(state).exact) == (1, True)
    assert seen == set(Phase) - {Phase.SETTLE, Phase.OVER}


def test_the_estimate_is_roughly_what_happens():
    start, games = chouette.start(players=3, scores=[30, 70, 50]), 600
    winners = [play_out(start, [player("steady", game)] * 3, game).winner for game in range(games)]
    assert win_chances(start) == pytest.approx([winners.count(seat) / games for seat in range(3)], abs=0.08)


def test_at_a_larger_table_it_takes_a_win_and_answers_every_question():
    assert best_action(chouette.start(players=4, scores=[99, 90, 90, 90]).apply("dice 1 1 5")) == "call 0"
    watched = BestChoices(0)
    assert play_out(chouette.start(players=8, negative="floor"), [watched] * 8, 0).winner is not None
    assert {state.phase for state in watched.asked} == {Phase.RAISE, Phase.CHOICE, Phase.GUESS}


@pytest.mark.parametrize(
    ("people", "message"),
    [
        ({"stops": 2}, "stops must be a chance from 0 to 1"),
        ({"notices": [1]}, "a list of 2"),
        ({"notices": float("nan")}, "notices must be"),
        ({"races": [0.9, 0.9]}, "add up to 1"),
        ({"slips": 0.6}, "slips must be at most 1 - stops"),
        ({"speed": 1}, "no option 'speed'"),
    ],
)
def test_bad_reflexes_are_named(people, message):
    with pytest.raises(ValueError, match=message):
        win_chances(chouette.start(), **people)
