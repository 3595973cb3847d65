"""The teacher's controls."""

import json
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from folkwidgets import tallies, teacher
from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import FILE
from folkwidgets.lessons import Choice
from folkwidgets.lessons.work import Work
from folkwidgets.teacher import Console, Projector, activities, following, people, roster
from tests.servers import wait_until
from tests.teacher.teacher import LESSON, TEACHER, counts, names, predict, table


@pytest.mark.parametrize(("page", "kind"), [(teacher.console, Console), (teacher.projector, Projector)])
def test_only_the_teacher_gets_the_page(page, kind, monkeypatch, tmp_path):
    def visiting(visit):
        monkeypatch.setenv(*visit.as_environment().popitem())
        return page()

    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    assert "--lan" in repr(page())
    assert repr(visiting(replace(TEACHER, teacher=False))) == "This page is for the teacher."
    (tmp_path / FILE).write_text("not a database" * 100)
    assert "damaged" in repr(visiting(TEACHER))
    (tmp_path / FILE).unlink()
    with closing(visiting(TEACHER)) as widget:
        assert isinstance(widget, kind)


def test_it_follows_the_store_by_itself_and_says_nothing_when_nothing_changed(view, room, monkeypatch):
    monkeypatch.setattr(following, "LOOK_SECONDS", 0.02)
    console = view(Console)
    room.see(1)
    assert console.look().sent == []
    predict(room, 2, 0)
    wait_until(lambda: "3/3 pupils" in console.text("class-steps"), "the prediction", 5)


def test_steps_open_one_at_a_time_or_all_at_once(console, room):
    for command, step in [("open step 1", 1), ("open step 2", 2), ("step 0", 0), ("free", None), ("free", 2)]:
        console.click(command)
        assert room.settings.step == step
    console.click("step 5")
    assert not [each for each in console.offered if each.startswith("open step")]


def test_the_activity_and_the_objects_can_be_changed(console, room):
    console.clicks("use caps", "tab throws")
    assert room.settings.recording == "caps"
    assert "top up" in console.text("class-counts")
    console.clicks("step 3", "change", "stay", "change", f"choose {LESSON}")
    assert room.settings.step == 3
    console.clicks("change", "choose nyout")
    assert room.settings.activity == "nyout"
    assert not {"show", "tab throws", "free"} & set(console.offered)


def test_who_is_in_and_how_far_each_group_has_got(console, room, store):
    first, second, third = names(room)
    store.rows("UPDATE places SET seen = 0 WHERE id = 2")
    room.keep_work(3, LESSON, {"faces": "unreadable"})
    assert console.look().text("class-group") == (
        f"Group 1 Predictions 1/2 Throws 20/20 Answers 0/10 {first} here {second} away "
        f"Group 2 Predictions 0/1 Throws 5/20 Answers 0/5 {third} here"
    )
    assert "2 pupils here" in console.text("tab")
    console.click("tab predictions")
    assert console.text("figures") == "100% 1 0% 0 0% 0 0% 0"
    assert f"Still to predict: {second}, {third}" in console.text()


def test_a_device_is_moved_removed_and_let_back(console, room):
    console.click("pupil 3")
    for choice, group in [("7", 7), ("0", 7), ("seven", 7)]:
        console.click("move 3", form={"choice": choice})
        assert room.places()[2].group == group
    console.click("remove 3")
    assert room.places()[2].removed
    assert "Removed" in console.text()
    console.click("let back 3")
    assert not room.places()[2].removed


def test_a_place_is_handed_to_another_device(console, room):
    spare = room.join("spare")
    assert "own words" not in console.look().clicks("pupil 1").text()
    room.keep_work(1, LESSON, {"why": "…"})
    assert "their text stays on the old device" in console.look().text()
    console.click("hand over 1", form={"choice": ""})
    assert console.text("class-notice").startswith("Choose the name")
    console.click("hand over 1", form={"choice": str(spare.id)})
    assert (room.place_of("spare").id, room.place_of("tablet 0")) == (1, None)
    assert not console.find("class-notice")


def test_corrections_are_told_and_undone_from_the_last(console, room):
    console.clicks("tab throws", "correct 2")
    Pooled(room, LESSON).enter(3, {"dos": 2})  # The console has not seen these two.
    console.click("count 2 dos -1")
    console.click("count 2 type", field="s", form={"s": "9", "dos": "4"})
    assert counts(room)[2] == {"dos": 5, "s": 9}
    console.click("count 2 type", field="s", form={"s": "many"})
    assert "not a count" in console.text("says")
    console.click("leave out 1")
    assert "14 real throws" in console.text("shares")
    for said in ("You left out Group 1.", "You corrected Group 2: s (+8).", "You corrected Group 2: dos (−1)."):
        assert console.text("class-undo") == f"{said} Undo that"
        console.click(console.starting("undo"))
    assert not console.find("class-undo")
    assert (counts(room)[2], Pooled(room, LESSON).left_out()) == ({"dos": 6, "s": 1}, set())


