"""Simulated throws and tournaments."""

from math import comb
from statistics import variance

import pytest

from folkwidgets.analysis import bones, dice, player, sticks, tournament
from folkwidgets.rules import chouette, nyout, osselets

SHORT = nyout.start(pieces=1)


def test_a_seed_gives_the_same_tally():
    assert dice(3).simulate(1000, seed=1) == dice(3).simulate(1000, seed=1) != dice(3).simulate(1000, seed=2)


def test_ten_million_throws_agree_with_the_theory():
    thrown = bones(4).simulate(10**7, seed=1)
    low, high = thrown.interval(lambda b: len(set(b)) == 4, confidence=0.999)
    assert thrown.times == 10**7
    assert low < 24 / 625 < high < low + 0.0005
    assert thrown.share(lambda b: b[0] == "s", given=lambda b: b[1] == "i") == pytest.approx(0.1, abs=0.002)


def test_tallies_vary_as_independent_throws_do_and_intervals_cover():
    runs = [sticks().simulate(200, seed).map(nyout.score) for seed in range(1000)]
    assert variance(run[2] for run in runs) == pytest.approx(200 * 3 / 8 * 5 / 8, rel=0.15)
    assert 925 < sum(low < comb(4, 2) / 16 < high for low, high in (run.interval(2) for run in runs)) < 975
    assert 925 < sum(low < 37 / 16 < high for low, high in (run.mean_interval() for run in runs)) < 975


def test_a_simulation_says_that_it_is_one():
    assert "100 simulated throws" in dice(1).simulate(100, seed=0)._repr_html_()


@pytest.mark.parametrize("start", [SHORT, chouette.start(target=20), osselets.start(goal=1)], ids=type)
def test_a_tournament_is_seeded(start):
    one, again = (tournament(start, ["easy", "easy"], 10, seed=3) for _ in range(2))
    assert one == again
    assert one.finished
    assert one.wins["easy"] + one.wins["easy 2"] == 10


def test_seats_go_round_and_everyone_meets():
    seats = []

    class Noting:
        def __init__(self, seed):
            self.steady, self.seated = player("steady", seed), False

        def choose(self, state):
            if not self.seated:
                self.seated = True
                seats.append(state.actor)
            return self.steady.choose(state)

    result = tournament(nyout.start(players=3, pieces=2), [Noting, "easy", player("easy"), "steady"], 12, seed=0)
    assert set(result.played.values()) == {9}
    assert seats == [0, 1, 2] * 3


def test_partners_win_together():
    wins = list(tournament(nyout.start(players=4, pieces=1), ["easy"] * 4, 8, seed=0).wins.values())
    assert wins[:2] == wins[2:]
    assert sum(wins) == 16


def test_stopping_or_interrupting_keeps_the_games_played():
    seen = []
    stopped = tournament(SHORT, ["easy", "steady"], 100, 0, progress=seen.append, stop=lambda: len(seen) == 3)
    assert ([each.games for each in seen], stopped.finished) == ([1, 2, 3], False)

    def interrupt(standings):
        if standings.games == 3:
            raise KeyboardInterrupt

    assert tournament(SHORT, ["easy", "steady"], 100, 0, progress=interrupt) == stopped


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: dice(1).simulate(0), "times must be"),
        (lambda: dice(1).simulate(5).interval((1,), confidence=95), "confidence must be"),
        (lambda: dice(1).simulate(5).given((7,)), "No simulated throw"),
        (lambda: tournament(SHORT, ["easy"]), "entrants must be"),
        (lambda: tournament(SHORT, ["easy", 3]), "choose"),
        (lambda: tournament(SHORT, ["easy", lambda seed: seed.actions()[0]]), "Given a seed"),
        (lambda: tournament("nyout", ["easy", "easy"]), "start must be"),
    ],
)
def test_a_slip_is_named(ask, says):
    with pytest.raises(ValueError, match=says):
        ask()
