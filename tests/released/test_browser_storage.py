"""What browsers kept for the first release is found under the same name, and opens whole."""

import json
from pathlib import Path

import pytest

import folkwidgets
from tests.lessons.pupil import Pupil
from tests.widgets.screen import Screen


def stored(file):
    return json.loads((Path(__file__).parent / file).read_text(encoding="utf-8"))


@pytest.mark.parametrize("game", stored("games.json"), ids=lambda game: game["name"])
def test_a_kept_game_opens(game):
    widget = getattr(folkwidgets, game["widget"])(remember=True)
    assert widget.get_state()["_memory"]["name"] == game["name"]
    kept = Screen(widget).recall(game["kept"]).kept
    # Against the computer, the player is now called "You".
    assert repr(widget).replace("Your move,", "Player 1 to move").replace("You:", "Player 1:") == game["says"]
    same = game["kept"].keys() - {"format", "table"}
    assert {field: kept[field] for field in same} == {field: game["kept"][field] for field in same}


@pytest.mark.parametrize("work", stored("lessons.json"), ids=lambda work: work["name"])
def test_kept_work_opens_with_its_throws_answers_and_marks(work):
    desk = Pupil(work["lesson"], work["kept"]).desk
    assert desk.get_state()["_memory"]["name"] == work["name"]
    assert +desk.throws == work["throws"]
    responses = {part.key: part.response(desk._work) for part in desk.lesson.parts if part.key in work["responses"]}
    assert {key: [each.answer, each.right, list(each.attempts)] for key, each in responses.items()} == work["responses"]
