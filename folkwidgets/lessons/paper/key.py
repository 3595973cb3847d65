"""The teacher's key: how to run a lesson, and every answer worked out."""

from folkwidgets.lessons import marking
from folkwidgets.lessons.asking import Choice, Prediction, Question, Writing, _of
from folkwidgets.lessons.lesson import STEPS, Lesson, step_names
from folkwidgets.lessons.paper import tally, worksheet
from folkwidgets.lessons.paper.flow import INDENT, Sheet
from folkwidgets.lessons.paper.marks import BLACK, BODY, BOLD, DARK, LABEL, Style, line, lines, wrapped
from folkwidgets.lessons.paper.tables import Cell, Row, header, table
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.work import Work
from folkwidgets.words import _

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
        sheet.text(belief, BOLD, gap=6, keep=True)
        sheet.text(remedy, gap=1)
    _section(sheet, _("Notes"), *lesson.notes)
    _answers(sheet, lesson)


def _minutes(minutes: int) -> str:
    return _("{minutes} min", minutes=minutes) if minutes else ""


def _section(sheet: Sheet, heading: str, *paragraphs: str) -> None:
    if any(paragraphs):
        sheet.heading(heading)
    for paragraph in paragraphs:
        sheet.text(paragraph)


def _timings(sheet: Sheet, lesson: Lesson) -> None:
    names = step_names()
    rows = [
        Row([Cell(f"{n}. {names[step]}", LABEL, centred=False), Cell(_minutes(minutes)), Cell(what, centred=False)])
        for n, step in enumerate(STEPS, start=1)
        if step in lesson.timings
        for minutes, what in [lesson.timings[step]]
    ]
    if rows:
        sheet.heading(_("Timings"))
        table(sheet, [118, 46, sheet.width - 164], [], rows, gap=4)


def _answers(sheet: Sheet, lesson: Lesson) -> None:
    work, named = Work.example(lesson), worksheet.letters(lesson)
    no_throws = Work(lesson, work.seed)
    sheet.heading(_("Worked answers"))
    answers = {part.key: part.worked(work) for part in lesson.parts}
    made_up = {part.key for part in lesson.parts if answers[part.key] != part.worked(no_throws)}
    if made_up:
        _example(sheet, work)
    for part in lesson.parts:
        if answers[part.key] or part.key in named:
            with sheet.together():
                worksheet.prompt(sheet, part, named.get(part.key))
                _worked(sheet, part, answers[part.key], part.key in made_up)
                for slip in _slips(part, work):
                    sheet.text(slip, _SLIP, _ANSWER + 11, gap=2, beside=lines(_ANSWER, 0, ["✗"], _SLIP))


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


def _worked(sheet: Sheet, part: Part, worked: str, made_up: bool) -> None:
    """Set off by a bar, which a photocopy keeps better than a tint."""
    lead = {Prediction: _("What turns out:"), Writing: _("A good answer:")}.get(type(part), "")
    label = _("(With the made-up class.)") if made_up else ""
    for n, text in enumerate(wrapped(f"{lead} {worked} {label}" if worked else "", BODY, sheet.width - _ANSWER)):
        bar = line((INDENT + 1, 1), (INDENT + 1, BODY.leading), stroke=2, grey=BLACK)
        sheet.add(BODY.leading, [bar, *lines(_ANSWER, 0, [text])], gap=0 if n else 3)


def _slips(part: Part, work: Work) -> list[str]:
    if isinstance(part, Question):
        answer, slips = _of(part.answer, work), _of(part.slips, work)
        # A count, given for a chance, is no percentage.
        kinds = {slip: marking.NUMBER if not 0 <= slip <= 1 else part.kind for slip in slips if slip != answer}
        return [f"{marking.written(slip, kind)} — {slips[slip]}" for slip, kind in kinds.items()]
    if isinstance(part, Choice):
        wrong = (option for n, option in enumerate(part.options) if n != _of(part.right, work))
        return [f"{label.removesuffix('.')} — {_of(said, work)}" for label, said in wrong]
    return []
