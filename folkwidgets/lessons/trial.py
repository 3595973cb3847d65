"""Tries a lesson in a Python of its own, so that an endless loop or a crash never reaches the server or a page.

It guards against mistakes only. A lesson is code, and can do whatever its teacher can.
"""

import json
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from folkwidgets.atomic import write_whole
from folkwidgets.lessons.lesson_file import Fault, LessonFile
from folkwidgets.words import languages, speaking

if TYPE_CHECKING:
    from folkwidgets.lessons.lesson import Lesson

SECONDS = 10
"""For each stage: loading it, working out its answers, and drawing each step."""
_SHARED = "FOLKWIDGETS_TRIALS"
_PROGRAM = (
    "import sys; home = sys.argv[1]; home in sys.path or sys.path.insert(0, home); "
    "from folkwidgets.lessons import trial; trial.main()"
)
_started: dict[str, tuple[LessonFile, Future[Fault | None]]] = {}
_starting = threading.Lock()
_at_once = threading.Semaphore(4)
_needless = False  # Within a trial, a lesson that builds on another starts no second one.


def of(file: LessonFile) -> Future[Fault | None]:
    """Its fault, if it has one. Each save of a file is tried once, however many ask."""
    with _starting:
        if file.name not in _started or _started[file.name][0] != file:
            verdict: Future[Fault | None] = Future()
            verdict.set_running_or_notify_cancel()  # One who stops waiting must not cancel it for the others.
            _started[file.name] = file, verdict
            if _needless:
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


def stages(file: LessonFile) -> Iterator[Callable[[], object]]:
    """What the server and a page will do with it. Each is to be called before the next is asked for."""
    from folkwidgets.lessons.answers import answers
    from folkwidgets.lessons.desk import Desk

    loaded: list[Lesson] = []
    desks: list[Desk] = []
    yield lambda: loaded.append(file.load())
    yield lambda: _check(file, loaded[0])
    yield lambda: answers(loaded[0])
    yield lambda: desks.append(Desk(loaded[0]))
    for step in loaded[0].steps:
        yield partial(lambda step: desks[0].step(step).get_state(), step)


def _check(file: LessonFile, lesson: "Lesson") -> None:
    """What no pupil's page would meet, but would stop one that lists every lesson."""
    if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
        raise file.broken(Fault("figure"))  # In the server, `show()` would wait for a window to close.

    def are(values: object, *kinds: Any) -> bool:
        return isinstance(values, list | tuple) and len(values) == len(kinds) and all(map(isinstance, values, kinds))

    texts = ("question", "idea", "rules", "materials", "preparation", "aim")
    sound = {name: isinstance(getattr(lesson, name), str) for name in texts} | {
        "ages": are(lesson.ages, int, int),
        "timings": all(are(each, int | float, str) for each in lesson.timings.values()),
        "misconceptions": all(are(each, str, str) for each in lesson.misconceptions),
        "notes": not isinstance(lesson.notes, str) and all(isinstance(note, str) for note in lesson.notes),
    }
    for name in (name for name, is_sound in sound.items() if not is_sound):
        lines = enumerate(file.code.splitlines(), start=1)
        line = next((n for n, text in lines if re.search(rf"\b{name} *=".encode(), text)), None)
        raise file.broken(Fault("field", name, line))


def main() -> NoReturn:
    from traceback import walk_stack

    from folkwidgets.widgets import hosts

    global _needless
    _needless = True
    name, path, code, entry, seconds = json.load(sys.stdin)
    file = LessonFile(name, path, bytes.fromhex(code), entry=entry)
    answer, trying = os.dup(1), threading.get_ident()
    os.dup2(2, 1)
    hosts.use("plain")
    began: tuple[float, float] | None = None

    def is_late() -> bool:
        """By the processor's time, so that a busy computer does not condemn a good lesson."""
        return bool(began and (time.process_time() > began[0] + seconds or time.monotonic() > began[1] + 4 * seconds))

    def tell(fault: Fault | None) -> NoReturn:
        os.write(answer, json.dumps(fault).encode())
        os._exit(0)  # The lesson may have started threads.

    def watch() -> None:
        while not is_late():
            time.sleep(0.1)
        frames = list(walk_stack(sys._current_frames()[trying]))
        tell(file.placed(Fault("slow", str(seconds)), reversed(frames)))

    threading.Thread(target=watch, daemon=True).start()
    try:
        for language in languages():
            with speaking(language):
                for stage in stages(file):
                    began = time.process_time(), time.monotonic()
                    stage()
    except BaseException as error:
        tell(file.blamed_for(error).fault)
    tell(None)
