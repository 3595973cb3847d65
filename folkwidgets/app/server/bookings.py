"""Who has which kernel, and who may have the next. It starts and ends none, so it holds however they are started."""

import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

from tornado.websocket import WebSocketHandler

from folkwidgets.app.server.capacity import RESERVED

PER_DEVICE = 4
UNCLAIMED_SECONDS = 20.0
"""A page that was sent this long ago and has never been heard from is in no browser."""


class Full(Exception):
    """Every place for a kernel is taken."""


@dataclass(eq=False)
class Booking:
    """A place for a kernel, from before it starts until it ends."""

    device: str
    page: str
    teacher: bool = False
    """Whether the kernel is told that its visitor is the teacher."""
    reserved: bool = False
    room: int | None = None
    unwelcome: frozenset[str] = frozenset()
    """The devices that the teacher has removed from that room."""
    kernel_id: str = field(default_factory=lambda: str(uuid.uuid4()))
    sent: float | None = None
    heard: float | None = None
    sockets: set[WebSocketHandler] = field(default_factory=set)
    cut_short: Callable[[], None] = lambda: None
    """Stops the page from being sent."""


class Bookings(dict[str, Booking]):
    """By kernel id, oldest first."""

    def __init__(self, cap: int) -> None:
        self.cap = cap

    def book(self, new: Booking) -> list[Booking]:
        """Take a place, and give the bookings that lose theirs for it. Raises `Full`, and then changes nothing."""
        alike = [each for each in self.values() if each.reserved == new.reserved]
        # The longest silent first.
        own = sorted((each for each in alike if each.device == new.device), key=lambda each: each.heard or 0)
        # The same page, never heard from, is what a reload left behind. One that was heard may be another tab.
        losing = [each for each in own if each.page == new.page and each.heard is None]
        own = [each for each in own if each not in losing]
        if len(own) >= PER_DEVICE:
            losing.append(next((each for each in own if each.page == new.page), own[0]))
        if not losing and self._is_full(new.reserved):
            same = [each for each in own if each.page == new.page]
            outsiders = [each for each in reversed(alike) if _gives_way(each, new)]
            spare = same or [*filter(_is_unclaimed, alike)] or own or outsiders
            if not spare:
                raise Full
            losing.append(spare[0])
        for each in losing:
            del self[each.kernel_id]
        self[new.kernel_id] = new
        return losing

    def _is_full(self, reserved: bool) -> bool:
        ordinary = sum(not each.reserved for each in self.values())
        return len(self) >= self.cap + RESERVED or (not reserved and ordinary >= self.cap)


def _gives_way(held: Booking, new: Booking) -> bool:
    """A class comes before whoever else has found the server."""
    return new.room is not None and not held.teacher and (held.room != new.room or held.device in new.unwelcome)


def _is_unclaimed(booking: Booking) -> bool:
    return booking.heard is None and booking.sent is not None and time.monotonic() - booking.sent > UNCLAIMED_SECONDS
