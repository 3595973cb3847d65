"""What a class can be sent to. An activity is a notebook's stem."""

from collections.abc import Mapping
from functools import cache

from folkwidgets import game_list
from folkwidgets.lessons import lesson_list
from folkwidgets.lessons.lesson import Lesson, lesson_label
from folkwidgets.lessons.work import Work
from folkwidgets.widgets.elements import EMBLEMS
from folkwidgets.words import _, language


@cache
def _lessons(_language: str) -> dict[str, Lesson]:
    return {lesson_list.stem(number): lesson for number, lesson in lesson_list.working().items()}


def lessons() -> Mapping[str, Lesson]:
    return _lessons(language())


def games() -> dict[str, str]:
    return {game.name: game.title for game in game_list.games()} | {"throws": _("Throwing table")}


def is_missing(activity: str) -> bool:
    """A teacher's lesson may be deleted, renamed or broken after a room has used it."""
    return activity.startswith("lesson-") and activity not in lessons()


def name(activity: str) -> str:
    if is_missing(activity):
        return _("{lesson} (missing or broken)", lesson=lesson_label(activity.removeprefix("lesson-")))
    lesson = lessons().get(activity)
    return lesson_label(lesson.number) if lesson else games().get(activity, activity)


def outcome_labels(activity: str) -> dict[str, str]:
    """By key, for everything that the activity can record."""
    recordings = lessons()[activity].recordings if activity in lessons() else ()
    return {each.key: each.full_label for recording in recordings for each in recording.outcomes}


def sprites() -> list[str]:
    """Every drawing that a room's pages could show."""
    pooling = ((Work(lesson, seed=1), lesson.steps.get(lesson.step_for("pool"), ())) for lesson in lessons().values())
    return sorted({*EMBLEMS, *(sprite for work, parts in pooling for part in parts for sprite in part.sprites(work))})
