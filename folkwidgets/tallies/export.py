"""Groups' counts as a table, in the page's words, that reads back the same in any language."""

from collections.abc import Sequence

from folkwidgets.tallies import arithmetic, cells, sheets
from folkwidgets.tallies.headings import NAMES, says
from folkwidgets.tallies.outcomes import Outcomes
from folkwidgets.tallies.recordings import Group, Recording
from folkwidgets.words import _


def as_rows(recording: Recording, groups: Sequence[Group]) -> list[list[str | int]]:
    r"""A row for each group. A name has an apostrophe where its row could be taken for anything but a group.

    >>> from folkwidgets.tallies import read
    >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
    >>> as_rows(*read(table))
    [['Group', 'dos', 'creux', 'i', 's'], ['Zoé', 8, 7, 3, 2]]
    """
    outcomes = Outcomes(recording)
    headings = [label if outcomes.heading(label) == key else key for key, label in outcomes.labels.items()]
    lines = [[group.counts[key] for key in recording.keys] for group in groups]
    explained = dict(arithmetic.findings(lines))
    rows: list[list[str | int]] = [[_("Group"), *headings]]
    for n, (group, line) in enumerate(zip(groups, lines, strict=True)):
        name = group.name
        misleads = says(name) not in (None, *NAMES) or outcomes.in_words(name) or cells.is_moment(name)
        rows.append([sheets.Literal(name) if misleads or (name and n in explained) else name, *line])
    return rows
