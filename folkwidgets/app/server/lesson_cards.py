"""The lessons as cards, for the home page and the teacher's index."""

from dataclasses import dataclass
from functools import cache
from random import Random

from folkwidgets.lessons import Lesson, builtin, lesson_list
from folkwidgets.lessons.lesson import lesson_label
from folkwidgets.lessons.work import Work
from folkwidgets.words import _, speaking

_HANDFULS = {"bone": 3, "die": 3, "stick": 4, "coin": 2}


@dataclass(frozen=True)
class LessonCard:
    lesson: Lesson
    stem: str
    label: str
    ages: str
    time: str
    thrown: str
    """ "bone", "die", "stick" or "coin"."""
    sprites: list[tuple[str, int]]
    """Its picture: each drawing, and the angle that it fell at."""


def cards(code: str) -> list[LessonCard]:
    """A teacher's lesson that is broken, or is still being tried, has none."""
    with speaking(code):
        return [*_our_cards(code), *map(_card, lesson_list.working_others(wait=False).values())]


@cache
def _our_cards(code: str) -> list[LessonCard]:
    with speaking(code):
        return [_card(builtin.find(number)) for number in builtin.numbers()]


def _card(lesson: Lesson) -> LessonCard:
    work, rng = Work(lesson, seed=1), Random(lesson.number)
    shown = [name for part in lesson.parts for name in part.sprites(work)]
    thrown = next((kind for name in shown if (kind := name.partition("-")[0]) in _HANDFULS), "die")
    faces = sorted({name for name in shown if name.startswith(thrown) and not name.endswith(("blank", "marked"))})
    faces = faces or [f"die-{face}" for face in range(1, 7)]  # For a lesson that throws nothing.
    bag = faces if len(faces) >= _HANDFULS[thrown] else faces * 3
    handful = rng.sample(bag, min(_HANDFULS[thrown], len(bag)))
    tilt = 14 if thrown == "stick" else 28
    return LessonCard(
        lesson,
        stem=lesson_list.stem(lesson.number),
        label=lesson_label(lesson.number),
        ages=lesson.ages_in_words,
        time=_("{minutes} min", minutes=lesson.minutes) if lesson.minutes else "",
        thrown=thrown,
        sprites=[("board", -6)] * ("board" in shown) + [(name, rng.randint(-tilt, tilt)) for name in handful],
    )
