"""The list of lessons: each folder here such as lesson_03b, whose lesson.py has a function `lesson()`."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from folkwidgets.rules import options as check

if TYPE_CHECKING:
    from folkwidgets.lessons.lesson import Lesson


def _folders() -> dict[str, str]:
    names = (file.parent.name for root in __path__ for file in Path(root).glob("lesson_*/lesson.py"))
    found = filter(None, (re.fullmatch("lesson_([0-9]+)([a-z]*)", name) for name in names))
    return {f"{whole}{letters}": name for whole, letters, name in sorted((int(m[1]), m[2], m[0]) for m in found)}


def numbers() -> list[str]:
    """In order, with no lesson imported: "1", "2", "3", "3b" and so on."""
    return list(_folders())


def stem(number: str) -> str:
    """The name of a lesson's notebook less its suffix, and of its activity in a room: "lesson-03b"."""
    return "lesson-" + re.sub("^[0-9]+", lambda digits: digits[0].zfill(2), number)


def find(number: int | str) -> "Lesson":
    """In the language in use. Its folder gives its number, so a copied folder cannot pass for the original."""
    folders = _folders()
    folder = folders[check.one_of("lesson", str(number), list(folders))]
    found: Lesson = import_module(f"{__name__}.{folder}.lesson").lesson()
    return replace(found, number=str(number))
