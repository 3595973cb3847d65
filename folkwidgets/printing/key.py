"""The teacher's key: how to run a lesson, and every answer worked out."""

from folkwidgets.drawing.paper.flow import INDENT, Sheet
from folkwidgets.drawing.paper.marks import BLACK, BODY, BOLD, DARK, LABEL, Style, line, lines, moved
from folkwidgets.drawing.paper.rich_lines import rich_lines
from folkwidgets.drawing.paper.ruled_tables import Cell, Row, header, table
from folkwidgets.lessons.answers import Answer, answers
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.work import Work
from folkwidgets.printing import tally, worksheet
from folkwidgets.words import _
from folkwidgets.words.markup import plain

_SLIP = Style(8.5, grey=DARK)
_ANSWER = INDENT + 9


def write(sheet: Sheet, lesson: Lesson) -> None:
    sheet.head(lesson.question, sheet.title)
    sheet.text(" · ".join(filter(None, (lesson.idea, lesson.ages_in_words, _minutes(lesson.minutes)))), _SLIP, gap=6)
    _section(sheet, _("Aim"), lesson.aim)
    _section(sheet, _("Materials"), lesson.materials and f"{lesson.materials.removesuffix('.')}.", lesson.preparation)
    _timings(sheet, lesson)
    if lesson.misconceptions:
        sheet.heading(_("What pupils may believe"))
    for belief, remedy in lesson.misconceptions:
        sheet.text(belief, BOLD, gap=6, keep=True, markup=True)
        sheet.text(remedy, gap=1, markup=True)
    _section(sheet, _("Notes"), *lesson.notes)
    _answers(sheet, lesson)


def _minutes(minutes: int) -> str:
    return _("{minutes} min", minutes=minutes) if minutes else ""


def _section(sheet: Sheet, heading: str, *paragraphs: str) -> None:
    if any(paragraphs):
        sheet.heading(heading)
    for paragraph in paragraphs:
        sheet.text(paragraph, markup=True)


def _timings(sheet: Sheet, lesson: Lesson) -> None:
    names = lesson.step_titles
    rows = [
        Row(
            [
                Cell(f"{n}. {names[step]}", LABEL, centred=False),
                Cell(_minutes(minutes)),
                Cell(plain(what), centred=False),
            ]
        )
        for step, n in lesson.step_numbers.items()
        if step in lesson.timings
        for minutes, what in [lesson.timings[step]]
    ]
    if rows:
        sheet.heading(_("Timings"))
        table(sheet, [118, 46, sheet.width - 164], [], rows, gap=4)


def _answers(sheet: Sheet, lesson: Lesson) -> None:
    worked = answers(lesson)
    sheet.heading(_("Worked answers"))
    if any(answer.made_up for answer in worked):
        _example(sheet, Work.example(lesson))
    for answer in worked:
        with sheet.together():
            worksheet.prompt(sheet, answer.part, answer.letter)
            _worked(sheet, answer)
            for slip, hint in answer.worked.slips:
                cross = lines(_ANSWER, 0, ["✗"], _SLIP)
                sheet.text(f"{slip.removesuffix('.')} — {hint}", _SLIP, _ANSWER + 11, gap=2, beside=cross, markup=True)


def _example(sheet: Sheet, work: Work) -> None:
    said = _("Answers that depend on the class’s throws are worked for this made-up class. Yours will differ.")
    sheet.text(said, keep=True)
    last: list[Cell] = []
    for heading, outcomes in tally.by_heading(work.recording):
        for first in range(0, len(outcomes), tally.FEW):
            some = outcomes[first : first + tally.FEW]
            labels = [header(), *(header(each.label) for each in some)]
            counts = [header(heading or _("Count")), *(Cell(str(work.pooled[each.key])) for each in some)]
            side = 110 if heading else 55
            widths = [side, *[(sheet.width - side) / len(some)] * len(some)]
            if labels != last:
                sheet.add(*Row(labels).drawn(widths), gap=4, keep=True)
            sheet.add(*Row(counts).drawn(widths))
            last = labels


def _worked(sheet: Sheet, answer: Answer) -> None:
    """Set off by a bar, which a photocopy keeps better than a tint."""
    lead = answer.part.on_paper().key_lead
    label = _("(With the made-up class.)") if answer.made_up else ""
    texts = ((answer.worked.result, BOLD), (f"{lead} {answer.worked.working} {label}", BODY))
    rows = [row for text, style in texts for row in rich_lines(text, style, sheet.width - _ANSWER)]
    for n, row in enumerate(rows):
        bar = line((INDENT + 1, 1), (INDENT + 1, row.height), stroke=2, grey=BLACK)
        sheet.add(row.height, [bar, *moved(row.marks, _ANSWER, 0)], gap=0 if n else 3)
