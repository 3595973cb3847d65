"""The teacher's console and the projector, on a store of their own."""

import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest

from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import all_rooms, open_room
from folkwidgets.classroom.store import FILE, Store
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons import Prediction, teaching
from folkwidgets.lessons.teaching import Console, Projector, activities, following, glance
from folkwidgets.play import recordings, tallies
from folkwidgets.words import speaking
from folkwidgets.words.aliases import alias_name
from tests.servers import wait_until
from tests.widgets.screen import Screen

TEACHER = Visit("laptop", "http://192.0.2.7:8866/", reachable=True, teacher=True)
LESSON = "lesson-01"
OPTIONS = activities.lessons()[LESSON].steps["predict"][0].options


class Live(Screen):
    def look(self):
        self.widget._look()
        return self

    def clicks(self, *commands):
        for command in commands:
            self.click(command)
        return self

    def starting(self, words):
        (command,) = (each for each in self.offered if each.startswith(words))
        return command


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(following, "LOOK_SECONDS", 3600)  # The tests say when to look.
    with closing(Store(tmp_path)) as opened:
        yield opened


@pytest.fixture
def view(store):
    made = []

    def view(kind):
        made.append(kind(Store(store.folder), TEACHER))
        return Live(made[-1])

    yield view
    for widget in made:
        widget.close()
        widget._store.close()


@pytest.fixture
def room(store):
    """Three pupils in two groups. Two have predicted, and both groups have thrown."""
    room = open_room(store, LESSON)
    for device, group in enumerate((1, 1, 2)):
        room.put_in_group(room.join(f"tablet {device}").id, group)
    predict(room, 1, 0)
    predict(room, 3, 1)
    room.keep_work(2, LESSON, {"faces": {"hands": [1], "locked": False}})
    Pooled(room, LESSON).enter(1, {"dos": 13, "creux": 7})
    Pooled(room, LESSON).enter(3, {"dos": 4, "s": 1})
    return room


@pytest.fixture
def console(view, room):
    return view(Console)


def predict(room, place, option):
    room.keep_work(place, LESSON, {"faces": {"hands": [0] * option + [1], "locked": True}})


def counts(room):
    return Pooled(room, LESSON).counts()


def names(room):
    return [alias_name(place.alias) for place in room.places()]


