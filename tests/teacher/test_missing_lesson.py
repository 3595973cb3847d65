"""A room outlives the teacher's own lesson."""

import io
import zipfile

from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.teacher import Console, Projector, exports
from tests.teacher.teacher import names, table


def test_a_room_whose_lesson_has_gone_opens_and_exports(store, view):
    room = open_room(store, "lesson-spin")
    room.put_in_group(room.join("tablet").id, 1)
    room.keep_work(1, "lesson-spin", {"half": {"attempts": ["2", "0.5"]}, "#version": {"version": "a"}})
    Pooled(room, "lesson-spin").enter(1, {"red": 7})
    room.set(step=2, shown=True, question="half")

    console = view(Console)
    assert "Spin (missing or broken)" in console.text()
    assert view(Projector).text("code") == room.settings.code
    assert "next class" in console.clicks("tab rooms").offered
    export = zipfile.ZipFile(io.BytesIO(exports.everything(room)))
    assert table(export.read("lesson-spin-unmarked.csv"))[1:] == [[*names(room), "1", "half", "0.5"]]
    assert table(export.read("log.csv"))[1][4:6] == ["red", "7"]
