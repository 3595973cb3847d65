"""One lesson that is not ours: how its code is run, and how its faults are told."""

import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from importlib.util import decode_source
from types import FrameType, ModuleType
from typing import TYPE_CHECKING, NamedTuple

from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.lessons.lesson import Lesson

PACKAGE = "_folkwidgets_lessons"
"""Each file runs as a module of this package, which the static site really has."""
_LONGEST_DETAIL = 400


class Fault(NamedTuple):
    """It becomes a sentence only when it is shown, in the language of whoever reads it."""

    kind: str
    detail: str = ""
    line: int | None = None
    file: str = ""

    @property
    def why(self) -> str:
        return {
            "encoding": _("This file is not saved as UTF-8. Choose “Save as”, and the encoding UTF-8."),
            "exit": _("It stops Python. A lesson must not."),
            "input": _("It waits for someone to type. Ask with a Question instead of input()."),
            "slow": _(
                "It was still running after {seconds} seconds. Look for a loop that never ends, and save it again.",
                seconds=self.detail,
            ),
            "no lesson": _("It must define “lesson”: a Lesson, or a function that returns one."),
            "name": _(
                "A lesson’s name has up to 40 letters without accents, digits, - and _, "
                "and starts with a letter or a digit. Rename it."
            ),
            "suffix": _("A lesson’s file must end in .py. Rename it."),
            "not on site": _(
                "It imports {module}, which the site does not have. "
                "The site has NumPy, Folkwidgets and most of Python’s own library.",
                module=self.detail,
            ),
            "fails on site": _(
                "It fails in a browser, which has none of this computer’s files or packages. {error}", error=self.detail
            ),
            "figure": _("It opens a figure as it loads. Draw in a function, and give that to a Picture."),
            "field": _("Its “{name}” is not written as a Lesson expects.", name=self.detail),
            "chances": _("The chances of the outcomes of “{name}” do not add up to 1.", name=self.detail),
            "taken": _("Another lesson has the name {name}. Rename this one.", name=self.detail),
        }.get(self.kind, self.detail)


class Broken(ValueError):
    """For the teacher's eyes: it names a file, and may quote an answer."""

    def __init__(self, name: str, fault: Fault) -> None:
        super().__init__(name, fault)
        self.name, self.fault = name, fault

    @property
    def where(self) -> str:
        file, line = self.fault.file, self.fault.line
        return _("{file}, line {line}", file=file, line=line) if line else file

    def __str__(self) -> str:
        return _("{file}: {why}", file=self.where, why=self.fault.why)


class LessonFile(NamedTuple):
    """As it was at one moment, so it is also the key to whatever was made from it."""

    name: str
    path: str = ""
    code: bytes = b""
    saved: int = 0
    entry: str = ""
    """For one that is imported instead: "module" or "module:name"."""

    def load(self) -> "Lesson":
        """Run it here and now, in the language in use."""
        from folkwidgets.lessons.lesson import Lesson

        try:
            module, _colon, attribute = self.entry.partition(":")
            given = getattr(import_module(module) if module else self._run(), attribute or "lesson", None)
            found = given() if callable(given) else given
            if not isinstance(found, Lesson):
                raise self.broken(Fault("no lesson"))
            return replace(found, number=self.name)
        except (Exception, SystemExit) as error:
            raise self.blamed_for(error) from error

    def _run(self) -> ModuleType:
        try:
            text = decode_source(self.code)
        except (SyntaxError, UnicodeError):
            line = self.code.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
            raise self.broken(Fault("encoding", line=line)) from None
        # Not by import: Python's cache would miss an edit of the same length within the same second.
        module = sys.modules[f"{PACKAGE}.{self.name}"] = ModuleType(f"{PACKAGE}.{self.name}")
        sys.modules.setdefault(PACKAGE, ModuleType(PACKAGE))
        module.__file__ = self.path
        exec(compile(text, self.path, "exec", dont_inherit=True), vars(module))
        return module

    def broken(self, fault: Fault) -> Broken:
        return Broken(self.name, fault._replace(file=fault.file or self.path or self.entry))

    def blamed_for(self, error: BaseException) -> Broken:
        from traceback import walk_tb

        if isinstance(error, Broken) and error.name == self.name:
            return error
        kind = "exit" if isinstance(error, SystemExit) else "input" if _wanted_typing(error) else "raised"
        if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
            return self.broken(Fault(kind, f"{type(error).__name__}: {error.msg}", error.lineno, error.filename))
        fault = Fault(kind, f"{type(error).__name__}: {error}"[:_LONGEST_DETAIL])
        return self.broken(self.placed(fault, walk_tb(error.__traceback__)))

    def placed(self, fault: Fault, frames: Iterable[tuple[FrameType, int]]) -> Fault:
        """At the last of these frames that is in the lesson's own code."""
        home = re.split("[.:]", self.entry)[0] or PACKAGE
        for frame, line in frames:
            if str(frame.f_globals.get("__name__")).partition(".")[0] == home:
                fault = fault._replace(line=line, file=frame.f_code.co_filename)
        return fault


def _wanted_typing(error: BaseException) -> bool:
    return isinstance(error, EOFError) and "reading a line" in str(error)
