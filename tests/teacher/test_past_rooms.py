"""Exports, the next class, and past rooms."""

import io
import zipfile

import pytest

from folkwidgets import tallies
from folkwidgets.classroom import room_throws
from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import all_rooms, open_room
from folkwidgets.tallies import recordings
from folkwidgets.teacher import Console, Projector
from folkwidgets.words import speaking
from tests.teacher.teacher import LESSON, OPTIONS, names, table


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

    console.clicks("tab rooms", f"reopen {room.id}", f"really reopen {room.id}")
    assert projector.look().text("code") == room.settings.code
    assert second.settings.put_away
    console.click("tab rooms")
    console.click("finish", form={"label": ""})
    assert projector.look().text() == "No room is open yet."
    assert "5B Lesson 1 · 3 pupils" in console.text("class-rooms")

    assert f"really delete {room.id}" not in console.offered
    console.clicks(f"delete {room.id}", "keep", f"export {room.id}", f"delete {room.id}")
    assert list(console.files) == [f"5B-{room.settings.code}.zip"]
    console.click(f"really delete {room.id}")
    assert all_rooms(store) == [second]
    assert "5B" not in console.text("class-rooms")


def test_reopen_asks_before_it_ends_a_class_and_keeps_the_label_that_was_typed(room, view):
    second = room.next_class("5A")
    console = view(Console).clicks("tab rooms")
    console.click("label", field="label", form={"label": "5B"})
    console.clicks(f"reopen {room.id}")
    assert "This ends the class in progress, 5B." in console.text("sure")
    assert not console.clicks("keep").find("sure")
    assert (room.settings.put_away, second.settings.put_away) == (True, False)
    console.clicks(f"reopen {room.id}", f"really reopen {room.id}", "tab rooms")
    assert console.text("class-rooms").startswith("5B Lesson 1")
    console.click("finish", form={"label": "5A"})
    assert not console.find("sure")
    console.click(f"reopen {second.id}")  # No class is in progress, so there is nothing to ask.
    assert not second.settings.put_away


def test_reopen_does_not_end_a_class_that_another_tab_has_just_begun(room, store, view):
    room.set(put_away=True)
    console = view(Console)
    begun = open_room(store, LESSON)
    console.click(f"reopen {room.id}")
    assert "in another tab" in console.text("class-notice")
    assert (room.settings.put_away, begun.settings.put_away) == (True, False)


@pytest.mark.parametrize("schema", [1, 2])
def test_a_bottle_cap_lesson_is_exported_as_one_after_a_change_of_activity(console, room, store, schema):
    console.click("use caps")
    Pooled(room, LESSON).enter(1, {"top-up": 30})
    console.clicks("change", "choose lesson-02")
    if schema == 1:
        store.rows("DELETE FROM paces")
    (data,) = console.clicks("tab rooms", "export").files.values()
    pupils = table(zipfile.ZipFile(io.BytesIO(data)).read(f"{LESSON}-pupils.csv"))
    assert [row[3] for row in pupils[1:]] == ["30", "30", "0"]
    assert {"activity": LESSON, "group": 1, "outcome": "top-up", "count": 30} in room_throws(data=store.folder)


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
        *(f"{LESSON}-{name}.csv" for name in ("pupils", "marks", "bones", "bones-left-out")),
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
