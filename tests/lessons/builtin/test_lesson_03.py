from collections import Counter
from fractions import Fraction
from itertools import product

from folkwidgets.lessons import Question, builtin
from tests.lessons.pupil import Pupil


def lit(pupil):
    return Counter(cell.get("=") for cell in pupil.card("grid").find("grid216-cell") if "title" in cell and cell["="])


def test_the_answers_agree_with_a_count_of_the_throws():
    throws = list(product(range(1, 7), repeat=3))
    pairs = {throw for throw in throws if len(set(throw)) == 2}
    sums = {throw for throw in throws if sum(throw) == 2 * max(throw)}
    answers = {part.key: part.answer for part in builtin.find(3).parts if isinstance(part, Question)}
    assert (len(pairs), len(sums), len(pairs & sums), len(pairs | sums) + 6) == (90, 45, 9, 132)
    assert answers == {"pairs": 90, "sums": 45, "both": 9, "score": Fraction(132, 216)}


def test_the_overlap_shows_when_pairs_and_sums_are_both_lit():
    pupil = Pupil(3).predict()
    assert not lit(pupil)
    for lamp, expected in (
        ("pairs", {"P": 90}),
        ("sums", {"P": 81, "S": 36, "PS": 9}),
        ("triples", {"P": 81, "S": 36, "PS": 9, "T": 6}),
        ("pairs", {"S": 45, "T": 6}),
        ("sums", {"T": 6}),
        ("both", {"PS": 9}),
        ("pairs", {"P": 90}),
    ):
        pupil.do("grid", lamp)
        assert lit(pupil) == expected


def test_the_sum_under_the_grid_holds_only_what_was_earned():
    pupil = Pupil(3).predict()
    pupil.do("grid", "pairs")
    assert pupil.text("grid", "lamp-sum").count("?") == 5
    for key, answer in (("pairs", "90"), ("sums", "45"), ("both", "9")):
        pupil.answer(key, answer)
    assert "−" not in pupil.text("grid", "lamp-sum")
    assert "twice" in pupil.answer("score", "141/216")
    pupil.answer("score", "61%")
    assert "90 Pairs + 45 Sums + 6 Triples − 9 Both at once = 132" in pupil.text("grid", "lamp-sum")
