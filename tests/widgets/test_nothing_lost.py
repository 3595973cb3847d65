"""Undo, redo, replay, and what a browser keeps."""

import json
from random import Random

import pytest

from folkwidgets import Chouette, Nyout, Osselets
from tests.widgets.screen import Screen, act

GAMES = [Nyout, Chouette, Osselets]


def played(game, steps, **options):
    options |= {"negative": "floor"} if game is Chouette else {}
    screen, rng = Screen(game(seed=4, remember=True, **options)).recall(), Random(4)
    while steps > 0 or screen.widget._controller.locked:
        act(screen, rng)
        steps -= 1
    return screen


def reloaded(screen):
    return Screen(type(screen.widget)(remember=True)).recall(screen.kept)


def test_undo_goes_back_over_the_computer_s_turn_and_changes_no_throw():
    screen = Screen(Nyout(seats=["person", "easy"], seed=1))
    for command in ("throw", "start-3", "computer", "computer", "throw"):
        screen.click(command)
    record, log = list(screen.widget._controller.match.record), screen.text("log")
    screen.click("undo")
    assert screen.widget._controller.match.record == ["throw 3"]
    screen.click("redo")
    assert (screen.widget._controller.match.record, screen.text("log")) == (record, log)
    assert screen.widget.undo()
    for command in ("start-3", "computer", "computer", "throw"):
        screen.click(command)
    assert screen.widget._controller.match.record == record
    assert not screen.widget.redo()


def test_another_choice_after_an_undo_gets_the_same_throws():
    screen = played(Nyout, 40)
    throws = [action for action in screen.widget._controller.match.record if action.verb == "throw"]
    while screen.widget.undo():
        pass
    rng = Random(9)
    while screen.widget._controller.match.throws < len(throws):
        act(screen, rng)
    assert [action for action in screen.widget._controller.match.record if action.verb == "throw"] == throws


def test_undo_takes_back_a_pass_but_neither_the_window_nor_a_wrong_call():
    screen = Screen(Chouette(seed=1))
    screen.widget.play("dice 4 4 1")
    assert "undo" not in screen.offered
    screen.shout((0, "grelottine", 300))
    screen.click("pass")
    screen.click("undo")
    assert "sirop 1" in screen.offered
    assert not [each for each in screen.offered if each.startswith(("shout", "race"))]
    assert screen.widget._controller.flow.calls.owed == {0: 1, 1: 0}
    screen.click("undo")
    assert "no second try" in screen.text("notice")
    assert screen.widget._controller.match.record == ["dice 4 4 1"]


def test_undo_takes_back_a_mother_but_not_a_drop():
    screen = Screen(Osselets(seed=1))
    for command in ("throw", "mother 0", "undo", "mother 1"):
        screen.click(command)
    screen.toss(0, late=None)
    assert not screen.widget.undo()
    assert screen.widget.state.turn == 1


def test_a_reload_in_mid_air_is_a_drop():
    screen = Screen(Osselets(seed=1, remember=True)).recall()
    for command in ("throw", "mother 0"):
        screen.click(command)
    assert reloaded(screen).widget.state.turn == 0
    screen.click("toss", up=True)
    assert reloaded(screen).widget._controller.match.record[-1] == "dropped"


def test_a_reload_closes_the_window_on_the_calls_made_so_far():
    screen = Screen(Chouette(players=3, scores=[20] * 3, seed=1, remember=True)).recall()
    screen.widget.play("dice 1 2 3")
    screen.shout((1, "grelottine", 500), (2, "bleu-rouge", 550), now=600)
    again = reloaded(screen)
    assert again.widget.state.scores == (23, 20, 14)
    assert again.widget._controller.flow.calls.owed[2] == 1
    assert not again.widget.undo()


