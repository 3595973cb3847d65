"""Histories and odds as rows."""

import pandas as pd
import pytest

from folkwidgets import Chouette, Nyout, NyoutBoard
from folkwidgets.analysis import dice, play_out, player
from folkwidgets.rules import CHANCE, chouette, nyout, osselets
from tests.widgets.screen import Screen


@pytest.mark.parametrize("start", [nyout.start(preset="korean"), chouette.start(players=3), osselets.start(goal=3)])
def test_a_history_replays_to_the_same_end(start):
    def played(**more):
        return play_out(start, [player("easy", seat) for seat in range(start.players)], seed=1, **more)

    state, history = start, played(history=True)
    for row in history:
        assert (row["kind"] == "chance") == (state.actor is CHANCE)
        assert row["kind"] != "choice" or row["seat"] == state.actor
        state = state.apply(row["action"])
    last = pd.DataFrame(history).filter(like="score_").iloc[-1]
    assert state == played() and last[f"score_{state.winner}"] == last.max() > 0


def test_a_widgets_history_follows_undo_and_ignores_a_replay():
    game = Nyout(seed=1)
    for action in ["throw 3", "start-3", "throw 2", "start-2"]:
        game.play(action)
    game.undo()
    Screen(game).click("replay")
    assert [(row["seat"], row["thrown"]) for row in game.history] == [(0, 3), (0, None), (1, 2)]
    assert NyoutBoard().history == []


def test_a_throw_of_dice_gives_their_sum():
    game = Chouette(seed=1)
    game.play("dice 1 3 6")
    assert game.history == [
        {"step": 1, "seat": 0, "kind": "chance", "action": "dice 1 3 6", "thrown": 10, "score_0": 0, "score_1": 0}
    ]


def test_odds_are_numbers_to_pandas():
    sums = dice(2).map(sum)
    exact, sample = pd.DataFrame(sums.rows()), pd.DataFrame(sums.simulate(500, seed=1).rows())
    assert exact["chance"].dtype == float and (exact["outcome"] * exact["chance"]).sum() == pytest.approx(7)
    assert sample["count"].sum() == 500 and sample["share"].sum() == pytest.approx(1)
