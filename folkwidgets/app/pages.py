"""Which notebooks are pages, and what surrounds each one: its title, layout and links."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from folkwidgets.app import game_pages, lesson_pages
from folkwidgets.game_list import game_named
from folkwidgets.words import _, all_languages, fallback, language, languages

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
TABLE = "table.ipynb"
HOME = "home.ipynb"
FALLBACK_LANGUAGE = "en"
# No dots and no backslashes, so a page's path cannot leave the folder.
PAGE_PATH = r"(?:[A-Za-z0-9_-]+/)+[A-Za-z0-9_-]+\.ipynb"
RULES_PREFIX = "about-"
STRATEGY_PREFIX = "best-"
_LINK_TO_A_PAGE = re.compile(r'(?<=<a href=")[\w-]+\.ipynb(?=")')


@dataclass(frozen=True)
class Link:
    text: str
    href: str
    for_teacher: bool = False
    short: str = ""
    """Its text on a phone, if that is another."""


class Seat(NamedTuple):
    """A shared table that the visitor can go back to."""

    game: str
    code: str

    @property
    def title(self) -> str:
        return game_named(self.game).title

    @property
    def href(self) -> str:
        return f"../join/{self.code}?lang={language()}"


@dataclass(frozen=True)
class Page:
    """What the template needs to know, and the notebook if the page has one."""

    title: str
    layout: str = "reading"
    language: str = field(default_factory=language)
    wanted: str = ""
    """The visitor's language, where the page is in its fallback."""
    prose_language: str = FALLBACK_LANGUAGE
    offered: Mapping[str, str] = field(default_factory=languages)
    """The languages that have this page."""
    companions: Sequence[Link] = ()
    has_code: bool = False
    for_teacher: bool = False
    room: Mapping[str, object] | None = None
    """The visitor's place, on a page that follows a class."""
    seats: Sequence[Seat] = ()
    notebook: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """As JSON data. It is read once, so that what is shown and run is what was checked for a teacher's page."""

    def in_room(self, room: Mapping[str, object]) -> "Page":
        """For a pupil, whose links keep them with the class."""
        links = [
            replace(link, href=_in_room(link.href, room["code"])) for link in self.companions if not link.for_teacher
        ]
        return replace(self, room=room, companions=links)

    def with_room_in_links(self, html: str) -> str:
        """The links in a notebook's prose keep a pupil with the class too."""
        room = self.room
        return _LINK_TO_A_PAGE.sub(lambda link: _in_room(link[0], room["code"]), html) if room else html

    def at_table(self, seat: Seat, has_rules: bool) -> "Page":
        rules = Link(_("How to play"), f"{RULES_PREFIX}{seat.game}.ipynb?code={seat.code}")
        return replace(self, title=seat.title, companions=[rules, _code_link()] if has_rules else [_code_link()])

    def beside_table(self, seat: Seat) -> "Page":
        """For the rules, when they are read from a table."""
        return replace(self, companions=[Link(_("Back to the table"), f"{TABLE}?code={seat.code}")])

    def with_way_to_table(self, seat: Seat) -> "Page":
        """A phone shows only the first two links, and the table has the rules too."""
        back = Link(_("Back to your table"), seat.href, short=_("Table"))
        return replace(self, companions=[back, *reversed(self.companions)])

    def with_way_to_class(self) -> "Page":
        return replace(self, companions=[Link(_("Run a class"), "class.ipynb"), *self.companions])


def _in_room(href: str, code: object) -> str:
    path, _mark, query = href.partition("?")
    return f"{href}{'&' if query else '?'}room={code}" if path.endswith(".ipynb") else href


def _code_link() -> Link:
    return Link(_("Type a friend’s code"), f"../join?lang={language()}", short=_("Code"))


def shown_in(notebooks: Path, name: str, code: str) -> str:
    """The language of a page for someone who reads `code`. A partial language has only its own folder's pages."""
    return code if os.path.isfile(notebooks / code / name) else fallback(code)  # noqa: PTH113 - As in find_page.


def languages_of(notebooks: Path, name: str) -> dict[str, str]:
    return {code: own for code, own in all_languages().items() if shown_in(notebooks, name, code) == code}


def find_page(notebooks: Path, name: str) -> Path | None:
    """The notebook `name`, such as `nyout.ipynb`, in the language in use, or else its fallback, or else English."""
    files = [notebooks / code / name for code in (shown_in(notebooks, name, language()), FALLBACK_LANGUAGE)]
    listed = lesson_pages.lesson_on(name) or game_pages.game_on(name)  # These need no file.
    # Path.is_file raises on a name that is too long.
    return next(filter(os.path.isfile, files), files[0] if listed else None)


