"""What a browser remembers from game to game: results, the level, and the game in progress."""

import json
from pathlib import Path

import pytest

from folkwidgets import Nyout
from folkwidgets.analysis import player
from folkwidgets.classroom.visit import Visit
from folkwidgets.rules import nyout
from tests.widgets.screen import Screen

SAMPLE = Path(__file__).with_name("progress-1.json").read_text(encoding="utf-8")


def visit(record=None, kept=None, wish=None, **arguments):
    screen = Screen(Nyout(remember=True, **arguments))
    screen.post({"action": "remembered", "text": json.dumps(record) if isinstance(record, dict) else record})
    return screen.recall(kept, wish)


def against(level, record=None, seed=1, **arguments):
    return visit(record, seed=seed, **{"seats": ["person", level], "pieces": 1} | arguments)


def section(screen, name):
    return screen.widget._controller.progress.get(name)


def tally(screen, level="gentle"):
    return section(screen, "results").get("nyout", {}).get(level)


def record_of(screen):
    return {"format": 1, "results": section(screen, "results")}


def patches(screen):
    return [json.loads(each)["progress"] for each in screen.sent if each.startswith(b'{"progress"')]


def finish(screen, winner=0):
    """The winner throws threes, and the others ones."""
    game = screen.widget
    while (state := game.state).actor is not None:
        throw = "throw 3" if state.turn == winner else "throw 1"
        if isinstance(state.actor, int):  # Each side moves its own piece.
            own = state.pieces[state.turn][0]
            game.play(next(move for move in state.actions() if move.startswith(f"{own}-")))
        else:
            game.play(throw)
    assert game.state.winner == winner
    return screen


def wins(count, level="gentle"):
    return {"format": 1, "results": {"nyout": {level: {"played": count, "won": count}}}}


def test_gentle_borrows_easys_choices_where_a_game_has_none(monkeypatch):
    from folkwidgets.games.nyout import players

    monkeypatch.delattr(players, "gentle", raising=False)
    monkeypatch.setattr(players, "easy", lambda _state, _rng: "easy's choice")
    assert player("gentle").choose(nyout.start().apply("throw 2")) == "easy's choice"


def test_a_win_and_a_loss_are_counted():
    screen = finish(against("gentle"))
    assert tally(screen) == {"played": 1, "won": 1}
    screen.click("again")
    assert tally(finish(screen, winner=1)) == {"played": 2, "won": 1}


def test_a_game_counts_once_however_its_end_comes_back(tmp_path):
    screen = against("gentle")
    screen.widget.play("throw 3")
    screen.widget.save(tmp_path / "early.json")
    finish(screen)
    assert screen.widget.undo()
    finish(screen).click("replay")
    screen.click("live")
    screen.widget.load(tmp_path / "early.json")
    finish(screen)
    reloaded = visit(record_of(screen), screen.kept)
    assert reloaded.widget.undo()
    assert tally(finish(reloaded)) == {"played": 1, "won": 1}


def test_a_game_that_arrives_finished_never_counts():
    screen = visit(kept=finish(against("gentle")).kept)
    assert screen.widget.undo()
    assert tally(finish(screen)) is None


def test_a_game_finished_after_a_reload_counts():
    first = against("gentle")
    first.widget.play("throw 3")
    assert section(first, "playing") == {"nyout": {"names": [], "level": "gentle"}}
    second = finish(visit({"format": 1, "playing": section(first, "playing")}, first.kept))
    assert (tally(second), section(second, "playing")) == ({"played": 1, "won": 1}, {})


@pytest.mark.parametrize("seats", [["person", "person"], ["gentle", "gentle"], ["person", lambda s: s.actions()[0]]])
def test_only_one_person_against_our_computer_counts(seats):
    assert section(finish(against("", seats=seats)), "results") == {}


def test_a_guided_game_leaves_no_result_and_no_game_in_progress():
    screen = visit()
    screen.click("guide")
    screen.click("throw")
    assert section(screen, "results") == section(screen, "playing") == {}


def test_the_third_win_offers_the_next_level_which_is_then_the_usual_one():
    assert "next level" not in finish(against("gentle", wins(1))).offered
    assert "next level" not in finish(against("gentle", wins(5)), winner=1).offered
    assert "next level" not in finish(against("strongest", wins(5, "strongest"))).offered
    screen = finish(against("gentle", wins(2)))
    assert screen.text("next-level") == "You have won 3 games at this level. Try the easy computer"
    screen.click("next level")
    assert (screen.kept["seats"], screen.kept["actions"]) == (["person", "easy"], [])
    assert visit(record_of(screen), wish="computer").kept["seats"] == ["person", "easy"]


def test_a_level_chosen_in_the_set_up_is_the_usual_one():
    screen = visit()
    screen.click("start", form={"kind-1": "steady"})
    later = visit(record_of(screen))
    later.click("against")
    assert later.kept["seats"] == ["person", "steady"]


def test_the_sample_opens_and_only_what_changes_is_written():
    screen = finish(against("easy", SAMPLE))
    assert [each["results"] for each in patches(screen) if "results" in each] == [
        {"nyout": {"ended": [11, 12, 1], "easy": {"played": 3, "won": 1}}}
    ]


def test_news_from_another_tab_is_taken_up_and_not_answered():
    screen = against("gentle")
    screen.widget.play("throw 3")
    written = patches(screen)
    screen.post({"action": "remembered", "text": json.dumps(wins(7))})
    assert patches(screen) == written
    assert tally(finish(screen)) == {"played": 8, "won": 8}


@pytest.mark.parametrize(
    "record",
    [
        *("{", "[]", "[" * 50_000, 7, wins(4) | {"format": 2}, {"format": 1, "results": [], "playing": 3}),
        {"format": 1, "results": {"nyout": {"level": [], "ended": 4, "gentle": {"played": "2", "won": -1}}}},
    ],
    ids=range(7),
)
def test_a_damaged_or_newer_record_reads_as_empty(record):
    assert visit(record, wish="computer").kept["seats"] == ["person", "gentle"]
    assert tally(finish(against("gentle", record))) == {"played": 1, "won": 1}


def test_a_room_neither_reads_nor_writes_it(monkeypatch):
    for name, value in Visit("device", "http://127.0.0.1/", False, place=1, room="CDFHJ").as_environment().items():
        monkeypatch.setenv(name, value)
    screen = finish(against("gentle", wins(5)))
    assert "progress" not in screen.widget._memory
    assert not patches(screen)
    assert "next level" not in screen.offered
