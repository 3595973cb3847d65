"""A worksheet's small tables, for a group's tally and for the class's counts."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from folkwidgets.drawing.paper.marks import BLACK, LABEL, Mark, line
from folkwidgets.drawing.paper.ruled_tables import BLANK, Cell, Row, grid, header
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.printing import tally
from folkwidgets.tallies.recordings import Outcome, Recording
from folkwidgets.words import _, pgettext

_LABELS, _COLUMN = 62.0, 42.0
"""The width of a table's row labels, and the least of a column."""
_HEADINGS = 96.0


def tables(wide: float, lesson: Lesson, of_class: bool) -> Iterator[tuple[float, list[Mark]]]:
    """Each table's height and marks."""
    recordings = tally.distinct(lesson.recordings)
    if all(map(_repeats, recordings)):
        return (_two_way(wide, each, of_class, named=len(recordings) > 1) for each in recordings)
    return _bands(wide, recordings, of_class)


def _repeats(recording: Recording) -> bool:
    """Whether the same few outcomes come under each of several headings."""
    labels = [tuple(each.label for each in some) for _heading, some in tally.by_heading(recording)]
    return len(labels) > 1 and len(set(labels)) == 1 and len(labels[0]) <= tally.FEW


def _two_way(wide: float, recording: Recording, of_class: bool, named: bool) -> tuple[float, list[Mark]]:
    """A row for each heading."""
    headed = tally.by_heading(recording)
    labels = [each.label for each in headed[0][1]]
    head = Row(
        [header(recording.label if named else ""), *(Cell(label, LABEL) for label in labels), header(_("Total"))]
    )
    high, blanks = 20 if of_class else 30, [BLANK] * (len(labels) + 1)
    rows = (Row([header(heading, centred=False), *blanks], high) for heading, _some in headed)
    return grid([_HEADINGS, *[(wide - _HEADINGS - _COLUMN) / len(labels)] * len(labels), _COLUMN], [head, *rows])


class _Panel(NamedTuple):
    """Outcomes that stand side by side in one small table."""

    caption: str
    outcomes: Sequence[Outcome]
    column: float

    @property
    def width(self) -> float:
        return self.column * len(self.outcomes)


def _panels(recordings: Sequence[Recording], room: float) -> Iterator[_Panel]:
    for n, recording in enumerate(recordings):
        name = "" if len(recordings) == 1 else _("Or: {objects}", objects=recording.label) if n else recording.label
        for heading, outcomes in tally.by_heading(recording):
            column = min(max(_COLUMN, *(Cell(each.label, LABEL).narrowest for each in outcomes)), room / 5)
            across = ceil(len(outcomes) / ceil(len(outcomes) / (room // column)))
            for first in range(0, len(outcomes), across):
                yield _Panel(" · ".join(filter(None, (name, heading))), outcomes[first : first + across], column)


def _bands(wide: float, recordings: Sequence[Recording], of_class: bool) -> Iterator[tuple[float, list[Mark]]]:
    """A column for each outcome, and as many panels to a table as fit across the page."""
    many = max(len(each.outcomes) for each in recordings) > tally.FEW
    if of_class:
        labels = [(_("Count"), 19), (tally.share(), 19)]
    else:
        labels = [(pgettext("marks made in counting", "Tally"), 26 if many else 42), (_("Count"), 19)]

    room = wide - _LABELS
    bands: list[list[_Panel]] = []
    for panel in _panels(recordings, room):
        if bands and sum(each.width for each in bands[-1]) + panel.width <= room:
            bands[-1].append(panel)
        else:
            bands.append([panel])
    for band in bands:
        stretch = room / sum(panel.width for panel in band)
        widths = [_LABELS, *(each.column * stretch for each in band for _outcome in each.outcomes)]
        rows = [
            Row([header(), *(header(panel.caption, span=len(panel.outcomes)) for panel in band)]),
            Row([header(), *(Cell(each.label, LABEL) for panel in band for each in panel.outcomes)]),
            *(Row([header(label, centred=False), *[BLANK] * (len(widths) - 1)], high) for label, high in labels),
        ]
        high, marks = grid(widths, rows if any(panel.caption for panel in band) else rows[1:])
        x = _LABELS
        for panel in band[:-1]:
            x += panel.width * stretch
            marks.append(line((x, 0), (x, high), stroke=1.6, grey=BLACK))
        yield high, marks
