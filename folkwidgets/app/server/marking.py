"""`folkwidgets collect` for a teacher with no terminal: the server's half of static/marking.js."""

from typing import IO

from folkwidgets.app.handed_in import LARGEST_ZIP, Gathering
from folkwidgets.lessons import collecting
from folkwidgets.lessons.work import Work
from folkwidgets.play import files
from folkwidgets.tallies import sheets
from folkwidgets.words import _, number


def for_script() -> dict[str, object]:
    limit = number(LARGEST_ZIP / files.MEGABYTE)
    return {
        "data-largest": LARGEST_ZIP,
        "data-too-big": _("This file is too big: the limit is {limit} MB.", limit=limit),
        "data-lost": _("This file could not be sent. Reload the page and try again."),
        "data-save-as": _("marks.csv"),
        "data-reading": _("Reading the files…"),
        "data-left-out": _("Left out:"),
    }


def marked(name: str, file: IO[bytes], alone: bool) -> dict[str, object]:
    """The work in one file or zip, and what was left out."""
    (gathered := Gathering()).add(file, name, alone)
    return {
        "works": [_rows(inner, work) for inner, work in gathered.works.items()],
        "warnings": [
            {"file": inner, "why": why} for inner, work in gathered.works.items() if (why := collecting.warning(work))
        ],
        "leftOut": [{"file": inner, "why": why} for inner, why in gathered.left_out],
    }


def _rows(name: str, work: Work) -> dict[str, str]:
    """One pupil's rows of the CSV, with the header and their place in the class."""
    head, end, rows = sheets.as_csv(collecting.rows({name: work})).decode().partition("\r\n")
    return {"head": head + end, "rows": rows, "order": " ".join(collecting.order(work))}