def test_a_reload_cannot_roll_a_failed_sirop_again():
    for seed in range(20):
        screen = Screen(Chouette(scores=[30, 30], seed=seed, remember=True)).recall()
        for action in ("dice 6 6 1", "sirop 1"):
            screen.widget.play(action)
        screen.click("throw")
        if screen.widget._controller.flow.calls.failed_sirop:
            break
    again = reloaded(screen)
    screen.shout()
    assert again.widget.state == screen.widget.state
    assert again.widget.state.scores[0] < 30


def test_a_reload_goes_on_with_the_chant_where_it_was_and_the_tools_give_no_score_away():
    screen = Screen(Chouette(scores=[3, 41], seed=1, remember=True)).recall()
    screen.widget.play("dice 5 5 5")
    screen.shout()
    assert not {"undo", "replay", "save", "setup"} & set(screen.offered)
    screen.click("shout 0 sloubi")
    for count in range(5):
        screen.click(f"sing {count}")
    assert "sing 5" in reloaded(screen).offered


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_shows_every_state_and_changes_nothing(game):
    screen = played(game, 14)
    states, kept, offered = list(screen.widget._controller.match.states), dict(screen.kept), screen.offered
    screen.click("replay")
    for state in states[1:]:
        screen.click("next")
        assert screen.widget.state == state
        assert set(screen.offered) <= {"first", "previous", "next", "last", "live", "earlier"}
    screen.click("previous")
    assert screen.widget.state == states[-2]
    assert screen.kept == kept
    screen.click("live")
    assert (screen.widget.state, screen.kept) == (states[-1], kept)
    assert set(screen.offered) - {"earlier"} == set(offered) - {"earlier"}


@pytest.mark.parametrize("game", GAMES)
def test_a_download_opens_on_another_page_with_its_names(game):
    screen = played(game, 12, names=["<b>Zoé</b> $5$ 윷", "Bo"])
    screen.click("save")
    other = Screen(game())
    other.upload(*screen.files.values())
    assert other.widget.state == screen.widget.state
    assert "<b>Zoé</b> $5$ 윷" in other.text()


@pytest.mark.parametrize(
    ("data", "size", "cause"),
    [(b"", 50_000_000, "limit is 1 MB"), (b"", None, "empty"), (b'{"format": 1, "ga', None, "cut short")],
)
def test_a_bad_file_is_explained_and_the_game_stays(data, size, cause):
    screen = played(Nyout, 6)
    state, kept = screen.widget.state, dict(screen.kept)
    screen.upload(data, size)
    assert cause in screen.text("notice")
    assert (screen.widget.state, screen.kept) == (state, kept)


def test_another_game_s_save_is_named(tmp_path):
    Osselets(seed=1).save(tmp_path / "game.json")
    with pytest.raises(ValueError, match="a game of Osselets"):
        Nyout().load(tmp_path / "game.json")


def test_a_kept_game_that_will_not_open_is_left_in_the_browser():
    screen = Screen(Nyout(remember=True)).recall({"format": 2, "game": "nyout"})
    assert "newer version" in screen.text("notice")
    assert screen.kept == {}


@pytest.mark.parametrize("value", [None, -1, 10**30, "x", [], [[]], [["shout 0 sloubi", "x"]], {"a": 1}, True, [0] * 9])
def test_an_edited_table_breaks_nothing(value):
    screen = Screen(Chouette(seed=1, remember=True)).recall()
    screen.widget.play("dice 1 2 3")
    for name in screen.kept["table"]:
        again = Screen(Chouette(remember=True)).recall(screen.kept | {"table": screen.kept["table"] | {name: value}})
        assert "throw" in again.offered


def test_a_move_sends_only_itself_to_be_kept():
    screen = played(Nyout, 50)
    while "throw" not in screen.offered:
        act(screen, Random(1))
    screen.click("throw")
    keep = json.dumps({"add": {"actions": screen.widget._controller.match.record[-1:]}})
    assert f'"keep": {keep}'.encode() in screen.sent[-1]
