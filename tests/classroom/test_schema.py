"""Each version's sample opens whole. The samples are dumps, and are never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import find_room
from folkwidgets.classroom.schema import MIGRATIONS
from folkwidgets.classroom.store import FILE, Store

LESSON = "lesson-01"
VERSIONS = range(1, len(MIGRATIONS) + 1)


def sample(folder, version, more=""):
    database = sqlite3.connect(folder / FILE)
    database.executescript(Path(__file__).with_name(f"schema-{version}.sql").read_text(encoding="utf-8") + more)
    return closing(database)


def columns(rows):
    tables = [name for (name,) in rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {table: [column[1] for column in rows(f"PRAGMA table_info({table})")] for table in tables}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_sample_keeps_every_row_and_gets_the_columns_of_a_new_file(tmp_path, version):
    with sample(tmp_path, version) as old:
        queries = [f"SELECT {', '.join(names)} FROM {table}" for table, names in columns(old.execute).items()]
        before = [set(old.execute(query)) for query in queries]
    with closing(Store(tmp_path)) as store, closing(Store(tmp_path / "new")) as new:
        assert [set(store.rows(query)) for query in queries] == before
        assert columns(store.rows) == columns(new.rows)
        assert store.value("PRAGMA user_version") == VERSIONS[-1]
        assert store.rows("PRAGMA foreign_key_check") == []


def test_a_correction_from_schema_1_is_undone_only_if_the_group_has_entered_nothing_since(tmp_path):
    corrected_then_retyped = f"""
        INSERT INTO entries VALUES (4, 1, NULL, '{LESSON}', 1, NULL, '{{"dos": -5}}', NULL, 0, 0);
        INSERT INTO entries VALUES (5, 1, NULL, '{LESSON}', 1, 1, '{{"dos": -1}}', NULL, 0, 0);
        UPDATE counts SET count = 3 WHERE group_number = 1;
    """
    with sample(tmp_path, 1, corrected_then_retyped), closing(Store(tmp_path)) as store:
        pooled = Pooled(find_room(store, "RRRRR"), LESSON)
        while pooled.last_correction():
            pooled.undo()
        assert (pooled.counts(), pooled.left_out()) == ({1: {"dos": 3}}, set())


def test_the_sample_of_schema_2_goes_back_to_its_lesson(tmp_path):
    with sample(tmp_path, 2), closing(Store(tmp_path)) as store:
        room = find_room(store, "RRRRR")
        assert (room.settings.activity, room.place_of("a").unconfirmed) == ("nyout", True)
        room.choose(LESSON)
        assert (room.settings.step, room.settings.recording) == (3, "caps")
        pooled = Pooled(room, LESSON)
        assert pooled.counts() == {1: {"dos": 9, "top-up": 8}, 2: {"s": 50}, 101: {"on-edge": 2}}
        assert pooled.last_correction()[1:] == (101, {"on-edge": 2}, None)


@pytest.mark.parametrize(("version", "projected"), [(1, ("", False)), (2, ("", False)), (3, ("trust", True))])
def test_only_the_sample_of_schema_3_has_a_question_on_the_projector(tmp_path, version, projected):
    with sample(tmp_path, version), closing(Store(tmp_path)) as store:
        settings = find_room(store, "RRRRR").settings
        assert (settings.question, settings.revealed) == projected
