"""Counts what crosses the network: headers, frames and compression included."""

import select
import socket
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Wire(socketserver.ThreadingTCPServer):
    """A relay on loopback, in front of one server."""

    daemon_threads, request_queue_size = True, 64

    def __init__(self, url: str) -> None:
        super().__init__(("127.0.0.1", 0), _Relay)
        self.behind = ("127.0.0.1", urlsplit(url).port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.chunks: list[int] = []

    @property
    def carried(self) -> int:
        """Bytes so far, both ways."""
        return sum(self.chunks)


class _Relay(socketserver.BaseRequestHandler):
    server: Wire

    def handle(self) -> None:
        with suppress(OSError), socket.create_connection(self.server.behind) as behind:
            other = {self.request: behind, behind: self.request}
            while True:
                for end in select.select(list(other), [], [])[0]:
                    if not (data := end.recv(2**16)):
                        return
                    self.server.chunks.append(len(data))
                    other[end].sendall(data)


@contextmanager
def tapped(url: str) -> Iterator[Wire]:
    with Wire(url) as wire:
        threading.Thread(target=wire.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield wire
        finally:
            wire.shutdown()
