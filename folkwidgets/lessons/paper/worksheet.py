"""A pupil's worksheet. It reads only prompts and options, never an answer."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from folkwidgets.lessons.asking import Choice, Exercise, Prediction, Question, Writing
from folkwidgets.lessons.counting import Counting, Entry, Pool
from folkwidgets.lessons.lesson import STEPS, Lesson, step_names
from folkwidgets.lessons.paper import tally
from folkwidgets.lessons.paper.faces import faces, faces_width
from folkwidgets.lessons.paper.flow import INDENT, Sheet
from folkwidgets.lessons.paper.marks import (
    BLACK,
    BODY,
    BOLD,
    LABEL,
    SMALL,
    Mark,
    Shape,
    line,
    lines,
    moved,
    rectangle,
    width,
    words,
    wrapped,
)
from folkwidgets.lessons.paper.tables import BLANK, Cell, Row, grid, header
from folkwidgets.lessons.part import Part
from folkwidgets.play.recordings import Outcome, Recording
from folkwidgets.words import _, pgettext

_LABELS, _COLUMN = 62.0, 44.0
"""The width of a table's row labels, and the least of a column."""
_ASKING = (Prediction, Question, Choice, Writing, Exercise)


def letters(lesson: Lesson) -> dict[str, str]:
    """What the worksheet and the key call each part that asks something: "2a" is the first of step 2."""
    found: dict[str, str] = {}
    for number, step in enumerate(STEPS, start=1):
        asked = (each for each in lesson.steps.get(step, ()) if isinstance(each, _ASKING))
        found |= {each.key: f"{number}{chr(ord('a') + n)}" for n, each in enumerate(asked)}
    return found


def prompt(sheet: Sheet, part: Part, letter: str | None) -> None:
    beside = lines(0, 0, [letter], BOLD) if letter else []
    sheet.text(part.prompt, BODY, INDENT, gap=7 if letter else 4, keep=True, beside=beside)


def write(sheet: Sheet, lesson: Lesson) -> None:
    """With as much room to work as takes no more paper, printed on both sides."""

    def leaves(ease: int) -> int:
        trial = Sheet(sheet.paper_width, sheet.paper_height, sheet.title)
        _write(trial, lesson, ease)
        return ceil(trial.page / 2)

    fewest = leaves(0)
    _write(sheet, lesson, next((ease for ease in (4, 3, 2, 1) if leaves(ease) == fewest), 0))


def _write(sheet: Sheet, lesson: Lesson, ease: int) -> None:
    sheet.head(lesson.question, _("Lesson {number}", number=lesson.number), [_("Name"), _("Date")])
    _rules(sheet, lesson)
    named, predicted_on = letters(lesson), None
    for number, step in enumerate(STEPS, start=1):
        parts = lesson.steps.get(step, ())
        if parts:
            sheet.heading(step_names()[step], number)
        for part in parts:
            # Empty tables tell nothing. Any other later prompt may give the prediction away, so it goes overleaf.
            if step != "predict" and sheet.page == predicted_on and not isinstance(part, Counting):
                sheet.turn()
            prompt(sheet, part, named.get(part.key))
            if isinstance(part, Counting):
                for band in _bands(sheet, lesson, part):
                    sheet.add(*band, gap=5)
            else:
                with sheet.together():
                    _room(sheet, part, ease if number > 2 else 0)
            if isinstance(part, Prediction):
                predicted_on = sheet.page


def _rules(sheet: Sheet, lesson: Lesson) -> None:
    sheet.text(lesson.rules, gap=7)
    outcomes = lesson.recordings[0].outcomes
    shown = [each for each in outcomes if faces_width(each.sprites, 1) and not each.heading]
    if not lesson.rules or not 1 < len(shown) == len(outcomes) <= 6:
        return
    wide = sheet.width / len(shown)
    height = min(26, *((wide - 12) / faces_width(each.sprites, 1) for each in shown))
    labels = [wrapped(each.label, LABEL, wide - 8) for each in shown]
    marks: list[Mark] = []
    for n, (each, label) in enumerate(zip(shown, labels, strict=True)):
        marks += faces(each.sprites, (n + 0.5) * wide, height / 2, height)
        marks += lines((n + 0.5) * wide, height + 2, label, LABEL, align=0.5)
    sheet.add(height + 2 + max(map(len, labels)) * LABEL.leading, marks, gap=6)


