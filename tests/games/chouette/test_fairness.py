"""At Cul-de-Chouette, a reload or an undo loses nothing and gives nothing away, and the page says who was first."""

import json
from itertools import permutations
from pathlib import Path

import pytest

from folkwidgets import Chouette, Osselets
from folkwidgets.games.chouette.reflexes import Reflexes
from folkwidgets.play.match import Match
from tests.widgets.screen import Screen
from tests.widgets.test_shared_tables import table  # noqa: F401

SAVES = Path(__file__).parent / "saves"


def opened(name):
    return Screen(Chouette(remember=True)).recall(json.loads((SAVES / name).read_text(encoding="utf-8")))


def game(*actions, **options):
    screen = Screen(Chouette(**{"players": 3, "scores": [20] * 3, "seed": 1, "remember": True} | options)).recall()
    for action in actions:
        screen.widget.play(action)
    return screen


def tap(screen, *commands):
    for command in commands:
        screen.click(command)
    return screen


def reloaded(screen):
    return Screen(type(screen.widget)(remember=True)).recall(screen.kept)


def real(*faces, **options):
    return tap(game(mode="referee", **options), *(f"enter {face}" for face in faces))


def close_window(screen):
    return screen.shout() if "race" in screen.offered else screen.click("go on")


def next_die(monkeypatch, face):
    monkeypatch.setattr(Match, "next_throw", lambda match: match.state.parse(f"die {face}"))


# Guesses, and other entries.


def test_a_guess_made_before_a_reload_is_paid(monkeypatch):
    screen = tap(opened("sirop-guess.json"), "throw")
    screen.shout()
    tap(screen, next(each for each in screen.offered if each.startswith("sirop")))
    screen = reloaded(tap(screen, "select 1 4", "select 2 2", "select 2 2"))
    assert screen.text("note") == "Guesses 4 File-sirop"
    next_die(monkeypatch, 4)
    tap(screen, "throw").shout()
    if "pass" in screen.offered:
        screen.click("pass")
    assert screen.widget.state.scores[1] > screen.widget.state.scores[2] == 20


@pytest.mark.parametrize(
    "between", [lambda s: s, reloaded, lambda s: tap(s, "undo", "redo"), lambda s: tap(s, "replay", "live")]
)
def test_guesses_stand_when_a_mistyped_die_is_undone(between):
    screen = tap(real(1, 3, 6), "sirop 6", "select 2 5", "enter 6", "undo")
    screen = tap(between(screen), "enter 5")
    assert screen.widget.state.scores == (11, 20, 25)


def test_a_guess_corrected_after_an_undo_is_not_overwritten():
    screen = tap(real(1, 3, 6), "sirop 6", "select 2 4", "enter 5", "undo", "select 2 5")
    assert "redo" not in screen.offered
    assert tap(reloaded(screen), "enter 5").widget.state.scores == (11, 20, 25)


def test_real_dice_tapped_in_survive_a_reload_but_do_not_follow_an_undo_into_another_turn():
    assert tap(reloaded(real(1, 3)), "enter 6").widget.state.dice == (1, 3, 6)
    screen = tap(real(scores=[0, 50, 0]), "raise 1", "enter 2", "undo", "enter 1", "enter 3", "enter 6")
    assert screen.widget.state.dice == (1, 3, 6)


def test_real_bones_tapped_in_survive_a_reload():
    screen = tap(Screen(Osselets(mode="referee", seed=1, remember=True)).recall(), "enter dos", "enter s")
    assert tap(reloaded(screen), *["enter i"] * 3).widget.state.bones == ("dos", "s", "i", "i", "i")


def test_typed_stops_survive_a_reload_in_their_boxes():
    screen = tap(game("dice 2 2 2", timing="untimed"), "shout 0 sloubi")
    screen.click("number 2", form={"number": "20"})
    screen = reloaded(screen)
    assert [str(box["value"]) for box in screen.having("value")] == ["20"]
    assert tap(screen, "numbers").widget._controller.match.record[-1] == "stop 2 20"


def test_one_good_stop_does_not_hide_another_that_is_mistyped():
    screen = tap(real(2, 2, 2), "call 0")
    screen.click("number 1", form={"number": "2.0"})
    screen.click("number 2", form={"number": "25"})
    assert tap(screen, "numbers").widget.state.phase == "chant"
    assert "whole number" in screen.text("hint")


