"""What a teacher prints: worksheets, keys, tally sheets and game sheets. docs/teach/printing.md lists them.

matplotlib loads with the first PDF, so a page that only offers downloads never imports it.
"""

from typing import TYPE_CHECKING

from folkwidgets.lessons import builtin
from folkwidgets.rules import options as check
from folkwidgets.tallies import recordings
from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.printing.flow import Page

__all__ = ["is_key", "names", "pdf", "title"]

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
"""Width and height, in points."""

_OBJECTS = {"bones": recordings.bones, "sticks": recordings.sticks, "dice": recordings.dice}
GAME_SHEETS = ("board", "score-sheet", "ladder", *(f"tally-{kind}" for kind in _OBJECTS))


def names() -> list[str]:
    """Every printout, as "worksheet-01", "key-01", "tally-01" or "board"."""
    return [
        *(name_of(kind, number) for number in builtin.numbers() for kind in ("worksheet", "key", "tally")),
        *GAME_SHEETS,
    ]


def name_of(kind: str, number: str) -> str:
    return builtin.stem(number).replace("lesson", kind)


def is_key(name: str) -> bool:
    """Whether it holds answers, and so is for the teacher alone."""
    return name.startswith("key-")


def title(name: str) -> str:
    kind, which = _split(name)
    if which in _OBJECTS:
        return _("Tally sheet: {objects}", objects=_OBJECTS[which]().label.lower())
    return {
        "worksheet": _("Lesson {number}: worksheet", number=which),
        "key": _("Lesson {number}: teacher’s key", number=which),
        "tally": _("Lesson {number}: tally sheet", number=which),
        "board": _("Nyout board"),
        "score": _("La Chouette score sheet"),
        "ladder": _("Osselets ladder"),
    }[kind]


def pdf(name: str, paper: str = "a4") -> bytes:
    """One of `names()` on "a4" or "letter", in the language in use. The same call gives the same bytes."""
    pages = laid_out(name, paper)
    from folkwidgets.printing.pdf_file import printed

    return printed(pages, title(name))


def laid_out(name: str, paper: str) -> list["Page"]:
    kind, which = _split(name)
    size = PAPERS[check.one_of("paper", paper, tuple(PAPERS))]
    from folkwidgets.printing import board, flow, games, key, tally, worksheet

    sheet = flow.Sheet(*size, title(name))
    if which in _OBJECTS:
        tally.write(sheet, [_OBJECTS[which]()])
    elif kind == "tally":
        tally.write_for(sheet, builtin.find(which))
    elif kind in ("worksheet", "key"):
        (key if kind == "key" else worksheet).write(sheet, builtin.find(which))
    else:
        {"board": board.write, "score": games.score_sheet, "ladder": games.ladder}[kind](sheet)
    return sheet.pages()


def _split(name: str) -> tuple[str, str]:
    kind, _dash, which = check.one_of("name", name, names()).partition("-")
    return kind, which.lstrip("0")
