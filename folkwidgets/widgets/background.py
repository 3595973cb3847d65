"""Long work, which the host runs. It touches no widget: the page asks now and then whether it is done."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import partial
from threading import Event
from typing import Any, Generic, TypeVar

from folkwidgets.rules import State
from folkwidgets.widgets.hosts import host

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")

POLL_MS = 200
QUICK_SECONDS = 0.15
"""How long a click waits for an answer that should be quick, rather than flash "thinking"."""

_running: ContextVar["Job[object]"] = ContextVar("job")
_warm: set[Hashable] = set()


def report(share: float) -> None:
    """Inside a job, say how much of it is done."""
    if job := _running.get(None):
        job.report(share)


def cancelled() -> bool:
    """Inside a job, whether its result is no longer wanted."""
    job = _running.get(None)
    return job is not None and job.cancelled()


class Job(Generic[T_co]):
    def __init__(self, about: State, function: Callable[..., T_co], arguments: tuple[object, ...]) -> None:
        self.about = about
        self.request = (about, function, arguments)
        """All that another worker needs to make the same job."""
        self.progress = 0.0
        self.outcome: tuple[Any, Exception | None] | None = None
        """Once done, the result and what was raised."""
        self.report: Callable[[float], object] = partial(setattr, self, "progress")
        self.announce: Callable[[], object] = lambda: None
        """A host that learns of the end between two messages calls this, so that the page need not wait to ask."""
        self._cancelled = False
        self._ended = Event()

    def run(self) -> None:
        about, function, arguments = self.request
        outer, result, failure = _running.set(self), None, None
        try:
            if not self._cancelled:
                result = function(*arguments)
                _warm.add(about.options)
        except Exception as error:
            failure = error
        finally:
            _running.reset(outer)
            self.finish(result, failure)

    def finish(self, result: object, failure: Exception | None) -> None:
        self.outcome = (result, failure)
        self._ended.set()

    def cancel(self) -> None:
        """Work that has not begun never does, and work that asks `cancelled` stops. A solve ends, and is kept."""
        self._cancelled = True

    def cancelled(self) -> bool:
        return self._cancelled

    @property
    def done(self) -> bool:
        return self.outcome is not None

    @property
    def succeeded(self) -> bool:
        return self.outcome is not None and self.outcome[1] is None and not self._cancelled

    def done_soon(self) -> bool:
        """Wait a moment, but only for a game that has been worked on before and so needs no first solve."""
        if host().HAS_THREADS and self.about.options in _warm:
            self._ended.wait(QUICK_SECONDS)
        return self.done

    def result(self) -> T_co:
        """Once done. What the work raised is raised here, in the handler that asks."""
        assert self.outcome is not None
        result: T_co = self.outcome[0]
        if failure := self.outcome[1]:
            raise failure
        return result


class Jobs:
    """A widget's jobs, one for each purpose. A question about another state drops the last one."""

    def __init__(self, announce: Callable[[str], object] = lambda _purpose: None) -> None:
        self._jobs: dict[str, Job[Any]] = {}
        self._announce = announce

    def get(self, purpose: str, about: State) -> Job[Any] | None:
        job = self._jobs.get(purpose)
        return job if job and job.about == about else None

    def start(self, purpose: str, about: State, function: Callable[..., T], *arguments: object) -> Job[T]:
        """A host may pickle the function, the arguments and the result, so the function is a module's own."""
        if not (job := self.get(purpose, about)):
            self.cancel(purpose)
            job = self._jobs[purpose] = Job(about, function, arguments)
            job.announce = partial(self._ended, purpose, job)
            host().run(job)
        return job

    def _ended(self, purpose: str, job: Job[Any]) -> None:
        if self._jobs.get(purpose) is job:
            self._announce(purpose)

    def cancel(self, *purposes: str) -> None:
        """All of them, if none is named."""
        for purpose in purposes or list(self._jobs):
            if job := self._jobs.pop(purpose, None):
                job.cancel()
