"""Our lessons: each folder here such as lesson_03b or lesson_weldon, whose lesson.py has a function `lesson()`."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from folkwidgets.listing import visible_in
from folkwidgets.rules import options as check

if TYPE_CHECKING:
    from folkwidgets.lessons.lesson import Lesson


def _folders() -> dict[str, str]:
    files = (file for root in __path__ for file in visible_in(Path(root), "*/lesson.py*"))  # Or .pyc.
    names = {file.parent.name for file in files}
    found = {match[1]: name for name in names if (match := re.fullmatch("(?:lesson_)?0*([0-9]+[a-z]*|[a-z]+)", name))}
    return {number: found[number] for number in sorted(found, key=order)}


def order(number: str) -> str:
    """A key that sorts "3b" between "3" and "4", and "100" after "11"."""
    return _padded(number, 9)


def _padded(number: str, digits: int) -> str:
    return re.sub("^[0-9]+", lambda whole: whole[0].zfill(digits), number)


def numbers() -> list[str]:
    """In order, with no lesson imported: "1", "2", "3", "3b" and so on."""
    return list(_folders())


def stem(number: str) -> str:
    """The name of a lesson's notebook less its suffix, and of its activity in a room: "lesson-03b"."""
    return f"lesson-{_padded(number, 2)}"


def find(number: int | str) -> "Lesson":
    """In the language in use. Its folder gives its number, so a copied folder cannot pass for the original."""
    folders = _folders()
    folder = folders[check.one_of("lesson", str(number), list(folders))]
    found: Lesson = import_module(f"{__name__}.{folder}.lesson").lesson()
    return replace(found, number=str(number))
