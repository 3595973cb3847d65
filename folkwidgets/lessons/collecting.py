"""A class's handed-in work as one table to mark from: a row for each pupil and task."""

import re
from collections.abc import Iterator, Mapping

from folkwidgets.lessons import handin, lesson_list
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.work import Work, lesson_of
from folkwidgets.play.files import BadFile
from folkwidgets.tallies.sheets import Literal
from folkwidgets.words import _
from folkwidgets.words.markup import plain


def work_in(file: bytes) -> Work:
    data = handin.data_in(file)
    if (number := lesson_of(data)) not in lesson_list.numbers():
        raise BadFile(_("This is work on lesson {number}, which is not in your lessons folder.", number=number))
    try:
        return Work.from_data(lesson_list.find(number), data)
    except lesson_list.Broken as broken:
        raise BadFile(str(broken)) from broken


def warning(work: Work) -> str:
    """For the teacher, if the work is not all for the lesson as it is now."""
    letters = [work.lesson.letters[part.key] for part in work.lesson.parts if work.earlier.note(work, part)]
    tasks = [*letters, *(aside.name for aside in work.earlier.without_question(work))]
    said = _("It answers another version of the lesson. See the notes on {tasks}.", tasks=", ".join(tasks))
    return said if tasks else ""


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
    """1 or 0 for each marked part, by its key. Code is marked only if it was tried: a lesson's page has none.

    A question that the pupil had only in another version of the lesson has no mark.
    """
    unmarked = work.earlier.unmarked(work)
    return {
        part.key: int(bool(response.right))
        for part in work.lesson.parts
        if part.key not in unmarked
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
            task, worked = plain(work.lesson.lettered(part)), part.worked_as_marked(work)
            row: Row = [title, task, answer, *outcome, earlier, _as_typed(plain(worked.result)), plain(worked.working)]
            note = " ".join(filter(None, [work.earlier.note(work, part), response.note]))
            tasks.append((row, [response.throws, _as_typed(response.draft), note]))
    for aside in work.earlier.without_question(work):
        row = ["", aside.name, _as_typed(aside.in_words()), "", "", "", "", ""]
        tasks.append((row, ["", "", _("Not marked: this is from another version of the lesson.")]))
    total = [sum(earned.values()), len(earned)]
    for row, remarks in tasks:
        yield [work.lesson.number, _as_typed(work.name or file), *row, *total, file, *remarks]


def _as_typed(text: str) -> str:
    """A spreadsheet would take 3/8 for a date, and 0,375 in English for 375."""
    return Literal(text) if re.fullmatch(r"[\d\s.,:/%-]+", text) and not text.isdecimal() else text
