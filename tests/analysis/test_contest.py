"""A class's bots in a tournament: plain functions, faults, paired seeds and head-to-head results."""

import random
import signal
import sys
from collections import Counter
from dataclasses import dataclass
from math import comb

import pytest

from folkwidgets import Nyout
from folkwidgets.analysis import play_out, player, tournament, whole_games
from folkwidgets.analysis.standings import Record
from folkwidgets.rules import IllegalAction, SimpleGame, nyout

SHORT = nyout.start(pieces=1)
TWO = nyout.start(pieces=2)


@dataclass(frozen=True)
class LastStick(SimpleGame):
    left: int = 2
    turn: int = 0

    @property
    def winner(self):
        return None if self.left else 1 - self.turn

    def choices(self):
        return ["take 1", "take 0"]

    def after(self, action):
        return LastStick(self.left - int(action[-1]), 1 - self.turn)


def first(state):
    return state.actions()[0]


def last(position):
    return position.actions()[-1]


def deep(state):
    return deep(state)


def forever(s):
    while True:
        pass


class Unmade:
    def __init__(self, seed):
        raise KeyError(seed)


class Seedless:
    choose = staticmethod(first)


def test_every_kind_of_entrant_plays():
    kinds = [first, last, Seedless, Seedless(), lambda n: player("easy", n), lambda seed: first, "easy"]
    standings = tournament(SHORT, kinds, games_per_pair=2, forfeits=True)
    assert (set(standings.played.values()), standings.forfeits) == ({12}, ())


def test_a_function_takes_a_seat_elsewhere():
    assert play_out(TWO, [first, first], seed=1) == play_out(TWO, [Seedless(), Seedless()], seed=1)
    Nyout(seats=["person", first]).close()


def test_seeds_give_what_they_gave_in_the_first_release():
    entrants = ["easy", "steady", lambda n: player("easy", n), player("easy", 5)]
    assert list(tournament(TWO, entrants, 30, seed=7).wins.values()) == [10, 9, 8, 3]
    assert list(tournament(nyout.start(players=3, pieces=2), entrants[:3], 10, seed=7).wins.values()) == [3, 2, 5]


@pytest.mark.parametrize(
    ("bot", "kind", "says", "raised"),
    [
        (lambda state: state.actions()[99], "error", "IndexError", IndexError),
        (lambda s: sys.exit(3), "error", "SystemExit: 3", SystemExit),
        (deep, "error", "RecursionError", RecursionError),
        (Unmade, "error", "KeyError", KeyError),
        (lambda state: None, "illegal", "`return` missing", IllegalAction),
        (lambda state: "jump", "illegal", "jump is not", IllegalAction),
        (forever, "time", "within 0.05 s", TimeoutError),
    ],
)
def test_a_fault_loses_the_game_and_comes_again(bot, kind, says, raised):
    seconds = 0.05 if kind == "time" else 30
    standings = tournament(SHORT, {"Zoé": bot, "Ada": "easy"}, 2, seed=1, forfeits=True, seconds=seconds)
    assert standings.wins == {"Zoé": 0, "Ada": 2}
    assert [(fault.name, fault.kind, fault.game) for fault in standings.forfeits] == [("Zoé", kind, n) for n in (1, 2)]
    assert says in repr(standings)
    with pytest.raises(raised) as caught:
        standings.forfeits[1].replay()
    assert "Zoé" in caught.value.__notes__[0]


def test_the_state_and_the_seed_each_reproduce_a_fault():
    def shy(state):
        return 1 / 0 if any(move.captures for move in state.moves()) else first(state)

    bots = {"shy": shy, "first": first}
    fault = tournament(TWO, bots, 10, seed=1, forfeits=True).forfeits[0]
    assert fault.where == f"shy, line {shy.__code__.co_firstlineno + 1}"
    with pytest.raises(ZeroDivisionError):
        shy(fault.state)
    with pytest.raises(ZeroDivisionError):
        play_out(TWO, [bots[name] for name in fault.seats], fault.seed)


def test_a_bot_that_uses_random_is_replayed_and_leaves_random_as_it_was():
    def moody(state):
        if (drawn := random.random()) < 0.2:
            raise ValueError(drawn)
        return first(state)

    before = random.getstate()
    faults = tournament(SHORT, [moody, first], 10, seed=1, forfeits=True).forfeits
    assert len(faults) > 2
    assert random.getstate() == before
    for fault in faults:
        with pytest.raises(ValueError, match=fault.message.split()[1]):
            fault.replay()


