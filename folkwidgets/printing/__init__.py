"""What a teacher prints: worksheets, keys, tally sheets and game sheets. docs/teach/printing.md lists them.

matplotlib loads with the first PDF, so a page that only offers downloads never imports it.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from folkwidgets.game_list import Game, games
from folkwidgets.lessons import lesson_list
from folkwidgets.lessons.lesson import lesson_label
from folkwidgets.rules import options as check
from folkwidgets.tallies import recordings
from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.drawing.paper.flow import Page, Sheet

__all__ = ["is_key", "names", "pdf", "title"]

KINDS = ("worksheet", "key", "tally")
"""What each lesson has."""
PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
"""Width and height, in points."""


class _Printout(NamedTuple):
    title: str
    write: Callable[["Sheet"], None]
    lesson: str | None = None


def names() -> list[str]:
    """Every printout, as "worksheet-01", "key-01", "tally-01" or "board".

    >>> "worksheet-01" in names()
    True
    """
    broken = lesson_list.others().keys() - lesson_list.working_others().keys()
    return [name for name, printout in _all().items() if printout.lesson not in broken]


def lesson_of(name: str) -> str | None:
    """The number of the lesson that a printout belongs to."""
    return printout.lesson if (printout := _all().get(name)) else None


def name_of(kind: str, number: str) -> str:
    name = lesson_list.stem(number).replace("lesson", kind, 1)
    # A teacher may well call a lesson "dice". No lesson's name starts with a dash.
    return f"{kind}--{number}" if name.lower() in ("tally-bones", "tally-sticks", "tally-dice") else name


def is_key(name: str) -> bool:
    """Whether it holds answers, and so is for the teacher alone.

    >>> is_key("key-01"), is_key("worksheet-01")
    (True, False)
    """
    return name.startswith("key-")


def title(name: str) -> str:
    """What a list of printouts calls one of `names()`, in the language in use.

    >>> title("board")
    'Nyout board'
    """
    return _find(name).title


def pdf(name: str, paper: str = "a4") -> bytes:
    """One of `names()` on "a4" or "letter", in the language in use. The same call gives the same bytes.

    >>> pdf("tally-01", "letter")[:4]
    b'%PDF'
    """
    pages = laid_out(name, paper)
    from folkwidgets.drawing.paper.pdf_file import printed

    return printed(pages, title(name))


def laid_out(name: str, paper: str) -> list["Page"]:
    printout, size = _find(name), PAPERS[check.one_of("paper", paper, tuple(PAPERS))]
    from folkwidgets.drawing.paper.flow import Sheet

    sheet = Sheet(*size, printout.title)
    with lesson_list.blaming(printout.lesson or ""):
        printout.write(sheet)
        return sheet.pages()


def game_sheets() -> dict[str, _Printout]:
    """Those that belong to no lesson."""
    found: dict[str, _Printout] = {}
    for game in games():
        for name, each in game.printouts.items():
            found.setdefault(name, _Printout(each.title(), partial(_write_game, game, each.write)))
    for kind, objects in {
        "bones": recordings.bones(),
        "sticks": recordings.sticks(),
        "dice": recordings.dice(),
    }.items():
        heading = _("Tally sheet: {objects}", objects=objects.label.lower())
        found[f"tally-{kind}"] = _Printout(heading, partial(_write_tally, objects))
    return found


def _all() -> dict[str, _Printout]:
    return {
        name_of(kind, number): _Printout(heading, partial(_write_lesson, kind, number), number)
        for number in lesson_list.numbers()
        for kind, heading in {
            "worksheet": _("{lesson}: worksheet", lesson=lesson_label(number)),
            "key": _("{lesson}: teacher’s key", lesson=lesson_label(number)),
            "tally": _("{lesson}: tally sheet", lesson=lesson_label(number)),
        }.items()
    } | game_sheets()


def _find(name: str) -> _Printout:
    printouts = _all()
    return printouts[check.one_of("name", name, list(printouts))]


def _write_lesson(kind: str, number: str, sheet: "Sheet") -> None:
    from folkwidgets.printing import key, tally, worksheet

    {"worksheet": worksheet.write, "key": key.write, "tally": tally.write_for}[kind](sheet, lesson_list.find(number))


def _write_game(game: Game, write: str, sheet: "Sheet") -> None:
    game.load(write)(sheet)


def _write_tally(objects: recordings.Recording, sheet: "Sheet") -> None:
    from folkwidgets.printing import tally

    tally.write(sheet, [objects])
