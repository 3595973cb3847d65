"""The lessons as cards, for the home page and the teacher's index."""

from dataclasses import dataclass
from functools import cache
from random import Random

from folkwidgets.lessons import Lesson, lesson_list
from folkwidgets.lessons.work import Work
from folkwidgets.words import _, speaking

_HANDFULS = {"bone": 3, "die": 3, "stick": 4}


@dataclass(frozen=True)
class LessonCard:
    lesson: Lesson
    stem: str
    label: str
    ages: str
    time: str
    thrown: str
    """ "bone", "die" or "stick"."""
    sprites: list[tuple[str, int]]
    """Its picture: each drawing, and the angle that it fell at."""


@cache
def cards(code: str) -> list[LessonCard]:
    with speaking(code):
        return [_card(lesson_list.find(number)) for number in lesson_list.numbers()]


def _card(lesson: Lesson) -> LessonCard:
    work, rng = Work(lesson, seed=1), Random(lesson.number)
    shown = [name for part in lesson.parts for name in part.sprites(work)]
    thrown = next((kind for name in shown if (kind := name.partition("-")[0]) in _HANDFULS), "die")
    faces = sorted({name for name in shown if name.startswith(thrown) and not name.endswith(("blank", "marked"))})
    bag = faces if len(faces) >= _HANDFULS[thrown] else faces * 3
    handful = rng.sample(bag, min(_HANDFULS[thrown], len(bag)))
    tilt = 14 if thrown == "stick" else 28
    return LessonCard(
        lesson,
        stem=lesson_list.stem(lesson.number),
        label=_("Lesson {number}", number=lesson.number),
        ages=lesson.ages_in_words,
        time=_("{minutes} min", minutes=lesson.minutes),
        thrown=thrown,
        sprites=[("board", -6)] * ("board" in shown) + [(name, rng.randint(-tilt, tilt)) for name in handful],
    )
