"""The lessons: ours, each `folkwidgets.lessons` entry point, and each NAME.py in the lessons folder.

The folder is read at every call, so an edit shows at once. A name is only ever looked up here, never made into a path.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from folkwidgets.lessons import builtin
from folkwidgets.lessons.builtin import order as order
from folkwidgets.lessons.builtin import stem as stem
from folkwidgets.lessons.lesson_file import PACKAGE
from folkwidgets.lessons.lesson_file import Broken as Broken
from folkwidgets.lessons.lesson_file import Fault as Fault
from folkwidgets.lessons.lesson_file import LessonFile as LessonFile
from folkwidgets.listing import visible_in
from folkwidgets.rules import options as check
from folkwidgets.settings import data_folder
from folkwidgets.words import language, set_language

if TYPE_CHECKING:
    from concurrent.futures import Future

    from folkwidgets.lessons.lesson import Lesson

ENTRY_POINTS = "folkwidgets.lessons"
SHIPPED = "shipped-lessons.txt"
"""Beside the package on the static site: the names of the modules in `PACKAGE`."""
FOLDER_VARIABLE = "FOLKWIDGETS_LESSONS"
_IN_BROWSER = sys.platform == "emscripten"
_NAME = re.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


def folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or data_folder() / "lessons").expanduser().absolute()


def numbers() -> list[str]:
    """Ours and then the others, with no lesson run, so a broken one is among them: "1", "2", "weldon" and so on."""
    return [*builtin.numbers(), *others()]


def find(number: int | str) -> "Lesson":
    """In the language in use. Raises `Broken`, or another ValueError if there is no such lesson."""
    if str(number) in builtin.numbers():
        return builtin.find(number)
    files, refused = _listed()
    if str(number) not in files:
        for each in refused:
            if each.name == number:
                raise each
        check.one_of("lesson", str(number), [*builtin.numbers(), *files])
    return _tried(files[str(number)])


def working() -> dict[str, "Lesson"]:
    """Every lesson that works, by its number."""
    return {number: builtin.find(number) for number in builtin.numbers()} | working_others()


def working_others(wait: bool = True) -> dict[str, "Lesson"]:
    """Unless we `wait`, one that is still being tried is left out."""
    found = {}
    for file, verdict in trials().items():
        if wait or verdict.done():
            with suppress(Broken):
                found[file.name] = _tried(file)
    return found


def broken(wait: bool = True) -> list[Broken]:
    """What the teacher must be told."""
    found = _listed()[1]
    for file, verdict in trials().items():
        try:
            if wait or verdict.done():
                _tried(file)
        except Broken as error:
            found.append(error)
    return found


@contextmanager
def blaming(number: str) -> Iterator[None]:
    """What goes wrong in the block is `Broken`, with its line, unless the lesson is ours."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if file := others().get(number):
            raise file.blamed_for(error) from error
        raise


def others() -> dict[str, LessonFile]:
    """Those that are not ours, as they are now. None has been run."""
    return _listed()[0]


def trials() -> dict[LessonFile, "Future[Fault | None]"]:
    """Starts whichever are due, side by side."""
    if not (files := others()):
        return {}
    from folkwidgets.lessons import trial

    return {file: trial.of(file) for file in files.values()}


def name_fault(name: str, taken: list[str]) -> Fault | None:
    """Why a lesson cannot have this name beside those. To Windows, "Coin" is "coin", and to a page, "02" is "2"."""
    if not _NAME.fullmatch(name):
        return Fault("name")
    return next((Fault("taken", other) for other in taken if stem(other).lower() == stem(name).lower()), None)


def _tried(file: LessonFile) -> "Lesson":
    if not _IN_BROWSER:  # It has no other process, and the site's build has tried the lesson.
        from folkwidgets.lessons import trial

        if fault := trial.of(file).result():
            raise file.broken(fault)
    return _loaded(file, language())


@lru_cache(maxsize=256)
def _loaded(file: LessonFile, code: str) -> "Lesson":
    try:
        return file.load()
    finally:
        if language() != code:  # It was pasted from a notebook, with the line that sets one.
            set_language(code)


def _listed() -> tuple[dict[str, LessonFile], list[Broken]]:
    offered, refused = ([], []) if _IN_BROWSER else _in_folder()
    files: dict[str, LessonFile] = {}
    ours = builtin.numbers() if offered or installed() else []
    for file in [*installed(), *offered]:
        if fault := name_fault(file.name, [*ours, *files]):
            refused.append(file.broken(fault))
        else:
            files[file.name] = file
    return {name: files[name] for name in sorted(files, key=lambda name: order(name.lower()))}, refused


def _in_folder() -> tuple[list[LessonFile], list[Broken]]:
    files, refused = [], []
    for path in visible_in(folder(), "[!_]*"):
        file = LessonFile(path.stem, str(path))
        if path.name.lower().endswith(".py.txt"):  # Notepad adds it, and Windows hides it.
            refused.append(file.broken(Fault("suffix")))
        elif path.suffix.lower() == ".py" and path.is_file():
            try:
                files.append(file._replace(code=path.read_bytes(), saved=path.stat().st_mtime_ns))
            except OSError as error:
                refused.append(file.blamed_for(error))
    return files, refused


@cache
def installed() -> list[LessonFile]:
    if _IN_BROWSER:
        index = Path(__file__).parents[2] / SHIPPED
        names = index.read_text(encoding="utf-8").split() if index.exists() else []
        return [LessonFile(name, entry=f"{PACKAGE}.{name}") for name in names]
    from importlib.metadata import entry_points

    points = entry_points(group=ENTRY_POINTS)
    return [LessonFile(each.name, entry=":".join(filter(None, [each.module, each.attr]))) for each in points]
