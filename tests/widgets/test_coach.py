"""The coach, and the strongest player's thinking."""

import subprocess
import sys
from random import Random
from threading import Event

import pytest

from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.analysis.best import action_chances, best_action
from folkwidgets.analysis.players import Player
from folkwidgets.games.chouette import coaching as at_chouette
from folkwidgets.games.nyout import coaching as at_nyout
from folkwidgets.games.nyout.coaching import NyoutCoaching
from folkwidgets.games.nyout.danger import dangers
from folkwidgets.games.osselets import coaching as at_osselets
from folkwidgets.games.osselets.coaching import OsseletsCoaching
from folkwidgets.rules import chouette, nyout, osselets
from folkwidgets.words import coach as words
from folkwidgets.words import percent
from tests.widgets.screen import Screen, act

SHORT = {"target": 20, "negative": "floor"}


@pytest.fixture
def gate():
    """Holds a worker until the test opens it."""
    opened = Event()
    yield opened
    opened.set()


@pytest.fixture
def slow_strongest(monkeypatch, gate):
    monkeypatch.setattr(Player, "choose", lambda _player, state: gate.wait(30) and state.actions()[0])


@pytest.fixture
def slow_coach(monkeypatch, gate):
    def slow(coaching):
        advise = coaching.advise
        monkeypatch.setattr(coaching, "advise", staticmethod(lambda *asked: gate.wait(30) and advise(*asked)))

    return slow


