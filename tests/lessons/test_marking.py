import re
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkwidgets.lessons import Question, builtin
from folkwidgets.lessons.parts.marking import mark, written
from folkwidgets.lessons.work import Work
from folkwidgets.tallies.recordings import Group
from folkwidgets.words import languages, speaking
from tests.lessons.pupil import Pupil

SLIPS = {Fraction(1, 5): "five scores", 6: "ways"}


@pytest.mark.parametrize(
    "text",
    [
        *("3/8", "6/16", " 3 / 8 ", "0,375", "0.375", ".375", ",375", "37.5 %", "37,5\u202f%", "37.5%", "0.3750"),
        *(
            "0.38",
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
        ("36/100", ""),
        ("5/13", ""),
        ("37,499%", ""),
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
        ("0.37", "cut off"),
        ("37/100", "cut off"),
        ("0.3", "cut off"),
        ("8/3", "more than 1"),
        ("1/5 = 0.375", "not equal"),
        ("37.5", "add the % sign"),
        *((text, "cannot read") for text in ("", "3/0", "1e-999999999", "9**9**9", "__import__('os')", "9" * 5000)),
    ],
)
def test_what_is_no_attempt_is_not_counted(text, says):
    marked = mark(text, Fraction(3, 8), "chance", SLIPS)
    assert marked.right is None
    assert says in marked.says


def test_a_rounding_that_equals_a_slip_needs_more_digits_or_its_working():
    slips = {Fraction(1, 4): "equal chances"}
    assert mark("0.25", Fraction(74, 300), "chance", slips).right is None
    assert mark("0.247", Fraction(74, 300), "chance", slips).right
    assert mark("74/300 = 0.25", Fraction(74, 300), "chance", slips).right
    assert mark("1/4 = 0.25", Fraction(74, 300), "chance", slips) == (False, "equal chances")


def test_a_wrong_count_with_grouped_digits_is_wrong():
    assert mark("1,297", 1296, "count", {}).right is False


def test_a_margin_is_for_estimates_and_says_so():
    assert mark("0.34", 0.2447, "chance", {}, 0.1) == (True, "Good estimate!")
    assert mark("0.24", 0.2447, "chance", {}, 0.1) == (True, "")
    assert mark("0.35", 0.2447, "chance", {}, 0.1).right is False


def work_on(number, counts=None, others=None):
    work = Work.example(builtin.find(number))
    if counts:
        work.groups = [Group(counts=Counter(each)) for each in (counts, others or {})]
    return work


def question(work, key):
    return next(part for part in work.lesson.parts if part.key == key)


def bones(*counts):
    return dict(zip(("dos", "creux", "i", "s"), counts, strict=True))


STICKS = dict(zip("12345", (76, 112, 75, 20, 17), strict=True))


@pytest.mark.parametrize(
    ("lesson", "key", "right", "not_yet", "wrong"),
    [
        (["7"], "three", "7.166666666666667|7.166 666 7|7.17 points|x = 43/6|7+1/6|7.17.|7.2", "7.1|7.16|7", "7.18|43"),
        (["7"], "broke", "13.5|14|27/2", "13", "12|13.4"),
        (["6"], "six", "972/3,125|15*0.6^4*0.4^2", "0.3|31.1", "0.32"),
        (["6"], "crossing", "0.614|61.4%|0.6135", "0.61|0.613|0.6|61%", "0.615|0.5"),
        (["6", STICKS], "estimate", "0.504|605/1200", "0.50|50%|1/2 = 0.6", "1/2|0.51"),
        (["9"], "clean", "15%|0.95^37|15 in 100|0.150", "14%|0.149|14 in 100", "16%|0"),
        (["9"], "half", "14|14 catches", "13.5", "13|15"),
        (["9", {"caught": 569, "dropped": 31}], "rate", "95%|94.8%", "94%", "19/20"),
        (["3"], "pairs", "90 out of 216|90/216|6*15", "5/12|90/100", "91/216|96 out of 216|89"),
        (["2"], "two", "(3/8)|（３／８）|6*(1/2)^4", "9^9^9^9|1/0|" + "(" * 40, "6"),
        (["10b"], "near", "1.3|1.25", "1.2|1", "4/3|1.33"),
        (["10b"], "mean", "7.4|7.42|7.419", "7.41|7", "7.43|6.42"),
        (["10a"], "statistic", "6.975|6.98|7.0", "6.97|6.9|7", "7.02|6.93"),
        (["10a", bones(180, 181, 40, 40)], "expected", "176.4|176|180 - 3.6|176 out of 441", "180", "177"),
        (["10a", bones(170, 191, 40, 40)], "expected", "180", "", "170|200"),
        (["1", bones(8, 7, 3, 2), bones(113, 110, 30, 27)], "share", "40 %|0.403", "0.4", "8/20|8/20 = 40%"),
        (["1", bones(120, 119, 32, 31)], "even", "75.5|76|302/4|76 out of 302", "75", "77|75.2"),
        (["1", bones(4, 4, 1, 1)], "even", "2.5|3", "2", "4"),
        (["4"], "groups", "4|3.7|3.67|3.68|15 × 0.245|4 out of 15", "3|3.6", "5|5.1|2.3"),
        (["4"], "width", "11|11 %|11 points|10.5|10.7", "10", "12|21"),
    ],
)
def test_the_lessons_verdicts(lesson, key, right, not_yet, wrong):
    work = work_on(*lesson)
    lists = {True: right, None: not_yet, False: wrong}
    expected = {text: verdict for verdict, texts in lists.items() for text in texts.split("|") if text}
    assert {text: question(work, key)._mark(work, text).right for text in expected} == expected


@pytest.mark.parametrize(
    ("number", "counts", "earlier", "own", "later", "texts"),
    [
        ("4", {}, "often", "0.34", "groups", ["15 × 0.34", "5.1", "5"]),
        ("5", {}, "six-given", "0.33", "grelottine-given", ["0.33*45/91", "0.163"]),
        ("8", {}, "then", "1.6%", "five", ["1/16 + 0.016", "7.85%", "0.079"]),
        ("10a", bones(200, 151, 60, 30), "expected", "176 out of 441", "statistic", ["17.065", "17.10"]),
    ],
)
def test_an_answer_that_follows_from_the_pupil_s_own_is_right(number, counts, earlier, own, later, texts):
    for text in texts:
        pupil = Pupil(number).predict()
        pupil.enter("ours", counts)
        alone = None if text == "17.10" else False  # 17.1 is a rounding of the exact answer.
        assert question(pupil.desk._work, later)._mark(pupil.desk._work, text).right is alone
        pupil.answer(earlier, own)
        assert "follows from your earlier answer" in pupil.answer(later, text)
        again = pupil.reloaded().desk._work
        assert question(again, later).response(again).right


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("number", builtin.numbers())
def test_each_form_that_the_key_prints_is_right(number, language):
    with speaking(language):
        work = work_on(number)
        for part in work.lesson.parts:
            if isinstance(part, Question):
                result = part.worked(work).result
                for text in (result, *filter(str.strip, re.split("[=≈]", result))):
                    assert part._mark(work, text).right, (part.key, text)


def test_a_question_follows_only_questions_before_it():
    pairs = []
    for number in builtin.numbers():
        asked = [part for part in builtin.find(number).parts if isinstance(part, Question)]
        pairs += [key in [each.key for each in asked[:n]] for n, part in enumerate(asked) for key in part.follows]
    assert pairs == [True] * 4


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
    assert written(Fraction(151, 2), "number", out_of=302) == "151/2 = 75.5"
    with speaking("fr"):
        assert written(Fraction(43, 6), "number") == "43/6 ≈ 7,17"
