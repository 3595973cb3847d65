"""What every game promises, checked along whole random games under random options."""

import copy
import pickle
import subprocess
import sys
from dataclasses import FrozenInstanceError
from fractions import Fraction
from functools import reduce
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkwidgets.rules import CHANCE, HAND, TABLE, IllegalAction, State, chouette, nyout, osselets
from folkwidgets.rules.stations import HOME, START, STATIONS

LONGEST_GAME = 20_000

TABLES = [
    *((kind, players) for kind in ("nyout", "korean") for players in range(2, 5)),
    *(("chouette", players) for players in range(2, 9)),
    *(("osselets", players) for players in range(1, 9)),
]

NYOUT_OPTIONS = {
    "pieces": st.integers(1, 4),
    "shortcuts": st.sampled_from(["optional", "forced"]),
    "stack": st.integers(1, 4),
    "move_opponent": st.booleans(),
    "flat": st.integers(1, 9).map(lambda tenths: Fraction(tenths, 10)),
    "bank": st.booleans(),
}


def each_seat(players, high):
    return st.lists(st.integers(0, high), min_size=players, max_size=players)


@st.composite
def openings(choose, kind, players):
    if kind == "korean":
        return nyout.start(
            preset="korean", players=players, **choose(st.fixed_dictionaries({}, optional=NYOUT_OPTIONS))
        )
    if kind == "nyout":
        finish, back_do = choose(st.sampled_from([("reach", False), ("pass", False), ("pass", True)]))
        options = choose(st.fixed_dictionaries({}, optional=NYOUT_OPTIONS))
        return nyout.start(players=players, finish=finish, back_do=back_do, **options)
    turn = choose(st.integers(0, players - 1))
    if kind == "chouette":
        target = choose(st.sampled_from([100, 20, 203]) | st.integers(20, 203))
        negative = choose(st.sampled_from(["exclude", "floor"]))
        scores = choose(st.none() | each_seat(players, target - 1))
        return chouette.start(players=players, target=target, negative=negative, scores=scores, turn=turn)
    goal = choose(st.integers(1, 17))
    weights = choose(st.lists(st.integers(1, 9), min_size=4, max_size=4))
    return osselets.start(
        players=players,
        goal=goal,
        # Near the goal, so that eight players finish quickly; the goal itself moves over all 17 stages.
        stages=[max(goal - 1 - behind, 0) for behind in choose(each_seat(players, 2))],
        tries=choose(st.none() | st.integers(1, 3)),
        gather=choose(st.booleans()),
        odds=[Fraction(weight, sum(weights)) for weight in weights],
        turn=turn,
    )


def pick(state, rng):
    """Any action, but often a useful one: a hand that drops one toss in three would take very long to finish."""
    actions = state.actions()
    if state.actor is HAND and rng.random() < 0.8:
        return "done"
    if isinstance(state, chouette.ChouetteState) and state.actor == state.turn and rng.random() < 0.5:
        return actions[0] if actions[0].verb == "call" else "pass"
    if state.actor is TABLE and rng.random() < 0.2:
        return "timeout"
    return rng.choice(actions)


def check_nyout(before, action, after):
    options = after.options
    assert [len(side) for side in after.pieces] == [options.pieces] * options.sides
    for place in {place for side in after.pieces for place in side} - {START, HOME}:
        assert place in STATIONS
        assert place != "N" or options.finish == "pass"
        (tied,) = [side.count(place) for side in after.pieces if place in side]
        assert tied <= options.stack
    for was, now in zip(before.pieces, after.pieces, strict=True):
        assert now.count(HOME) >= was.count(HOME)
    if action == "pass":
        assert set(before.throws) == {-1}


def check_chouette(before, action, after):
    scores = list(before.scores)
    for entry in before.settlement(action):
        assert entry.seat not in before.out
        scores[entry.seat] += entry.points
    if after.options.negative == "floor":
        scores = [max(score, 0) for score in scores]
    assert list(after.scores) == scores
    assert len(after.dice) in (0, 3)
    assert after.actor not in after.out
    assert after.winner not in after.out
    assert (after.actor is None) == (max(scores) >= after.options.target or len(after.out) == after.players - 1)


def check_osselets(before, action, after):
    in_hand = [] if after.mother is None else [after.mother]
    assert sorted([*after.lying, *after.swept, *in_hand]) == ([0, 1, 2, 3, 4] if after.bones else [])
    climbed = [now - was for was, now in zip(before.stages, after.stages, strict=True)]
    assert climbed == [any(climbed) and seat == before.turn for seat in range(after.players)]
    assert action == "done" or not any(climbed)
    assert after.ranking[: len(before.ranking)] == before.ranking
    if after.actor is None:
        assert sorted(after.ranking) == list(range(after.players))
    else:
        assert after.turn not in after.ranking


CHECKS = {"nyout": check_nyout, "korean": check_nyout, "chouette": check_chouette, "osselets": check_osselets}


def check_as_a_value(state, rng):
    actions = state.actions()
    twin = pickle.loads(pickle.dumps(state))
    assert twin == state == copy.deepcopy(state)
    assert hash(twin) == hash(state)
    assert pickle.loads(pickle.dumps(actions[:8])) == actions[:8]
    assert len(set(map(str, actions))) == len(actions)

    chances = state.chances()
    if state.actor is CHANCE:
        assert tuple(chances) == actions
        assert sum(chances.values()) == 1
        assert all(isinstance(chance, Fraction) and chance > 0 for chance in chances.values())
        chances.clear()
        assert state.chances(), "a caller's change to the result must not reach the state"
    else:
        assert chances == {}

    for action in rng.sample(actions, min(len(actions), 4)):
        text = str(action)
        assert type(text) is str
        assert state.parse(text) == action
        assert state.apply(action) == twin.apply(text) != state
    with pytest.raises(IllegalAction):
        state.apply("nonsense")
    with pytest.raises(FrozenInstanceError):
        state.turn = 0
    assert state == twin
    assert state.actions() == actions


@pytest.mark.parametrize(("kind", "players"), TABLES)
@settings(max_examples=12, derandomize=True, database=None, deadline=None)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_a_whole_game(kind, players, data, seed):
    rng = Random(seed)
    states, record = [data.draw(openings(kind, players))], []
    hashes = [hash(states[0])]
    while (state := states[-1]).actor is not None:
        assert len(record) < LONGEST_GAME, "the game does not end"
        assert state.actions()
        assert state.winner is None
        assert state.players == players
        assert state.turn in range(players)
        assert state.actor in (CHANCE, TABLE, HAND, *range(players))
        record.append(pick(state, rng))
        states.append(state.apply(record[-1]))
        hashes.append(hash(states[-1]))
        CHECKS[kind](state, record[-1], states[-1])

    assert state.winner in range(players)
    assert state.actions() == ()
    for sample in [*rng.sample(states, min(len(states), 6)), state]:
        check_as_a_value(sample, rng)
    assert [hash(each) for each in states] == hashes, "apply changed a state in place"
    assert reduce(State.apply, map(str, record), states[0]) == state


def test_actors_are_their_own_names():
    assert (CHANCE, TABLE, HAND) == ("chance", "table", "hand")


def test_the_rules_load_nothing_heavy():
    code = "import sys, folkwidgets.rules; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "folkwidgets.rules.nyout" in loaded
    assert not {"numpy", "matplotlib", "ipywidgets", "anywidget"} & set(loaded)
