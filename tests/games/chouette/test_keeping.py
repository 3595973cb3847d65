"""What a family has put into a game of Cul-de-Chouette is not lost by a slip."""

import pytest

from folkwidgets import Chouette
from tests.games.chouette.test_fairness import SAVES, opened, real, tap
from tests.widgets.screen import Screen


@pytest.mark.parametrize("back", ["redo", "sirop 6"])
def test_guesses_stand_when_undo_is_pressed_before_the_die(back):
    screen = tap(real(1, 3, 6), "sirop 6", "select 2 5", "undo", back, "enter 5")
    assert screen.widget.state.scores == (11, 20, 25)


def test_those_guesses_belong_to_their_own_sirop_and_can_be_withdrawn():
    assert "Guesses" not in tap(real(1, 3, 6), "sirop 6", "select 2 5", "undo", "sirop 1").text("note")
    screen = tap(real(1, 3, 6), "sirop 6", "select 2 5", "undo", "redo", "select 2 5", "enter 6", "undo")
    assert "Guesses" not in screen.text("note")


@pytest.mark.parametrize("way", ["start", "file"])
def test_a_game_that_opens_with_scores_is_not_replaced_without_asking(way):
    screen = opened("eight-players.json")
    tap(screen, "setup", "start") if way == "start" else screen.upload((SAVES / "no-clock.json").read_bytes())
    assert "not finished" in screen.text("confirmation")
    assert max(tap(screen, "cancel").widget.state.scores) == 150


def test_a_set_up_with_scores_has_nothing_to_lose():
    assert tap(Screen(Chouette(scores=[20, 30], setup=True)), "start").find("game")
