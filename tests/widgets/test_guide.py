"""The guided first game: its frame, played through Nyout's steps."""

import json

import pytest

from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.analysis.players import player
from folkwidgets.games.nyout.guide import steps
from folkwidgets.games.nyout.layout import is_korean
from folkwidgets.rules import nyout
from tests.widgets.screen import Screen
from tests.widgets.test_progress import SAMPLE

USUAL = [["start-3"], ["6-8"], ["start-3"], ["11-E", "E-17"], ["W-C"], ["4-6"], ["N1-home"]]


def visit(guides=None, kept=None, wish=None, **arguments):
    screen = Screen(Nyout(remember=True, **arguments))
    screen.post({"action": "remembered", "text": guides and json.dumps({"format": 1, "guides": guides})})
    return screen.recall(kept, wish)


def opened(record, kept=None, wish=None, game=Nyout, returning=True):
    screen = Screen(game(remember=True))
    screen.post({"action": "remembered", "text": json.dumps(record), "returning": returning})
    return screen.recall(kept, wish)


def record_of(screen):
    return {"format": 1} | {name: screen.widget._controller.progress.get(name) for name in ("guides", "guiding")}


def reloaded(screen):
    return opened(record_of(screen), screen.kept)


def to_step_2(screen):
    screen.click("guide")
    move(screen, "start-3")
    screen.click("next step")
    return screen


def remembered(screen):
    return screen.widget._controller.progress.get("guides")


def move(screen, action):
    while "throw" in screen.offered:
        screen.click("throw")
    state = screen.widget._guide.attempt.controller.state
    wanted = next(each for each in state.moves() if f"{each.origin}-{each.to}" == action)
    if wanted not in screen.offered:
        screen.click(f"select {wanted.origin}")
    screen.click(wanted)


def go_through(screen, plan=USUAL):
    screen.click("guide")
    for number, actions in enumerate(plan, start=1):
        assert f"Step {number} of {len(plan)} · A set position" in screen.text()
        for action in actions:
            assert "next step" not in screen.offered
            move(screen, action)
        screen.click("next step")
    assert "You are ready to play!" in screen.text()


def test_the_guide_ends_in_a_real_game_against_the_gentle_computer():
    screen = visit()
    assert {"start", "guide", "no guide"} <= set(screen.offered)
    go_through(screen)
    screen.click("play gentle")
    assert screen.widget._controller.kinds == ["person", "gentle"]
    assert screen.widget.history == []
    assert "set position" not in screen.text() and "no guide" not in screen.offered
    assert remembered(screen) == {"nyout": "done"}
    assert screen.widget._controller.progress.get("results") == {"nyout": {"level": "gentle"}}


def test_korean_rules_get_their_own_board_and_the_back_do():
    screen = visit(preset="korean", setup=True)
    go_through(screen, [*USUAL[:3], ["11-13", "13-17"], ["6-W"], ["W-C"], ["N1-home"]])
    screen.click("play gentle")
    assert screen.widget.state.options.back_do


def test_every_step_keeps_the_chosen_rules_board():
    starts = [step.start for step in steps(korean=True, move_opponent=True)]
    assert len(starts) == 8 and all(is_korean(start.options) for start in starts)


def test_a_real_game_has_the_same_throws_with_the_guide_as_without():
    def twelve_actions(screen):
        for _ in range(12):
            screen.click(next((each for each in ("throw", "computer") if each in screen.offered), "log"))
            if screen.widget.state.actor == 0:
                screen.widget.play(screen.widget.state.actions()[0])
        return [row["action"] for row in screen.widget.history]

    guided, plain = visit(seed=5, setup=True), visit(seed=5, setup=True)
    go_through(guided)
    guided.click("play gentle")
    plain.click("against")
    played = twelve_actions(plain)
    assert len({action for action in played if action.startswith("throw")}) >= 3
    assert twelve_actions(guided) == played


def test_a_link_to_the_computer_offers_it_until_the_first_throw():
    screen = visit(wish="computer")
    assert {"throw", "no guide"} <= set(screen.offered)
    screen.click("throw")
    assert "no guide" not in screen.offered and "guide" in screen.offered


@pytest.mark.parametrize("commands", [["no guide"], ["guide", "skip guide"]])
def test_once_refused_it_is_only_a_link(commands):
    screen = visit()
    for command in commands:
        screen.click(command)
    for page in (screen, visit(remembered(screen)), visit(remembered(screen), wish="computer")):
        assert "guide" in page.offered and "no guide" not in page.offered


def test_a_notebook_that_remembers_nothing_only_has_the_link():
    offered = Screen(Nyout()).offered
    assert "guide" in offered and "no guide" not in offered


