"""A class on a store of its own."""

from contextlib import closing

import pytest

from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.teacher import Console, following
from tests.teacher.teacher import LESSON, TEACHER, Live, predict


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
