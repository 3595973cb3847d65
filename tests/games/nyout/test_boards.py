"""The square board, and what a family's screen leaves out."""

from itertools import combinations, pairwise
from math import dist

import pytest

from folkwidgets import Nyout
from folkwidgets.games.nyout.layout import LAYOUTS, SQUARE, STATION_SIZE
from folkwidgets.rules.stations import ACROSS, RING, UP
from tests.widgets.screen import Screen


def drawn(game):
    return "square" if "board-square" in str(Screen(game).tree) else "round"


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_each_step_is_to_a_neighbour_and_no_two_places_touch(layout):
    at = layout.stations
    assert max(dist(at[a], at[b]) for route in (RING, ACROSS, UP) for a, b in pairwise(route)) < 0.2
    assert min(dist(a, b) for a, b in combinations([*at.values(), layout.start, layout.home], 2)) > STATION_SIZE


def test_the_square_board_starts_at_the_bottom_right_and_goes_up():
    assert [SQUARE.stations[corner] for corner in "NWSE"] == [(0.91, 0.91), (0.91, 0.09), (0.09, 0.09), (0.09, 0.91)]


@pytest.mark.parametrize(
    ("preset", "board", "shown"),
    [(None, None, "round"), ("korean", None, "square"), ("korean", "round", "round"), (None, "square", "square")],
)
def test_the_rules_choose_the_board_unless_the_player_does_and_a_save_keeps_it(preset, board, shown, tmp_path):
    game, other = Nyout(preset=preset, board=board, seed=1), Nyout(seed=1)
    game.save(tmp_path / "game.json")
    other.load(tmp_path / "game.json")
    assert drawn(game) == drawn(other) == drawn(Nyout(preset=preset, board=board, setup=True)) == shown


def test_korean_rules_name_the_throw_in_hangul():
    game = Nyout(preset="korean", seed=1)
    game.play("throw 3")
    assert "걸 geol" in Screen(game).text("score")


def test_stations_are_named_only_when_asked():
    game = Nyout(seed=1)
    for action in ["throw 5", "start-W", "throw 1", "W-W1"]:
        game.play(action)
    screen = Screen(game)
    assert screen.having("data-unnamed") and "W1" not in screen.text("log")
    screen.click("station-names")
    assert not screen.having("data-unnamed") and "from W to W1" in screen.text("log")
