"""A plain file host on loopback, as poor as a school's may be: a sub-path, no compression, few known types."""

import contextlib
import re
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

PATH = "/maths/class%206b/"
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".pdf": "application/pdf",
}


class FileHost(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        """What is served. Set it to another, as an upload of a new version would."""
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.asked: list[str] = []
        """Each address asked for, relative to `url`, by a page or by any kind of worker."""
        self.missing: list[str] = []
        """Those that are no file of the folder."""
        self._cut: str | None = None
        self._held: tuple[str, threading.Event] | None = None

    @contextlib.contextmanager
    def cutting(self, pattern: str = "") -> Iterator[None]:
        """Drop the connection of each request whose address has this pattern. With none, the host is down."""
        self._cut = pattern
        try:
            yield
        finally:
            self._cut = None

    @contextlib.contextmanager
    def holding(self, pattern: str) -> Iterator[None]:
        """Answer no request whose address has this pattern until the block ends."""
        self._held = (pattern, over := threading.Event())
        try:
            yield
        finally:
            self._held = None
            over.set()

    def will_answer(self, address: str) -> bool:
        self.asked.append(address)
        if (held := self._held) and re.search(held[0], address):
            held[1].wait()
        return (cut := self._cut) is None or not re.search(cut, address)


class _Handler(SimpleHTTPRequestHandler):
    server: FileHost

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # The page was closed.
            super().handle()

    def send_head(self):
        path = urlsplit(self.path).path
        if not self.server.will_answer(address := path.removeprefix(PATH)):
            return None
        if not (path.startswith(PATH) and Path(self.translate_path(path)).exists()):
            self.server.missing.append(address)
            return self.send_error(404)
        return super().send_head()

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        return super().translate_path("/" + path.removeprefix(PATH))

    def guess_type(self, path) -> str:
        return _TYPES.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *_what) -> None:
        pass


@contextlib.contextmanager
def hosting(folder: Path) -> Iterator[FileHost]:
    with FileHost(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
