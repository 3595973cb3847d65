"""The ten lessons. Each module has a `lesson()`, which speaks the language in use when it is called."""

from importlib import import_module
from pkgutil import iter_modules

from folkwidgets.lessons.lesson import Lesson
from folkwidgets.rules import options as check


def numbers() -> list[str]:
    """In order, from the modules' names: `lesson_01` is "1", and `lesson_10a` is "10a"."""
    names = sorted(module.name for module in iter_modules(__path__) if module.name.startswith("lesson_"))
    return [name.removeprefix("lesson_").lstrip("0") for name in names]


def stem(number: str) -> str:
    """The name of a lesson's notebook, less its suffix."""
    return f"lesson-{number.zfill(2)}"


def find(number: int | str) -> Lesson:
    name = stem(check.one_of("lesson", str(number), numbers())).replace("-", "_")
    found: Lesson = import_module(f"{__name__}.{name}.lesson").lesson()
    return found
