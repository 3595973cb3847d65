"""A table that several devices play at: who has which seat, and everything that has happened, in order."""

import json
import time
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.store import Store, typed_code
from folkwidgets.play.seats import PERSON
from folkwidgets.words import _

Event: TypeAlias = list[Any]
"""A word and its details. docs/contribute/formats.md lists them."""

MOST_TABLES = 5000
TABLES_PER_DEVICE = 20
OFFERED_SECONDS = 7 * 24 * 3600
"""For how long after it was laid a table is offered to its players, as one to go back to."""


def lay_table(store: Store, opening: Mapping[str, Any], device: str) -> "SharedTable":
    """`opening` is a save with no action played. Its people's seats are free, and this device takes the first."""
    with store.writing():
        # A device's oldest tables make way, so that nobody can fill the disk.
        old = "SELECT code FROM tables WHERE maker = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
        store.rows(f"DELETE FROM codes WHERE code IN ({old})", device, TABLES_PER_DEVICE - 1)
        store.rows(
            "DELETE FROM codes WHERE code IN (SELECT code FROM tables ORDER BY id DESC LIMIT -1 OFFSET ?)",
            MOST_TABLES - 1,
        )
        made = "INSERT INTO tables (code, made, maker, opening) VALUES (?, ?, ?, ?)"
        table = SharedTable(store, store.insert(made, store.new_code(), time.time(), device, json.dumps(opening)))
        for seat, kind in enumerate(opening["seats"]):
            store.rows("INSERT INTO seats VALUES (?, ?, NULL, ?)", table.id, seat, kind == PERSON)
        table.sit(device)
        return table


def find_table(store: Store, code: str) -> "SharedTable | None":
    found = store.value("SELECT id FROM tables WHERE code = ?", typed_code(code))
    return None if found is None else SharedTable(store, found)


def tables_of(store: Store, device: str) -> list["SharedTable"]:
    """The recent tables at which whoever now holds the device has a seat, the newest first."""
    found = store.rows(
        "SELECT id FROM tables JOIN seats ON table_id = id WHERE device = ?1 AND made > ?2 AND NOT EXISTS "
        "(SELECT 1 FROM rooms JOIN places ON room = rooms.id "
        "WHERE places.device = ?1 AND NOT put_away AND rooms.made > tables.made) ORDER BY id DESC LIMIT ?3",
        *(device, time.time() - OFFERED_SECONDS, TABLES_PER_DEVICE),
    )
    return [table for table in (SharedTable(store, each) for (each,) in found) if table.is_still_for(device)]


