from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkwidgets.lessons.marking import mark, written
from folkwidgets.words import speaking

SLIPS = {Fraction(1, 5): "five scores", 6: "ways"}


@pytest.mark.parametrize(
    "text",
    [
        *("3/8", "6/16", " 3 / 8 ", "0,375", "0.375", ".375", ",375", "37.5 %", "37,5\u202f%", "37.5%", "0.3750"),
        *(
            "0.38",
            "0.37",
            "38%",
            "⅜",
            "３／８",
            "3 in 8",
            "3 out of 8",
            "3 chances sur 8",
            "= 3/8",
            "≈0,38",
            "37.5/100",
        ),
    ],
)
def test_three_eighths_as_pupils_type_it(text):
    assert mark(text, Fraction(3, 8), "chance", SLIPS).right


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("1/5", "five scores"),
        ("20 %", "five scores"),
        ("6", "ways"),
        ("0.39", ""),
        ("37/100", ""),
        ("-0.375", ""),
        ("0", ""),
    ],
)
def test_a_wrong_answer_meets_its_own_hint(text, hint):
    assert mark(text, Fraction(3, 8), "chance", SLIPS) == (False, hint)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("0.4", "one more digit"),
        ("37.5", "add the % sign"),
        *(
            (text, "cannot read")
            for text in ("", "3/0", "1e-999999999", "9**9**9", "__import__('os')", "9" * 5000, "2²")
        ),
    ],
)
def test_what_is_no_attempt_is_not_counted(text, says):
    marked = mark(text, Fraction(3, 8), "chance", SLIPS)
    assert marked.right is None
    assert says in marked.says


def test_a_rounding_that_could_be_a_slip_needs_more_digits():
    assert mark("0.16", Fraction(15, 91), "chance", {Fraction(1, 6): "a die"}).right is None
    assert mark("0.165", Fraction(15, 91), "chance", {Fraction(1, 6): "a die"}).right


@pytest.mark.parametrize(
    ("text", "answer", "kind"),
    [
        ("1,296", 1296, "count"),
        ("1 296", 1296, "count"),
        ("7 1/6", Fraction(43, 6), "number"),
        ("7,17 points", Fraction(43, 6), "number"),
        ("−2½", -2.5, "number"),
        ("0,03 %", 0.000284, "chance"),
    ],
)
def test_counts_and_other_numbers(text, answer, kind):
    assert mark(text, answer, kind, {}, within=0.00002, unit="points").right


@given(st.text(max_size=12) | st.text("0123456789/.,% -½", max_size=10))
def test_nothing_typed_raises_or_passes_for_an_answer_out_of_its_reach(text):
    assert mark(text, Fraction(7919, 7920) * 10**13, "number", SLIPS).right is not True


def test_an_answer_is_written_in_the_language_s_own_way():
    assert written(Fraction(3, 8), "chance") == "3/8 = 37.5%"
    assert written(Fraction(13, 16), "chance") == "13/16 = 81.25%"
    with speaking("fr"):
        assert written(Fraction(43, 6), "number") == "43/6 ≈ 7,17"
