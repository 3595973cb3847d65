"""A room's real throws in one activity. Each entry is kept, and the sums beside them, so one more costs the same."""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple
from uuid import uuid4

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.rooms import Room, find_place
from folkwidgets.rules import options as check
from folkwidgets.tallies.recordings import MOST_COUNTED, MOST_GROUPS, Group
from folkwidgets.words import _

_FROM_TABLE = "table "
"""Starts the token of an entry that came from a table."""
LETTERED = range(MOST_GROUPS + 1, MOST_GROUPS + 1 + len(ascii_uppercase))
"""The groups with no device, A to Z. No pupil can choose one of these numbers."""


def group_sign(group: int) -> str | int:
    return ascii_uppercase[LETTERED.index(group)] if group in LETTERED else group


def group_name(group: int) -> str:
    return _("Group {number}", number=group_sign(group))


class Pooled(NamedTuple):
    room: Room
    activity: str

    def counts(self) -> dict[int, Counter[str]]:
        """By group number, those left out too."""
        found: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for group, outcome, count in self._rows(
            "SELECT group_number, outcome, count FROM counts WHERE {ours} AND count"
        ):
            found[group][outcome] = count
        return dict(sorted(found.items()))

    def left_out(self) -> set[int]:
        return {group for (group,) in self._rows("SELECT group_number FROM left_out WHERE {ours}")}

    def entries(self) -> list[tuple[float, int, int | None, dict[str, int], int | None, int]]:
        """The oldest first: when, the group, the place (None for the teacher), the changes, left out, and undone."""
        found = self._rows(
            "SELECT made, group_number, place, changes, left_out, undone FROM entries WHERE {ours} ORDER BY id"
        )
        return [(made, group, place, json.loads(text), out, undone) for made, group, place, text, out, undone in found]

    def enter(self, place: int, changes: Mapping[str, int], token: str | None = None, absolute: bool = False) -> None:
        """Add to the counts of a place's group, or with `absolute` set them. A `token` sent again counts once."""
        store = self.room.store
        with store.writing():
            group = self._group_of(place)
            if not store.value("SELECT 1 FROM entries WHERE room = ? AND token = ?", self.room.id, token):
                self._note(group, self._change(group, changes, absolute), place=place, token=token)
                self._settle(group, {outcome for outcome, change in changes.items() if absolute or change < 0})

    def group(self, number: int) -> Group:
        """Its counts, and how much of them came from tables."""
        counts = self._rows("SELECT outcome, count FROM counts WHERE {ours} AND group_number = ?", number)
        found = Group(counts=Counter(dict(counts)))
        for (changes,) in self._rows(
            "SELECT changes FROM entries WHERE {ours} AND group_number = ? AND token GLOB ?", number, f"{_FROM_TABLE}*"
        ):
            found.read.update(json.loads(changes))
        return found

    def take_table(
        self, place: int, counts: Counter[str], keys: Sequence[str], keep_tapped: bool, keep_read: bool
    ) -> None:
        """As `Group.take`, for a place's group. The table's share has an entry of its own, for the next reading."""
        with self.room.store.writing():
            number = self._group_of(place)
            group = self.group(number)
            was_read = group.read.copy()
            group.take(counts, keys, keep_tapped, keep_read)
            made = self._change(number, {key: group.counts[key] for key in keys}, absolute=True)
            read = {key: group.read[key] - was_read[key] for key in keys}
            rest = {key: made.get(key, 0) - read[key] for key in keys}
            for changes, token in ((rest, None), (read, f"{_FROM_TABLE}{uuid4().hex}")):
                if any(changes.values()):
                    self._note(number, {key: n for key, n in changes.items() if n}, place=place, token=token)
            self._settle(number, set(keys))

    def correct(self, group: int, counts: Mapping[str, int]) -> None:
        """The teacher sets some of a group's counts. It need have no device."""
        with self.room.store.writing():
            if changes := self._change(check.whole("group", group, 1, LETTERED[-1]), counts, absolute=True):
                self._note(group, changes)

    def leave_out(self, group: int, out: bool = True) -> None:
        with self.room.store.writing():
            if (group in self.left_out()) != out:
                self._leave_out(group, out)
                self._note(group, {}, left_out=out)

    def last_correction(self) -> tuple[int, int, dict[str, int], bool | None] | None:
        """What `undo` would take back: its id, the group, the changes, and whether it left the group out."""
        found = self._rows(
            "SELECT id, group_number, changes, left_out FROM entries "
            "WHERE {ours} AND place IS NULL AND NOT undone AND NOT settled ORDER BY id DESC LIMIT 1"
        )
        return next(
            (
                (id_, group, json.loads(changes), None if out is None else bool(out))
                for id_, group, changes, out in found
            ),
            None,
        )

    def undo(self) -> None:
        """Take back the teacher's last change. The throws that the group has tapped in since stay."""
        with self.room.store.writing():
            if last := self.last_correction():
                entry, group, changes, out = last
                self._change(group, {outcome: -change for outcome, change in changes.items()}, absolute=False)
                if out is not None:
                    self._leave_out(group, not out)
                self.room.store.rows("UPDATE entries SET undone = 1 WHERE id = ?", entry)
                self.room.changed()

    def _settle(self, group: int, outcomes: set[str]) -> None:
        """The group has restated these counts, so to take back an earlier correction would give nobody's number."""
        if not outcomes:
            return
        corrections = self._rows(
            "SELECT id, changes FROM entries "
            "WHERE {ours} AND place IS NULL AND NOT undone AND NOT settled AND group_number = ? ORDER BY id DESC",
            group,
        )
        for entry, changes in corrections:
            if not outcomes.isdisjoint(corrected := json.loads(changes)):
                self.room.store.rows("UPDATE entries SET settled = 1 WHERE id = ?", entry)
                outcomes = outcomes.union(corrected)  # It stays whole, so what lies under it stays too.
                self.room.changed()

    def _group_of(self, place: int) -> int:
        found = find_place(self.room.store, place)
        if not found or found.room != self.room.id or found.removed or not found.held or self.room.settings.put_away:
            raise Refused(_("This device is no longer in the room."))
        if found.group is None:
            raise Refused(_("Choose your group first."))
        return found.group

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self.room.store.rows(
            query.format(ours="room = ? AND activity = ?"), self.room.id, self.activity, *values
        )

    def _change(self, group: int, changes: Mapping[str, int], absolute: bool) -> dict[str, int]:
        """Gives what was really added: a count stays between 0 and its limit."""
        had = dict(self._rows("SELECT outcome, count FROM counts WHERE {ours} AND group_number = ?", group))
        if not had and len(self._rows("SELECT DISTINCT group_number FROM counts WHERE {ours}")) >= MOST_GROUPS:
            raise Refused(_("A class has at most {most} groups.", most=MOST_GROUPS))
        made = {}
        for outcome, change in changes.items():
            before = had.get(outcome, 0)
            if (after := min(max(change if absolute else before + change, 0), MOST_COUNTED)) != before:
                self._rows("INSERT OR REPLACE INTO counts VALUES (?, ?, ?, ?, ?)", group, outcome, after)
                made[outcome] = after - before
        return made

    def _leave_out(self, group: int, out: bool) -> None:
        self._rows(
            "INSERT OR IGNORE INTO left_out VALUES (?, ?, ?)"
            if out
            else "DELETE FROM left_out WHERE {ours} AND group_number = ?",
            group,
        )

    def _note(
        self,
        group: int,
        changes: Mapping[str, int],
        place: int | None = None,
        token: str | None = None,
        left_out: bool | None = None,
    ) -> None:
        self._rows(
            "INSERT INTO entries (room, activity, group_number, changes, place, token, left_out, made) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(group, json.dumps(changes), place, token, left_out, time.time()),
        )
        self.room.changed()
