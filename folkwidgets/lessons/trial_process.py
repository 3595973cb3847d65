"""The Python in which `trial` tries a lesson."""

import json
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn

from folkwidgets.lessons import trial
from folkwidgets.lessons.lesson_file import Fault, LessonFile
from folkwidgets.tallies.recordings import make_a_whole
from folkwidgets.words import languages, speaking

if TYPE_CHECKING:
    from folkwidgets.lessons.lesson import Lesson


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
        raise file.broken(Fault("field", name, _line_of(file, rf"\b{name} *=")))
    for recording in lesson.recordings:
        under_headings = (list(same) for _heading, same in groupby(recording.outcomes, attrgetter("heading")))
        if not (make_a_whole(recording.outcomes) or all(map(make_a_whole, under_headings))):
            raise file.broken(Fault("chances", recording.label, _line_of(file, r"\bRecording\(")))


def _line_of(file: LessonFile, pattern: str) -> int | None:
    lines = enumerate(file.code.splitlines(), start=1)
    return next((n for n, text in lines if re.search(pattern.encode(), text)), None)


def main() -> NoReturn:
    from traceback import walk_stack

    from folkwidgets.widgets import hosts

    trial.needless = True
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
