"""A lesson's name, numbers and functions, as a teacher types them."""

import pytest

from folkwidgets.app.server import guide
from folkwidgets.lessons import Lesson, Question, builtin
from folkwidgets.lessons.parts import trials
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


def test_a_long_wait_does_not_end_the_simulation():
    waits = iter([1] * 900 + list(range(2, 46)))
    bars = trials.tallied(trials.Trials(lambda _rng: next(waits), "seed").first(944))
    assert bars == [("1", 900), *((str(wait), 1) for wait in range(2, 40)), ("≥ 40", 6)]


def test_widely_spread_whole_numbers_go_in_equal_ranges():
    assert trials.tallied(list(range(1, 121))) == [(f"{low} … {low + 2}", 3) for low in range(1, 121, 3)]


def test_a_tally_sheet_is_offered_only_where_pupils_count():
    assert list(guide.sheets(lesson_of(Question("a", "?", 1))).values()) == ["Worksheet", "Answer key"]
    assert all("Tally sheet" in guide.sheets(builtin.find(number)).values() for number in builtin.numbers())
