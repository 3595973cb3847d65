"""A room: its code, what the class is doing, and a place for each pupil's device."""

import json
import secrets
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.store import Store, typed_code
from folkwidgets.classroom.tables import SharedTable, tables_of
from folkwidgets.play.names import cleaned
from folkwidgets.rules import options as check
from folkwidgets.tallies.recordings import MOST_GROUPS
from folkwidgets.words import _
from folkwidgets.words.aliases import ALIASES

PRESENT_SECONDS = 20
_LESSON = "lesson-"
_SETTINGS = ("label", "activity", "recording", "step", "shown", "welcoming", "put_away", "question", "revealed")


class Settings(NamedTuple):
    code: str
    made: float
    label: str
    activity: str
    """The page that the class is on, such as "lesson-01" or "nyout"."""
    recording: str
    """The kind of the lesson's recording in use. Empty for its first."""
    step: int | None
    """The last step that is open, from 0. None when pupils run free."""
    shown: bool
    """Whether the projector shows the results."""
    welcoming: bool
    put_away: bool
    revision: int
    """Rises with every change that a pupil's page would show."""
    question: str = ""
    """The key of the part that is on the projector, if one is."""
    revealed: bool = False
    """Whether the projector gives that question's answer."""


class Pace(NamedTuple):
    """The `Settings` that each lesson keeps for itself."""

    recording: str
    step: int | None


class Place(NamedTuple):
    id: int
    room: int
    alias: int
    """Its made-up name and symbol: see words/aliases.py."""
    group: int | None
    removed: bool
    seen: float
    held: bool
    """Whether a device has it."""
    unconfirmed: bool
    """Whether its device must be asked who holds it now."""

    @property
    def unseen_seconds(self) -> float:
        """A time in the future was stored before the clock went back, so it is no more recent for that."""
        return abs(time.time() - self.seen)


class Attendance(NamedTuple):
    """What the teacher sees of a place. It has no time in it, so it stays the same while a page only polls."""

    place: int
    alias: int
    group: int | None
    present: bool
    held: bool
    removed: bool
    parts: str | None
    """Its work in one activity, as JSON."""


_PLACES = "SELECT id, room, alias, group_number, removed, seen, device IS NOT NULL, unconfirmed FROM places"


def open_room(store: Store, activity: str) -> "Room":
    with store.writing():
        made = "INSERT INTO rooms (code, made, activity, step) VALUES (?, ?, ?, 0)"
        return Room(store, store.insert(made, store.new_code(), time.time(), activity))


def find_room(store: Store, code: str) -> "Room | None":
    found = store.value("SELECT id FROM rooms WHERE code = ?", typed_code(code))
    return None if found is None else Room(store, found)


def all_rooms(store: Store) -> list["Room"]:
    """Those in use first, and the newest first."""
    return [Room(store, room) for (room,) in store.rows("SELECT id FROM rooms ORDER BY put_away, id DESC")]


def find_place(store: Store, place: int) -> Place | None:
    return next(map(Place._make, store.rows(f"{_PLACES} WHERE id = ?", place)), None)


