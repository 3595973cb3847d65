"""A pupil's worksheet. It reads only prompts and options, never an answer."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil
from pkgutil import resolve_name

from matplotlib.image import imread

from folkwidgets.drawing.paper.faces import faces, faces_width
from folkwidgets.drawing.paper.flow import INDENT, Sheet
from folkwidgets.drawing.paper.marks import (
    BLACK,
    BODY,
    BOLD,
    LABEL,
    SMALL,
    Image,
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
from folkwidgets.drawing.paper.rich_lines import Line, rich_lines
from folkwidgets.lessons.lesson import Lesson, lesson_label
from folkwidgets.lessons.part import OnPaper, Part
from folkwidgets.printing import counts
from folkwidgets.words import _

_PICTURE_HEIGHT = 170
_EASES = range(5)
"""How much room there is to work in, least first."""


def prompt(sheet: Sheet, part: Part, letter: str | None) -> None:
    beside = lines(0, 0, [letter], BOLD) if letter else []
    sheet.text(part.prompt, BODY, INDENT, gap=7 if letter else 5, keep=True, beside=beside, markup=True)


def write(sheet: Sheet, lesson: Lesson) -> None:
    """With as much room to work as takes no more paper, printed on both sides."""

    def leaves(ease: int) -> int:
        trial = Sheet(sheet.paper_width, sheet.paper_height, sheet.title)
        _write(trial, lesson, ease)
        return ceil(trial.page / 2)

    fewest = leaves(0)
    _write(sheet, lesson, next((ease for ease in reversed(_EASES[1:]) if leaves(ease) == fewest), 0))


def _write(sheet: Sheet, lesson: Lesson, ease: int) -> None:
    sheet.head(lesson.question, lesson_label(lesson.number), [_("Name"), _("Date")])
    _rules(sheet, lesson)
    named, predicted_on = lesson.letters, None
    for step, number in lesson.step_numbers.items():
        parts = lesson.steps.get(step, ())
        if parts:
            sheet.heading(lesson.step_titles[step], number)
        for part in parts:
            form = part.on_paper()
            # Empty tables tell nothing. Any other later prompt may give the prediction away, so it goes overleaf.
            if step != lesson.step_for("predict") and sheet.page == predicted_on and not form.counts:
                sheet.turn()
                if part is not parts[0]:
                    sheet.heading(lesson.step_titles[step], number, _("continued"))
            prompt(sheet, part, named.get(part.key))
            if form.counts:
                for high, marks in counts.tables(sheet.width - INDENT, lesson, of_class=form.counts == "class"):
                    sheet.add(high, moved(marks, INDENT, 0), gap=5)
            else:
                with sheet.together():
                    _room(sheet, form, ease if lesson.follows_prediction(number - 1) else 0)
            if part.predicts:
                predicted_on = sheet.page


def _rules(sheet: Sheet, lesson: Lesson) -> None:
    sheet.text(lesson.rules, gap=7, markup=True)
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


def _room(sheet: Sheet, form: OnPaper, ease: int) -> None:
    if form.picture:
        _picture(sheet, form.picture())
    _boxes(sheet, form.options)
    if form.diagram:
        resolve_name(form.diagram)(sheet)
    if form.note:
        _note(sheet, form.note)
    if (unit := form.answer_unit) is not None:
        right = sheet.width - (width(unit, BODY) + 5 if unit else 0)
        top = 6 + 13 * ease
        box = Shape(rectangle(right - 95, top, 95, 26), 0.9)
        label = words(right - 101, top + 13, _("Answer"), SMALL, align=1)
        sheet.add(top + 27, [box, label, *lines(right + 5, top + 7, filter(None, [unit]))])
    if form.lines:
        sheet.ruled(form.lines[ease * len(form.lines) // len(_EASES)])


def _picture(sheet: Sheet, picture: bytes | str) -> None:
    if isinstance(picture, str):
        sheet.text(picture, SMALL, INDENT)
        return
    high, wide = imread(BytesIO(picture), format="webp").shape[:2]
    scale = min(_PICTURE_HEIGHT / high, sheet.width / wide)
    sheet.add(scale * high, [Image(picture, (sheet.width - scale * wide) / 2, 0, scale * wide, scale * high)], gap=4)


def _note(sheet: Sheet, label: str) -> None:
    rule = line((INDENT + width(label, SMALL) + 4, 18), (sheet.width, 18))
    sheet.add(19, [words(INDENT, 13, label, SMALL), rule])


def _boxes(sheet: Sheet, options: Sequence[str]) -> None:
    """Side by side if they are short and fill their rows."""
    room = sheet.width - INDENT
    typeset = [rich_lines(option, BODY, room) or [Line(0, BODY.leading, [])] for option in options]
    widest = max((room if more else first.width for first, *more in typeset), default=0) + 30
    fitting = (n for n in range(len(options), 1, -1) if n * widest <= room + 12 and len(options) % n == 0)
    across = next(fitting, 1)

    def box(x: float) -> Shape:
        return Shape(rectangle(x, 1.5, 9.5, 9.5), 0.8, BLACK)

    if across == 1:
        for text in options:
            sheet.text(text, BODY, INDENT + 16, gap=3, beside=[box(INDENT)], markup=True)
        return
    for first in range(0, len(options), across):
        marks: list[Mark] = []
        row = [each[0] for each in typeset[first : first + across]]
        drop = max(option.drop for option in row)
        for n, option in enumerate(row):
            x = INDENT + n * (room + 12) / across
            marks += [box(x).moved(0, drop), *moved(option.marks, x + 16, drop - option.drop)]
        sheet.add(drop + max(option.height - option.drop for option in row), marks, gap=4)
