"""A lesson's worked answers, which the teacher's page and the printed key both give."""

from typing import NamedTuple

from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.part import Part, Worked
from folkwidgets.lessons.work import Work


class Answer(NamedTuple):
    step: str
    letter: str
    part: Part
    worked: Worked
    made_up: bool
    """Whether it depends on the class's throws, and so stands on the lesson's example."""


def answers(lesson: Lesson) -> list[Answer]:
    example, no_throws = Work.example(lesson), Work(lesson, seed=1)
    return [
        Answer(step, lesson.letters[part.key], part, worked, made_up=worked != part.worked(no_throws))
        for step in lesson.steps
        for part in lesson.steps.get(step, ())
        if part.asks
        for worked in [part.worked(example)]
    ]
