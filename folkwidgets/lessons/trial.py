"""Tries a lesson in a Python of its own, so that an endless loop or a crash never reaches the server or a page.

It guards against mistakes only. A lesson is code, and can do whatever its teacher can.
"""

import json
import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from folkwidgets.atomic import write_whole
from folkwidgets.lessons.lesson_file import Fault, LessonFile

if TYPE_CHECKING:
    pass

SECONDS = 10
"""For each stage: loading it, working out its answers, and drawing each step."""
_SHARED = "FOLKWIDGETS_TRIALS"
_PROGRAM = (
    "import sys; home = sys.argv[1]; home in sys.path or sys.path.insert(0, home); "
    "from folkwidgets.lessons import trial_process; trial_process.main()"
)
_started: dict[str, tuple[LessonFile, Future[Fault | None]]] = {}
_starting = threading.Lock()
_at_once = threading.Semaphore(4)
needless = False  # Within a trial, a lesson that builds on another starts no second one.


def of(file: LessonFile) -> Future[Fault | None]:
    """Its fault, if it has one. Each save of a file is tried once, however many ask."""
    with _starting:
        if file.name not in _started or _started[file.name][0] != file:
            verdict: Future[Fault | None] = Future()
            verdict.set_running_or_notify_cancel()  # One who stops waiting must not cancel it for the others.
            _started[file.name] = file, verdict
            if needless:
                verdict.set_result(None)
            else:
                threading.Thread(target=_settle, args=[file, verdict], daemon=True).start()
        return _started[file.name][1]


@contextmanager
def shared_in(folder: str) -> Iterator[None]:
    """Meanwhile, processes that this one starts read its verdicts there, instead of trying each lesson again."""
    os.environ[_SHARED] = folder
    try:
        yield
    finally:
        os.environ.pop(_SHARED, None)


def _settle(file: LessonFile, verdict: Future[Fault | None]) -> None:
    shared = os.environ.get(_SHARED)
    kept = Path(shared, f"trial-{sha256(ascii(file).encode()).hexdigest()}") if shared else None
    try:
        if kept and kept.exists():
            told = kept.read_bytes()
        else:
            with _at_once:
                told = _ask(file)
            if kept:
                with suppress(OSError):
                    write_whole(kept, told)
        fault = json.loads(told)
        verdict.set_result(fault and Fault(*fault))
    except Exception as error:
        verdict.set_result(file.blamed_for(error).fault)


def _ask(file: LessonFile) -> bytes:
    import subprocess

    longest = SECONDS * 12  # For a loop in C, which keeps the trial's own watch from running.
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _PROGRAM, str(Path(__file__).parents[2])],
            input=json.dumps([file.name, file.path, file.code.hex(), file.entry, SECONDS]).encode(),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"MPLBACKEND": "agg"},
            timeout=longest,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            check=False,
        )
    except subprocess.TimeoutExpired:
        return json.dumps(Fault("slow", str(longest))).encode()
    return done.stdout or json.dumps(Fault("exit")).encode()
