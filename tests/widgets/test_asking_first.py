"""No unfinished game, choice or name is lost without a word."""

import json

import pytest

from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.classroom.visit import Visit
from folkwidgets.words.seats import seat_names
from tests.widgets.screen import Screen

GAMES = [Nyout, Chouette, Osselets]


def begun(game):
    screen = Screen(game(players=2, seed=1, remember=True, **({} if game is Nyout else {"timing": "untimed"}))).recall()
    screen.click("throw")
    if "go on" in screen.offered:
        screen.click("go on")
    return screen


def saved(game, tmp_path):
    game.save(path := tmp_path / "game.json")
    return path


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("way", ["start", "against", "file", "file in the set-up"])
def test_an_unfinished_game_is_replaced_only_after_a_yes(game, way, tmp_path):
    screen, other = begun(game), saved(game(players=2, seed=2), tmp_path).read_bytes()
    kept, state = dict(screen.kept), screen.widget.state

    def ask():
        if way != "file":
            screen.click("setup")
        screen.upload(other) if "file" in way else screen.click(way)
        assert "not finished" in screen.text("confirmation")
        assert screen.kept == kept

    ask()
    screen.click("save")
    assert json.loads(*screen.files.values())["actions"] == kept["actions"]
    screen.click("cancel")
    assert screen.find("game")
    assert (screen.kept, screen.widget.state) == (kept, state)
    ask()
    screen.click("confirm")
    assert screen.kept["actions"] == []
    assert screen.kept["seats"] == ["person", "gentle" if way == "against" else "person"]


def test_a_game_undone_to_its_start_is_still_asked_about():
    screen = Screen(Nyout(mode="referee"))
    screen.widget.play("throw 3")
    for action in ("undo", "setup", "start"):
        screen.click(action)
    assert screen.find("confirmation")


def test_nothing_is_asked_before_the_first_move_after_the_last_or_from_python(tmp_path):
    over = Nyout(pieces=1, seed=1)
    while over.state.actor is not None:
        over.play(over.state.actions()[-1])
    for screen in map(Screen, (Nyout(seed=1), over)):
        screen.click("setup")
        screen.click("start")
        assert "throw" in screen.offered
    screen = begun(Nyout)
    screen.click("setup")
    screen.click("start")
    screen.widget.load(saved(Nyout(players=3), tmp_path))
    assert screen.find("game")
    assert screen.widget.state.players == 3


def test_a_file_that_cannot_be_opened_is_refused_with_no_question(tmp_path):
    screen = begun(Nyout)
    for data in (b"{", saved(Chouette(seed=1), tmp_path).read_bytes()):
        screen.upload(data)
        assert screen.find("notice")
        assert screen.find("game")


def test_the_link_asks_too_and_spares_a_game_that_it_cannot_read():
    kept = begun(Nyout).kept
    screen = Screen(Nyout(remember=True)).recall(kept, wish="computer")
    screen.click("against")
    assert screen.find("confirmation")
    newer = Screen(Nyout(remember=True)).recall(kept | {"format": 99}, wish="computer")
    assert "could not be opened" in newer.text("notice")
    assert not newer.kept


@pytest.mark.parametrize("game", GAMES)
def test_real_objects_are_not_dropped_for_the_computer(game):
    screen = Screen(game())
    screen.click("against", form={"mode": "referee"})
    assert "With real" in screen.text("problem")


@pytest.mark.parametrize(
    ("form", "coach", "said"),
    [({"mode": "referee"}, False, "With real dice"), ({"name-1": "Bo"}, False, "names"), ({}, True, "no coach")],
)
def test_several_devices_says_what_it_would_drop(form, coach, said, monkeypatch):
    for name, value in Visit("mine", "http://classroom.test/", True).as_environment().items():
        monkeypatch.setenv(name, value)
    screen = Screen(Chouette(coach=coach))
    screen.click("share", form=form)
    screen.click("cancel")
    screen.click("share")
    assert said in screen.text("confirmation")
    assert not any(sent.startswith(b'{"go"') for sent in screen.sent)
    screen.click("confirm")
    assert any(sent.startswith(b'{"go"') for sent in screen.sent)


@pytest.mark.parametrize(
    "form",
    [
        {"name-0": "Léa", "name-1": "Léa"},
        {"name-0": "Léa B", "name-1": " LE\u0301A  b\u200b"},
        {"name-0": "player 2"},
        {"name-0": "Bo", "name-1": "Player 1"},
        {"name-0": "Computer", "kind-1": "easy"},
    ],
)
def test_the_set_up_refuses_another_players_name(form):
    screen = Screen(Nyout())
    screen.click("start", form=form)
    assert "another player's name" in screen.text("problem")
    assert len(screen.having("aria-invalid")) == 1
    screen.click("start", form={"name-0": "Player 1", "name-1": "Léa", "name-2": "Léa"})
    assert screen.find("game")


def test_against_the_computer_only_the_names_that_stay_count():
    screen = Screen(Nyout())
    screen.click("against", form={"name-0": "Computer"})
    assert screen.text("problem")
    screen.click("against", form={"name-0": "Léa", "name-1": "Léa"})
    assert screen.find("game")


@pytest.mark.parametrize("game", GAMES)
def test_equal_names_from_a_program_or_a_save_are_told_apart(game, tmp_path):
    path = saved(game(names=["Léa", "Léa"]), tmp_path)
    assert json.loads(path.read_bytes())["names"] == ["Léa", "Léa"]
    screen = Screen(game())
    screen.upload(path.read_bytes())
    assert "Léa (1)" in screen.text()
    assert "Léa (2)" in screen.text()


def test_a_seats_number_never_makes_another_pair():
    assert seat_names(["A", "A", "A (1)", "B"]) == ["A (1)", "A (2)", "A (1) (3)", "B"]
