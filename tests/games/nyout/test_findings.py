"""The story of perfect Nyout: its widgets, and its prose against the findings."""

import pytest

from folkwidgets.games.nyout.findings import Finding, Puzzle
from folkwidgets.games.nyout.solving import findings
from folkwidgets.rules import nyout
from tests.notebooks.reading import made_by, prose
from tests.widgets.screen import Screen

STORY = "best-nyout"
FOUND = findings.read()


def test_a_puzzle_shows_the_chances_once_a_move_is_made():
    screen = Screen(puzzle := Puzzle("opening"))
    assert "%" not in screen.text()
    puzzle.play("start-3")
    assert all(said in screen.text() for said in ("55.3%", "47.9%", "your move"))
    assert screen.text("hint") == "There was a better move."
    screen.click("again")
    assert "%" not in screen.text()
    puzzle.play("2-W")
    assert "You found the best move." in screen.text()


def test_a_puzzle_set_to_another_position_has_no_answer():
    screen = Screen(puzzle := Puzzle("opening"))
    puzzle.state = nyout.start()
    puzzle.play("throw 1")
    assert "%" not in screen.text()


@pytest.mark.parametrize(("widget", "known"), [(Puzzle, "opening"), (Finding, "first throw")])
def test_an_unknown_name_is_refused_with_the_known_ones(widget, known):
    with pytest.raises(ValueError, match=known):
        widget("luck")


@pytest.mark.parametrize(
    ("cell", "throw", "best", "rival"),
    [
        ("opening", 3, "2-W", "start-3"),
        ("tie", 2, "12-14", "14-16"),
        ("apart", 2, "16-18", "E1-16"),
        ("ring", 3, "W-8", "W-C"),
        ("push", 1, "W-6", "W1-W2"),
        ("sacrifice", 1, "W-6", "6-7"),
    ],
)
def test_each_position_is_the_one_that_the_prose_describes(cell, throw, best, rival):
    puzzle = made_by(STORY, cell)
    assert puzzle.state.throws == (throw,)
    assert max(puzzle.chances.values()) == puzzle.chances[best] > puzzle.chances[rival] + 0.05


def test_the_prose_has_the_figures_of_the_findings():
    share = {kind: right / met for kind, (right, met) in FOUND["right"].items()}
    one, two, three, *_ = FOUND["first_throw"]
    without = FOUND["without_pushing"]
    assert two < 0.5 < three < one
    for said in (
        f"itself {FOUND['games']:,} times",
        f"wins {100 * FOUND['first'][3]:.0f} games in 100",
        f"tying is right {10 * share['tie in reach']:.0f} times in 10",
        f"about 1 time in {1 / share['ring']:.0f}",
        f"best move 1 time in {1 / share['push']:.0f}",
        f"cost it {50 - 100 * without['chance']:.0f} games in 100",
        f"over {without['games']:,} simulated games",
    ):
        assert said in prose(STORY)
