import pytest

from folkwidgets import Osselets
from tests.widgets.screen import Screen


def cast(stage, faces, **options):
    screen = Screen(Osselets(stages=[stage, 0], seed=1, **options))
    screen.widget.play(f"cast {faces} s")
    screen.click("mother 4")
    return screen


@pytest.mark.parametrize(
    ("stage", "faces", "touched", "played"),
    [
        (0, "dos i dos dos", [0], ["sweep 0", "done"]),
        (0, "dos i dos dos", [1], ["turn 1 dos", "done"]),
        (0, "dos i dos dos", [0, 2], ["sweep 0", "missed"]),
        (1, "dos i dos dos", [3, 0], ["sweep 0 3", "done"]),
        (1, "dos i dos dos", [0], ["sweep 0 2", "missed"]),
        (1, "dos i dos dos", [1, 0], ["turn 1 dos", "missed"]),
        (1, "dos i dos dos", ["gather"], ["gather", "done"]),
        (2, "dos dos dos dos", [1, 2], ["sweep 0 1 2", "missed"]),
        (3, "dos i dos dos", [0, 2, 3], ["turn 1 dos", "missed"]),
        (16, "dos dos i s", [1], ["turn 1 creux", "done"]),
        (0, "dos i dos dos", [], []),
    ],
)
def test_the_bones_touched_say_what_the_toss_was_for(stage, faces, touched, played):
    screen = cast(stage, faces)
    screen.toss(*touched)
    assert screen.widget._controller.match.record[2:] == played


@pytest.mark.parametrize(("late", "said"), [(None, "Too late"), (500, "Too late"), (-500, "Too early")])
def test_a_mistimed_catch_drops_the_mother(late, said):
    screen = cast(0, "dos dos dos dos")
    screen.toss(0, late=late)
    assert screen.widget.state.turn == 1
    assert said in screen.text("verdict")


def test_a_catch_that_does_for_one_bone_drops_four_unless_gathered_or_slow():
    def outcome(screen, *touched):
        screen.toss(*touched, late=200)
        return screen.widget._controller.match.record[-1]

    assert outcome(cast(0, "dos dos dos dos"), 0) == "done"
    assert outcome(cast(3, "dos dos dos dos"), 0, 1, 2, 3) == "dropped"
    assert outcome(cast(3, "dos dos dos dos", timing="slow"), 0, 1, 2, 3) == "done"
    gathered = cast(3, "dos dos dos dos")
    gathered.toss("gather")
    assert outcome(gathered, 0, 1, 2, 3) == "done"


def test_the_winner_is_named_at_once_and_the_others_may_play_on():
    screen = Screen(Osselets(players=3, goal=4, stages=[3, 1, 2]))
    for action in ("cast dos dos dos dos dos", "mother 4", "sweep 0 1 2 3", "done"):
        screen.widget.play(action)
    assert screen.text("result").startswith("Player 1 wins! Player 1 finished Player 3 3-dos Player 2 2-dos")
    assert "throw" not in screen.offered
    screen.click("play on")
    assert "Player 2 plays 2-dos" in screen.text("say")
    assert [rungs["--done"] for rungs in screen.find("rungs")] == [4, 1, 2]