class SharedTable(NamedTuple):
    store: Store
    id: int

    def _about(self, column: str) -> str:
        if (found := self.store.value(f"SELECT {column} FROM tables WHERE id = ?", self.id)) is None:
            raise Refused(_("This table has been cleared away."))
        return str(found)

    @property
    def code(self) -> str:
        return self._about("code")

    @property
    def opening(self) -> bytes:
        return self._about("opening").encode()

    @property
    def game(self) -> str:
        return str(json.loads(self.opening)["game"])

    def pupil(self, device: str) -> tuple[str, int] | None:
        """Its room's code and its alias there, if the device is in a class that is playing this game."""
        found = self.store.rows(
            "SELECT code, alias FROM rooms JOIN places ON room = rooms.id "
            "WHERE device = ? AND activity = ? AND NOT put_away AND NOT removed ORDER BY rooms.id DESC",
            *(device, self.game),
        )
        return found[0] if found else None

    def shuts_out(self, device: str) -> bool:
        """Whether a teacher has removed the device from a class, one of whose pupils laid this table or sits at it."""
        return bool(
            self.store.value(
                "SELECT 1 FROM rooms CROSS JOIN places own ON own.room = rooms.id "
                "CROSS JOIN places mate ON mate.room = rooms.id "
                "WHERE NOT put_away AND own.device = ?2 AND own.removed AND NOT mate.removed AND mate.device IN "
                "(SELECT device FROM seats WHERE table_id = ?1 UNION SELECT maker FROM tables WHERE id = ?1)",
                *(self.id, device),
            )
        )

    def shut_out_seats(self) -> list[int]:
        """Those still held by a device that the table shuts out."""
        removed = self.store.rows(
            "SELECT seat, seats.device FROM seats CROSS JOIN rooms CROSS JOIN places "
            "ON room = rooms.id AND places.device = seats.device WHERE table_id = ? AND NOT put_away AND removed",
            self.id,
        )
        return [seat for seat, device in removed if self.shuts_out(device)]

    def seat_of(self, device: str) -> int | None:
        seat: int | None = self.store.value("SELECT seat FROM seats WHERE table_id = ? AND device = ?", self.id, device)
        return None if seat is None or self.shuts_out(device) else seat

    def is_still_for(self, device: str) -> bool:
        """Whether it has a seat under the name that it has now. A tablet passes to another pupil, and another class."""
        if (seat := self.seat_of(device)) is None:
            return False
        sat = self.store.value(
            "SELECT event FROM events WHERE table_id = ? AND event GLOB ? ORDER BY number DESC LIMIT 1",
            *(self.id, f'?"sit", {seat}[],]*'),
        )
        return bool(json.loads(sat) == self._sitting(seat, device))

    def _sitting(self, seat: int, device: str) -> Event:
        pupil = self.pupil(device)
        return ["sit", seat, pupil[1]] if pupil else ["sit", seat]

    def _check_welcome(self, device: str) -> None:
        if self.shuts_out(device):
            raise Refused(_("Your teacher has taken this device out of the room."))

    def sit(self, device: str) -> int:
        """The device's own seat; or a free one, which may be one that the computer is keeping warm."""
        with self.store.writing():
            self._check_welcome(device)
            if (seat := self.seat_of(device)) is None:
                free = "SELECT seat FROM seats WHERE table_id = ? AND vacant ORDER BY device IS NOT NULL, seat"
                if (seat := self.store.value(free, self.id)) is None:
                    raise Refused(_("Every seat at this table is taken."))
                self.take(seat, device)
            return seat

    def take(self, seat: int, device: str) -> None:
        with self.store.writing():
            self._check_welcome(device)
            self.store.rows(
                "UPDATE seats SET device = ?, vacant = 0 WHERE table_id = ? AND seat = ?", device, self.id, seat
            )
            self.record(self._sitting(seat, device))

    def vacate(self, seat: int) -> None:
        """The computer plays it, until its device comes back or another sits down."""
        with self.store.writing():
            self.store.rows("UPDATE seats SET vacant = 1 WHERE table_id = ? AND seat = ?", self.id, seat)
            self.record(["leave", seat])

    def free(self, seat: int) -> None:
        """Its device loses it, and it waits for another."""
        self._release(seat, "free")

    def quit(self, seat: int) -> None:
        """Its device gives it up. In a game the computer plays it, until another sits down."""
        self._release(seat, "quit")

    def _release(self, seat: int, word: str) -> None:
        with self.store.writing():
            self.store.rows("UPDATE seats SET device = NULL, vacant = 1 WHERE table_id = ? AND seat = ?", self.id, seat)
            self.record([word, seat])

    def record(self, event: Event) -> None:
        last = "SELECT coalesce(max(number), 0) FROM events WHERE table_id = ?1"
        self.store.rows(f"INSERT INTO events VALUES (?1, ({last}) + 1, ?2)", self.id, json.dumps(event))

    def events(self, after: int) -> list[Event]:
        """Events are numbered from 1, so `after` is how many are known already."""
        found = self.store.rows(
            "SELECT event FROM events WHERE table_id = ? AND number > ? ORDER BY number", self.id, after
        )
        return [json.loads(event) for (event,) in found]