@pytest.mark.parametrize("value", [None, "x", [[]], [7000] * 3, [-1], [True], [1] * 9, {"a": 1}])
def test_edited_entries_are_left_out(value):
    chant, sirop = tap(real(2, 2, 2), "call 0"), tap(real(1, 3, 6), "sirop 6")
    for screen, name in ((sirop, "guesses"), (chant, "stops"), (real(), "entered")):
        kept = screen.kept | {"table": screen.kept["table"] | {name: value}}
        assert Screen(Chouette(remember=True)).recall(kept).kept == screen.kept


# Who was last.


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_with_no_clock_the_last_tap_pays_even_across_a_reload(order):
    screen = tap(opened("no-clock.json"), "throw")
    total = sum(screen.widget.state.dice)
    screen = reloaded(tap(screen, *(f"shout {seat} grelottine" for seat in order[:2])))
    screen.click(f"shout {order[2]} grelottine")
    assert f"{['One', 'Two', 'Three'][order[2]]} −{total}: last to slap" in screen.text("news")
    assert "tie" not in screen.text("news")


def test_with_no_clock_the_first_tap_takes_a_bleu_rouge():
    screen = tap(game("dice 2 2 4", timing="untimed"), "shout 2 bleu-rouge", "shout 1 bleu-rouge", "go on")
    assert screen.widget.state.scores == (40, 20, 40)


def test_a_first_tap_that_owes_a_second_is_told_why_it_was_last():
    screen = tap(game("dice 1 3 6", timing="untimed"), "shout 2 grelottine", "go on", "pass")
    screen.widget.play("dice 1 2 3")
    tap(screen, *(f"shout {seat} grelottine" for seat in (2, 0, 1)))
    assert "Player 3: moved back in the order, for a wrong call earlier." in screen.text("news")
    assert screen.widget.state.scores == (20, 29, 14)


def test_a_tie_with_the_computer_is_called_a_tie(monkeypatch):
    monkeypatch.setattr(Reflexes, "reaction", lambda *_arguments: 500)
    screen = game("dice 1 2 3", seats=["person", "person", "steady"], timing="untimed")
    tap(screen, "shout 1 grelottine", "shout 0 grelottine")
    assert "the tie goes to the person" in screen.text("log")
    assert "the tie goes" not in screen.text("news")
    assert screen.widget.state.scores == (29, 20, 14)


@pytest.mark.parametrize(("times", "tie"), [((300, 500, 500), True), ((300, 300, 500), False)])
def test_a_tie_against_the_clock_is_told_if_it_decides(times, tie):
    screen = game("dice 1 2 3")
    screen.shout(*((seat, "grelottine", ms) for seat, ms in enumerate(times)))
    assert ("A tie between Player 2 and Player 3. Ties go round" in screen.text("news")) == tie
    assert ("A tie" in screen.text("news")) == tie


@pytest.mark.parametrize("order", [(2, 1, 0), (2, 0, 1)])
def test_at_a_table_with_no_clock_the_last_tap_pays(table, order):  # noqa: F811
    devices = table(Chouette, 3, players=3, scores=[20] * 3, timing="untimed").started("dice 1 2 3")
    for seat in order:
        devices.do(seat, f"shout {seat} grelottine")
    assert devices.state.scores == tuple(20 + 9 * (seat == 0) - 6 * (seat == order[2]) for seat in range(3))


def test_every_device_is_told_of_a_tie_in_the_chant(table):  # noqa: F811
    devices = table(Chouette, 3, players=3, scores=[20] * 3, timing="untimed").started("dice 2 2 2", "call 0")
    for seat in (2, 1):
        devices.do(seat, f"number {seat}", form={"number": "20"})
        devices.do(seat, "numbers")
    assert devices.state.scores == (42, 32, 20)
    assert all("A tie between" in screen.text("news") for screen in devices)


def test_a_guess_at_a_table_survives_a_reload(table):  # noqa: F811
    devices = table(Chouette, 2).started("dice 1 3 6", "sirop 1")
    devices.do(1, "select 1 4")
    assert "Guesses 4" in devices.open(1).text("note")


# No second try.


def stays_played(screen):
    record = list(screen.widget._controller.match.record)
    for page in (screen, reloaded(screen)):
        page.click("undo")
        assert "no second try" in page.text("notice")
        assert page.widget._controller.match.record == record


