"""The kernels behind the pages: which Python they run, and when they end."""

import asyncio
import time
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from traitlets import default

from folkwidgets.app.server.bookings import Booking, Bookings
from folkwidgets.app.server.launching import Launcher

# Long enough for a page to load and connect, or to come back after the network dropped.
# A hidden tab's heart may beat only once a minute.
GRACE_SECONDS = 120.0
# Sweeps come each second. After a longer gap the machine has slept, and no page could have been heard.
_LONGEST_SWEEP_SECONDS = 5.0
_REPLACING_SECONDS = 0.5
_ZMQ_SOCKETS_PER_KERNEL = 32
CLASS_SIZE = 30
_ARGUMENTS = [
    # Kernels that start together would queue for IPython's one history file.
    "--HistoryManager.enabled=False",
    "--IPKernelApp.log_level=ERROR",
    # Two threads for each kernel, to catch what C libraries print.
    "--IPKernelApp.capture_fd_output=False",
]


class ThisPython(KernelSpecManager):
    """Sees no installed kernel, so `python3` falls back to the interpreter that runs the server."""

    @default("kernel_dirs")
    def _no_installed_kernels(self) -> list[str]:
        return []


class PageKernels(AsyncMappingKernelManager):
    """Ends a kernel when its page has gone. Jupyter's culler would also end a game whose players are thinking."""

    launcher: Launcher

    @default("kernel_manager_class")
    def _page_kernel(self) -> str:
        return "folkwidgets.app.server.provisioning.PageKernel"

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._silences: dict[str, float] = {}
        self._swept = time.monotonic()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.bookings = Bookings(cap=1)

    def allow(self, cap: int) -> None:
        self.bookings.cap = cap
        wanted = max(self.context.get(zmq.MAX_SOCKETS), cap * _ZMQ_SOCKETS_PER_KERNEL)
        self.context.set(zmq.MAX_SOCKETS, min(wanted, self.context.get(zmq.SOCKET_LIMIT)))

    async def start_for_page(
        self, booking: Booking, folder: str, environment: dict[str, str], wanted: Callable[[], bool]
    ) -> bool:
        """Start a booking's kernel, unless it is no longer `wanted` when its turn comes. Raises `Full`."""
        # One at a time for each device, so that holding down reload costs little.
        async with self._turns.setdefault(booking.device, asyncio.Lock()):
            if not wanted():
                return False
            replaced = self.bookings.book(booking)
            try:
                for each in replaced:
                    await self._stop(each)
                if replaced:
                    await asyncio.sleep(_REPLACING_SECONDS)
                if wanted():
                    await self.start_kernel(
                        kernel_id=booking.kernel_id,
                        kernel_name="python3",
                        path=ApiPath(folder),
                        env=environment,
                        extra_arguments=_ARGUMENTS,
                    )
            finally:
                if booking.kernel_id not in self:
                    self.bookings.pop(booking.kernel_id, None)
            if booking.kernel_id in self.bookings:
                return True
            await self._stop(booking)
            return False

    def start_watching_activity(self, kernel_id: str) -> None:
        """Jupyter would decode every message a second time, for a culler that we do not use."""
        self.get_kernel(kernel_id).execution_state = "idle"  # type: ignore[attr-defined]

    async def end(self, kernel_id: str) -> None:
        """End a kernel, unless it has ended or is ending."""
        if booking := self.bookings.pop(kernel_id, None):
            await self._stop(booking)

    async def _stop(self, booking: Booking) -> None:
        booking.cut_short()
        if booking.kernel_id in self and not self.get_kernel(booking.kernel_id).shutting_down:
            # A kernel keeps nothing that it has not already committed.
            await self.shutdown_kernel(booking.kernel_id, now=True)  # type: ignore[no-untyped-call]
        for socket in list(booking.sockets):
            socket.close()

    async def end_teachers(self) -> None:
        await asyncio.gather(*(self.end(each.kernel_id) for each in self.bookings.values() if each.teacher))

    async def hear(self, kernel_id: str) -> bool:
        """Note a page's heartbeat, and say whether its kernel is still there."""
        if kernel_id not in self or kernel_id not in self.bookings:
            return False
        self.bookings[kernel_id].heard = time.monotonic()
        self._silences[kernel_id] = 0
        return await ensure_async(self.get_kernel(kernel_id).is_alive())

    def restock(self, *, lan: bool) -> None:
        """Get spares ready while that slows no page's start. A teacher who has a room open will send a whole class."""
        bookings = self.bookings.values()
        free = self.bookings.cap - sum(not each.reserved for each in bookings)
        if free and all(each.sent for each in bookings):
            teaching = lan and any(each.reserved for each in bookings)
            self.launcher.restock(min(CLASS_SIZE, free) if teaching else 0)

    async def end_abandoned(self) -> None:
        """End each kernel whose page has been silent for `GRACE_SECONDS` of the machine's waking time."""
        before, self._swept = self._swept, time.monotonic()
        passed = min(self._swept - before, _LONGEST_SWEEP_SECONDS)
        self._silences = {each: self._silences.get(each, 0) + passed for each in self.list_kernel_ids()}
        for kernel_id in list(self._silences):
            if self._silences[kernel_id] >= GRACE_SECONDS:
                await self.end(kernel_id)
