"""A long computation on a thread of its own. It touches no widget: the page asks now and then whether it is done."""

from collections.abc import Callable, Hashable
from threading import Event, Lock, Thread
from typing import Any, Generic, TypeVar

from folkwidgets.rules import State

T = TypeVar("T")

POLL_MS = 200
QUICK_SECONDS = 0.15
"""How long a click waits for an answer that should be quick, rather than flash "thinking"."""

_one_at_a_time = Lock()  # Two that need the same solve would otherwise both make it.
_warm: set[Hashable] = set()


class Errand(Generic[T]):
    def __init__(self, about: State, work: Callable[["Errand[T]"], T]) -> None:
        self.about = about
        self.progress = 0.0
        self._cancelled, self._done = Event(), Event()
        self._failure: Exception | None = None
        # A daemon, so that a solve never holds up the end of its kernel.
        Thread(target=self._run, args=(work,), name="folkwidgets errand", daemon=True).start()

    def _run(self, work: Callable[["Errand[T]"], T]) -> None:
        try:
            with _one_at_a_time:
                if not self.cancelled():
                    self._result = work(self)
                    _warm.add(self.about.options)
        except Exception as failure:
            self._failure = failure
        finally:
            self._done.set()

    def cancel(self) -> None:
        """Work that has not begun never does, and work that asks `cancelled` stops. A solve ends, and is kept."""
        self._cancelled.set()

    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    @property
    def done(self) -> bool:
        return self._done.is_set()

    @property
    def succeeded(self) -> bool:
        return self.done and self._failure is None and not self.cancelled()

    def done_soon(self) -> bool:
        """Wait a moment, but only for a game that has been worked on before and so needs no first solve."""
        return self._done.wait(QUICK_SECONDS if self.about.options in _warm else 0)

    def result(self) -> T:
        """Once done. What the work raised is raised here, in the handler that asks."""
        if self._failure:
            raise self._failure
        return self._result


class Errands:
    """A widget's errands, one for each purpose. A question about another state drops the last one."""

    def __init__(self) -> None:
        self._running: dict[str, Errand[Any]] = {}

    def get(self, purpose: str, about: State) -> Errand[Any] | None:
        errand = self._running.get(purpose)
        return errand if errand and errand.about == about else None

    def send(self, purpose: str, about: State, work: Callable[[Errand[T]], T]) -> Errand[T]:
        if not (errand := self.get(purpose, about)):
            self.cancel(purpose)
            errand = self._running[purpose] = Errand(about, work)
        return errand

    def cancel(self, *purposes: str) -> None:
        """All of them, if none is named."""
        for purpose in purposes or list(self._running):
            if errand := self._running.pop(purpose, None):
                errand.cancel()
