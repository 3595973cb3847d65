"""Computer players, real objects and the untimed forms, in all three games."""

from random import Random

import pytest

from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.rules import nyout
from tests.widgets.screen import Screen, act, command

SHORT = {Nyout: {"pieces": 2}, Chouette: {"target": 60, "scores": [10, 45, 20]}, Osselets: {"goal": 2}}
WAYS = [
    *((game, {"seats": ["person", "easy", "steady"]}) for game in SHORT),
    *((game, {"seats": ["steady", "easy", "easy"]}) for game in SHORT),
    *((game, {"players": 3, "mode": "referee"}) for game in SHORT),
    *((game, {"seats": ["person", "person", "steady"], "timing": "untimed"}) for game in (Chouette, Osselets)),
    (Chouette, {"seats": ["easy"] * 3, "timing": "untimed"}),
    (Nyout, {"preset": "korean", "seats": ["person", "steady"]}),
    (Nyout, {"preset": "korean", "mode": "referee"}),
]


@pytest.mark.parametrize(("game", "way"), WAYS)
def test_every_way_of_playing_reaches_the_end_and_can_be_taken_up_at_any_point(game, way):
    screen, rng = Screen(game(seed=3, remember=True, **SHORT[game], **way)).recall(), Random(2)
    for step in range(2000):
        if screen.widget.state.actor is None:
            break
        assert act(screen, rng) < 2000
        if step % 9 == 0 and not screen.widget._controller.flow.hurried():
            again = Screen(game(remember=True)).recall(screen.kept)
            assert (again.widget.state, again.kept) == (screen.widget.state, screen.kept)
            assert again.offered.count("computer") == screen.offered.count("computer")
    assert screen.find("result")


@pytest.mark.parametrize("game", SHORT)
def test_one_click_starts_a_game_against_the_computer(game):
    clicked, linked = Screen(game()), Screen(game(remember=True)).recall(wish="computer")
    clicked.click("against")
    for screen in (clicked, linked):
        assert screen.widget._controller.kinds == ["person", "gentle"]
        assert "throw" in screen.offered
        assert "Computer" in screen.text()


def test_the_link_never_replaces_an_unfinished_game():
    first = Screen(Nyout(seed=1, remember=True)).recall()
    first.click("throw")
    screen = Screen(Nyout(remember=True)).recall(first.kept, wish="computer")
    assert "not finished" in screen.text("notice")
    screen.click("back")
    assert screen.widget.state == first.widget.state


def test_nobody_can_click_for_the_computer_and_it_waits_for_the_page():
    screen = Screen(Nyout(seats=["steady", "person"], seed=1))
    for _ in range(2):
        assert not screen.having("data-action")
        assert not screen.having("data-select")
        assert screen.having("data-after")[0]["data-after"] >= 800
        screen.click("computer")
    assert screen.widget._controller.match.record == ["throw 3", "start-3"]


def test_a_strategy_of_one_s_own_takes_a_seat(tmp_path):
    class Last:
        def choose(self, state):
            return state.actions()[-1]

    screen = Screen(Nyout(seats=[Last(), "person"], seed=1))
    screen.widget.state = nyout.position([["W", "start"], ["start", "start"]]).apply("throw 1")
    screen.click("computer")
    assert screen.widget.state.pieces[0] == ["1", "W"]
    screen.widget.state = nyout.start()
    with pytest.raises(ValueError, match="strategy of your own"):
        screen.widget.save(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seats": ["person", "genius"]}, "each of seats"),
        ({"seats": ["person", "easy"], "mode": "referee"}, "referee mode"),
        ({"seats": ["person"] * 3, "players": 2}, "list of 2"),
        ({"timing": "fast"}, "timing"),
        ({"remember": 3}, "remember"),
    ],
)
def test_a_bad_seat_or_manner_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Chouette(**arguments)


def raced(monkeypatch, ms, dice="1 2 3", **more):
    monkeypatch.setattr("folkwidgets.games.chouette.calls.Calls.reaction", lambda *_: ms)
    screen = Screen(Chouette(seats=["person", "steady"], scores=[20, 20], seed=1, **more))
    screen.widget.play(f"dice {dice}")
    return screen


def test_the_computer_shouts_when_its_time_comes_and_not_before(monkeypatch):
    screen = raced(monkeypatch, 1400)
    screen.shout(now=1250)
    assert "✓" not in screen.text()
    screen.shout(now=1500)
    assert screen.widget.state.scores == (23, 20)