def _room(sheet: Sheet, part: Part, ease: int) -> None:
    if isinstance(part, Prediction):
        _boxes(sheet, part.options)
    elif isinstance(part, Choice):
        _boxes(sheet, [label for label, _said in part.options])
    elif isinstance(part, Question):
        right = sheet.width - (width(part.unit, BODY) + 5 if part.unit else 0)
        top = 6 + 13 * ease
        box = Shape(rectangle(right - 95, top, 95, 26), 0.9)
        label = words(right - 101, top + 13, _("Answer"), SMALL, align=1)
        sheet.add(top + 27, [box, label, *lines(right + 5, top + 7, filter(None, [part.unit]))])
    elif isinstance(part, Writing):
        sheet.ruled(3 + ease // 2)
    else:
        note = _("In the notebook. My result:") if isinstance(part, Exercise) else _("On the screen, I saw:")
        rule = line((INDENT + width(note, SMALL) + 4, 18), (sheet.width, 18))
        sheet.add(19, [words(INDENT, 13, note, SMALL), rule])
        sheet.ruled(ease // 3)


def _boxes(sheet: Sheet, options: Sequence[str]) -> None:
    """Side by side if they are short."""
    room = sheet.width - INDENT
    widest = max((width(option, BODY) for option in options), default=0) + 30
    across = next((n for n in range(len(options), 1, -1) if n * widest <= room + 12), 1)
    across = ceil(len(options) / ceil(len(options) / across)) if options else 1

    def box(x: float) -> Shape:
        return Shape(rectangle(x, 1.5, 9.5, 9.5), 0.8, BLACK)

    if across == 1:
        for option in options:
            sheet.text(option, BODY, INDENT + 16, gap=3, beside=[box(INDENT)])
        return
    for first in range(0, len(options), across):
        marks: list[Mark] = []
        for n, option in enumerate(options[first : first + across]):
            x = INDENT + n * (room + 12) / across
            marks += [box(x), *lines(x + 16, 0, [option])]
        sheet.add(BODY.leading, marks, gap=4)


class _Panel(NamedTuple):
    """Outcomes that stand side by side in one small table."""

    caption: str
    outcomes: Sequence[Outcome]
    column: float

    @property
    def width(self) -> float:
        return self.column * len(self.outcomes)


def _panels(recordings: Sequence[Recording], room: float, cell: Callable[[Outcome], Cell]) -> Iterator[_Panel]:
    for n, recording in enumerate(recordings):
        name = "" if len(recordings) == 1 else _("Or: {objects}", objects=recording.label) if n else recording.label
        for heading, outcomes in tally.by_heading(recording):
            column = min(max(_COLUMN, *(cell(each).narrowest for each in outcomes)), room / 5)
            across = ceil(len(outcomes) / ceil(len(outcomes) / (room // column)))
            for first in range(0, len(outcomes), across):
                yield _Panel(" · ".join(filter(None, (name, heading))), outcomes[first : first + across], column)


def _bands(sheet: Sheet, lesson: Lesson, part: Counting) -> Iterator[tuple[float, list[Mark]]]:
    """The tables for a group's tally or the class's counts, as many to a band as fit across the page."""
    many = max(len(each.outcomes) for each in lesson.recordings) > 8
    if isinstance(part, Pool):
        labels = [(_("Count"), 19), (tally.share(), 19)]
    else:
        labels = [(pgettext("marks made in counting", "Tally"), 26 if many else 42), (_("Count"), 19)]

    def cell(outcome: Outcome) -> Cell:
        return Cell(outcome.label, LABEL, outcome.sprites if isinstance(part, Entry) and many else (), face=12)

    room = sheet.width - INDENT - _LABELS
    bands: list[list[_Panel]] = []
    for panel in _panels(tally.distinct(lesson.recordings), room, cell):
        if bands and sum(each.width for each in bands[-1]) + panel.width <= room:
            bands[-1].append(panel)
        else:
            bands.append([panel])
    for band in bands:
        stretch = room / sum(panel.width for panel in band)
        widths = [_LABELS, *(each.column * stretch for each in band for _outcome in each.outcomes)]
        rows = [
            Row([header(), *(header(panel.caption, span=len(panel.outcomes)) for panel in band)]),
            Row([header(), *(cell(each) for panel in band for each in panel.outcomes)]),
            *(Row([header(label, centred=False), *[BLANK] * (len(widths) - 1)], high) for label, high in labels),
        ]
        high, marks = grid(widths, rows if any(panel.caption for panel in band) else rows[1:])
        x = _LABELS
        for panel in band[:-1]:
            x += panel.width * stretch
            marks.append(line((x, 0), (x, high), stroke=1.6, grey=BLACK))
        yield high, moved(marks, INDENT, 0)