@pytest.mark.parametrize(
    ("pauses", "undone"), [("1 12", 80), ("1 12 125", 80), ("8 9", 80), ("8 80 9", 80), ("9 7", 9), ("9 9", 80)]
)
def test_undo_does_not_stop_at_a_number_that_was_half_typed(console, room, pauses, undone):
    Pooled(room, LESSON).enter(3, {"s": 80}, absolute=True)
    console.look().clicks("tab throws", "correct 2")
    for typed in pauses.split():
        console.click("count 2 type", field="s", form={"s": typed})
        assert counts(room)[2]["s"] == int(typed)
    console.click(console.starting("undo"))
    assert counts(room)[2]["s"] == undone


def test_undo_takes_back_only_what_it_named(console, room):
    console.clicks("tab throws", "leave out 1", "put back 1")
    Pooled(room, LESSON).correct(2, {"i": 3})
    console.click(console.starting("undo"))
    assert "newer change" in console.text("class-notice")
    assert counts(room)[2]["i"] == 3
    assert "i (+3)" in console.text("class-undo")


def test_a_group_with_no_device_has_a_letter_that_no_real_group_can_take(console, room):
    console.clicks("tab throws", "add group", "count 101 i +1", "add group", "count 102 s +1", "tab pupils")
    room.put_in_group(late := room.join("late").id, 3)
    Pooled(room, LESSON).enter(late, {"i": 7}, absolute=True)
    assert console.look().text("class-group").endswith("Group A Throws 1/20 No device Group B Throws 1/20 No device")
    assert (counts(room)[3], counts(room)[101]) == ({"i": 7}, {"i": 1})
    with pytest.raises(ValueError, match="group"):
        room.put_in_group(late, 101)
    console.click(f"pupil {late}")
    assert "Group 16" not in console.text("class-move")
    console.clicks("tab rooms", "export throws", "export log")
    throws, log = console.files.values()
    assert [group.name for group in tallies.read(throws)[1]] == [f"Group {sign}" for sign in "123AB"]
    assert [row[2] for row in table(log)[-3:]] == ["A", "B", "3"]


def test_undo_is_withdrawn_once_the_pupil_has_retyped_the_count(console, room):
    pooled = Pooled(room, LESSON)
    pooled.enter(3, {"s": 80}, absolute=True)
    console.look().clicks("tab throws", "correct 2").click("count 2 type", field="s", form={"s": "9"})
    pooled.enter(3, {"s": 8}, absolute=True)
    console.click(console.starting("undo"))  # It has not seen the 8 yet.
    assert counts(room)[2]["s"] == 8
    assert "newer change" in console.text("class-notice")
    assert not console.find("class-undo")


@pytest.mark.parametrize("pace", ["step 3", "step 0", "free"])
def test_each_lesson_keeps_its_step_and_its_objects(console, room, view, pace):
    left = console.clicks(pace, "use caps").widget._snapshot.settings
    console.clicks("change", "choose nyout", "change", "choose lesson-02", "step 4", "change", "choose nyout")
    console = view(Console).clicks("change", f"choose {LESSON}")
    assert (room.settings.step, room.settings.recording) == (left.step, "caps")
    console.clicks("change", "choose lesson-02")
    assert (room.settings.step, room.settings.recording) == (4, "")
    console.clicks("change", "choose nyout", "change", "choose lesson-03")
    assert room.settings.step == 0


def test_pupils_do_not_stay_present_when_the_clock_goes_back(console, room, monkeypatch):
    earlier = time.time() - 3600
    monkeypatch.setattr(time, "time", lambda: earlier)
    assert "0 pupils here" in console.look().text("tab")
    assert room.places()[0].unseen_seconds > 3000
    room.see(1)
    assert "1 pupil here" in console.look().text("tab")


def test_help_is_offered_after_a_minute_though_the_clock_went_back(view, store):
    open_room(store, LESSON)
    store.rows("UPDATE rooms SET made = made + 3600")
    console = view(Console)
    console.widget._since -= 61
    assert console.look().find("class-help")


def test_a_field_being_typed_in_is_left_alone(console, room):
    console.click("tab rooms")
    move = console.move
    room.join("latecomer")
    sent = len(console.sent)
    console.look()
    assert len(console.sent) == sent + 1
    assert b"ending" not in console.sent[-1]
    assert console.move == move


