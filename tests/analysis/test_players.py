"""The computer players' choices, and whole games between them."""

import re
import subprocess
import sys
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from benchmarks.strength import OwnAtRandom, easy, second_seat_plays, steady, wins
from folkwidgets.analysis import play_out, player
from folkwidgets.analysis.players import LEVELS
from folkwidgets.analysis.simulation import wilson
from folkwidgets.rules import IllegalAction, chouette, nyout, osselets


def every(game, **choices):
    return [(game, dict(zip(choices, values, strict=True))) for values in product(*choices.values())]


SWITCH = (False, True)
NYOUT = {"players": (2, 3, 4), "shortcuts": ("optional", "forced"), "move_opponent": SWITCH, "bank": SWITCH}
GAMES = [
    *every(nyout, **NYOUT, finish=("reach", "pass")),
    *every(nyout, **NYOUT, finish=["pass"], back_do=[True]),
    *every(nyout, pieces=(1, 2, 3, 4), stack=(1, 2, 3, 4), flat=(Fraction(1, 10), Fraction(9, 10))),
    *every(nyout, preset=["korean"], players=(2, 3, 4)),
    *every(chouette, players=range(2, 9), negative=("exclude", "floor"), target=(20, 203)),
    *every(osselets, players=(1, 2, 8), tries=(None, 1), gather=SWITCH, goal=[4]),
    *every(osselets, odds=(None, ["1/4"] * 4)),
]


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def choices(level, state):
    return {player(level, seed).choose(state) for seed in range(60)}


class Recorder:
    def __init__(self, strategy):
        self.strategy, self.states = strategy, []

    def choose(self, state):
        self.states.append(state)
        return self.strategy.choose(state)


def test_every_choice_is_legal_and_every_game_ends_for_any_options():
    for seed, (game, options) in enumerate(GAMES):
        start = game.start(**options)
        seats = [player(LEVELS[(seat + seed) % 3], seed) for seat in range(start.players)]
        assert play_out(start, seats, seed).winner is not None, options  # An illegal choice raises.


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("start", [nyout.start(), chouette.start(negative="floor"), osselets.start(goal=4)], ids=type)
def test_the_same_seeds_give_the_same_game(start, level):
    def game(seed):
        first = Recorder(player(level, 1))
        return play_out(start, [first, player(level, 2)], seed), first.states

    assert game(3) == game(3)
    assert game(3) != game(4)


def test_steady_wins_nine_nyout_games_in_ten_against_random_moves():
    assert wins(nyout.start(), steady, OwnAtRandom, 200) >= 180


def test_easy_is_better_than_random_moves_but_not_by_much():
    assert 110 <= wins(nyout.start(), easy, OwnAtRandom, 200) <= 150


@pytest.mark.parametrize("start", [nyout.start(preset="korean"), chouette.start(), osselets.start(goal=4)], ids=type)
def test_steady_usually_beats_easy_but_not_always(start):
    assert 65 <= wins(start, steady, easy, 100) <= 95


def test_steady_usually_lets_the_other_player_have_a_turn_at_osselets():
    assert 50 <= second_seat_plays(100) <= 80


def test_the_benchmarks_interval_is_wilsons():
    for bound in wilson(90, 100):  # Each bound is where the score test just rejects.
        assert abs(0.9 - bound) / (bound * (1 - bound) / 100) ** 0.5 == pytest.approx(1.96, abs=1e-4)


@pytest.mark.parametrize(
    ("pieces", "throw", "move"),
    [
        ([["6", "start"], ["8", "start"]], 2, "6-8"),
        ([["W", "home"], ["start", "start"]], 3, "W-C"),
        ([["start", "start"], ["S", "start"]], 1, "S-11"),
    ],
    ids=["captures", "takes the short cut", "pushes a rival off its corner"],
)
def test_steady_nyout(pieces, throw, move):
    assert choices("steady", nyout.position(pieces).apply(f"throw {throw}")) == {move}


@pytest.mark.parametrize("level", LEVELS)
def test_nobody_misses_a_win_or_brings_a_rival_home(level):
    assert choices(level, nyout.position([["C", "home"], ["2", "3"]], centre_from="W").apply("throw 3")) == {"C-home"}
    assert choices(level, nyout.position([["2", "home"], ["19", "home"]]).apply("throw 1")) == {"2-3"}


@pytest.mark.parametrize("level", LEVELS)
def test_a_back_do_that_no_piece_can_take_is_passed(level):
    assert choices(level, nyout.start(preset="korean").apply("throw -1")) == {"pass"}


def test_steady_spends_the_smaller_banked_throw_to_go_home():
    state = after(nyout.position([["N", "N2"], ["start", "start"]], preset="korean"), "throw 4", "throw 1")
    assert "N-home:4" not in choices("steady", state)


@pytest.mark.parametrize("level", ["easy", "steady"])
def test_chouette_players_call_a_pair_and_never_gamble_themselves_out(level):
    assert choices(level, chouette.start().apply("dice 1 1 5")) == {"call 0"}
    assert choices(level, chouette.start().apply("dice 2 5 6")) == {"pass"}
    assert choices(level, chouette.start(scores=[4, 50])) == {"pass"}


def test_steady_chouette_raises_against_the_leader_and_keeps_its_high_dice():
    assert choices("steady", chouette.start(players=3, scores=[20, 50, 70])) == {"raise 2"}
    thrown = chouette.start(scores=[30, 30]).apply("dice 2 5 6")
    assert choices("steady", thrown) == {"sirop 2"}
    assert choices("steady", thrown.apply("sirop 2")) == {"guess 6"}


def test_steady_osselets_saves_a_toss_with_its_mother_and_gathers_before_a_sweep():
    cast = osselets.start(stages=[3, 0]).apply("cast dos dos i dos dos")
    assert choices("steady", cast) == {"mother 2"}
    assert choices("steady", cast.apply("mother 2")) == {"gather"}
    assert choices("steady", osselets.start(stages=[16, 0]).apply("cast s dos i creux s")) == {"mother 0", "mother 4"}


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: player("hard"), ValueError, "level must be 'gentle' or 'easy'"),
        (lambda: player("easy", "one"), ValueError, "seed must be a whole number"),
        (lambda: player("easy").choose(nyout.start()), IllegalAction, "for CHANCE to act"),
        (lambda: player("easy").choose(nyout), TypeError, "takes a state"),
        (lambda: play_out(nyout.start(), [player("easy")]), ValueError, "a list of 2"),
        (lambda: play_out(nyout.start(), ["easy", "steady"]), ValueError, "a choose"),
        (lambda: play_out(nyout.start(), [Recorder, Recorder]), ValueError, "a choose"),
    ],
)
def test_a_mistake_is_named(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()


def test_an_illegal_choice_names_the_seat_and_the_legal_actions():
    class Cheat:
        def choose(self, state):
            return "start-home"

    with pytest.raises(IllegalAction, match=r"seat 1 .* start-home .* Legal now"):
        play_out(nyout.start(), [player("easy", 0), Cheat()], 0)


def test_the_players_load_lazily_and_without_numpy():
    code = """
import sys, folkwidgets.analysis as analysis
assert "folkwidgets.analysis.players" not in sys.modules
analysis.player, analysis.play_out, analysis.Strategy
assert not {"numpy", "matplotlib", "ipywidgets"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_the_manuals_examples_run():
    page = (Path(__file__).parents[2] / "docs/notebooks/players.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.S)
    assert examples
    for example in examples:
        exec(example, {})
