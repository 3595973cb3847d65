"""Keeps the open connections within what the process can hold. A browser leaves up to six of its own open and idle."""

import random
import time
from collections.abc import Awaitable
from typing import Any
from weakref import WeakSet

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPHeaders, HTTPMessageDelegate, RequestStartLine, ResponseStartLine
from tornado.iostream import IOStream
from tornado.web import Application

from folkwidgets.app.server.capacity import TO_REFUSE
from folkwidgets.app.server.guards import LIMITS
from folkwidgets.app.server.handlers import Handler
from folkwidgets.words import _, speaking

IDLE_SECONDS = 1.0
"""Before this, a connection's request is probably on its way."""
_RETRY_SECONDS = (4, 8)


class BoundedServer(HTTPServer):
    """When it is full, a newcomer replaces the connection that has been idle longest, or else is asked to wait."""

    def initialize(self, application: Application, most: int) -> None:  # type: ignore[override]
        super().initialize(application, **LIMITS)
        self._most = most
        self._refusal = Application([(".*", _Full)], **{**application.settings, "log_function": lambda _visit: None})
        # A websocket leaves Tornado's own list, and stays in these.
        self._served: WeakSet[IOStream] = WeakSet()
        self._refused: WeakSet[IOStream] = WeakSet()
        self._idle_since: dict[IOStream, float] = {}

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        for streams, most in ((self._served, self._most), (self._refused, TO_REFUSE)):
            if self._has_room(streams, most):
                streams.add(stream)
                return super().handle_stream(stream, address)
        return stream.close()

    def _has_room(self, streams: WeakSet[IOStream], most: int) -> bool:
        if len(streams) >= most:
            streams.difference_update([each for each in streams if each.closed()])
        if len(streams) < most:
            return True
        longest = next((each for each in self._idle_since if each in streams), None)
        if longest is None or time.monotonic() - self._idle_since[longest] < IDLE_SECONDS:
            return False
        longest.close()
        return True

    def start_request(self, server_conn: Any, request_conn: HTTPConnection) -> HTTPMessageDelegate:
        """Tornado calls this when it begins to wait for a request."""
        stream = server_conn.stream
        self._idle_since[stream] = time.monotonic()
        start = self._refusal.start_request if stream in self._refused else super().start_request
        return _Awaited(start(server_conn, request_conn), self._idle_since, stream)

    def on_close(self, server_conn: Any) -> None:
        self._idle_since.pop(server_conn.stream, None)
        super().on_close(server_conn)


class _Awaited(HTTPMessageDelegate):
    """A request that takes its connection off the idle list when it arrives."""

    def __init__(self, request: HTTPMessageDelegate, idle_since: dict[IOStream, float], stream: IOStream) -> None:
        self._request, self._idle_since, self._stream = request, idle_since, stream

    def headers_received(
        self, start_line: RequestStartLine | ResponseStartLine, headers: HTTPHeaders
    ) -> Awaitable[None] | None:
        self._idle_since.pop(self._stream, None)
        return self._request.headers_received(start_line, headers)

    def data_received(self, chunk: bytes) -> Awaitable[None] | None:
        return self._request.data_received(chunk)

    def finish(self) -> None:
        self._request.finish()

    def on_connection_close(self) -> None:
        self._request.on_connection_close()


class _Full(Handler):
    """Plain text, since a stylesheet would need another connection."""

    async def prepare(self) -> None:
        seconds = random.randint(*_RETRY_SECONDS)
        self.set_status(503)
        for name in ("Retry-After", "Refresh"):
            self.set_header(name, seconds)
        self.set_header("Connection", "close")
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        with speaking(self._language()):
            self.finish(_("Too many devices are connected to this computer. This page will try again by itself."))
