"""Places, and the teacher's hand on the pooled throws."""

from collections import Counter
from contextlib import closing

import pytest

from folkwidgets.classroom import room_throws
from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.pool import LETTERED, Pooled
from folkwidgets.classroom.rooms import find_room, open_room
from folkwidgets.classroom.store import Store
from folkwidgets.words.aliases import ALIASES, alias_name


@pytest.fixture
def room(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield open_room(store, "lesson-01")


@pytest.fixture
def pooled(room):
    for device, group in (("a", 1), ("b", 1), ("c", 2)):
        room.put_in_group(place := room.join(device).id, group)
        room.keep_work(place, "lesson-01", {"by": device})
        Pooled(room, "lesson-01").enter(place, {"dos": 5})
    return Pooled(room, "lesson-01")


def test_a_device_finds_its_place_again_and_someone_else_gets_a_new_one(room, pooled):
    first = room.place_of("a")
    assert room.join("a") == first
    other = room.join("a", afresh=True)
    assert other.id != first.id
    assert alias_name(other.alias) != alias_name(first.alias)
    assert room.work("lesson-01", other.id) == {}
    with pytest.raises(Refused, match="no longer"):
        pooled.enter(first.id, {"dos": 1})
    room.hand_over(first.id, to=room.join("new address").id)
    assert room.place_of("new address").id == first.id
    assert len(room.places()) == 4


def test_a_closed_room_takes_back_its_own_and_a_removed_device_stays_out(room, pooled):
    room.set(welcoming=False)
    room.remove(room.place_of("b").id)
    assert room.join("a").group == 1
    for device, afresh, why in [("z", False, "closed"), ("a", True, "closed"), ("b", True, "taken this device out")]:
        with pytest.raises(Refused, match=why):
            room.join(device, afresh)
    assert pooled.counts()[1]["dos"] == 10


def test_a_room_holds_three_hundred_different_names(room):
    assert len({alias_name(room.join(f"device {n}").alias) for n in range(300)}) == 300


def test_undo_takes_back_the_teacher_s_changes_and_keeps_the_pupils(room, pooled, tmp_path):
    pooled.correct(1, {"dos": 3})
    pooled.leave_out(2)
    pooled.enter(room.place_of("a").id, {"dos": 1})
    assert [row["count"] for row in room_throws(data=tmp_path)] == [4]
    for _ in range(3):
        pooled.undo()
    assert [row["count"] for row in room_throws(data=tmp_path)] == [11, 5]


@pytest.mark.parametrize(
    ("since", "left"),
    [
        (lambda pooled: pooled.enter(3, {"dos": 8}, absolute=True), 8),
        (lambda pooled: pooled.enter(3, {"dos": 9}, absolute=True), 9),
        (lambda pooled: pooled.enter(3, {"dos": -1}), 8),
        (lambda pooled: pooled.take_table(3, Counter(dos=8), ["dos"], False, False), 8),
        (lambda pooled: pooled.enter(3, {"s": 8}, absolute=True), 80),
        (lambda pooled: pooled.enter(1, {"dos": 8}, absolute=True), 80),
    ],
    ids=["retyped", "typed the same", "minus", "table", "another count", "another group"],
)
def test_undo_leaves_a_count_that_the_group_has_restated(pooled, since, left):
    pooled.enter(3, {"dos": 80}, absolute=True)
    pooled.correct(2, {"dos": 90})
    pooled.correct(2, {"dos": 9})
    since(pooled)
    while pooled.last_correction():
        pooled.undo()
    assert pooled.counts()[2]["dos"] == left


def test_undo_does_not_reach_under_a_correction_that_stays(pooled):
    pooled.correct(2, {"s": 4})
    pooled.correct(2, {"dos": 9, "s": 7})
    pooled.enter(3, {"dos": 8}, absolute=True)
    pooled.undo()
    assert pooled.counts()[2] == {"dos": 8, "s": 7}


def test_lettered_groups_count_towards_the_limit(pooled):
    for group in [*range(3, 100), LETTERED[0]]:
        pooled.correct(group, {"dos": 1})
    with pytest.raises(Refused, match="at most 100 groups"):
        pooled.correct(100, {"dos": 1})


def test_a_reopened_room_asks_who_holds_each_device(room, pooled):
    room.set(put_away=False)
    assert not any(place.unconfirmed for place in room.places())
    room.set(put_away=True)
    room.set(put_away=False)
    room.confirm(1)
    room.hand_over(2, to=room.join("spare").id)
    assert [place.unconfirmed for place in room.places()] == [False, False, True]


def test_the_next_class_is_empty_and_the_last_can_be_reopened_or_deleted(room, pooled, tmp_path):
    code, following = room.settings.code, room.next_class("5e B, Mme Secret")
    assert (following.settings.activity, following.places()) == ("lesson-01", [])
    with pytest.raises(Refused, match="no longer"):
        Pooled(following, "lesson-01").enter(room.place_of("a").id, {"dos": 1})
    with pytest.raises(Refused, match="class is over"):
        room.join("a")
    room.set(put_away=False)
    assert room.join("a").group == 1
    room.delete()
    assert find_room(room.store, code) is None
    assert not [file for file in tmp_path.iterdir() if b"Secret" in file.read_bytes()]
    with pytest.raises(ValueError, match="0 rooms have"):
        room_throws(code, data=tmp_path)


def test_a_room_uses_every_name_before_it_is_full_even_one_left_behind(room):
    names = sum(map(len, ALIASES))
    aliases = [room.join(f"device {n}").alias for n in range(names)]
    assert sorted(aliases[: len(ALIASES[0])]) == list(ALIASES[0])
    assert room.join("device 0", afresh=True).alias == aliases[0]
    with pytest.raises(Refused, match="full"):
        room.join("one more")