def test_a_quicker_person_beats_the_computer_whenever_the_report_comes(monkeypatch):
    screen = raced(monkeypatch, 1400)
    screen.shout((0, "grelottine", 1390), now=1500)
    assert screen.widget.state.scores == (29, 14)


def test_a_computer_that_fails_to_notice_its_pair_scores_nothing(monkeypatch):
    screen = raced(monkeypatch, None, "6 6 1", turn=1)
    screen.shout()
    screen.click("computer")
    assert "Nobody called the pair of 6" in screen.text("news")


def test_with_no_clock_a_person_who_sees_it_is_never_too_slow(monkeypatch):
    screen = raced(monkeypatch, 1, timing="untimed", turn=1)
    assert not screen.having("data-race")
    assert not screen.having("data-after")
    screen.click("shout 0 grelottine")
    assert screen.widget.state.scores == (20, 23)


def test_the_slow_form_lengthens_the_window():
    lengths = []
    for timing in ("normal", "slow"):
        screen = Screen(Chouette(seed=1, timing=timing))
        screen.click("throw")
        lengths.append(screen.having("data-race")[0]["data-window"])
    assert lengths == [3000, 5400]


def test_with_no_clock_the_lowest_number_typed_stops_the_chant():
    screen = Screen(Chouette(players=3, scores=[12, 30, 41], timing="untimed"))
    screen.widget.play("dice 2 2 2")
    screen.click("shout 0 sloubi")
    screen.click("number 1", form={"number": "3o"})
    screen.click("numbers")
    assert "whole number" in screen.text("hint")
    screen.click("number 1", form={"number": " 30"})
    screen.click("number 2", form={"number": "12"})
    screen.click("numbers")
    assert screen.widget._controller.match.record[-1] == "stop 2 12"


def test_a_referee_enters_a_grelottine_in_four_taps_and_is_told_why():
    screen = Screen(Chouette(players=4, scores=[20] * 4, mode="referee"))
    for tap in ("enter 1", "enter 6", "erase", "enter 4", "enter 5", "last 2"):
        screen.click(tap)
    assert screen.widget.state.scores == (45, 20, 10, 20)
    assert "Player 3 −10: last to slap" in screen.text("news")
    screen.click("undo")
    assert screen.text("hint") == "Who called the Grelottine, 1 + 4 = 5?"
    screen.click("undo")
    assert screen.widget._controller.match.record == []


def test_a_referee_enters_a_cast_and_most_tosses_take_one_tap():
    screen = Screen(Osselets(goal=1, mode="referee"))
    for face in ("dos", "i", "dos", "creux", "dos"):
        screen.click(f"enter {face}")
    screen.click("mother 1")
    for _ in range(5):
        screen.click("done 0")
    assert screen.widget.state.winner == 0
    assert "throw" not in screen.offered


def test_with_no_clock_a_toss_that_fits_no_task_says_what_would():
    screen = Screen(Osselets(stages=[1, 0], timing="untimed", seed=1))
    screen.widget.play("cast dos dos dos dos dos")
    for tap in ("mother 0", "select 1", "toss"):
        screen.click(tap)
    assert screen.text("verdict") == "One toss cannot do that. Choose 2 bones, then toss."
    assert "assumed" not in screen.text()
    screen.click("assumptions")
    assert "odds that we assumed" in screen.text("notice")


def test_the_set_up_offers_the_korean_rules_and_takes_them_back():
    screen = Screen(Nyout())
    screen.click("start", form={"preset": "korean"})
    assert screen.widget.state == nyout.start(preset="korean")
    screen.click("setup")
    screen.click("start", form={"preset": "None"})
    assert screen.widget.state == nyout.start()


def test_a_referee_enters_a_back_do_and_banked_throws():
    screen = Screen(Nyout(preset="korean", mode="referee", station_names=True))
    screen.click("throw 4")
    assert "to throw again, keeping 4" in screen.text("say")
    for tap in ("throw -1", "start-4:4", "4-3:-1"):
        screen.click(tap)
    assert screen.text("news") == "Player 1 steps a piece back from 4 to 3."


@pytest.mark.parametrize("manner", [{"timing": "untimed"}, {"mode": "referee"}])
def test_pressing_enter_again_and_again_plays_osselets_to_its_end(manner):
    screen = Screen(Osselets(players=1, goal=4, seed=2, **manner))
    for _ in range(300):
        if screen.widget.state.actor is not None:
            screen.click("computer" if "computer" in screen.offered else command(screen.having("data-focus")[0]))
    assert screen.widget.state.winner == 0


def test_the_scores_are_spoken_between_throws():
    assert "Scores: Player 1 7, Player 2 9." in Screen(Chouette(scores=[7, 9])).text("say")
