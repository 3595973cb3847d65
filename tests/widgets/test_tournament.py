"""The tournament plays in the background, and answers while a strategy is still thinking."""

from threading import Event

import pytest

from folkwidgets import Tournament
from folkwidgets.analysis import player, tournament
from folkwidgets.rules import nyout
from tests.widgets.screen import Screen

SHORT = nyout.start(pieces=1)


class Slow:
    def __init__(self):
        self.thinking, self.go = Event(), Event()

    def choose(self, state):
        self.thinking.set()
        assert self.go.wait(30)
        return player("steady", 0).choose(state)


def play(screen):
    with screen.widget._canvas.lock:  # The screen checks the answer before the games change it again.
        screen.send("play")


def test_stop_answers_in_mid_game_and_playing_on_loses_nothing():
    entrants = {"$x_$ <b>": (slow := Slow()), "easy": "easy"}
    screen = Screen(widget := Tournament(SHORT, entrants, 6, seed=1, playing=False))
    play(screen)
    assert slow.thinking.wait(30)
    screen.send("stop")
    assert "Stopping" in str(screen.tree)
    slow.go.set()
    assert widget.wait(30).games == 1
    assert "Stopped" in str(screen.tree)
    play(screen)
    assert widget.wait(30) == tournament(SHORT, entrants, 6, seed=1)
    assert "6 simulated games of 6" in str(screen.tree)
    widget.figure.draw_without_rendering()


def test_closing_cancels_it():
    widget = Tournament(SHORT, [slow := Slow(), "easy"], 1000)
    assert slow.thinking.wait(30)
    widget.close()
    slow.go.set()
    widget.play()
    assert widget.wait(30).games == 1


def test_a_failing_strategy_is_shown():
    class Wrong:
        def choose(self, state):
            return "jump"

    screen = Screen(widget := Tournament(SHORT, [Wrong(), "easy"], playing=False))
    play(screen)
    with pytest.raises(ValueError, match="chose wrongly"):
        widget.wait(30)
    assert "A strategy failed" in str(screen.tree)
