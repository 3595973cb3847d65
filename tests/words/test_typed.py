"""What is read in a typed answer. Whether it is right is in tests/lessons/."""

from decimal import Decimal
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkwidgets.words import languages, number, percent, speaking
from folkwidgets.words.arithmetic import DEEPEST
from folkwidgets.words.typed import LONGEST, read_number, readings

FORMS = {
    F(3, 8): [
        *("3/8", " 6 / 16 ", "3÷8", "(3/8)", "[3/8]", "（３／８）", "⅜", "³⁄₈", "3⁄8", "٣/٨", "\u200e3/8", "3⌟8"),
        *("0.375", "0,375", ".375", ",375", "0.375.", "+0.375", "37.5%", "37,5\u202f%", "37,5 pour cent", "37½%"),
        *("37.5 per cent", "37 1/2 %", "75/2 %", "3/8 × 100%", "100*3/8 %", "1 - 62.5%", "100% − 62.5%", "37.5/100"),
        *("3 in 8", "3 out of 8", "3 Out Of 8.", "3 chances sur 8", "3 fois sur 8", "3 times in 8 throws", "3 sur 8"),
        *("= 3/8", "≈0,375", "~.375", "3/8 =", "p=3/8", "P(2) = 3/8", "P(X = 2) ≈ 0.375", "χ² = 3/8", "x₁ = 3/8"),
        *("Answer: 3/8", "Réponse : 3/8", "Out[4]: 0.375", "about 3/8", "a peu pres 3/8", "Environ 0,375"),
        *("6*(1/2)^4", "6 x 0.5**4", "6×½⁴", "6(1/2)⁴", "6·0,5^4", "6/2^4", "6 × 2⁻⁴", "6*2^-4", "1/4 + 1/8"),
        *("3.75e-1", "3.75E-01", "3,75×10⁻¹", "3.75 x 10^-1", "3.75ᴇ−1", "Fraction(3, 8)", "np.float64(0.375)"),
        *("0.375 (3 d.p.)", "0.375 3sf", "0,375 (3 décimales)", "The answer is 3/8.", "0.375…", "37.5…%", "± 37.5%"),
        *("6/16 = 3/8 = 37.5%", "C(4,2)/16 = 0.375", "3/8 × 100 = 37.5%"),
    ],
    F(43, 6): ["7 1/6", "7+1/6", "7⅙", "7 ⅙", "x = 43/6", "43/6 points", "43/6pts", "43/6 Point."],
    F(-5, 2): ["-2.5", "–2.5", "—2,5", "− 2.5", "－２．５", "−2½", "-2 1/2", "(-5)/2", "Fraction(-5, 2)", "5/-2"],
    F(1296): ["1 296", "1\u202f296", "1’296", "1_296", "6⁴", "np.int64(1296)", "1296 façons", "1296 facons", "1296."],
    F("1234567.5"): ["1,234,567.5", "1.234.567,5", "1 234 567,5"],
    F("7.1666667"): ["7.166 666 7", "7,166 6667"],
    F(972, 3125): ["972/3 125", "15*0.6^4*0.4^2", "15 × 0,6⁴ × 0,4²", "15(0.6)^4(0.4)^2", "972/3,125 = 0,31104"],
    F(19, 20) ** 37: ["0.95^37", "0,95³⁷", "95%^37", "(19/20)**37", repr(F(19, 20) ** 37)],
    F(-4): ["-2^2", "-2²", "2-3-3", "-16/2/2", "-64^(1/3)"],
    F(512): ["2^3^2"],
    F(500): ["1/2*10^3"],
}


@pytest.fixture(params=languages())
def language(request):
    with speaking(request.param):
        yield request.param


def values(text, **how):
    return [each.value for each in readings(text, **how)]


def test_each_form_has_its_one_value_in_any_language(language):
    assert {text: values(text) for value, texts in FORMS.items() for text in texts if values(text) != [value]} == {}
    assert all(readings(text)[0].agrees for texts in FORMS.values() for text in texts)


def test_what_is_no_number_or_could_be_misread_is_unreadable(language):
    texts = [
        *("", ".", "=", "x", "x =", "banana", "5 bananas", "3 eighths", "5 thousand", "nan", "inf", "__import__('os')"),
        *("1/0", "0^0", "0^-1", "0^-0.5", "(-8)^0.5", "1/0 = 5", "(3/8", "3/8)", "3/", "3//8", "5%%", "--5", "5!"),
        *("3 8", "1 23", "1,2,3", "1.2.3", "12,34.5", "3, 8", "1..2", "7 7/6", "2₃", "①", "1.5½", "3:8", "1e"),
        *(
            "1/2 of 16",
            "10% of 50",
            "0.375 (3/8)",
            "6/2(3)",
            "0·375",
            "0·95^37",
            "0.15/50%",
            "3 or 4",
            "3 dp",
            "0.3753dp",
        ),
        *("x ≠ 5", "x != 5", "x >= 5", "x ≤ 5", "5 = x"),
        *("9^9^9^9", "9**9**9", "9⁹⁹⁹⁹⁹⁹", "1e-999999999", "1e999", "10^31", "(9^400)^400", "(9^400)^1.5", "9" * 5000),
        *("(" * 40, "(" * 39 + "1" + ")" * 39, "9^" * 59 + "9"),
    ]
    assert {text: values(text) for text in texts if values(text)} == {}


def test_the_limits_are_where_the_docs_put_them():
    def nested(depth):
        return "(" * depth + "1" + ")" * depth

    assert (LONGEST, DEEPEST) == (120, 8)
    assert (values(nested(8)), values(nested(9))) == ([1], [])
    assert (values("1".rjust(120)), values("1".rjust(121))) == ([1], [])
    assert values("10^30") == [10**30]


