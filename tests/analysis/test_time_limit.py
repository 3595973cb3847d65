"""A call that runs too long is ended, however it is written and wherever it runs."""

import sys
import threading
from concurrent.futures import Future

import pytest

from folkwidgets.analysis import time_limit
from folkwidgets.analysis.time_limit import TimeLimit

LOOPS = {
    "plain": "while True:\n  pass",
    "one line": "while True: pass",
    "bare except": "while True:\n  try:\n   x = 1\n  except:\n   pass",
    "nested": "while True:\n  try:\n   while True:\n    try:\n     spin()\n    except: pass\n  except: continue",
    "in finally": "try:\n  spin()\n finally:\n  while True:\n   x = 1",
    "answers late": "try:\n  spin()\n except:\n  return 1",
}


def in_a_thread(function):
    result = Future()
    threading.Thread(target=lambda: result.set_result(function()), daemon=True).start()
    return result.result(30)


# Python 3.11 traces nothing in a loop of one instruction. Only Pyodide has no threads, and its Python is later.
CASES = [(loop, threads) for loop in LOOPS for threads in (True, False)]
if sys.version_info < (3, 12):
    CASES.remove(("one line", False))


@pytest.mark.parametrize(("loop", "threads"), CASES)
def test_a_loop_is_ended_and_the_next_call_is_unharmed(loop, threads, monkeypatch):
    monkeypatch.setattr(time_limit, "_HAS_THREADS", threads)
    exec(f"def spin():\n while True:\n  x = 1\ndef bot(_):\n {LOOPS[loop]}", made := {})

    def run():
        limit, tracer = TimeLimit(0.02), sys.gettrace()
        with pytest.raises(TimeoutError, match=r"within 0\.02 s"):
            limit.call(made["bot"], None)
        limit.seconds = 30
        return limit.call(abs, -3), sys.gettrace() is tracer

    assert in_a_thread(run) == (3, True)


def test_a_late_call_lets_go_of_its_lock():
    lock = threading.Lock()

    def hold(_):
        with lock:
            while True:
                abs(1)

    with pytest.raises(TimeoutError):
        TimeLimit(0.02).call(hold, None)
    assert not lock.locked()


def test_an_interruption_just_as_the_call_ends_leaves_the_limit_usable():
    limit = TimeLimit(30)
    lock = limit._lock

    class Interrupted:
        """The watcher's exception arrives as soon as the caller has the lock."""

        def acquire(self):
            if threading.get_ident() != limit._caller:
                return lock.acquire()
            lock.acquire()
            limit._lock, limit._raised = lock, 1
            raise time_limit.OutOfTime

        def __exit__(self, *_error):
            lock.release()

        __enter__ = acquire

    def run():
        with pytest.raises(TimeoutError):
            limit.call(lambda _: setattr(limit, "_lock", Interrupted()), None)
        return limit.call(abs, -3)

    assert in_a_thread(run) == 3
    assert lock.acquire(timeout=5)
    lock.release()


@pytest.mark.parametrize("threads", [True, False], ids=["watched", "traced"])
def test_an_import_is_not_counted(threads, tmp_path, monkeypatch):
    monkeypatch.setattr(time_limit, "_HAS_THREADS", threads)
    (tmp_path / f"slow_{threads}.py").write_text("import time\ntime.sleep(0.4)\nready = True\n", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert TimeLimit(0.3).call(__import__, f"slow_{threads}").ready
