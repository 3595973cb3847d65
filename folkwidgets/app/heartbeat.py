"""A kernel's routes, which answer only to its own device. The other end of the heartbeat is `connection.js`."""

import json
from typing import Any

from tornado.web import HTTPError, RequestHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from folkwidgets.app.bookings import Booking
from folkwidgets.app.devices import known_device
from folkwidgets.app.messages import may_pass
from folkwidgets.app.turnstile import Allowance

LARGEST_MESSAGE = 10 * 2**20
MOST_SOCKETS = 3
_BEAT = "heartbeat"
# Room for a few uploads at once, or for 200 small messages a second.
_BURST_BYTES, _BYTES_PER_SECOND, _LEAST_BYTES = 3 * LARGEST_MESSAGE, 1_000_000, 5000


def _own(visit: RequestHandler) -> Booking | None:
    """Another device's kernel is answered for as one that has ended."""
    booking: Booking | None = visit.settings["kernel_manager"].bookings.get(visit.path_kwargs["kernel_id"])
    if booking is None or booking.device != known_device(visit):
        return None
    return None if booking.teacher and not visit.settings["access"].is_teacher(visit) else booking


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]  # Voila has no types
    """Echoes a beat on the socket that carries the moves. The kernel is not asked, since it may be busy."""

    async def get(self, kernel_id: str) -> None:
        booking = _own(self)
        if booking is None or len(booking.sockets) >= MOST_SOCKETS:
            self.set_status(429 if booking else 404)
            return
        self._allowance = Allowance(_BURST_BYTES, _BYTES_PER_SECOND)
        booking.sockets.add(self)
        try:
            await super().get(kernel_id)  # which lasts as long as the socket
        finally:
            booking.sockets.discard(self)

    def get_compression_options(self) -> dict[str, int]:
        """Jupyter's envelopes are most of a move's bytes, and each is much like the last."""
        return {"mem_level": 5}

    async def open(self, kernel_id: str) -> None:
        # A move follows the kernel's "busy", and would otherwise wait for the browser to acknowledge that.
        self.set_nodelay(True)
        await super().open(kernel_id)

    def write_message(self, message: str | bytes, binary: bool = False) -> Any:
        if self.selected_subprotocol:
            return super().write_message(message, binary)
        # Voila would read the older protocol's bytes as the newer's, and count their parts until memory ran out.
        return super(VoilaKernelWebsocketHandler, self).write_message(message, binary)

    async def on_message(self, message: str | bytes) -> None:
        self._allowance.spend(max(len(message), _LEAST_BYTES))
        if self._allowance.wait():
            self.close(1008)
        elif message != _BEAT:
            if _own(self) and may_pass(message, self.selected_subprotocol):
                super().on_message(message)
        elif not await self.kernel_manager.hear(self.kernel_id):
            self.close()
        elif self.ws_connection and not self.ws_connection.is_closing():
            self.write_message(_BEAT)


class KernelModel(RequestHandler):
    """What Voila's script asks before it connects."""

    def get(self, kernel_id: str) -> None:
        kernels: Any = self.settings["kernel_manager"]
        if not _own(self) or kernel_id not in kernels:
            raise HTTPError(404)
        self.set_header("Content-Type", "application/json")
        self.set_header("Cache-Control", "no-store")
        self.write(json.dumps(kernels.kernel_model(kernel_id)))


class Heartbeat(RequestHandler):
    """For a page whose socket is not open yet, or no longer."""

    async def post(self, kernel_id: str) -> None:
        if self.settings["stop"].is_set():
            # A browser's open connection still reaches us, but a reload would not.
            self.set_status(503)
        else:
            self.set_status(204 if _own(self) and await self.settings["kernel_manager"].hear(kernel_id) else 410)


class Goodbye(RequestHandler):
    """A page says that it is closing. It may say so twice, which Voila's own handler takes for an error."""

    async def post(self, kernel_id: str) -> None:
        if _own(self):
            await self.settings["kernel_manager"].end(kernel_id)
        self.set_status(204)
