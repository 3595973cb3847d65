"""What the class sees on the projector."""

import io
import json
import zipfile

import pytest

from folkwidgets import tallies
from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import all_rooms
from folkwidgets.lessons import Desk, Prediction
from folkwidgets.teacher import Console, Projector, activities
from tests.teacher.teacher import LESSON, names, predict


def test_one_click_opens_a_room_and_the_projector_shows_its_code(view, store):
    console, projector = view(Console), view(Projector)
    assert projector.text() == "No room is open yet."
    console.click("choose lesson-03")
    (room,) = all_rooms(store)
    assert (room.settings.activity, room.settings.step) == ("lesson-03", 0)
    room.join("tablet")
    assert console.text("code") == projector.look().text("code") == room.settings.code
    assert projector.text("address") == "192.0.2.7:8866/join"
    assert projector.text("wall-main") == f"1 has joined {names(room)[0]}"


def test_a_closed_room_is_not_advertised(console, room, view):
    console.click("welcome")
    assert not room.settings.welcoming
    assert room.settings.code not in json.dumps(view(Projector).tree)
    console.click("welcome")
    assert room.settings.welcoming


def test_results_are_not_in_the_projectors_scene_until_shown(console, room, view):
    projector = view(Projector)
    console.click("step 1")
    assert "2 of 3 have predicted" in projector.look().text()
    before = projector.tree
    predict(room, 1, 3)
    assert projector.look().tree == before
    console.click("show")
    assert projector.look().text("figures") == "0% 0 50% 1 0% 0 50% 1"

    console.click("open step 2")
    assert "25 real throws" in projector.look().text()
    before = projector.tree
    Pooled(room, LESSON).correct(1, {"dos": 0, "i": 13})
    assert projector.look().tree == before
    console.click("show")
    assert projector.look().text("figures").endswith("16% 4 28% 7 52% 13 4% 1")
    assert len(projector.find("dot")) == 2 * 4 + 1
    console.clicks("tab throws", "leave out 1")
    assert projector.look().text("figures").endswith("80% 4 0% 0 0% 0 20% 1")


def test_own_pace_does_not_show_the_throws_and_does_not_hide_them_once_shown(console, view):
    projector = view(Projector)
    console.clicks("step 1", "show", "free")
    assert not projector.look().find("wall-pool")
    console.clicks("step 3", "show", "free")
    assert projector.look().find("wall-pool")


@pytest.mark.parametrize("activity", [*activities.lessons(), *activities.games()])
def test_every_activity_is_drawn_at_every_step_with_nothing_to_press_on_the_projector(activity, room, view):
    room.choose(activity)
    if lesson := activities.lessons().get(activity):
        Pooled(room, activity).enter(1, dict.fromkeys(lesson.recordings[0].keys, 3))
        asked = [part.key for part in lesson.parts if isinstance(part, Prediction)]
        room.keep_work(1, activity, {key: {"hands": [1], "locked": True} for key in asked})
    console, projector = view(Console), view(Projector)
    for step in (*range(6), None):
        for shown in (False, True):
            room.set(step=step, shown=shown)
            assert projector.look().offered == []
            assert bool(projector.find("wall-results")) == bool(shown and lesson)
            assert {each["data-sprite"] for each in projector.having("data-sprite")} <= set(projector.widget._sprites)
    console.look().clicks(*(each for each in console.offered if each.startswith("tab")), "export")
    if lesson:
        counted = {"lesson-08": "turns", "lesson-10b": "journeys"}.get(activity, "throws")
        assert f"real {counted}" in projector.text("wall-pool")
        (data,) = console.files.values()
        pooled = zipfile.ZipFile(io.BytesIO(data)).read(f"{activity}-{lesson.recordings[0].kind}.csv")
        assert tallies.read(pooled, lesson.recordings[:1])[1][0].counts == Pooled(room, activity).counts()[1]


def test_it_has_the_styles_of_the_lessons_whose_pictures_it_shows(view):
    projector = view(Projector)
    assert Desk(1)._css in projector.widget._css
    assert ".fw-wall" in projector.widget._css


def test_every_question_of_every_lesson_can_be_shown_before_anyone_has_thrown(console, room, view):
    room = room.next_class("")
    projector, shown = view(Projector), 0
    for activity in activities.lessons():
        room.choose(activity)
        for command in console.look().clicks("tab answers").offered:
            if command.startswith("project "):
                console.clicks(command, command.replace("project", "reveal", 1))
                assert len(projector.look().find("wall-answer")) == 1
                shown += 1
    assert shown > 60