class Room(NamedTuple):
    store: Store
    id: int

    @property
    def settings(self) -> Settings:
        found = self.store.rows(f"SELECT {', '.join(Settings._fields)} FROM rooms WHERE id = ?", self.id)
        if not found:
            raise Refused(_("This room has been deleted."))
        return Settings._make(found[0])

    def activities(self) -> list[str]:
        """Those in which it has throws or answers."""
        found = self.store.rows(
            "SELECT activity FROM entries WHERE room = ?1 "
            "UNION SELECT activity FROM places JOIN work ON place = id WHERE room = ?1 ORDER BY 1",
            self.id,
        )
        return [activity for (activity,) in found]

    def changed(self) -> None:
        self.store.rows("UPDATE rooms SET revision = revision + 1 WHERE id = ?", self.id)

    # The teacher's controls.

    def set(self, **settings: Any) -> None:
        with self.store.writing():
            if not settings.get("put_away", True) and self.settings.put_away:  # The tablets may have changed hands.
                self.store.rows("UPDATE places SET unconfirmed = 1 WHERE room = ?", self.id)
            for name, value in settings.items():
                value = cleaned(value) if name == "label" else value
                self.store.rows(
                    f"UPDATE rooms SET {check.one_of('setting', name, _SETTINGS)} = ? WHERE id = ?", value, self.id
                )
            self.changed()

    def choose(self, activity: str) -> None:
        """A lesson goes on from where the class left it, or starts at its first step. Its results are hidden."""
        with self.store.writing():
            was = self.settings
            if was.activity.startswith(_LESSON):
                keep = "INSERT OR REPLACE INTO paces VALUES (?, ?, ?, ?)"
                self.store.rows(keep, self.id, was.activity, was.recording, was.step)
            pace = self.left_at(activity) or Pace("", None if was.step is None else 0)
            self.set(activity=activity, shown=False, question="", revealed=False, **pace._asdict())

    def project(self, question: str) -> None:
        """Put a question on the projector in place of the results, with its answer hidden. "" takes it off."""
        self.set(question=question, revealed=False, shown=False)

    def left_at(self, activity: str) -> Pace | None:
        """None if the class has never left this lesson, or did so under schema 1."""
        found = self.store.rows("SELECT recording, step FROM paces WHERE room = ? AND activity = ?", self.id, activity)
        return next(map(Pace._make, found), None)

    def next_class(self, label: str) -> "Room":
        """Put this room away under a label, and open an empty one on the same activity."""
        with self.store.writing():
            was = self.settings
            self.set(label=label or was.label, put_away=True)
            room = open_room(self.store, was.activity)
            room.set(recording=was.recording, step=None if was.step is None else 0)
            return room

    def delete(self) -> None:
        self.store.rows("DELETE FROM codes WHERE code = (SELECT code FROM rooms WHERE id = ?)", self.id)
        self.store.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def remove(self, place: int, removed: bool = True) -> None:
        """Shut a device out, or let it back in. Its group's throws stay."""
        self._update(place, "removed = ?", removed)

    def hand_over(self, place: int, to: int) -> None:
        """The device now at place `to` takes `place` and its seats at tables, from whichever device had them."""
        with self.store.writing():
            device = self.store.value("SELECT device FROM places WHERE id = ? AND room = ?", to, self.id)
            if device is None or not self.store.value("SELECT 1 FROM places WHERE id = ? AND room = ?", place, self.id):
                raise Refused(_("That device is no longer in the room."))
            old = self.store.value("SELECT device FROM places WHERE id = ?", place)
            seats = self._seats(old) if old and old != device else []
            self._leave_tables(device)
            self.release(to)
            self._update(place, "device = ?, removed = 0, unconfirmed = 0, seen = ?", device, time.time())
            for table, seat in seats:
                if table.seat_of(device) is None and not table.shuts_out(device):
                    table.take(seat, device)

    def _seats(self, device: str) -> list[tuple[SharedTable, int]]:
        """Those that whoever now holds the device has taken."""
        found = ((table, table.seat_of(device)) for table in tables_of(self.store, device))
        return [(table, seat) for table, seat in found if seat is not None]

    def _leave_tables(self, device: str) -> None:
        for table, seat in self._seats(device):
            table.quit(seat)

    # A device.

    def places(self) -> list[Place]:
        return list(map(Place._make, self.store.rows(f"{_PLACES} WHERE room = ? ORDER BY id", self.id)))

    def roll(self, activity: str) -> list[tuple[Any, ...]]:
        """The fields of an `Attendance` for each place. They are left bare, since most rolls are only compared."""
        return self.store.rows(
            "SELECT id, alias, group_number, device IS NOT NULL AND NOT removed AND abs(? - seen) < ?, "
            "device IS NOT NULL, removed, parts "
            "FROM places LEFT JOIN work ON place = id AND activity = ? WHERE room = ? ORDER BY id",
            *(time.time(), PRESENT_SECONDS, activity, self.id),
        )

    def removed_devices(self) -> frozenset[str]:
        found = self.store.rows("SELECT device FROM places WHERE room = ? AND removed", self.id)
        return frozenset(device for (device,) in found)

    def place_of(self, device: str) -> Place | None:
        return next(
            map(Place._make, self.store.rows(f"{_PLACES} WHERE room = ? AND device = ?", self.id, device)), None
        )

    def join(self, device: str, afresh: bool = False) -> Place:
        """A device's place, new or found again. `afresh` is "I am someone else": the old place stays in the room."""
        with self.store.writing():
            settings, place = self.settings, self.place_of(device)
            if settings.put_away:
                raise Refused(_("That class is over. Look for the new code."))
            if place and place.removed:
                raise Refused(_("Your teacher has taken this device out of the room."))
            if place and not afresh:
                return place
            if not settings.welcoming:
                raise Refused(_("This room is closed to newcomers. Ask your teacher to open it."))
            if place:
                self._leave_tables(device)
                self.release(place.id)
            made = "INSERT INTO places (room, device, alias, seen) VALUES (?, ?, ?, ?)"
            self.store.rows(made, self.id, device, self._free_alias(), time.time())
            return self.join(device)

    def _free_alias(self) -> int:
        """No two pupils have one name, until there are more pupils than names."""
        highest = self.store.value("SELECT max(alias) FROM places WHERE room = ?", self.id) or 0
        # From the band in use, so that a join reads one or two bands however large the room. Then any gap left behind.
        for band in sorted(ALIASES, key=lambda band: band[-1] < highest):
            within = "SELECT alias FROM places WHERE room = ? AND alias BETWEEN ? AND ?"
            taken = {alias for (alias,) in self.store.rows(within, self.id, band[0], band[-1])}
            if free := [alias for alias in band if alias not in taken]:
                return secrets.choice(free)
        raise Refused(_("This room is full."))

    def release(self, place: int) -> None:
        """One that never did anything leaves no trace."""
        self._update(place, "device = NULL")
        self.store.rows("DELETE FROM places WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM work WHERE place = ?1)", place)

    def put_in_group(self, place: int, group: int) -> None:
        self._update(place, "group_number = ?", check.whole("group", group, 1, MOST_GROUPS))

    def confirm(self, place: int) -> None:
        """Whoever holds its device says that the place is theirs."""
        self._update(place, "unconfirmed = 0, seen = ?", time.time())

    def see(self, place: int) -> None:
        """Its page is open. No pupil's page shows this, so the revision stays."""
        self.store.rows("UPDATE places SET seen = ? WHERE id = ? AND room = ?", time.time(), place, self.id)

    def _update(self, place: int, assignments: str, *values: object) -> None:
        with self.store.writing():
            self.store.rows(f"UPDATE places SET {assignments} WHERE id = ? AND room = ?", *values, place, self.id)
            self.changed()

    # Predictions and answers.

    def keep_work(self, place: int, activity: str, parts: Mapping[str, Any]) -> None:
        """What a lesson's parts keep, less anything written in a pupil's own words. The revision stays."""
        self.store.rows(
            "INSERT OR REPLACE INTO work SELECT id, ?, ? FROM places WHERE id = ? AND room = ? AND NOT removed",
            *(activity, json.dumps(parts), place, self.id),
        )

    def work(self, activity: str, place: int | None = None) -> dict[int, dict[str, Any]]:
        """By place: everyone's, or that of one."""
        found = self.store.rows(
            "SELECT id, parts FROM places JOIN work ON place = id "
            "WHERE room = ?1 AND activity = ?2 AND NOT removed AND (?3 IS NULL OR id = ?3)",
            *(self.id, activity, place),
        )
        return {each: json.loads(parts) for each, parts in found}
