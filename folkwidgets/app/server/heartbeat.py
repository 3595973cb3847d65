"""A kernel's routes, which answer only to its own device. The other end of the heartbeat is `connection.js`."""

import asyncio
import json
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from tornado.web import HTTPError, RequestHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from folkwidgets.app.server.backlog import Overflow, Requests, Unread
from folkwidgets.app.server.bookings import Booking
from folkwidgets.app.server.devices import known_device
from folkwidgets.app.server.figure_limits import FigureSizes
from folkwidgets.app.server.messages import Request, admitted, finished
from folkwidgets.app.server.rate_limit import Allowance

LARGEST_MESSAGE = 10 * 2**20
MOST_SOCKETS = 3
_BEAT = "heartbeat"
# Room for a few uploads at once, or for 200 small messages a second.
_BURST_BYTES, _BYTES_PER_SECOND, _LEAST_BYTES = 3 * LARGEST_MESSAGE, 1_000_000, 5000
# A page opens one, to ask for its widgets' state. The kernel keeps each.
_CONTROL_BYTES = 16_000
# The kernel also keeps what a page sets in a widget, and each has dozens of fields. Files come as events.
_STATE_BYTES = 16_000


class _Limits:
    """One kernel's, so that another socket brings no more."""

    def __init__(self) -> None:
        self.allowance = Allowance(_BURST_BYTES, _BYTES_PER_SECOND)
        self.requests = Requests()
        self._figures = FigureSizes()
        self._control_bytes = 0

    def allow(self, request: Request, size: int) -> bool:
        if request.kind == "comm_open":
            self._control_bytes += size
            return self._control_bytes <= _CONTROL_BYTES
        if size > _STATE_BYTES and not request.is_event:
            return False
        return self._figures.allow(request.content)


_limits: WeakKeyDictionary[Booking, _Limits] = WeakKeyDictionary()


def _own(visit: RequestHandler) -> Booking | None:
    """Another device's kernel is answered for as one that has ended."""
    booking: Booking | None = visit.settings["kernel_manager"].bookings.get(visit.path_kwargs["kernel_id"])
    if booking is None or booking.device != known_device(visit):
        return None
    return None if booking.teacher and not visit.settings["access"].is_teacher(visit) else booking


def _is_webkit(agent: str) -> bool:
    """Safari, and every browser on an iPad or iPhone. Chromium claims to be WebKit too, but Chrome there is "CriOS"."""
    return "AppleWebKit/" in agent and "Chrome/" not in agent


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]  # Voila has no types
    """Echoes a beat on the socket that carries the moves. The kernel is not asked, since it may be busy."""

    async def get(self, kernel_id: str) -> None:
        booking = _own(self)
        if booking is None or len(booking.sockets) >= MOST_SOCKETS:
            self.set_status(429 if booking else 404)
            return
        self._limits, self._unread = _limits.setdefault(booking, _Limits()), Unread()
        booking.sockets.add(self)
        try:
            await super().get(kernel_id)  # which lasts as long as the socket
        finally:
            booking.sockets.discard(self)

    def get_compression_options(self) -> dict[str, int] | None:
        """Jupyter's envelopes are most of a move's bytes, and compress well. But Safari drops compressed sockets."""
        return None if _is_webkit(self.request.headers.get("User-Agent", "")) else {"mem_level": 5}

    async def open(self, kernel_id: str) -> None:
        # A move follows the kernel's "busy", and would otherwise wait for the browser to acknowledge that.
        self.set_nodelay(True)
        await super().open(kernel_id)
        if self.connection and (published := self.connection.channels.get("iopub")):
            published.on_recv_stream(self._on_published)

    def _on_published(self, stream: Any, parts: list[bytes]) -> None:
        if connection := self.connection:
            connection.handle_outgoing_message(stream, parts)
            if request_id := finished(connection.session.feed_identities(parts)[1]):
                self._limits.requests.answered(request_id)

    @property
    def _is_open(self) -> bool:
        return self.ws_connection is not None and not self.ws_connection.is_closing()

    def write_message(self, message: str | bytes, binary: bool = False) -> None:
        if not self._is_open:
            return
        try:
            self._unread.add(len(message))
        except Overflow:
            self.close(1008)
            return
        # Voila would read the older protocol's bytes as the newer's, and count their parts until memory ran out.
        writer: Any = super() if self.selected_subprotocol else super(VoilaKernelWebsocketHandler, self)
        if writing := writer.write_message(message, binary):
            writing.add_done_callback(partial(self._written, len(message)))
        else:
            self._unread.left(len(message))

    def _written(self, size: int, writing: asyncio.Future[None]) -> None:
        self._unread.left(size)
        if not writing.cancelled():
            writing.exception()  # That the socket has closed is no news.

    async def on_message(self, message: str | bytes) -> None:
        if not self._is_open:
            return
        self._limits.allowance.spend(max(len(message), _LEAST_BYTES))
        if self._limits.allowance.wait():
            self.close(1008)
        elif message != _BEAT:
            self._queue(message)
        elif not await self.kernel_manager.hear(self.kernel_id):
            self.close()
        else:
            self.write_message(_BEAT)

    def _queue(self, message: str | bytes) -> None:
        request = admitted(message, self.selected_subprotocol) if _own(self) else None
        if request and self._limits.allow(request, len(message)):
            try:
                self._limits.requests.add(request.id, len(message), partial(self._send, message))
            except Overflow:
                self.close(1008)

    def _send(self, message: str | bytes) -> bool:
        # A closing socket has forgotten its protocol, and Jupyter would misread the message.
        if self._is_open:
            super().on_message(message)
        return self._is_open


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