def notebook_in(file: Path) -> dict[str, Any]:
    """What `find_page` found, as JSON data."""
    if not file.exists() and (game := game_pages.game_on(file.name)):
        return game_pages.notebook_for(game)
    if not file.exists() and (number := lesson_pages.lesson_on(file.name)):
        return lesson_pages.notebook_for(number)
    notebook: dict[str, Any] = json.loads(file.read_text(encoding="utf-8"))
    return game_pages.with_every_card(notebook) if file.name == HOME else notebook


def read_page(notebooks: Path, file: Path) -> Page:
    """Describe a notebook, for a visitor who reads the language in use."""
    written_in, *folders, _name = file.relative_to(notebooks).parts
    notebook = notebook_in(file)
    return Page(
        title=notebook["metadata"].get("title") or _first_heading(notebook) or file.stem,
        layout=notebook["metadata"].get("folkwidgets", {}).get("layout", "reading"),
        for_teacher=bool(notebook["metadata"].get("folkwidgets", {}).get("teacher")),
        prose_language=written_in,
        offered=languages_of(notebooks, "/".join([*folders, file.name])),
        companions=_companions(notebooks, folders, file.name),
        has_code=any(cell["cell_type"] == "code" and is_on_page(cell) for cell in notebook["cells"]),
        notebook=notebook,
    )


def is_on_page(cell: Mapping[str, Any]) -> bool:
    """A cell tagged "in-notebook" is for someone who can edit it. A page neither runs it nor shows it."""
    return "in-notebook" not in cell["metadata"].get("tags", ())


def frame_words() -> dict[str, str]:
    """The template's own text. It is here so that one pass over the Python finds everything to translate."""
    return {
        "site": _("Pages"),
        "home": _("Folkwidgets: all the games"),
        "language": _("Language"),
        "loading": _("Setting the table…"),
        "slow": _("This is taking longer than it should."),
        "failed": _("Something went wrong on this page."),
        "retry": _("Try again"),
        "lost": _("The connection is lost. This page will come back by itself as soon as it can."),
        "trying": _("Trying to connect…"),
        "away": _("Still no answer. Check the Wi-Fi, and that Folkwidgets is running. This page keeps trying."),
        "stuck": _("This page keeps stopping. Try once more, or start Folkwidgets again."),
        "figure": _("A figure that goes with the text"),
        "go_on": _("Go on"),
        "needs_script": _("The games need JavaScript. Please turn it on for this page."),
        "old": _("This browser is too old for this page. It needs Safari 16.4, Firefox 121, Chrome 117 or later."),
        "missing": _("There is no page at this address."),
        "teachers": _("For teachers"),
        "teachers_get": _("Aims, timings, worked answers, and everything to print."),
        "new_key": _("Replace the teacher’s key"),
        "run_class": _("Run a class"),
        "class_gets": _("Open a room, project its code, and pool everyone’s throws."),
        "worksheet": _("Worksheet"),
        "start": _("Start the lesson"),
        "your_table": _("Back to your table"),
        "your_class": _("Back to your class"),
        "go_home": _("Back to the games"),
    }


def _first_heading(notebook: dict[str, Any]) -> str | None:
    prose = "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return re.sub(r"[*`]", "", heading[1]).strip() if heading else None


def _companions(notebooks: Path, folders: Sequence[str], name: str) -> list[Link]:
    if not folders and lesson_pages.lesson_on(name):
        stem = name.removesuffix(".ipynb")
        return [
            Link(_("Worksheet"), f"paper/{stem.replace('lesson', 'worksheet', 1)}.pdf"),
            Link(_("For teachers"), f"teacher/{stem}", for_teacher=True),
        ]
    if not folders and name == HOME:
        return [Link(_("Join"), "../join"), Link(_("Lessons"), "#lessons")]
    other = _play_or_rules(name)
    links = [other] if find_page(notebooks, "/".join([*folders, other.href])) else []
    return [*links, _code_link()] if not folders and game_pages.game_on(name) else links


def _play_or_rules(name: str) -> Link:
    """`nyout.ipynb` and `about-nyout.ipynb` lead to each other."""
    if name.startswith(RULES_PREFIX):
        return Link(_("Play"), name.removeprefix(RULES_PREFIX))
    return Link(_("How to play"), RULES_PREFIX + ("nyout.ipynb" if name == "puzzles.ipynb" else name))
