"""A host that needs no kernel and no thread. Whoever runs it carries the messages, and may lend a second worker."""

import pickle
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import traitlets

from folkwidgets.widgets.background import Job

HAS_THREADS = False
HAS_SERVER = False

hand_over: Callable[[int, bytes], object] | None = None
"""Takes a job's number and request to another worker, which calls `work`. Without it, jobs run at once."""

_numbers = count(1)
_handed_over: dict[int, Job[object]] = {}


class Base(traitlets.HasTraits):
    """The little of `AnyWidget` that our widgets and their script use."""

    _esm: str
    _css: str

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.to_page: Callable[[dict[str, Any], Sequence[bytes]], object] | None = None
        """Set it to hear the widget's messages. Until then none is needed, since `get_state` is up to date."""
        self._listeners: list[Callable[..., object]] = []

    def get_state(self) -> dict[str, Any]:
        """What the script's model holds, with the script and the styles themselves."""
        state = {"_esm": self._esm, "_css": self._css}
        for name, trait in self.traits(sync=True).items():
            state[name] = trait.metadata.get("to_json", lambda value, _widget: value)(getattr(self, name), self)
        return state

    def send(self, message: dict[str, Any], buffers: Sequence[bytes] = ()) -> None:
        if self.to_page:
            self.to_page(message, buffers)

    def on_msg(self, listener: Callable[..., object]) -> None:
        self._listeners.append(listener)

    def from_page(self, message: object, buffers: Sequence[bytes] = ()) -> None:
        for listener in self._listeners:
            listener(self, message, buffers)

    def close(self) -> None:
        self.to_page, self._listeners = None, []


class Input:
    """There is no `interact` here to take a widget's value."""


def run(job: Job[object]) -> None:
    if hand_over is None:
        job.run()
        return
    request, number = pickle.dumps(job.request), next(_numbers)
    _handed_over[number] = job
    hand_over(number, request)


def wanted(number: int) -> bool:
    """A request that waits its turn need not be worked on once this is false, and needs no reply."""
    if number in _handed_over and _handed_over[number].cancelled():
        del _handed_over[number]
    return number in _handed_over


def progressed(number: int, share: float) -> None:
    if job := _handed_over.get(number):
        job.progress = share


def finished(number: int, reply: bytes) -> None:
    if job := _handed_over.pop(number, None):
        job.finish(*pickle.loads(reply))
        job.announce()


def work(request: bytes, report: Callable[[float], object]) -> bytes:
    """In the second worker. Each share reported goes back to `progressed`, and the reply to `finished`."""
    job: Job[object] = Job(*pickle.loads(request))
    job.report = report
    job.run()
    try:
        return pickle.dumps(job.outcome)
    except Exception as failure:  # The page must be told something, or it would wait for ever.
        return pickle.dumps((None, RuntimeError(f"A job's outcome cannot be sent back: {failure}")))
