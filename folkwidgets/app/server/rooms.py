"""What the server looks up in the store for a device. Each may wait for the disk, so handlers call it on a thread."""

from collections.abc import Callable
from typing import NamedTuple

from folkwidgets.app.pages import Seat
from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.rooms import Place, Room, Settings, find_room
from folkwidgets.classroom.store import FILE, Store
from folkwidgets.classroom.tables import SharedTable, find_table, tables_of
from folkwidgets.settings import data_folder
from folkwidgets.words import _
from folkwidgets.words.aliases import alias_name, alias_symbol

AWAY_SECONDS = 3600
"""After this long unseen, a shared tablet may well be in other hands."""


class Member(NamedTuple):
    """A device's place in a room that is in use."""

    room: Room
    settings: Settings
    place: Place

    @property
    def page(self) -> str:
        return f"{self.settings.activity}.ipynb"

    @property
    def in_doubt(self) -> bool:
        """Whether to ask who holds the device, before it shows the place's work."""
        return bool(self.place.unconfirmed) or self.place.unseen_seconds > AWAY_SECONDS

    @property
    def ready(self) -> bool:
        return self.place.group is not None and not self.place.removed and not self.in_doubt

    @property
    def standing(self) -> str:
        """When this changes, the device's page is the wrong one."""
        return f"{self.place.id} {self.place.group} {self.place.removed} {self.settings.activity} {self.in_doubt}"

    def strip(self) -> dict[str, object]:
        """What the frame shows of it."""
        group = self.place.group
        return {
            "code": self.settings.code,
            "place": self.place.id,
            "standing": self.standing,
            "name": alias_name(self.place.alias),
            "symbol": alias_symbol(self.place.alias),
            "group": group and _("Group {number}", number=group),
            "label": _("Your place in the class"),
            "change": _("Change group"),
            "other": _("I am someone else"),
        }


def member(store: Store, code: str, device: str) -> Member | None:
    """None alike for a wrong code and for someone else's room, so that the answer tells a guesser nothing."""
    if (room := find_room(store, code)) and (place := room.place_of(device)):
        settings = room.settings
        return None if settings.put_away else Member(room, settings, place)
    return None


def seated_at(store: Store, code: str, device: str) -> SharedTable | None:
    """The table, if the device has a seat there."""
    table = find_table(store, code)
    return table if table and table.seat_of(device) is not None else None


def seats_of(store: Callable[[], Store], device: str) -> list[Seat]:
    """The tables to offer a way back to. With a store that cannot be read there are none, and the games still open."""
    try:
        if not (data_folder() / FILE).is_file():  # Opening the store would make it.
            return []
        return [Seat(table.game, table.code) for table in tables_of(store(), device)]
    except (Refused, OSError):
        return []
