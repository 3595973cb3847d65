"""The roles that a row or a column can have, and the questions that are asked about them."""

from typing import NamedTuple

from folkwidgets.tallies.outcomes import Outcomes
from folkwidgets.words import _, pgettext

HEADINGS, COUNTED, SECTION, TOTAL, PASSED = "headings", "counted", "section", "total", "passed"
NAMES, FELL, THROWS, DIE = "names", "fell", "throws", "die"
COUNT, GROUP, HEADED, MARKS, FIVES = "count", "group", "headed", "marks", "fives"
OUTCOME = "outcome:"
"""With an outcome's key after it."""

_FAMILIES = {
    "heading": (HEADINGS, SECTION),
    "group": (NAMES, GROUP, THROWS),
    "count": (COUNTED, COUNT, MARKS, FIVES),
    "total": (TOTAL,),
    "passed": (PASSED,),
}


class Role(NamedTuple):
    name: str
    why: str


class Option(NamedTuple):
    r"""One answer to a `Doubt`. Give its `choices` to `read`.

    >>> from folkwidgets.tallies import Spreadsheet
    >>> table = "dos,creux,i,s\n8,7,3,2\n6,9,2,3\n14,16,5,5"
    >>> (doubt,) = Spreadsheet(table).reading().doubts
    >>> doubt.options[0].choices
    {'row 4': 'counted'}
    """

    label: str
    choices: dict[str, str]


class Doubt(NamedTuple):
    r"""A question that a table leaves open, with its possible answers.

    >>> from folkwidgets.tallies import Spreadsheet
    >>> table = "dos,creux,i,s\n8,7,3,2\n6,9,2,3\n14,16,5,5"
    >>> (doubt,) = Spreadsheet(table).reading().doubts
    >>> doubt.at
    'row 4'
    """

    text: str
    options: tuple[Option, ...]
    """The first is the one that the reading follows meanwhile."""
    at: str = ""


def family(role: str) -> str:
    return next((name for name, roles in _FAMILIES.items() if role in roles), "outcome")


def holds_counts(role: str) -> bool:
    return role in (COUNT, GROUP, HEADED, MARKS, FIVES) or role.startswith(OUTCOME)


def _shared(outcomes: Outcomes) -> dict[str, str]:
    counts = {OUTCOME + key: _("“{outcome}”", outcome=label) for key, label in outcomes.labels.items()}
    section = {SECTION: _("Subheading")} if outcomes.has_sections else {}
    return {**section, **counts, TOTAL: _("Total"), PASSED: pgettext("a row or a column", "Passed over")}


def of_rows(outcomes: Outcomes) -> dict[str, str]:
    """Each role's label."""
    return {
        HEADINGS: pgettext("a row", "Headings"),
        COUNTED: pgettext("a row", "Counted"),
        **_shared(outcomes),
    }


def of_columns(outcomes: Outcomes) -> dict[str, str]:
    return {
        NAMES: _("Group names"),
        FELL: _("What fell"),
        **({DIE: pgettext("a column", "One die")} if outcomes.recording.kind == "dice" else {}),
        COUNT: pgettext("a column", "Counts"),
        GROUP: _("A group’s counts"),
        THROWS: _("A group’s throws"),
        MARKS: _("Single strokes"),
        FIVES: _("Bundles of five"),
        HEADED: _("Outcome above"),
        **_shared(outcomes),
    }
