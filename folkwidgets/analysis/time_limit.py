"""Ends a call that runs too long, in whichever thread made it.

Signals reach only the main thread, and Windows has no alarm. A notebook's functions cannot go to another process there,
and tracing every line is slow. So a second thread watches the clock, and raises an exception in the caller's.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from time import monotonic, sleep
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")

_HAS_THREADS = sys.platform != "emscripten"
_POLL = 0.02
_IDLE_POLLS = 25
_SECONDS_TO_CLEAN_UP = 0.05
_LONGEST_LOAD = 60
# Done once for everyone, and harmed by an interruption: NumPy cannot be imported a second time.
_LOADERS = ("importlib._bootstrap", "_frozen_importlib", "folkwidgets.analysis.table_cache")


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` lets it by."""


class _Insistent(OutOfTime):
    """For code that caught the first. Python makes it in the late thread, and each line there then raises another."""

    def __init__(self, *_args: object) -> None:
        for frame in _timed_frames(sys._getframe()):
            _Tripwire.lay(frame)


class _Tripwire:
    """A frame's trace function. Python drops one that raises and turns tracing off, so as it goes it lays the next."""

    def __init__(self, frame: FrameType) -> None:
        self._frame, self._tripped = frame, False

    @classmethod
    def lay(cls, frame: FrameType) -> None:
        frame.f_trace = cls(frame)
        sys.settrace(lambda *_event: None)

    def __call__(self, _frame: FrameType, event: str, _argument: object) -> Any:
        if event == "return":
            del self._frame
        elif event == "line":
            self._tripped = True
            del self  # Or the traceback would keep it alive.
            raise OutOfTime

    def __del__(self) -> None:
        if self._tripped:
            self.lay(self._frame)


def _timed_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """From this frame out to the timed call, less this module's own."""
    while frame is not None and frame.f_code is not TimeLimit.call.__code__:
        if frame.f_globals is not globals():
            yield frame
        frame = frame.f_back


class TimeLimit:
    """For one call at a time. Its thread ends when calls stop coming."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._lock = threading.RLock()  # Only its holder can release it, which `_end` relies on.
        self._caller: int | None = None
        self._begun = self._due = 0.0
        self._raised = 0
        self._watching = False

    def call(self, function: Callable[[Any], T], argument: object) -> T:
        """The function's result, or TimeoutError, even if it caught the interruption and returned."""
        tracer = sys.gettrace()
        try:
            try:
                self._begin()
                result = function(argument)
            finally:
                try:
                    self._end(tracer)
                except OutOfTime:  # It came just as the call ended.
                    self._end(tracer)
        except OutOfTime as late:
            raise self._too_long().with_traceback(late.__traceback__) from None
        if self._raised or monotonic() > self._due:
            raise self._too_long()
        return result

    def _too_long(self) -> TimeoutError:
        return TimeoutError(f"No answer within {self.seconds:g} s.")

    def _begin(self) -> None:
        if not self._watching and _HAS_THREADS:
            self._start_watching()
        with self._lock:
            self._begun = monotonic()
            self._caller, self._due, self._raised = threading.get_ident(), self._begun + self.seconds, 0
        if not _HAS_THREADS:
            sys.settrace(self._trace)
        elif not self._watching:  # It gave up between the first check and the lock.
            self._start_watching()

    def _start_watching(self) -> None:
        threading.Thread(target=self._watch, name="folkwidgets time limit", daemon=True).start()
        self._watching = True

    def _end(self, tracer: Any) -> None:
        # Not `with`: Python 3.14 can deliver the exception after it takes the lock and before it guards the block.
        try:
            self._lock.acquire()
            self._caller = None
        finally:
            try:  # noqa: SIM105  Entering `suppress` would deliver it too.
                self._lock.release()
            except RuntimeError:  # It came before the lock was taken.
                pass
        if self._raised or not _HAS_THREADS:
            # Entering a Python function delivers an exception that is still on its way.
            (lambda: sys.settrace(tracer))()

    def _watch(self) -> None:
        import ctypes

        idle = 0
        while True:
            sleep(_POLL)
            with self._lock:
                if self._caller is None:
                    if (idle := idle + 1) > _IDLE_POLLS and monotonic() > self._due - self.seconds + _POLL:
                        self._watching = False
                        return
                    continue
                idle = 0
                if monotonic() - self._begun < _POLL or self._excused(sys._current_frames().get(self._caller)):
                    continue
                if monotonic() > self._due and self._raised < 2:
                    kind = _Insistent if self._raised else OutOfTime
                    self._raised, self._due = self._raised + 1, monotonic() + _SECONDS_TO_CLEAN_UP
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._caller), ctypes.py_object(kind))

    def _excused(self, frame: FrameType | None) -> bool:
        """The clock starts again after an import or a solve."""
        loading = any(each.f_globals.get("__name__") in _LOADERS for each in _timed_frames(frame))
        if excused := loading and not self._raised and monotonic() < self._begun + _LONGEST_LOAD:
            self._due = monotonic() + self.seconds
        return excused

    def _trace(self, frame: FrameType, event: str, _argument: object) -> Any:
        """A browser has no threads, so there each line reads the clock. Our own code needs no watching."""
        if event == "call":
            if (module := frame.f_globals.get("__name__", "")) in _LOADERS:
                return self._trace_load
            return None if module.startswith("folkwidgets.") else self._trace
        if event == "line" and monotonic() > self._due and not self._excused(frame):
            self._raised = 1
            for each in _timed_frames(frame):
                _Tripwire.lay(each)
        return None

    def _trace_load(self, frame: FrameType, event: str, _argument: object) -> None:
        if event == "return":
            self._excused(frame)