def table(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize(("page", "kind"), [(teaching.console, Console), (teaching.projector, Projector)])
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
    console.look().click("pupil 1")
    console.click("hand over 1", form={"choice": ""})
    assert console.text("class-notice").startswith("Choose the name")
    console.click("hand over 1", form={"choice": str(spare.id)})
    assert (room.place_of("spare").id, room.place_of("tablet 0")) == (1, None)
    assert not console.find("class-notice")


def test_a_closed_room_is_not_advertised(console, room, view):
    console.click("welcome")
    assert not room.settings.welcoming
    assert room.settings.code not in json.dumps(view(Projector).tree)
    console.click("welcome")
    assert room.settings.welcoming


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


def test_undo_takes_back_only_what_it_named(console, room):
    console.clicks("tab throws", "leave out 1", "put back 1")
    Pooled(room, LESSON).correct(2, {"i": 3})
    console.click(console.starting("undo"))
    assert "newer change" in console.text("class-notice")
    assert counts(room)[2]["i"] == 3
    assert "i (+3)" in console.text("class-undo")


def test_a_group_with_no_device_is_entered(console, room):
    console.clicks("tab throws", "add group", "count 3 i +1", "correct 3", "tab pupils")
    assert counts(room)[3] == {"i": 1}
    assert console.text("class-group").endswith("Group 3 Throws 1/20 No device")


def test_a_field_being_typed_in_is_left_alone(console, room):
    console.click("tab rooms")
    move = console.move
    room.join("latecomer")
    sent = len(console.sent)
    console.look()
    assert len(console.sent) == sent + 1
    assert b"ending" not in console.sent[-1]
    assert console.move == move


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
        assert "real throws" in projector.text("wall-pool")
        (data,) = console.files.values()
        pooled = zipfile.ZipFile(io.BytesIO(data)).read(f"{activity}-{lesson.recordings[0].kind}.csv")
        assert tallies.read(pooled, lesson.recordings[:1])[1][0].counts == Pooled(room, activity).counts()[1]


def test_next_class_reopen_and_delete(console, room, store, view):
    projector = view(Projector)
    console.click("tab rooms")
    move = console.move
    console.click("next class", form={"label": "5B"})
    console.post({"action": "tab rooms", "move": move})
    assert "next class" not in console.offered
    second, first = all_rooms(store)
    assert (first, first.settings.label, second.places()) == (room, "5B", [])
    assert projector.look().text("code") == second.settings.code

    console.clicks("tab rooms", f"reopen {room.id}")
    assert projector.look().text("code") == room.settings.code
    assert second.settings.put_away
    console.click("tab rooms")
    console.click("finish", form={"label": ""})
    assert projector.look().text() == "No room is open yet."
    assert "5B" in console.text("class-rooms")

    assert f"really delete {room.id}" not in console.offered
    console.clicks(f"delete {room.id}", "keep", f"export {room.id}", f"delete {room.id}")
    assert list(console.files) == [f"5B-{room.settings.code}.zip"]
    console.click(f"really delete {room.id}")
    assert all_rooms(store) == [second]
    assert "5B" not in console.text("class-rooms")


def test_the_exports(console, room):
    first, second, third = names(room)
    pooled, code = Pooled(room, LESSON), room.settings.code
    pooled.correct(2, {"s": 0})
    pooled.undo()
    pooled.leave_out(2)
    console.look().clicks("tab rooms", "export throws", "export pupils", "export log", "export")
    _bones, (group,) = tallies.read(console.files[f"{code}-{LESSON}-throws.csv"])
    assert (group.name, +group.counts) == ("Group 1", {"dos": 13, "creux": 7})
    assert [row[:5] for row in table(console.files[f"{code}-{LESSON}-pupils.csv"])[1:]] == [
        [first, "1", OPTIONS[0], "20", "1"],
        [second, "1", "", "20", "0"],
        [third, "2", OPTIONS[1], "5", "1"],
    ]
    assert [row[2:] for row in table(console.files[f"{code}-log.csv"])[-3:]] == [
        ["2", third, "s", "1", ""],
        ["2", "Teacher", "s", "-1", "Yes"],
        ["2", "Teacher", "Left out", "", ""],
    ]
    archive = zipfile.ZipFile(io.BytesIO(console.files[f"{code}.zip"]))
    assert archive.namelist() == [
        "log.csv",
        *(f"{LESSON}-{name}.csv" for name in ("pupils", "bones", "bones-left-out")),
    ]
    assert +tallies.read(archive.read(f"{LESSON}-bones-left-out.csv"))[1][0].counts == {"dos": 4, "s": 1}


def test_a_french_export_reads_back_and_covers_an_earlier_activity(room, view):
    room.choose("nyout")
    with speaking("fr"):
        console = view(Console).clicks("tab rooms", "export")
        (data,) = console.files.values()
        recording, groups = tallies.read(zipfile.ZipFile(io.BytesIO(data)).read(f"{LESSON}-bones.csv"))
        assert recording == recordings.bones()
    assert [(group.name, group.counts.total()) for group in groups] == [("Groupe 1", 20), ("Groupe 2", 5)]


def test_a_store_that_cannot_be_written_is_explained(console, room, store):
    console.widget._store.rows("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(store.folder / FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        console.click("open step 1")
    assert "too busy" in console.text("class-notice")
    assert room.settings.step == 0
    console.click("dismiss")
    assert not console.find("class-notice")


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
    console, marked, mark = view(Console), [], glance._standing
    monkeypatch.setattr(glance, "_standing", lambda *work: marked.append(1) or mark(*work))
    predict(room, 2, 0)
    assert "300/300 pupils" in console.look().text("class-steps")
    assert len(marked) == 1
    assert sum(map(len, console.sent)) < 600


def test_coming_back_to_a_lesson_takes_it_up_where_the_class_was(view, store):
    room, console = open_room(store, LESSON), view(Console)
    caps = console.widget._glance.lesson.recordings[1]
    room.set(step=2, recording=caps.kind)
    console.widget._glance.pooled.correct(1, {caps.keys[0]: 3})
    for activity in ("nyout", LESSON):
        console.look().click("change")
        console.click(f"choose {activity}")
    assert (room.settings.step, room.settings.recording) == (2, caps.kind)
