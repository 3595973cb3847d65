"""`folkwidgets collect` for a teacher with no terminal: the server's half of static/marking.js."""

from folkwidgets.app.guards import LIMITS
from folkwidgets.lessons import collecting, handin
from folkwidgets.play import sheets
from folkwidgets.play.files import BadFile
from folkwidgets.words import _


def for_script() -> dict[str, object]:
    return {
        "data-mark": handin.MARK,
        "data-largest": handin.LARGEST,
        "data-limit": LIMITS["max_body_size"],
        "data-too-big": _("This file is too big for this page. Try the command below."),
        "data-lost": _("This file could not be sent. Reload the page and try again."),
        "data-save-as": _("marks.csv"),
    }


def marked(name: str, file: bytes) -> dict[str, str]:
    """One file's rows of the CSV, with the header and their place in the class; or else the problem."""
    try:
        work = collecting.work_in(file)
    except BadFile as problem:
        return {"problem": str(problem)}
    head, end, rows = sheets.as_csv(collecting.rows({name: work})).decode().partition("\r\n")
    return {"head": head + end, "rows": rows, "order": " ".join(collecting.order(work))}