def test_a_page_with_no_coach_loads_no_numpy():
    code = (
        "import sys; from folkwidgets import Chouette, Nyout, Osselets; import folkwidgets.widgets.widget as c;"
        "c.sprite = str; game = Nyout(seed=1); game.play('throw'); assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_coach_is_off_until_asked_for_and_is_kept_across_a_reload():
    screen = Screen(Nyout(pieces=1, seed=1, remember=True)).recall()
    assert not screen.find("coach")
    assert "coach" not in screen.kept["table"]
    screen.click("coach")
    back = Screen(Nyout(remember=True)).recall(screen.kept)
    assert "exact" in back.wait().text("coach")
    back.click("coach")
    assert not Screen(Nyout(remember=True, coach=True)).recall(back.kept).find("coach")
    with pytest.raises(ValueError, match="coach"):
        Nyout(coach="yes")


def test_the_board_and_the_list_show_the_analysis():
    game = Nyout(pieces=2, seed=1, coach=True)
    game.state = state = nyout.position([["6", "start"], ["8", "3"]]).apply("throw 2")
    screen = Screen(game).wait()
    chances = action_chances(state)
    assert screen.text("why").startswith(at_nyout.choice_name(state, best_action(state)))
    assert all(percent(chance, 1) in screen.text("ranking") for chance in chances.values())
    by_station = NyoutCoaching.advise(state, 0, choosing=True).dangers
    assert by_station["6"] == dangers(state, 0)["6"] > 0
    shown = [str(round(100 * danger)) for danger in by_station.values()]
    assert sorted(screen.text("danger").split()) == sorted(each for each in shown if each != "0")
    screen.click("select 6")
    assert screen.text("worth") == words.chance(chances["6-8"])


@pytest.mark.parametrize(
    ("pieces", "move", "reason"),
    [
        ([["6"], ["8"]], "6-8", "It captures a piece. That earns another throw."),
        ([["W"], ["start"]], "W-W2", "It takes the shortcut."),
        ([["3"], ["12"]], "3-W", "From W you can take a shortcut next time."),
        ([["6", "8"], ["12", "13"]], "6-8", "It ties your pieces, so one throw moves them together."),
        ([["12"], ["4"]], "4-6", "It pushes the rival past the shortcut at W."),
        ([["12"], ["W"]], "W-7", "It sends the rival the long way round."),
        ([["19"], ["4"]], "19-home", "That wins the game!"),
    ],
)
def test_a_nyout_reason_is_true_of_its_move(pieces, move, reason):
    assert at_nyout.reason(nyout.position(pieces).apply("throw 2"), move, (0, 0)) == reason


def test_an_escape_gives_the_danger_before_and_after():
    state = nyout.position([["8"], ["6"]], move_opponent=False).apply("throw 3")
    advice = NyoutCoaching.advise(state, 0, choosing=True)
    assert [percent(advice.dangers[station]) for station in ("8", "11")] == ["38%", "8%"]
    assert "falls from 38% to 8%" in at_nyout.reason(state, advice.best, advice.risk)


def test_the_reasons_for_a_die_and_a_mother():
    thrown = chouette.start(scores=[10, 0]).apply("dice 1 3 6")
    assert at_chouette.reason(thrown, thrown.parse("sirop 6")) == "The faces 1, 2, 3 and 4 work: 4 chances in 6."
    cast = osselets.start().apply("cast dos dos i s creux")
    assert "leaves 2 bones to turn" in at_osselets.reason(cast, cast.parse("mother 2"))


@pytest.mark.parametrize(
    ("scores", "dice", "choice", "reason"),
    [
        ([43, 20], "1 1 5", "pass", "a rival could challenge you"),
        ([30, 45], "1 1 5", "pass", "no longer be far enough behind"),
        ([10, 10], "1 1 5", "pass", "would not help you win"),
        ([4, 80], None, "raise 1", "can put you out"),
        ([5, 80], None, "raise 1", "risks only 5"),
        ([9, 0], "1 3 6", "sirop 6", "4 chances in 6. If it fails, you could be out."),
    ],
)
def test_a_surprising_choice_has_a_true_reason(scores, dice, choice, reason):
    state = chouette.start(scores=scores)
    if dice:
        state = (state.apply("pass") if state.actor == 0 else state).apply(f"dice {dice}")
    assert reason in at_chouette.reason(state, state.parse(choice))


def test_alone_at_osselets_the_chance_is_that_of_the_stage():
    screen = Screen(Osselets(players=1, goal=1, timing="untimed", coach=True, seed=1))
    screen.widget.play("cast dos dos i s creux")
    assert "Chance to clear the stage" in screen.wait().text("gauge")
    chances = list(screen.widget._view.advice.choices.values())
    assert 1 > chances[0] > chances[-1] > 0
    while (state := screen.widget.state).actor is not None:
        screen.widget.play("done" if state.actor == "hand" else best_action(state))
    assert "again" in screen.offered
    assert "review" not in screen.offered


def test_between_equal_tosses_the_coach_agrees_with_the_table():
    screen = Screen(Osselets(goal=4, coach=True, seed=1))
    screen.widget.play("cast creux creux creux dos dos")
    screen.widget.play("mother 0")
    assert "to turn it to dos" in screen.wait().text("hint")
    assert screen.text("why").startswith("Turn a bone from creux to dos.")


def test_the_list_of_choices_closes_with_the_move():
    game = Nyout(pieces=2, seed=1, coach=True)
    game.state = nyout.position([["6", "start"], ["8", "3"]]).apply("throw 2")
    screen = Screen(game).wait()
    assert screen.text("more") == "Compare the 4 choices"
    screen.click("choices")
    assert "data-open" in screen.find("coach")[0]
    game.play("6-8")
    assert "data-open" not in screen.find("coach")[0]


def test_the_coach_never_does_the_noticing():
    during, after = [], []
    for dice in ("1 3 6", "4 4 1", "5 5 5", "1 2 3", "2 2 4"):
        screen = Screen(Chouette(seed=1, coach=True, scores=[5, 9], **SHORT)).wait()
        screen.widget.play(f"dice {dice}")
        during.append(screen.find("coach"))
        screen.shout()
        if screen.widget.state.dice:
            after.append(screen.find("coach"))
            screen.click("hint")
            assert ("%" in screen.wait().text("coach")) == (dice != "5 5 5")
    assert during == during[:1] * 5
    assert after == after[:1] * 3


def test_the_coach_keeps_still_while_the_mother_is_in_the_air(slow_coach, gate):
    slow_coach(OsseletsCoaching)
    game = Osselets(goal=1, seed=1, coach=True)
    game.play("throw")
    game.play("mother 0")
    screen = Screen(game)
    screen.click("toss", up=True)
    move, tree = screen.move, screen.tree
    gate.set()
    screen.wait_for_workers()
    screen.send("advice")
    screen.send("coach")
    assert (screen.move, screen.tree) == (move, tree)


def test_the_page_answers_while_the_coach_thinks_and_stale_advice_is_dropped(slow_coach, gate):
    slow_coach(NyoutCoaching)
    screen = Screen(Nyout(pieces=1, seed=1, coach=True))
    assert "thinking" in screen.text("coach")
    screen.click("throw")
    gate.set()
    assert screen.wait().text("why").startswith("Enter on")


def test_a_failure_of_the_worker_is_shown_and_logged_once(monkeypatch, caplog):
    monkeypatch.setattr(NyoutCoaching, "advise", staticmethod(lambda *_asked: 1 / 0))
    screen = Screen(Nyout(pieces=1, seed=1, coach=True))
    screen.wait_for_workers()
    screen.post({"action": "advice", "move": screen.move})
    assert "Something went wrong" in screen.text("error")
    assert "ZeroDivisionError" in caplog.text
    assert "advice" not in screen.offered


def test_the_strongest_player_thinks_aside_and_is_cancelled_on_close(slow_strongest):
    screen = Screen(Nyout(seats=["strongest", "person"], pieces=1, seed=1))
    screen.click("computer")
    screen.click("computer")
    assert "thinking" in screen.text("hint")
    job = screen.widget._controller.jobs.get("choice", screen.widget.state)
    screen.widget.close()
    assert job.cancelled()


def test_a_thinking_computer_stalls_no_window_and_keeps_its_pair(slow_strongest, gate):
    screen = Screen(Chouette(seats=["strongest", "person"], seed=1, **SHORT))
    screen.widget.play("dice 4 4 1")
    screen.shout()
    assert "race" not in screen.offered
    gate.set()
    screen.wait_for_workers()
    screen.click("computer")
    assert screen.widget.state.scores == (16, 0)


def test_a_sirop_waits_for_the_strongest_players_guess(slow_strongest, gate):
    screen = Screen(Chouette(seats=["person", "strongest"], seed=1, **SHORT))
    screen.widget.play("dice 1 3 6")
    screen.shout()
    screen.click("sirop 6")
    screen.click("throw")
    assert "thinking" in screen.text("hint")
    gate.set()
    screen.wait_for_workers()
    screen.click("computer")
    assert "guess 1" in screen.widget._controller.match.record
    assert "race" in screen.offered


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Nyout, {"pieces": 2, "seats": ["person", "strongest"]}),
        (Nyout, {"players": 4}),
        (Chouette, {"seats": ["person", "strongest"], **SHORT}),
        (Chouette, {"players": 4, **SHORT}),
        (Osselets, {"goal": 2, "seats": ["person", "strongest"]}),
    ],
)
def test_a_coached_move_takes_under_2_kb(game, options):
    screen, rng, sizes = Screen(game(seed=5, coach=True, **options)), Random(1), []
    while screen.widget.state.actor is not None and len(sizes) < 120:
        sizes.append(act(screen.wait(), rng))
    assert max(sizes) < 2000
    assert max(map(len, screen.sent)) < 2000


@pytest.mark.parametrize(("choice", "said"), [("Pass", "Pass."), ("Shout « Sloubi\u00a0! »",) * 2])
def test_a_choice_ends_with_one_stop(choice, said):
    assert words.hint(choice, "Why.") == f"{said} Why."
    assert words.in_the_game(choice) == f"In the game: {said}"
