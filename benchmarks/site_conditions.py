"""The line and the processor of `benchmarks.site`. Both are slowed from outside the browser.

Chromium's own throttles are set for each page, and a site's work is done in its workers.
"""

import gzip
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
    ".wasm": "application/wasm",
}
_PACKET = 16_000
_PERIOD = 0.008


class Sent(NamedTuple):
    asked_at: float
    address: str
    size: int
    for_offline: bool


class Host(ThreadingHTTPServer):
    """A file host on loopback that gzips text and WebAssembly, and lets browsers keep a file for ten minutes."""

    request_queue_size = 64

    def __init__(self, site: Path, extra: dict[str, bytes]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        files = {file.relative_to(site).as_posix(): file.read_bytes() for file in site.rglob("*") if file.is_file()}
        self.files = {
            name: gzip.compress(data, 6) if Path(name).suffix in _TYPES else data
            for name, data in (files | extra).items()
        }
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.sent: list[Sent] = []
        self.bits_per_second: float | None = None
        self._free_at, self._line = 0.0, threading.Lock()

    def wait_for_line(self, size: int) -> None:
        """All connections share it."""
        if rate := self.bits_per_second:
            with self._line:
                # A sleep that overran is made up for, or a busy machine would have a slower line.
                self._free_at = until = max(self._free_at, time.monotonic() - 0.02) + size * 8 / rate
            time.sleep(max(0, until - time.monotonic()))


class _Handler(BaseHTTPRequestHandler):
    server: Host
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # The page was closed.
            super().handle()

    def do_GET(self) -> None:
        address = urlsplit(self.path).path[1:]
        if (body := self.server.files.get(address)) is None:
            return self.send_error(404)
        by_service_worker = address == "sw.js" or self.headers.get("Referer", "").endswith("/sw.js")
        self.server.sent.append(Sent(time.time(), address, len(body), by_service_worker))
        self.send_response(200)
        if kind := _TYPES.get(Path(address).suffix):
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(body), _PACKET):
            self.server.wait_for_line(len(packet := body[start : start + _PACKET]))
            self.wfile.write(packet)
        return None

    def log_message(self, *_what: object) -> None:
        pass


@contextmanager
def hosting(site: Path, extra: dict[str, bytes]) -> Iterator[Host]:
    with Host(site, extra) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def slowed(browser_pid: int, times: float) -> Iterator[None]:
    """Pause every process of the browser for all but a share of each 8 ms. It needs Linux or macOS."""
    group = os.getpgid(browser_pid)
    assert group == browser_pid, "The browser must lead its own process group, or other programs would be paused."
    with subprocess.Popen([sys.executable, "-m", __name__, str(group), str(times)]) as pauser:
        try:
            yield
        finally:
            pauser.terminate()


def _pause(group: int, times: float) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    parent = os.getppid()
    try:
        while os.getppid() == parent:
            began = time.monotonic()
            os.killpg(group, signal.SIGCONT)
            time.sleep(_PERIOD / times)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((time.monotonic() - began) * (times - 1))
    finally:
        os.killpg(group, signal.SIGCONT)


if __name__ == "__main__":
    with suppress(ProcessLookupError, KeyboardInterrupt):
        _pause(int(sys.argv[1]), float(sys.argv[2]))
