"""A class's handed-in work as one table to mark from: a row for each pupil and task."""

import re
from collections.abc import Iterator, Mapping

from folkwidgets.lessons import handin, lesson_list
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.work import Work, lesson_of
from folkwidgets.play.files import BadFile
from folkwidgets.tallies.sheets import Literal
from folkwidgets.words import _


def work_in(file: bytes) -> Work:
    data = handin.data_in(file)
    if (number := lesson_of(data)) not in lesson_list.numbers():
        raise BadFile(_("This is work on lesson {number}, which does not come with Folkwidgets.", number=number))
    return Work.from_data(lesson_list.find(number), data)


def order(work: Work) -> tuple[str, str]:
    """By lesson, then by pupil."""
    return lesson_list.order(work.lesson.number), work.name.casefold()


def rows(works: Mapping[str, Work]) -> Iterator[Row]:
    """`works` are by file name."""
    yield [
        *(_("Lesson"), _("Pupil"), _("Step"), _("Task"), _("Pupil’s answer"), _("Mark"), _("Tries")),
        *(_("Earlier tries"), _("Right answer"), _("Working"), _("Total marks"), _("Out of"), _("File")),
        *(_("Marked against throws"), _("Typed, not checked"), _("Note on the mark")),
    ]
    for file in sorted(works, key=lambda file: order(works[file])):
        yield from _pupil(works[file], file)


def marks(work: Work) -> dict[str, int]:
    """1 or 0 for each marked part, by its key. Code is marked only if it was tried: a lesson's page has none."""
    return {
        part.key: int(bool(response.right))
        for part in work.lesson.parts
        if (response := part.response(work)) and (part.marked or response.right is not None)
    }


def _pupil(work: Work, file: str) -> Iterator[Row]:
    tasks: list[tuple[Row, Row]] = []
    earned = marks(work)
    for step, title in work.lesson.step_titles.items():
        for part in work.lesson.steps.get(step, ()):
            if (response := part.response(work)) is None:
                continue
            answer, earlier = _as_typed(response.answer), _as_typed(" → ".join(response.attempts[:-1]))
            outcome: Row = [earned[part.key], len(response.attempts)] if part.key in earned else ["", ""]
            task, worked = work.lesson.lettered(part), part.worked_as_marked(work)
            row: Row = [title, task, answer, *outcome, earlier, _as_typed(worked.result), worked.working]
            tasks.append((row, [response.throws, _as_typed(response.draft), response.note]))
    total = [sum(earned.values()), len(earned)]
    for row, remarks in tasks:
        yield [work.lesson.number, _as_typed(work.name or file), *row, *total, file, *remarks]


def _as_typed(text: str) -> str:
    """A spreadsheet would take 3/8 for a date, and 0,375 in English for 375."""
    return Literal(text) if re.fullmatch(r"[\d\s.,:/%-]+", text) and not text.isdecimal() else text
