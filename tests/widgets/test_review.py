"""The review of a finished game, and second tries."""

import io
from random import Random
from threading import Event

import pytest

from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.analysis.best import action_chances, best_action
from folkwidgets.analysis.reviewing import review
from folkwidgets.widgets.game import advice
from tests.widgets.screen import Screen, act

GAMES = {Nyout: {"pieces": 2}, Chouette: {"target": 20, "negative": "floor"}, Osselets: {"goal": 2}}


def finished(game):
    """By people whose first choices are the worst."""
    screen = Screen(game(seed=4, remember=True, names=["$x_$", "Bo"], **GAMES[game])).recall()
    rng, slips = Random(2), 6
    while (state := screen.widget.state).actor is not None:
        if isinstance(state.actor, int) and slips and len(chances := action_chances(state)) > 1:
            screen.widget.play(min(chances, key=chances.get))
            slips -= 1
        elif state.actor == "hand":
            screen.widget.play("done")
        else:
            act(screen, rng)
    return screen


@pytest.mark.parametrize("game", GAMES)
def test_a_review_adds_up_and_trying_again_loses_nothing(game):
    screen = finished(game)
    match, kept = screen.widget._controller.match, dict(screen.kept)
    found = review(match.states[0], match.record)
    screen.click("review")
    screen.wait()
    story = screen.widget._review.story
    parts = [story.luck[0], story.own_choices[0], story.others_choices[0], story.hand[0]]
    assert sum(parts) == pytest.approx(found.chances[-1][0] - found.chances[0][0])
    bars = screen.find("swing")
    assert ["data-loss" in bar for bar in bars] == [part < 0 for part in parts[: len(bars)]]
    assert "What counted most" in screen.text("ledger")
    assert not any(map(str.isdigit, screen.text("ledger")))
    screen.click("seek", form={"step": "3"})
    screen.click("seek", form={"step": "-1"})
    assert screen.widget.state == match.states[3]
    picture = io.StringIO()
    screen.widget.figure.savefig(picture, format="svg")
    assert "Chance to win" in picture.getvalue()

    worst = found.costliest()[0]
    screen.click("retry 1")
    state = screen.widget.state
    assert state == match.states[worst.index]
    assert "%" not in screen.text()
    screen.click(next(each for each in screen.offered if each.startswith("try")))
    screen.click("retry")
    screen.click(f"try {best_action(state)}")
    assert "That is the best choice!" in screen.text("judged")
    screen.click("branch")
    tried = [] if screen.having("data-flight") and state.mother is not None else [best_action(state)]
    assert screen.widget._controller.match.record == [*match.record[: worst.index], *tried]
    if screen.widget.state.actor is not None:
        act(screen, Random(1))
    assert screen.kept == kept
    while "review" not in screen.offered:
        act(screen, Random(1))
    screen.click("review")
    assert screen.find("curve")
    screen.click("live")
    assert screen.widget._controller.match.record == match.record
    assert screen.find("result")


def test_a_win_that_was_missed_explains_the_dip_in_the_others_chances():
    screen = Screen(Chouette(players=3, target=20, timing="untimed", seed=1))
    for action in ("dice 1 6 6", "pass", "dice 5 5 1", "call 1"):
        screen.widget.play(action)
    screen.click("review")
    screen.wait().click("follow 2")
    screen.click("seek", form={"step": "1"})
    assert screen.text("moment").startswith("0%")
    assert "Player 1 could have won from here" in screen.text("moment")
    screen.click("seek", form={"step": "3"})
    assert "could have won" not in screen.text("moment")


def test_a_second_try_can_be_made_on_the_board():
    screen = finished(Nyout)
    screen.click("review")
    screen.wait().click("retry 1")
    played = screen.widget._review.retrying.played
    if played not in screen.offered:
        screen.click(f"select {played.partition('-')[0]}")
    screen.click(played)
    assert "the same as in the game" in screen.text("judged")


def test_a_review_shows_its_progress_and_stops_when_closed(monkeypatch):
    screen, half_way, gate, stopped = finished(Nyout), Event(), Event(), []

    def slow(start, actions, progress, stop):
        progress(1, 2)
        half_way.set()
        gate.wait(30)
        stopped.append(stop())
        return review(start, actions, progress, stop)

    monkeypatch.setattr(advice, "review", slow)
    screen.click("review")
    assert half_way.wait(30)
    screen.click("reviewing")
    assert screen.having("max")[0]["value"] == 50
    screen.click("live")
    gate.set()
    screen.wait_for_workers()
    assert stopped == [True]
