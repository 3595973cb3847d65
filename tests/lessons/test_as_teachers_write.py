"""A lesson's name and numbers, as a teacher types them."""

import pytest

from folkwidgets.lessons import Lesson, Question
from folkwidgets.lessons.work import Work
from folkwidgets.words import speaking


def lesson_of(question, name="mine"):
    return Lesson(number=name, question="Why?", steps={"calculate": [question]})


@pytest.mark.parametrize(
    ("name", "english", "french"),
    [("two-coins", "Two coins: Why?", "Two coins\xa0: Why?"), ("10a", "Lesson 10a: Why?", "Leçon 10a\xa0: Why?")],
)
def test_only_a_numbered_lesson_is_headed_lesson(name, english, french):
    lesson = lesson_of(Question("a", "?", 1), name)
    assert lesson.title == english
    with speaking("fr"):
        assert lesson.title == french


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (1 / 6, "1/6 ≈ 16.7%"),
        (1 - (5 / 6) ** 2, "11/36 ≈ 30.6%"),
        (0.1 + 0.2, "3/10 = 30%"),
        (0.52, "≈ 52%"),
        (2**-0.5, "≈ 70.7%"),
    ],
)
def test_a_chance_typed_as_a_division_is_shown_as_its_fraction(typed, key):
    question = Question("a", "?", typed, slips={2 / 5: "You added."})
    worked = question.worked(Work(lesson_of(question)))
    assert (worked.result, worked.slips) == (key, [("2/5 = 40%", "You added.")])
