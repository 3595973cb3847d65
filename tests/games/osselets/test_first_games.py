"""Free practice, skipping the computer's run, the gentle level, and playing against one's own best."""

import json
from itertools import groupby, pairwise

import pytest

from folkwidgets import Osselets
from tests.widgets.screen import Screen

READY = ["cast dos dos i dos dos", "mother 2"]


def ready(**options):
    game = Osselets(seed=1, **options)
    for action in READY:
        game.play(action)
    return Screen(game)


@pytest.mark.parametrize(("late", "said"), [(-900, "Too early"), (0, "Right on time"), (None, "Too late")])
def test_practice_is_free_and_says_how_the_catch_fell(late, said):
    screen = ready(players=2)
    before = screen.widget.state
    assert "Practice is free" in screen.text()
    screen.toss(late=late)
    assert screen.widget.state == before and said in screen.text("gauge")


@pytest.mark.parametrize("level", ["gentle", "steady"])
def test_skipping_gives_what_watching_would(level):
    watched, skipped = (Screen(Osselets(seats=[level, "person"], goal=4, seed=3)) for _ in range(2))
    while "computer" in watched.offered:
        watched.click("computer")
    skipped.click("skip")
    assert skipped.widget.history == watched.widget.history != []


def test_the_gentle_computer_finishes_one_stage_a_turn_at_most():
    screen = Screen(Osselets(seats=["gentle", "gentle"], goal=4, seed=1))
    while "skip" in screen.offered:
        screen.click("skip")
    turns = groupby(pairwise(screen.widget._controller.match.states), key=lambda step: step[0].turn)
    assert max(sum(sum(b.stages) - sum(a.stages) for a, b in turn) for _seat, turn in turns) == 1


@pytest.mark.parametrize(("best", "said", "kept"), [(9, "A new best!", 4), (3, "Your best: 3 tosses", 3)])
def test_alone_a_run_is_measured_against_the_best_at_its_length_and_pace(best, said, kept):
    game = Osselets(players=1, goal=1, seed=1, remember=True)
    screen = Screen(game)
    runs = {"osselets 1 normal": best, "osselets 1 slow": 1}
    screen.post({"action": "remembered", "text": json.dumps({"format": 1, "best_runs": runs})})
    screen.recall()
    for action in READY:
        game.play(action)
    for bone in (0, 1, 3, 4):
        screen.toss(bone)
    assert said in screen.text("result")
    assert game._controller.progress.get("best_runs") == runs | {"osselets 1 normal": kept}
