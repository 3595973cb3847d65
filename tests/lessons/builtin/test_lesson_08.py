"""Where is my piece safest?"""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from folkwidgets.lessons import Question
from folkwidgets.lessons.builtin.common.lone_piece import SCORES
from folkwidgets.lessons.builtin.lesson_08 import danger
from tests.lessons.pupil import Pupil


def test_the_answers_are_a_count_of_two_throws_of_four_sticks():
    turns = list(product([sum(flats) or 5 for flats in product((0, 1), repeat=4)], repeat=2))

    def hit(*ahead):
        return Fraction(sum(a in ahead or (a >= 4 and a + b in ahead) for a, b in turns), len(turns))

    answers = {part.key: part.answer for part in Pupil(8).desk.lesson.parts if isinstance(part, Question)}
    assert answers == {"two": hit(2), "either": hit(1, 3), "then": hit(5) - hit(4), "five": hit(5)}
    assert max(map(hit, range(1, 11))) == hit(2) == Fraction(3, 8)
    assert hit(5) > hit(4)


@pytest.mark.parametrize("rival", danger.RIVALS)
def test_the_throws_shown_make_up_the_whole_danger(rival):
    for place in set(danger.PLACES) - {rival}:
        assert sum(prod(map(SCORES.get, run)) for run in danger.hits(rival, place)) == danger.exact(rival)[place]


def test_the_board_is_simulated_until_the_answers_are_earned():
    pupil = Pupil(8).predict()
    pupil.do("board", "piece=W")
    assert "simulated" in pupil.text("board", "danger-gauge")
    assert "1/64" not in pupil.text("board")
    for key, answer in {"two": "3/8", "either": "1/2", "then": "1/64", "five": "5/64"}.items():
        pupil.answer(key, answer)
    assert "7.81%" in pupil.text("board", "danger-gauge")
    assert "1/64" in pupil.text("board", "danger-runs")
    pupil.do("board", "W")
    assert "Danger on 7" in pupil.text("board")


def test_each_turn_of_the_rival_leaves_from_the_start_and_only_a_3_hits():
    pupil, ends = Pupil(8), set()
    for _ in range(60):
        again = "throws again" in pupil.text("sticks", "fell")
        pupil.do("sticks", "throws+1")
        if not again:
            ends.add(pupil.text("sticks", "fell"))
    assert ends == {
        "Score 1: on to station 1. The turn is over, and your piece is safe.",
        "Score 2: on to station 2. The turn is over, and your piece is safe.",
        "Score 3: on to station 3. Your piece is hit!",
        "Score 4: on to station 4. The rival throws again.",
        "Score 5: on to station W. The rival throws again.",
    }
