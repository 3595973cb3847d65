"""Nothing confirmed is lost, and nothing counts twice."""

import json
import sqlite3
import subprocess
import sys
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from folkwidgets.classroom import room_throws
from folkwidgets.classroom.errors import StoreError
from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import Room, find_room, open_room
from folkwidgets.classroom.store import FILE, Store
from folkwidgets.classroom.tables import find_table
from folkwidgets.classroom.visit import Visit
from folkwidgets.widgets.shared import seat

LESSON = "lesson-01"


@pytest.fixture
def room(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield open_room(store, LESSON)


def in_group(room, device, group):
    place = room.join(device).id
    room.put_in_group(place, group)
    return place


def test_thirty_writers_each_sending_everything_twice_are_counted_once(room, tmp_path):
    def pupil(n):
        with closing(Store(tmp_path)) as store:
            ours = Room(store, room.id)
            place = in_group(ours, f"device {n}", n // 2 + 1)
            for throw in [*range(20)] * 2:
                Pooled(ours, LESSON).enter(place, {"dos": 1}, token=f"{n} {throw}")

    with ThreadPoolExecutor(30) as pool:
        list(pool.map(pupil, range(30)))
    assert Pooled(room, LESSON).counts() == {group: {"dos": 40} for group in range(1, 16)}
    assert len({place.alias for place in room.places()}) == 30
    assert room.store.value("PRAGMA journal_mode") == "wal"


def test_what_was_confirmed_survives_a_kill_in_the_middle_of_writing(room, tmp_path):
    code = (
        "import sys, pathlib; from folkwidgets.classroom import pool, rooms, store\n"
        f"pooled = pool.Pooled(rooms.Room(store.Store(pathlib.Path(sys.argv[1])), {room.id}), {LESSON!r})\n"
        "for n in range(1, 100_000):\n"
        f"    pooled.enter({in_group(room, 'a', 1)}, {{'dos': 1, 'i': 1}}); print(n, flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], stdout=subprocess.PIPE) as writer:
        lines = [writer.stdout.readline() for _ in range(200)]
        writer.kill()
        confirmed = int([*lines, *writer.stdout][-1])
    counts = Pooled(room, LESSON).counts()[1]
    assert counts["dos"] == counts["i"]
    assert counts["dos"] in (confirmed, confirmed + 1)


def test_a_full_disk_says_so_and_changes_nothing(room):
    place, pooled = in_group(room, "a", 1), Pooled(room, LESSON)
    room.store.rows(f"PRAGMA max_page_count = {room.store.value('PRAGMA page_count')}")
    entered = 0
    with pytest.raises(StoreError, match="no disk space"):
        while entered < 10_000:
            pooled.enter(place, {"dos": 1})
            entered += 1
    assert pooled.counts()[1]["dos"] == entered


def test_a_folder_that_cannot_be_written_and_a_damaged_or_newer_file_are_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="cannot be written to"):
        Store(tmp_path / "file" / "data")
    with closing(sqlite3.connect(tmp_path / FILE)) as newer:
        newer.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer version"):
        Store(tmp_path)
    (tmp_path / FILE).write_bytes(b"not a database" * 99)
    with pytest.raises(StoreError, match="is damaged"):
        Store(tmp_path)


@pytest.mark.parametrize(("system", "options"), [("nfs4", "rw"), ("smbfs", "rw"), ("NTFS", "rw,remote")])
def test_a_network_drive_gets_a_journal_that_is_safe_there(room, tmp_path, monkeypatch, system, options):
    mount = namedtuple("mount", "mountpoint fstype opts")
    mounts = [mount(tmp_path.anchor, "ext4", "rw"), mount(str(tmp_path), system, options)]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    assert room.store.choose_journal()
    assert room.store.value("PRAGMA journal_mode") == "delete"
    assert room.join("a").held


def test_the_sample_of_schema_1_opens_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    with closing(sqlite3.connect(tmp_path / FILE)) as sample:
        sample.executescript(Path(__file__).with_name("schema-1.sql").read_text(encoding="utf-8"))
    assert room_throws("5e B") == [{"activity": LESSON, "group": 1, "outcome": "dos", "count": 9}]
    with closing(Store()) as store:
        room = find_room(store, "rrrrr")
        assert room.work(LESSON) == {room.place_of("a").id: {"faces": {"hands": [0, 1, 0, 0], "locked": True}}}
        assert Pooled(room, LESSON).left_out() == {2}
        table = find_table(store, "ttt tt")
        assert json.loads(table.opening)["format"] == 1
        with closing(seat(Visit("b", "", False, table=table.id))) as game:
            assert game.state.scores == (29, 14)