def test_a_failed_step_is_tried_again_and_a_second_tap_skips_nothing():
    screen = visit()
    screen.click("guide")
    move(screen, "start-3")
    stale = screen.move
    screen.click("next step")
    screen.post({"action": "next step", "move": stale})
    screen.send("next step")
    screen.click("throw")
    screen.click("6-8")  # One tap, on the rival.
    screen.click("next step")
    move(screen, "3-6")
    assert "They are still apart." in screen.text()
    assert screen.offered == ["skip guide", "retry step", "skip step"]
    screen.click("retry step")
    assert "Step 3 of 7" in screen.text()
    move(screen, "start-3")
    assert "Tied!" in screen.text()


def test_a_step_that_is_too_hard_can_be_left():
    screen = visit()
    screen.click("guide")
    for action in ("start-3", "6-8"):
        move(screen, action)
        screen.click("next step")
    move(screen, "3-6")
    screen.click("skip step")
    assert "Step 4 of 7" in screen.text()


def test_the_kept_game_outlasts_the_guide_and_a_reload_in_it():
    screen = visit(wish="computer", seed=1, setup=True)
    screen.click("throw")
    kept, history = json.dumps(screen.kept), screen.widget.history
    screen.click("guide")
    move(screen, "start-3")
    assert json.dumps(screen.kept) == kept
    assert visit(kept=screen.kept).widget.history == history != []
    screen.click("skip guide")
    go_through(screen)
    screen.click("play gentle")
    assert "Replace the game that is not finished?" in screen.text()
    assert screen.widget.history == history


def test_a_reload_goes_on_from_the_same_step_under_the_same_rules():
    screen = visit()
    screen.click("draft", form={"preset": "korean"})
    screen.click("draft", form={"pieces": "2", "board": "round", "name-0": "Zoé"})
    chosen = screen.widget._setup.settings
    again = reloaded(reloaded(to_step_2(screen)))
    assert again.text("guide") == screen.text("guide") and "Step 2 of 7" in again.text()
    assert again.widget._setup.settings == chosen and chosen["back_do"]
    assert "Zoé" not in json.dumps(record_of(screen), ensure_ascii=False)


def test_a_reload_keeps_both_the_guides_step_and_the_game_behind_it():
    screen = visit(wish="computer", seed=1, setup=True)
    screen.click("throw")
    again = reloaded(to_step_2(screen))
    assert "Step 2 of 7" in again.text()
    again.click("skip guide")
    assert again.widget.history == screen.widget.history != [] and "start" not in again.offered


def test_the_last_card_outlasts_a_reload_and_leads_back_to_the_game_behind_it():
    screen = visit(wish="computer", seed=1, setup=True)
    screen.click("throw")
    screen.click("setup")
    go_through(screen)
    again = reloaded(screen)
    assert "You are ready to play!" in again.text()
    again.click("back")
    assert again.widget.history == screen.widget.history != [] and "start" not in again.offered


def test_a_guide_that_is_over_or_passed_by_a_link_does_not_come_back():
    skipped, finished = to_step_2(visit()), visit()
    skipped.click("skip guide")
    go_through(finished)
    finished.click("setup")
    left = record_of(to_step_2(visit()))
    linked, next_child = opened(left, wish="computer"), opened(left, returning=False)
    assert {"start", "no guide"} <= set(next_child.offered)
    for screen in (skipped, finished, linked, next_child):
        assert record_of(screen)["guiding"] == {}
        assert "skip guide" not in reloaded(screen).offered
    assert linked.widget._controller.kinds == ["person", "gentle"]


def test_an_older_tab_follows_what_a_newer_did_with_the_guide():
    older = reloaded(to_step_2(visit()))
    newer = reloaded(older)
    newer.click("skip guide")
    older.post({"action": "remembered", "text": json.dumps(record_of(newer)), "returning": True})
    assert "start" in older.recall().offered


def test_each_game_has_its_own_place_in_the_sample():
    screen = opened(json.loads(SAMPLE), game=Osselets)
    assert "Step 3 of 7" in screen.text()
    assert [screen.widget._setup.settings[name] for name in ("goal", "timing")] == [8, "slow"]
    assert "start" in opened(json.loads(SAMPLE), game=Chouette).offered


@pytest.mark.parametrize(
    "place", [3, {}, {"step": "1"}, {"step": -1}, {"step": 8}, {"step": 9, "answers": {"pieces": []}}]
)
def test_a_damaged_place_opens_the_set_up(place):
    screen = opened({"format": 1, "guiding": {"nyout": place}})
    assert "start" in screen.offered and record_of(screen)["guiding"] == {}


def test_code_that_plays_brings_the_real_game_back():
    screen = Screen(Nyout(seed=1))
    screen.click("guide")
    screen.widget.play("throw")
    assert "set position" not in screen.text()


def test_the_gentle_player_takes_a_win_and_often_spares_a_piece():
    winning = nyout.position([["N1", "home"], ["8", "start"]]).apply("throw 2")
    capturing = nyout.position([["6", "start"], ["8", "start"]]).apply("throw 2")
    assert {player("gentle", seed).choose(winning) for seed in range(20)} == {"N1-home"}
    choices = [player("gentle", seed).choose(capturing) for seed in range(200)]
    assert set(choices) == {"6-8", "start-2"}
    assert choices.count("6-8") < 50
