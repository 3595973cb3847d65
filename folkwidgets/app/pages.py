"""Which notebooks are pages, and what surrounds each one: its title, layout and links."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from folkwidgets.words import _

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
HOME = "en/home.ipynb"
# No dots and no backslashes, so a page's path cannot leave the folder.
PAGE_PATH = r"(?:[A-Za-z0-9_-]+/)+[A-Za-z0-9_-]+\.ipynb"
_RULES_PREFIX = "about-"


@dataclass(frozen=True)
class Link:
    text: str
    href: str
    new_tab: bool = False


@dataclass(frozen=True)
class Page:
    """What the template needs to know besides the cells."""

    title: str
    layout: str = "reading"
    language: str = "en"
    companion: Link | None = None
    has_code: bool = False


def read_page(notebooks: Path, path: str) -> Page:
    """Describe the notebook at `path`, such as `en/nyout.ipynb`."""
    file = notebooks / path
    notebook = json.loads(file.read_text(encoding="utf-8"))
    return Page(
        title=notebook["metadata"].get("title") or _first_heading(notebook) or file.stem,
        layout=notebook["metadata"].get("folkwidgets", {}).get("layout", "reading"),
        language=path.partition("/")[0],
        companion=_companion(file),
        has_code=any(cell["cell_type"] == "code" for cell in notebook["cells"]),
    )


def frame_words() -> dict[str, str]:
    """The template's own text. It is here so that one pass over the Python finds everything to translate."""
    return {
        "site": _("Pages"),
        "home": _("Folkwidgets: all the games"),
        "new_tab": _("opens in a new tab"),
        "loading": _("Setting the table…"),
        "slow": _("This is taking longer than it should."),
        "failed": _("Something went wrong on this page."),
        "retry": _("Try again"),
        "needs_script": _("The games need JavaScript. Please turn it on for this page."),
        "missing": _("There is no page at this address."),
        "go_home": _("Back to the games"),
    }


def _first_heading(notebook: dict[str, Any]) -> str | None:
    prose = "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return re.sub(r"[*`]", "", heading[1]).strip() if heading else None


def _companion(file: Path) -> Link | None:
    """`nyout.ipynb` and `about-nyout.ipynb` lead to each other."""
    if file.name.startswith(_RULES_PREFIX):
        link = Link(_("Play"), file.name.removeprefix(_RULES_PREFIX))
    else:
        # Leaving a game's page ends the game, so its rules open beside it.
        link = Link(_("How to play"), _RULES_PREFIX + file.name, new_tab=True)
    return link if file.with_name(link.href).is_file() else None
