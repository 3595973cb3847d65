"""The page's Pig, run as a reader would, and the mistakes that a reader makes with it."""

import json
import random
import re
from dataclasses import dataclass, make_dataclass, replace
from fractions import Fraction
from pathlib import Path

import pytest

from folkwidgets import GameWidget
from folkwidgets.analysis import play_out, player
from tests.widgets.screen import Screen

PAGE = (Path(__file__).parents[2] / "docs/notebooks/own-game.md").read_text(encoding="utf-8")
RULES, USE = re.findall(r"```python\n(.*?)```", PAGE, re.S)


def run(code):
    names = {"__name__": __name__}
    exec(code, names)
    return names


@pytest.fixture
def pig():
    return run(RULES)["Pig"]


def test_the_page_runs_whole(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(RULES + USE)["game"].state.scores == (5, 0)


def test_it_is_clicked_to_its_end_and_a_new_game_keeps_the_target(pig):
    game = GameWidget(pig(target=12), seats=["person", "steady"], seed=1)
    screen = Screen(game)
    while game.state.actor is not None:
        screen.click(next(each for each in ("computer", "throw", "hold") if each in screen.offered))
    assert 12 <= max(game.state.scores) < 50 and screen.find("result") and screen.find("die")
    screen.click("setup")
    screen.click("start")
    assert game.state == pig(target=12)


def test_a_save_keeps_its_start_and_opens_after_the_cell_is_run_again(pig, tmp_path):
    game, file = GameWidget(pig(target=30, scores=(3, 4)), seed=1), tmp_path / "pig.json"
    game.play("die 6")
    again = GameWidget(run(RULES)["Pig"]())
    game.save(file)
    for each in (game, again):
        each.load(file)
        assert (each.state.target, each.state.scores, each.state.at_stake) == (30, (3, 4), 6)


@pytest.mark.parametrize("position", [{"scores": ["a", "b"]}, {"scores": []}, {"turn": 7}, {"target": {}}, {"x": 1}])
def test_an_edited_save_is_refused_and_the_game_stays(pig, tmp_path, position):
    game, file = GameWidget(pig(), seed=1), tmp_path / "pig.json"
    game.play("die 6")
    game.save(file)
    file.write_text(json.dumps(json.loads(file.read_text()) | {"position": position}))
    with pytest.raises(ValueError, match="not allowed"):
        game.load(file)
    assert game.state == pig(at_stake=6, throwing=False)


@pytest.mark.parametrize(
    ("method", "mistake", "said"),
    [
        ("after", lambda self, action: None, r"after\('die \d'\) returns must be a new Wrong"),
        ("after", lambda self, action: replace(self, turn=2), "Wrong.turn must be a whole number from 0 to 1"),
        ("choices", lambda self: [], "no winner, and nothing in"),
        ("choices", lambda self: "hold", "a list of actions"),
        ("choices", lambda self: ["throw", "hold"], "not just 'throw'"),
        ("throws", lambda self: {1: 1, 2: 1}, "a text such as"),
        ("throws", lambda self: ["die 2"], "a dict that gives"),
        ("winner", property(lambda self: self.at_stake > 0), "Wrong.winner must be"),
    ],
)
def test_a_mistake_in_the_rules_is_named(pig, method, mistake, said):
    wrong = dataclass(frozen=True)(type("Wrong", (pig,), {method: mistake}))
    with pytest.raises(ValueError, match=said):
        play_out(wrong(), [player("easy", 1)] * 2, seed=1)


def test_a_list_or_a_class_for_a_position_is_named(pig):
    with pytest.raises(TypeError, match="tuples in place of lists"):
        GameWidget(make_dataclass("Listed", [], bases=(pig,), frozen=True)(scores=[0, 0]))
    with pytest.raises(ValueError, match=r"such as Pig\(\)"):
        GameWidget(pig)


def with_field(pig, name, default):
    return make_dataclass("Mine", [(name, object, default)], bases=(pig,), frozen=True)


@pytest.mark.parametrize(("name", "usual", "given"), [("mode", "a", "b"), ("layout", "a", "b"), ("bonus", 0.5, 1)])
def test_a_field_is_not_taken_for_a_keyword_of_the_widget(pig, tmp_path, name, usual, given):
    start = with_field(pig, name, usual)(**{name: given})
    game = GameWidget(start, target=9)
    game.save(tmp_path / "mine.json")
    game.load(tmp_path / "mine.json")
    assert game.state == replace(start, target=9)


@pytest.mark.parametrize("name", ["score", "throws", "options", "actions"])
def test_a_field_that_hides_a_method_is_named(pig, name):
    with pytest.raises(TypeError, match=f"another name for its field `{name}`"):
        GameWidget(with_field(pig, name, 0)())


def test_a_forgotten_property_and_too_many_seats_are_named(pig):
    with pytest.raises(TypeError, match="@property above `def winner`"):
        GameWidget(type("Mine", (pig,), {"winner": lambda self: None})())
    with pytest.raises(ValueError, match="players must be a whole number from 1 to 8"):
        GameWidget(with_field(pig, "players", 9)())


def test_a_game_that_would_open_as_another_is_not_saved(pig, tmp_path):
    with pytest.raises(ValueError, match="only numbers, texts and tuples"):
        GameWidget(with_field(pig, "bias", Fraction(1, 2))(bias=Fraction(1, 3))).save(tmp_path / "mine.json")
    rng = random.Random(1)
    game = GameWidget(type("Mine", (pig,), {"after": lambda self, _: replace(self, at_stake=rng.random())})(), seed=1)
    game.play("throw")
    with pytest.raises(ValueError, match="chance outside throws"):
        game.save(tmp_path / "mine.json")
    assert not list(tmp_path.glob("*.json"))


def test_a_board_keeps_its_columns_and_an_action_its_capitals(pig):
    mine = type("Mine", (pig,), {"__str__": lambda self: "X  \n  O", "choices": lambda self: ["take B2"]})
    game = GameWidget(mine(throwing=False))
    assert Screen(game).find("own-board") and repr(game).endswith("\nX  \n  O")
    assert "Take B2" in game._canvas.snapshot()


def test_the_set_up_offers_no_table_that_other_devices_could_not_open(pig, monkeypatch):
    monkeypatch.setattr("folkwidgets.widgets.game.setup_panel.this_visit", object)
    assert "share" in Screen(GameWidget("nyout")).offered
    assert "share" not in Screen(GameWidget(pig())).offered