def test_without_forfeits_the_error_names_the_entrant():
    with pytest.raises(IllegalAction, match="Zoé chose wrongly"):
        tournament(SHORT, {"Ada": first, "Zoé": lambda state: "jump"})
    with pytest.raises(IndexError, match="The entrant Zoé failed in game 1"):
        tournament(SHORT, {"Ada": first, "Zoé": lambda state: [][0]})


def test_with_three_sides_the_others_play_on():
    standings = tournament(nyout.start(players=3, pieces=1), [first, last, deep], 9, seed=1, forfeits=True)
    assert (standings.forfeited, standings.wins["deep"]) == ({"deep": 9}, 0)
    assert 0 < standings.wins["first"] + standings.wins["last"] <= 9


def test_a_game_that_never_ends_is_lost_by_all(monkeypatch):
    monkeypatch.setattr(whole_games, "MOST_ACTIONS", 20)
    standings = tournament(LastStick(), {"a": last, "b": last, "c": first}, games_per_pair=2, forfeits=True)
    assert standings.wins == {"a": 0, "b": 0, "c": 4}
    assert Counter((fault.name, fault.kind) for fault in standings.forfeits) == {(n, "endless"): 2 for n in "ab"}


@pytest.mark.parametrize(("swallows", "games"), [(False, 0), (True, 1)])
def test_ctrl_c_stops_the_contest(swallows, games):
    def interrupted(state):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            if not swallows:
                raise
        return first(state)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        standings = tournament(LastStick(), [interrupted, first], forfeits=True)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, usual)
    assert (standings.games, standings.forfeits) == (games, ())


@pytest.mark.parametrize("count", [5, 64])
def test_every_pair_gets_its_games(count):
    standings = tournament(LastStick(), [first] * count, games_per_pair=2)
    assert [row["played"] for row in standings.head_to_head()] == [2] * count * (count - 1)
    assert [row["share"] for row in standings.rows()] == [0.5] * count


def test_too_few_games_are_spread_and_said():
    standings = tournament(LastStick(), [first] * 64, 128)
    assert set(standings.played.values()) == {4}
    assert "1952 pairs of entrants never met" in repr(standings).replace(",", "")
    with pytest.warns(UserWarning, match="no game for first 3"):
        tournament(LastStick(), [first] * 3, 2)


def test_twins_split_every_pair_of_games():
    standings = tournament(TWO, ["easy", "easy"], games_per_pair=20, seed=1)
    assert standings.wins == {"easy": 10, "easy 2": 10}
    assert standings.interval("easy") == pytest.approx((0.361, 0.639), abs=0.001)


def test_a_pair_of_games_is_one_trial():
    (row,) = tournament(LastStick(), [first, last], games_per_pair=20).head_to_head("first")
    # Agresti and Coull's interval for 10 out of 10. For 20 out of 20 it would begin at 0.81.
    assert (row["opponent"], row["wins"], row["low"], row["high"]) == ("last", 20, pytest.approx(0.679, abs=0.001), 1)


@pytest.mark.parametrize("trials", [5, 10, 40])
@pytest.mark.parametrize(("both", "split"), [(0.25, 0.5), (0.1, 0.8), (0.5, 0), (0.8, 0.15), (0.3, 0.7)])
def test_paired_intervals_hold_the_true_share(trials, both, split):
    held = 0
    for won in range(trials + 1):
        for halves in range(trials - won + 1):
            record = Record(2 * won + halves, 2 * trials, trials, won + halves / 2, won + halves / 4)
            low, high = record.interval(paired=True)
            chance = both**won * split**halves * (1 - both - split) ** (trials - won - halves)
            held += comb(trials, won) * comb(trials - won, halves) * chance * (low <= both + split / 2 <= high)
    assert held > 0.92


@pytest.mark.parametrize(
    ("asked", "says"),
    [
        ({"entrants": [first] * 65}, "2 to 64"),
        ({"entrants": {"Zoé": None, "Ada": first}, "forfeits": True}, "Zoé"),
        ({"games_per_pair": 5}, "multiple of 2"),
        ({"games_per_pair": 2, "games": 2}, "not both"),
        ({"games_per_pair": 10**7}, "over the limit"),
        ({"seconds": 0}, "seconds must be"),
        ({"forfeits": "yes"}, "forfeits must be"),
    ],
)
def test_a_slip_is_named(asked, says):
    with pytest.raises(ValueError, match=says):
        tournament(**{"start": SHORT, "entrants": [first, last], **asked})