@pytest.mark.parametrize(
    ("text", "whole", "english", "french"),
    [
        ("1,250", False, [1250, F(5, 4)], [F(5, 4), 1250]),
        ("1.250", False, [F(5, 4)], [F(5, 4), 1250]),
        ("1,250", True, [1250, F(5, 4)], [1250, F(5, 4)]),
        ("1.250", True, [1250, F(5, 4)], [1250, F(5, 4)]),
        ("37,500%", False, [F(3, 8)], [F(3, 8)]),
        ("37.500 %", False, [F(3, 8)], [F(3, 8)]),
        ("0,250", True, [F(1, 4)], [F(1, 4)]),
        ("972/3,125", False, [F(972, 3125), F("311.04")], [F(972, 3125), F("311.04")]),
        ("1 296/3125", False, [F(1296, 3125), F(3421, 3125)], [F(1296, 3125), F(3421, 3125)]),
        ("5/4 = 1,250", False, [F(5, 4)], [F(5, 4)]),
    ],
)
def test_a_mark_that_may_group_digits_gives_both_readings(text, whole, english, french):
    for code, expected in (("en", english), ("fr", french)):
        with speaking(code):
            assert values(text, whole=whole) == expected


@pytest.mark.parametrize(
    ("text", "last_digit", "figures", "is_percent"),
    [
        ("13", 1, 2, False),
        ("0.50", F(1, 100), 2, False),
        ("(−0,03)", F(1, 100), 1, False),
        ("40 %", F(1, 100), 2, True),
        ("7.17 points.", F(1, 100), 3, False),
        ("1.5e-3", F(1, 10**4), 2, False),
        ("1,50 × 10⁻³", F(1, 10**5), 3, False),
        ("np.float64(0.15)", F(1, 100), 2, False),
        ("43/6 = 7.16", F(1, 100), 3, False),
        ("37/100", None, 0, False),
        ("15 × 0.34", None, 0, False),
        ("33⅓%", None, 0, True),
    ],
)
def test_how_finely_it_was_written_is_kept(text, last_digit, figures, is_percent):
    assert read_number(text)[1:4] == (last_digit, figures, is_percent)


def test_a_count_keeps_its_total():
    for text in ("90 out of 216", "90 lancers sur 216", "(90/216)", "n = 90/216"):
        assert readings(text, whole=True)[0].out_of == (90, 216)
    assert [readings(text)[0].out_of for text in ("90", "1+90/216", "90/216/2", "90/216 %")] == [None] * 4


def test_a_chain_says_whether_its_sides_are_equal():
    [chain] = readings("6/16 = 3/8 ≈ 0.38")
    assert ([step.value for step in chain.steps], chain.value, chain.agrees) == ([F(3, 8)] * 2, F("0.38"), True)
    assert not any(readings(text)[0].agrees for text in ("1/5 = 0.375", "1 = 0.375", "3/8 = 1/5 = 0.375", "3 = 4"))


def test_a_question_s_own_unit_is_read():
    assert [values(text, unit="Sticks") for text in ("4 sticks", "4 stick", "4 stones")] == [[4], [4], []]
    for text in ("5", "5 %", "5 percent", "5 percentage points", "5 points de pourcentage", "10%/2", "0.05 = 5%"):
        typed = read_number(text, unit="%")
        assert (typed.value, typed.percent) == (5, False)


def test_a_box_for_a_count_takes_no_share_for_a_count(language):
    counts = [read_number(text, whole=True).value for text in ("1,000", "1.000", "12+7", "9 throws")]
    assert counts == [1000, 1000, 19, 9]
    assert [read_number(text, whole=True) for text in ("8 out of 8", "20/20", "100%", "2+2 = 5")] == [None] * 4


def test_what_python_and_our_pages_print_reads_back(language):
    rng = Random(1)
    for _ in range(100):
        exact = F(rng.randint(-(10**6), 10**6), rng.randint(1, 10**6)) * F(10) ** rng.randint(-12, 18)
        near = float(exact)
        assert values(repr(exact)) == values(str(exact)) == [exact]
        for printed in (near, np.float64(near), Decimal(repr(near))):
            assert float(values(repr(printed))[0]) == near
        share = F(rng.randint(0, 9999), 1000)
        assert values(number(share, 3))[0] == values(percent(share, 1))[0] == share


def test_arithmetic_agrees_with_python_s():
    rng = Random(1)

    def made(depth):
        """As a pupil writes it, and as Python does."""
        if not depth:
            digits = rng.choice(["2", "7", "15", "0.6", "1.25"])
            return digits, f"F('{digits}')"
        (left, python_left), (right, python_right) = made(depth - 1), made(rng.randrange(depth))
        sign, python_sign = rng.choice([("+", "+"), (" – ", "-"), ("×", "*"), (" x ", "*"), ("÷", "/"), ("/", "/")])
        text, python = left + sign + right, python_left + python_sign + python_right
        form, python_form = rng.choice([("{}", "{}"), ("({})", "({})"), ("(−{})²", "(-{})**2"), ("[{}]^3", "({})**3")])
        return form.format(text), python_form.format(python)

    for _ in range(300):
        text, python = made(2)
        try:
            expected = [eval(python)]
        except ZeroDivisionError:
            expected = []
        assert values(text) == expected, text


@settings(derandomize=True, max_examples=300)
@given(st.text(max_size=20) | st.text("0123456789/.,% -+*^()=e½²x", max_size=20), st.booleans())
def test_any_text_gives_no_reading_or_small_ones(text, whole):
    assert all(abs(value) <= 10**30 for value in values(text, whole=whole))
