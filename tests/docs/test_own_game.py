"""The page's Pig, run as a reader would, and the mistakes that a reader makes with it."""

import json
import re
from dataclasses import dataclass, make_dataclass, replace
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
