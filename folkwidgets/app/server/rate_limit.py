"""Slows guessing without shutting anyone out. It never looks at an address, which a whole class may share."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from math import ceil

FREE_SLIPS = 5
"""A device's wrong tries before it has to wait."""
LONGEST_WAIT_SECONDS = 30
BURST, PER_SECOND = 100, 4.0
"""Everyone's wrong tries together."""
MOST_WAITING = 40
_FORGET_SECONDS = 600
_MOST_DEVICES = 50_000


class Wait(Exception):
    """Not now. Nothing was looked up."""

    def __init__(self, seconds: float) -> None:
        self.seconds = ceil(seconds)


class Allowance:
    """So many at once, then so many a second."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._counted = burst, time.monotonic()

    def wait(self) -> float:
        """The seconds until there is one to spend."""
        before, self._counted = self._counted, time.monotonic()
        self._left = min(self._burst, self._left + (self._counted - before) * self._per_second)
        return max(0, (1 - self._left) / self._per_second)

    def spend(self, amount: float = 1) -> None:
        self._left -= amount


@dataclass(order=True)
class Record:
    """The lesser goes first. Dropping a cookie clears the slips, but makes the device the newest."""

    slips: int = 0
    since: float = field(default_factory=time.monotonic)
    slipped: float = 0


class GuessLimiter:
    """One try at a time. A right try waits its turn too: otherwise a slow answer would already mean "wrong"."""

    def __init__(self) -> None:
        self._allowance = Allowance(BURST, PER_SECOND)
        self._records: OrderedDict[str, Record] = OrderedDict()
        self._waiting: dict[str, Record] = {}
        self._moved = asyncio.Condition()
        self._trying: str | None = None

    @asynccontextmanager
    async def turn(self, device: str) -> AsyncIterator[None]:
        """Look a guess up inside this, and call `slip` if it is wrong. Raises `Wait`."""
        record = self._record(device)
        if record.slips >= FREE_SLIPS:
            pause = min(2 ** min(record.slips - FREE_SLIPS + 1, 10), LONGEST_WAIT_SECONDS)
            if (left := record.slipped + pause - time.monotonic()) > 0:
                raise Wait(left)
        if device in self._waiting or device == self._trying:
            raise Wait(1)
        self._waiting[device] = record
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[max(self._waiting, key=self._waiting.__getitem__)]
        try:
            await self._come_first(device)
            yield
        finally:
            self._waiting.pop(device, None)
            if self._trying == device:
                self._trying = None
            async with self._moved:
                self._moved.notify_all()

    async def _come_first(self, device: str) -> None:
        async with self._moved:
            self._moved.notify_all()
            while device in self._waiting:
                first = self._trying is None and min(self._waiting, key=self._waiting.__getitem__) == device
                if first and not self._allowance.wait():
                    del self._waiting[device]
                    self._trying = device
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._allowance.wait() if first else None):
                        await self._moved.wait()
        raise Wait(2)

    def slip(self, device: str) -> None:
        record = self._record(device)
        record.slips, record.slipped = record.slips + 1, time.monotonic()
        self._allowance.spend()

    def _record(self, device: str) -> Record:
        record = self._records.setdefault(device, Record())
        self._records.move_to_end(device)
        if len(self._records) > _MOST_DEVICES:
            self._records.popitem(last=False)
        if record.slips and time.monotonic() - record.slipped > _FORGET_SECONDS:
            record.slips, record.since = 0, time.monotonic()
        return record
