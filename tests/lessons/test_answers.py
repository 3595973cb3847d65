"""The worked answers that the teacher's page and the printed key share."""

import pytest

from folkwidgets.lessons import Exercise, builtin
from folkwidgets.lessons.answers import answers
from tests.lessons.pupil import Pupil


@pytest.mark.parametrize(("number", "made_up"), [(1, ["2a", "6a", "6b"]), (2, []), (3, ["2a"])])
def test_only_answers_that_depend_on_the_class_are_called_made_up(number, made_up):
    assert [answer.letter for answer in answers(builtin.find(number)) if answer.made_up] == made_up


def test_a_key_gives_fractions_as_pupils_count_them():
    (worked,) = (answer.worked for answer in answers(builtin.find(3)) if answer.part.key == "score")
    assert worked.result == "132/216 = 11/18 ≈ 61.1%"
    assert [slip for slip, _hint in worked.slips][::4] == ["141/216 = 47/72 ≈ 65.3%", "4/5 = 80%"]


@pytest.mark.parametrize("number", builtin.numbers())
def test_the_screen_has_the_keys_letters_and_skips_none(number):
    pupil, key = Pupil(number).predict(), answers(builtin.find(number))
    shown = [pupil.text(each.part.key, "letter") for each in key if not isinstance(each.part, Exercise)]
    assert shown == [each.letter for each in key][: len(shown)]