def test_a_store_that_cannot_be_written_is_explained(console, room, store):
    console.widget._store.rows("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(store.folder / FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        console.click("open step 1")
    assert "too busy" in console.text("class-notice")
    assert room.settings.step == 0
    console.click("dismiss")
    assert not console.find("class-notice")


@pytest.mark.parametrize("kind", [Console, Projector])
def test_a_store_that_cannot_be_read_is_explained_for_as_long_as_that_lasts(view, room, store, kind):
    screen = view(kind)
    store.rows("ALTER TABLE counts RENAME TO hidden")
    assert "data folder" in screen.look().text("class-notice")
    store.rows("ALTER TABLE hidden RENAME TO counts")
    assert not screen.look().find("class-notice")


def test_help_is_offered_when_nobody_has_joined_after_a_minute(view, store):
    room = open_room(store, LESSON)
    console = view(Console)
    assert not console.find("class-help")
    console.widget._since -= 61
    assert console.look().find("class-help")
    links = {each["href"] for each in console.having("href")}
    assert {"teachers-guide.ipynb#unreachable", f"{LESSON}.ipynb#together"} <= links
    room.join("tablet")
    assert not console.look().find("class-help")


def test_help_is_offered_in_a_reopened_room_too(view, room, store):
    store.rows("UPDATE places SET seen = 0")
    store.rows("UPDATE rooms SET made = 0")
    console = view(Console)
    assert not console.find("class-help")
    console.widget._since -= 61
    assert console.look().find("class-help")


def test_with_300_places_one_answer_is_one_marking_and_a_small_patch(view, room, store, monkeypatch):
    with store.writing():
        for device in range(297):
            place = room.join(f"phone {device}").id
            room.put_in_group(place, device % 75 + 1)
            predict(room, place, device % 4)
    console, marked, mark = view(Console), [], roster._standing
    monkeypatch.setattr(roster, "_standing", lambda *work: marked.append(1) or mark(*work))
    room.keep_work(2, LESSON, {"faces": {"hands": [1, 0], "locked": True}})  # Like nobody else's, so not yet marked.
    assert "300/300 pupils" in console.look().text("class-steps")
    assert len(marked) == 1
    assert sum(map(len, console.sent)) < 600


def test_a_lesson_that_was_left_under_schema_1_is_taken_up_from_its_work(view, store):
    room, console = open_room(store, LESSON), view(Console)
    caps = console.widget._snapshot.lesson.recordings[1]
    room.set(step=2, recording=caps.kind)
    console.widget._snapshot.pooled.correct(1, {caps.keys[0]: 3})
    for activity in ("nyout", LESSON):
        console.look().click("change")
        console.click(f"choose {activity}")
        store.rows("DELETE FROM paces")
    assert (room.settings.step, room.settings.recording) == (2, caps.kind)


def test_an_entry_marks_nobody_and_draws_no_more_for_300_places_than_for_100(view, room, store):
    console, drawn = view(Console), []
    for devices in (range(97), range(97, 297)):
        with store.writing():
            for device in devices:
                room.put_in_group(room.join(f"phone {device}").id, device % 15 + 1)
        before = console.look().widget._snapshot.roster
        room.see(1)
        Pooled(room, LESSON).enter(1, {"dos": 1})
        assert console.look().widget._snapshot.roster is before
        drawn.append(json.dumps(console.tree).count("{"))
    assert drawn[0] == drawn[1]


def test_a_large_room_lists_one_group_at_a_time(console, room, monkeypatch):
    monkeypatch.setattr(people, "MOST_LISTED", 2)
    room.remove(2)
    assert console.look().text("class-fold") == "1 pupil 1 is here 1 pupil 1 is here 1 pupil"
    for group, listed in [(1, ["pupil 1"]), (2, ["pupil 3"]), ("removed", ["pupil 2"]), ("removed", [])]:
        console.click(f"list {group}")
        assert [each for each in console.offered if each.startswith("pupil")] == listed


def test_an_answer_is_marked_again_when_the_throws_change_the_right_option(room):
    most = Choice("most", "Which leads?", [("dos", ""), ("s", "")], lambda work: int(work.pooled["s"] > 50))
    lesson, marker = activities.lessons()[LESSON], roster.Marker()
    work = Work(replace(lesson, steps={**lesson.steps, "calculate": [most]}))
    room.keep_work(1, LESSON, {"most": [0]})
    for thrown, finished in [(50, 1), (51, 0)]:
        work.count(0, {"s": thrown})
        assert marker.roster(room.roll(LESSON), work).progress("calculate").finished == finished
