"""The names under which a browser keeps a widget's work."""

from contextlib import closing

import pytest

from folkwidgets import Nyout
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons.desk import Desk


@pytest.mark.parametrize("in_room", [False, True])
def test_a_name_ends_with_its_place_in_a_room_and_is_the_released_one_outside(monkeypatch, in_room):
    with closing(Store()) as store:
        room = open_room(store, "lesson-01")
        code, place = room.settings.code, room.join("tablet").id
    visit = Visit("tablet", "", True, place=place, room=code) if in_room else Visit("tablet", "", True)
    for name, value in visit.as_environment().items():
        monkeypatch.setenv(name, value)
    ending = f" {code} {place}" if in_room else ""
    with closing(Nyout(remember=True)) as game, closing(Nyout()) as forgetful, closing(Desk(1)) as desk:
        assert game._memory["name"] == f"nyout{ending}"
        assert forgetful._memory == {"follows": ""}
        assert desk._memory["name"] == desk.step("throw")._memory["follows"] == f"lesson 1{ending}"
