"""The Python side of a page of the static site. static/worker.js calls it, in the page's worker and in the second."""

import json
import sys
import zlib
from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from folkwidgets.app.site.late_modules import LateModules
from folkwidgets.widgets import hosts

hosts.use("plain")

from folkwidgets.widgets.hosts import plain  # noqa: E402
from folkwidgets.words import _, set_language, speaking  # noqa: E402


class Page:
    """A page's widgets. Their long work goes to the second worker, one job at a time."""

    def __init__(
        self,
        to_page: Callable[[int, str, list[bytes]], object],
        to_second_worker: Callable[[int, bytes], object],
        call_off: Callable[[], object],
    ) -> None:
        """`call_off` says that the job in hand is no longer wanted. `finished` or `take_next` follows even so."""
        self._to_page, self._to_second_worker, self._call_off = to_page, to_second_worker, call_off
        self._widgets: list[Any] = []
        self._requests: deque[tuple[int, bytes]] = deque()
        self._in_hand: int | None = None
        plain.hand_over = self._queue

    def run(self, program: str, language: str) -> str:
        """Gives each widget's first scene, as JSON."""
        set_language(language)
        exec(compile(program, "<page>", "exec"), {"__name__": "__page__", "show": self._widgets.append})
        for number, widget in enumerate(self._widgets):
            widget.to_page = partial(self._send, number)
        return json.dumps([widget.get_state()["_scene"] for widget in self._widgets])

    def _send(self, canvas: int, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        self._to_page(canvas, json.dumps(message), list(buffers))

    def receive(self, canvas: int, message: str, buffers: Sequence[Any]) -> None:
        self._widgets[canvas].from_page(json.loads(message), [each.to_bytes() for each in buffers])
        if self._in_hand is not None and not plain.wanted(self._in_hand):
            self._call_off()

    def _queue(self, number: int, request: bytes) -> None:
        self._requests.append((number, request))
        self._send_next()

    def _send_next(self) -> None:
        while self._requests and self._in_hand is None:
            number, request = self._requests.popleft()
            if plain.wanted(number):
                self._in_hand = number
                self._to_second_worker(number, request)

    def progressed(self, number: int, share: float) -> None:
        plain.progressed(number, share)

    def finished(self, number: int, reply: Any) -> None:
        plain.finished(number, reply.to_bytes())
        self.take_next()

    def take_next(self) -> None:
        self._in_hand = None
        self._send_next()


def warm_up(language: str) -> None:
    """While the home page is being read: what a game's page would import."""
    for module in ("widgets.game.widget", "games.nyout.widget"):
        import_module(f"folkwidgets.{module}")
    with speaking(language):
        _("Start")


def bring_modules_with(bring: Callable[[str], object]) -> None:
    """`bring` unpacks the bundle's zip of that name, or raises."""
    sys.meta_path.insert(0, LateModules(bring))


def inflated(packed: Any) -> bytes:
    """A file of a zip, for when the worker cannot wait for the browser to inflate it."""
    return zlib.decompress(packed.to_bytes(), -zlib.MAX_WBITS)


class _Missing(BaseException):
    """Not an Exception, since a job would take that for its outcome."""


class SecondWorker:
    """A job changes nothing, so one that needs a download is dropped, and run again once that has come."""

    def __init__(self, tables: Collection[str]) -> None:
        """`tables` are the paths of those that the site has ready solved."""
        self._tables = set(tables)
        bring_modules_with(self._miss)
        sys.addaudithook(self._notice_table)

    def _miss(self, name: str) -> None:
        raise _Missing(name)

    def _notice_table(self, event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and (path := str(details[0])) in self._tables and not Path(path).exists():
            self._miss(path)

    def work(self, request: Any, report: Callable[[float], object]) -> bytes | str:
        """The reply, or the name of what must first be downloaded."""
        try:
            return plain.work(request.to_bytes(), report)
        except _Missing as missing:
            return str(missing)