@pytest.mark.parametrize("timing", ["normal", "untimed"])
@pytest.mark.parametrize("dice", ["4 4 1", "5 5 5", "1 2 3", "2 2 4"])
def test_what_the_page_has_named_cannot_be_called_after_an_undo(dice, timing):
    screen = game(f"dice {dice}", timing=timing)
    close_window(screen)
    if "pass" in screen.offered:
        screen.click("pass")
    assert "Missed!" in screen.text("news")
    stays_played(screen)


@pytest.mark.parametrize("face", [3, 5])
def test_with_no_clock_a_die_that_was_seen_cannot_be_guessed_after_an_undo(monkeypatch, face):
    screen = tap(game("dice 1 3 6", timing="untimed"), "go on", "sirop 6")
    next_die(monkeypatch, face)
    stays_played(tap(screen, "throw"))


def test_with_no_clock_scores_that_were_seen_cannot_stop_the_chant_after_an_undo():
    stays_played(tap(game("dice 2 2 2", timing="untimed"), "shout 0 sloubi", "numbers"))


def test_with_no_clock_a_wrong_call_stays_used_up():
    screen = tap(game("dice 4 4 1", timing="untimed"), "shout 0 grelottine", "go on")
    assert "shout 0 chouette" not in reloaded(screen).offered
    stays_played(screen)


@pytest.mark.parametrize("timing", ["normal", "untimed"])
@pytest.mark.parametrize(("dice", "choice"), [("1 3 6", "pass"), ("4 4 1", "shout 0 chouette"), ("4 4 1", "sirop 1")])
def test_a_choice_that_gave_nothing_away_can_be_undone_and_made_again(dice, choice, timing):
    screen = game(f"dice {dice}", timing=timing)
    close_window(screen)
    state = tap(screen, choice).widget.state
    assert tap(screen, "undo", choice).widget.state == state


# Real dice.


def test_a_triple_entered_by_mistake_is_undone_and_redone():
    screen = tap(real(5, 5, 5), "call 0", "undo", "undo")
    assert screen.widget._controller.match.record == []
    assert tap(screen, "redo", "redo").widget.state.phase == "chant"
    assert "replay" not in screen.offered


def test_a_stop_past_the_end_of_the_count_gets_a_warning_however_often_it_is_pressed():
    screen = tap(real(2, 2, 2), "call 0")
    assert "anyway" not in screen.offered
    screen.click("number 1", form={"number": "200"})
    tap(screen, "numbers", "numbers")
    assert "The count ends before 200" in screen.text("hint")
    assert "30" not in screen.text()
    tap(screen, "anyway")
    assert screen.widget.state.scores == (28, 14, 14)
    assert "The count ended at 30, before 200." in screen.text("news")
    tap(screen, "undo").click("number 1", form={"number": "30"})
    assert tap(screen, "numbers").widget._controller.match.record[-1] == "stop 1 30"


# Hints.


@pytest.mark.parametrize(
    ("actions", "sirop"),
    [
        (["dice 1 3 6"], True),
        (["dice 4 4 1"], True),
        (["dice 5 5 5"], False),
        (["dice 1 3 6", "sirop 6", "pass", "pass", "die 3"], False),
    ],
)
def test_the_hint_offers_a_sirop_only_where_there_is_one_and_a_shout_only_until_it_is_used(actions, sirop):
    screen = game(*actions)
    screen.shout()
    assert ("sirop" in screen.text("hint"), "Shout" in screen.text("hint")) == (sirop, True)
    screen.click("shout 0 grelottine")
    assert ("sirop" in screen.text("hint"), "Shout" in screen.text("hint")) == (sirop, False)


@pytest.mark.parametrize("dice", ["6 6 1", "5 5 5"])
def test_the_coach_stops_advising_a_shout_once_it_is_used(dice):
    screen = game(f"dice {dice}", coach=True)
    screen.shout()
    assert "shout" in tap(screen, "hint").wait().text("coach").lower()
    assert "shout" not in tap(screen, "shout 0 grelottine").wait().text("coach").lower()
    assert "thinking" not in screen.text("coach")


def test_at_a_table_the_singer_is_told_that_only_they_see_the_scores(table):  # noqa: F811
    devices = table(Chouette, 2, scores=[20, 20]).started("dice 3 3 3", "call 0")
    assert devices[0].text("hint").startswith("Only you can see the scores.")
    assert "Only you" not in devices[1].text("hint")
