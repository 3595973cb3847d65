"""Tally sheets: a group's on the front, and the class's on the back."""

from collections.abc import Sequence
from itertools import groupby

from folkwidgets.drawing.paper.flow import Sheet
from folkwidgets.drawing.paper.marks import BLACK, BOLD, LABEL, SMALL, Style, line
from folkwidgets.drawing.paper.ruled_tables import BLANK, Cell, Row, fill, header
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.tallies.recordings import Outcome, Recording
from folkwidgets.words import _, pgettext
from folkwidgets.words.markup import plain

GROUPS = 15
"""Thirty pupils in pairs."""
FEW = 10


def distinct(recordings: Sequence[Recording]) -> list[Recording]:
    """A substitute that falls the same ways shares its table."""
    alike: dict[tuple[tuple[str, str], ...], list[Recording]] = {}
    for each in recordings:
        alike.setdefault(tuple((outcome.heading, outcome.label) for outcome in each.outcomes), []).append(each)
    return [
        Recording(same[0].kind, " / ".join(each.label for each in same), same[0].outcomes) for same in alike.values()
    ]


def by_heading(recording: Recording) -> list[tuple[str, list[Outcome]]]:
    return [(heading, list(some)) for heading, some in groupby(recording.outcomes, lambda outcome: outcome.heading)]


def write_for(sheet: Sheet, lesson: Lesson) -> None:
    write(
        sheet,
        lesson.recordings,
        " ".join(plain(part.prompt) for part in lesson.parts if part.on_paper().counts == "group"),
    )


def write(sheet: Sheet, recordings: Sequence[Recording], task: str = "") -> None:
    for recording in distinct(recordings):
        sheet.turn()
        sheet.head(_("{objects}: our group", objects=recording.label), blanks=[_("Group"), _("Date")])
        sheet.text(task, gap=8)
        strokes = [line((2 + 4 * n, 1), (2 + 4 * n, 10), stroke=0.8, grey=BLACK) for n in range(4)]
        five = [*strokes, line((0, 9), (16, 2), stroke=0.8, grey=BLACK)]
        sheet.text(_("Make one mark each time. Cross every four with the fifth."), SMALL, 24, gap=6, beside=five)
        _group(sheet, recording)
        sheet.turn()
        sheet.head(_("{objects}: the whole class", objects=recording.label), blanks=[_("Class"), _("Date")])
        sheet.text(_("Copy in each group’s counts, then add them up."), gap=8)
        few = len(recording.outcomes) <= FEW and not any(outcome.heading for outcome in recording.outcomes)
        (_class_across if few else _class_down)(sheet, recording)


def _group(sheet: Sheet, recording: Recording) -> None:
    few = len(recording.outcomes) <= FEW
    rows = []
    for heading, outcomes in by_heading(recording):
        rows += [Row([header(heading, centred=False, span=4)])] if heading else []
        for each in outcomes:
            face = Cell(sprites=each.sprites, face=40 if few else 15)
            name = Cell(each.label, Style(12, bold=True) if few else LABEL, span=1 if each.sprites else 2)
            rows.append(Row([*([face] if each.sprites else []), name, BLANK, BLANK], 20))
    rows.append(Row([Cell(_("Total"), BOLD, centred=False, shaded=True, span=3), BLANK], 40 if few else 22))
    head = Row([header(_("Outcome"), span=2), header(pgettext("marks made in counting", "Tally")), header(_("Count"))])
    fill(sheet, [85, 95, sheet.width - 245, 65], [head], rows, tallest=125)


def _class_across(sheet: Sheet, recording: Recording) -> None:
    """A row for each group, as a spreadsheet for `folkwidgets tally` has it."""
    outcomes = recording.outcomes
    blanks = [BLANK] * (len(outcomes) + 1)
    head = [header(_("Group")), *(Cell(each.label, LABEL, each.sprites, 24) for each in outcomes), header(_("Total"))]
    rows = [Row([Cell(str(n), SMALL, centred=False), *blanks]) for n in range(1, GROUPS + 1)]
    rows += [Row([header(label, centred=False), *blanks]) for label in (_("Whole class"), share())]
    fill(sheet, [62, *[(sheet.width - 104) / len(outcomes)] * len(outcomes), 42], [Row(head)], rows, tallest=40)


def _class_down(sheet: Sheet, recording: Recording) -> None:
    """Too many outcomes for a column each."""
    blanks, rows = [BLANK] * (GROUPS + 1), []
    for heading, outcomes in by_heading(recording):
        rows += [Row([header(heading, centred=False, span=GROUPS + 2)])] if heading else []
        rows += [Row([Cell(each.label, LABEL, centred=False), *blanks], 20) for each in outcomes]
    rows.append(Row([header(_("Total"), centred=False), *blanks], 20))
    head = [
        header(f"{_('Group')} →", centred=False),
        *(header(str(n)) for n in range(1, GROUPS + 1)),
        header(_("Total")),
    ]
    fill(sheet, [110, *[(sheet.width - 150) / GROUPS] * GROUPS, 40], [Row(head)], rows, tallest=40)


def share() -> str:
    return pgettext("a count over the total", "Share")
