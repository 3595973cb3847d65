"""Best play in osselets, against simulation and against a plain search of the rules."""

from functools import cache
from random import Random

import pytest

from folkwidgets.analysis import action_chances, best_action, fewest_tosses, play_out, player, win_chances
from folkwidgets.games.osselets.best import clearing
from folkwidgets.games.osselets.skill import skill
from folkwidgets.rules import HAND, IllegalAction, osselets
from folkwidgets.rules.osselets import FACES, STAGES


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


@pytest.mark.parametrize(
    ("start", "hands"),
    [
        (osselets.start(goal=2), ["steady", "strongest"]),
        (osselets.start(players=3, stages=[15, 16, 15], turn=2, tries=1), ["steady"] * 3),
        (after(osselets.start(goal=4, stages=[3, 3]), "cast i i i s s", "mother 0", "gather"), ["steady"] * 2),
    ],
    ids=["two hands", "three near the end", "in the air"],
)
def test_the_estimate_is_what_happens(start, hands):
    games = 1000
    winners = [play_out(start, [player(hand, game) for hand in hands], game).winner for game in range(games)]
    chances = win_chances(start, hands=hands)
    assert not chances.exact
    assert chances == pytest.approx([winners.count(seat) / games for seat in range(start.players)], abs=0.045)


@cache
def searched(state):
    """With no shortcut and no symmetry. It ends because the tries are limited."""
    if not state.bones:
        return float(state.turn == 0 and state.ranking == (0, 1))
    if state.actor is HAND:
        return sum(float(odds) * searched(state.apply(each)) for each, odds in skill("easy").chances(state).items())
    return max(searched(state.apply(each)) for each in state.actions())


@pytest.mark.parametrize("stage", [0, 5, 10, 15, 16])
@pytest.mark.parametrize("gather", [False, True])
def test_a_stage_is_as_likely_as_a_plain_search_says(stage, gather):
    cast = "cast " + " ".join(Random(stage).choices(FACES, k=5))
    state = osselets.start(goal=stage + 1, stages=[stage, 0], tries=2, gather=gather).apply(cast)
    assert clearing(state, skill("easy")) == pytest.approx(searched(state))


def test_the_longest_and_largest_games_still_add_up():
    odds = ["97/100", "1/100", "1/100", "1/100"]
    for options in ({"players": 8}, {"tries": 1, "odds": odds}, {"tries": 10**9}):
        assert sum(win_chances(osselets.start(**options), hands="easy")) == pytest.approx(1)


def test_the_luckiest_game_takes_the_known_37_catches():
    state, tosses = osselets.start(players=1), 0
    for stage in STAGES:
        state = state.apply("cast dos " + " ".join([stage.face] * 4 if stage.face else FACES))
        mother, *work = fewest_tosses(state)
        state = after(state, mother, *(action for task in work for action in (task, "done")))
        tosses += len(work)
    assert (state.winner, tosses) == (0, 37)


def test_gathering_costs_a_toss_and_is_worth_it():
    cast = osselets.start(stages=[3, 0]).apply("cast dos i dos s dos")
    assert fewest_tosses(cast) == ["mother 1", "turn 3 dos", "sweep 0 2 3 4"]
    assert best_action(cast) == "mother 1"
    ready = after(cast, "mother 1", "turn 3 dos", "done")
    assert best_action(ready) == "gather"
    assert action_chances(ready)["gather"] > action_chances(ready)["sweep 0 2 3 4"]


def test_it_plays_well_when_first_place_is_not_at_stake():
    alone = osselets.start(players=1).apply("cast dos dos i dos dos")
    assert (best_action(alone), win_chances(alone)) == ("mother 2", (1,))
    won = after(osselets.start(players=3, goal=1), "cast dos dos dos dos dos", "mother 0")
    won = after(won, *(action for bone in "1234" for action in (f"sweep {bone}", "done")), "cast dos s dos dos dos")
    assert (best_action(won), win_chances(won), win_chances(won).exact) == ("mother 1", (1, 0, 0), True)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match=r"hands must be a level, or a list of 2"):
        win_chances(osselets.start(), hands=["easy"])
    with pytest.raises(IllegalAction, match="for CHANCE to act"):
        fewest_tosses(osselets.start())
