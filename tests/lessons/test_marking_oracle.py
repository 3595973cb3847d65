"""Every question's marks, against an oracle that shares no code with the marking and works in `decimal`."""

import re
from collections import Counter
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache
from random import Random

import numpy as np
import pytest

from folkwidgets.lessons import Question, builtin
from folkwidgets.lessons.parts.card import value_for
from folkwidgets.lessons.work import Work
from folkwidgets.tallies.recordings import Group
from folkwidgets.words import languages, speaking
from tests.lessons.pupil import Pupil

RIGHT, WRONG, NOT_YET = "right", "wrong", "not yet"
CLASSES = 10
# What the prompts ask for.
DECIMALS_ASKED = {("6", "crossing"): 3, ("1", "even"): 0, ("4", "groups"): 0, ("4", "width"): 0}
DECIMALS_ASKED |= {("weldon", "spread"): 0, ("weldon", "far"): 1, ("weldon", "near"): 2}
ROUGHLY = {("4", "often"), ("weldon", "needed")}
# What correct working gives from the rounded figures that the page prints, or by another sound method.
FROM_THE_PAGE = {
    ("4", "groups"): [15 * Decimal("0.245")],
    ("4", "width"): [Decimal(21) / 2, 196 * (Decimal("0.24") / 80).sqrt()],
    ("10b", "mean"): [1 + Decimal(4 * 7099 + 6 * 6562 + 4 * 6162 + 6110 + 4172) / 16_000],
    ("weldon", "far"): [Decimal(1374) / 265],
    ("weldon", "near"): [Decimal("2.6") / Decimal("11.5"), Decimal("2.6") / 12],
}

SHEEP = {"dos": Fraction(4, 10), "creux": Fraction(4, 10), "i": Fraction(1, 10), "s": Fraction(1, 10)}
FROM_THROWS = {
    ("1", "even"): lambda seen: Fraction(seen.total(), 4),
    ("1", "share"): lambda seen: Fraction(max(seen.values()), seen.total()),
    ("5", "real"): lambda seen: Fraction(seen["grelottine-only"], seen["grelottine-only"] + seen["neither"]),
    ("6", "estimate"): lambda seen: Fraction(sum(int(score) % 5 * n for score, n in seen.items()), 4 * seen.total()),
    ("9", "rate"): lambda seen: Fraction(seen["caught"], seen.total()),
    ("weldon", "share"): lambda seen: Fraction(seen["5"] + seen["6"], seen.total()),
    ("10a", "expected"): lambda seen: SHEEP["dos"] * seen.total(),
    ("10a", "statistic"): lambda seen: sum(
        (seen[face] - share * seen.total()) ** 2 / (share * seen.total()) for face, share in SHEEP.items()
    ),
}


def decimal(value):
    top, bottom = Fraction(value).as_integer_ratio()
    return Context(prec=50).divide(top, bottom)


def figures(typed):
    return len(typed.as_tuple().digits) if typed else 0


class Oracle:
    """The verdicts that the policy allows for one question. Where it leaves a choice there are several."""

    def __init__(self, question, work):
        self.name = (work.lesson.number, question.key)
        self.kind, self.within, self.work = question.kind, decimal(question.within), work
        self.exact = FROM_THROWS[self.name](work.pooled) if callable(question.answer) else question.answer
        self.answer = decimal(self.exact)
        self.slips = [decimal(slip) for slip in value_for(question.slips, work)]
        self.key = question.worked(work).result
        self.printed = [each.as_tuple() for each in numbers_in(re.split("[=≈]", self.key)[-1], question.unit)]

    def allows(self, typed):
        """For a number written as a decimal, to as many places as `typed` has."""
        if typed.as_tuple() in self.printed:
            return {RIGHT}
        allowed = self._against(self.answer, typed)
        others = [self._against(other, typed) for other in FROM_THE_PAGE.get(self.name, ())]
        if self.kind == "number" and typed.as_tuple().exponent == 0:
            # 360 may have two figures, or three.
            shorter = (Context(prec=digits).plus(typed) for digits in range(2, figures(typed)))
            others += [self._against(self.answer, each) for each in shorter if each == typed]
        return allowed if allowed == {RIGHT} else allowed.union(*(other - {WRONG} for other in others))

    def _against(self, answer, typed):
        if typed == answer:
            return {RIGHT}
        if self.kind == "count":
            return {WRONG} if typed == int(typed) else {WRONG, NOT_YET}
        near = self.name in ROUGHLY and abs(typed - answer) <= self.within
        like_a_slip = any(typed in (slip.quantize(typed, ROUND_HALF_UP), slip) for slip in self.slips)
        if near:
            return {RIGHT, NOT_YET} if like_a_slip else {RIGHT}
        asked = DECIMALS_ASKED.get(self.name)
        enough = (figures(typed) >= 2 and not asked) or (asked is not None and -typed.as_tuple().exponent >= asked)
        if typed == answer.quantize(typed, ROUND_HALF_UP):
            if not enough:
                return {NOT_YET, WRONG} if figures(typed) < 2 and (like_a_slip or not typed) else {NOT_YET}
            if not like_a_slip:
                return {RIGHT}
            return {NOT_YET, RIGHT} if typed not in self.slips or typed in figures_shown(self.work) else {NOT_YET}
        if typed == answer.quantize(typed, ROUND_DOWN):
            return {NOT_YET, WRONG} if like_a_slip or figures(typed) < 2 else {NOT_YET}
        bare = typed.quantize(1) if typed == int(typed) else typed.normalize()
        if typed and bare == answer.quantize(bare, ROUND_HALF_UP):
            cut_slip = any(typed == slip.quantize(typed, ROUND_DOWN) for slip in self.slips)
            return {WRONG} if like_a_slip or cut_slip else {NOT_YET}
        return {WRONG, NOT_YET} if self.kind == "chance" and not 0 <= typed <= 1 else {WRONG}

    def decimals(self):
        """Roundings, cut-off values, their neighbours and the slips, to each number of figures."""
        found = {}
        for digits in range(1, 7):
            for value in (self.answer, *self.slips) if digits < 5 else (self.answer,):
                place = Decimal(1).scaleb(value.adjusted() + 1 - digits)
                rounded, cut = value.quantize(place, ROUND_HALF_UP), value.quantize(place, ROUND_DOWN)
                near = (cut, cut - place, rounded + place) if value is self.answer and place <= 1 else ()
                # 120 for 123.6 has two figures, but 100 may as well have three.
                if place <= 1 or (value is self.answer and figures(rounded.normalize()) == digits > 1):
                    found |= {str(each): each for each in (rounded, *near)}
        return found.values()

    def cases(self, question, rng):
        """Each text to type, with the verdicts allowed."""
        for typed in self.decimals():
            yield dressed(f"{typed:f}", rng), self.allows(typed)
            if self.kind == "chance" and typed.as_tuple().exponent <= -2:
                yield dressed(f"{typed.scaleb(2):f}{rng.choice(['%', ' %'])}", rng), self.allows(typed)
        for text in exact_forms(self.exact, self.kind, value_for(question.out_of, self.work)):
            yield text, {RIGHT}
        for printed in (self.key, *filter(str.strip, re.split("[=≈]", self.key))):
            yield printed, {RIGHT}
        for text in ("9^9^9^9", "1/0", "(" * 40, "banana", ""):
            yield text, {NOT_YET}


@cache
def figures_shown(work):
    pupil = Pupil(work.lesson, work.for_browser()).predict()
    assert pupil.desk._work.pooled == work.pooled
    return numbers_in(" ".join(screen.text() for screen in pupil.steps.values()))


def numbers_in(text, unit=""):
    found = re.findall(r"(\d+(?:[.,]\d+)?)\s?(%?)", text)
    return [Decimal(digits.replace(",", ".")).scaleb(-2 if sign and sign != unit else 0) for digits, sign in found]


def dressed(digits, rng):
    """One of the ways to type the same digits."""
    # 7,167 may be thousands too, which tests/words/test_typed.py covers.
    if rng.random() < 0.4 and not re.search(r"\.\d{3}(?!\d)", digits):
        digits = digits.replace(".", ",")
    form = rng.choice(["{}", "{}", " {} ", "x = {}", "≈ {}", "{}.", "({})", "P(A) = {}"])
    return form.format(digits.replace("-", rng.choice("-−–")))


def exact_forms(answer, kind, total):
    near = float(answer)
    yield from (repr(near), repr(np.float64(near)), f"{near:.10g}", f"{near:.9e}", repr(answer))
    top, bottom = Fraction(answer).as_integer_ratio()
    if bottom < 10**6:
        yield from (f"{top}/{bottom}", f"x = {top:,} ÷ {bottom:,}.", f"{top // bottom} + {top % bottom}/{bottom}")
        yield from (f"({top + 1} − 1) × {bottom}⁻¹", f"{top}/{bottom} = {near}")
    if kind == "count" and total:
        yield from (f"{answer} out of {total}", f"{answer} lancers sur {total}", f"{answer}/{total}")
    elif kind == "chance" and bottom < 10**6:
        yield from (f"{3 * top}/{3 * bottom}", f"{top} out of {bottom}", f"{top} chances sur {bottom}")


def with_groups(lesson, *groups):
    work = Work(lesson, seed=1)
    work.groups = [Group(f"Table {n}", Counter(counts)) for n, counts in enumerate(groups)]
    return work


def seeded_class(lesson, rng):
    """Round totals make ties, and answers that fall near a slip."""
    keys, weights = zip(*lesson.example.items(), strict=True)
    sizes = rng.choice([(20, 20), (20, 60), (20, 280), (25, 375), (rng.randint(20, 40), rng.randint(20, 900))])
    weights = [weight * rng.uniform(0.5, 1.5) for weight in weights]
    return with_groups(lesson, *(rng.choices(keys, weights, k=size) for size in sizes))


def verdict(question, work, text):
    return {True: RIGHT, False: WRONG, None: NOT_YET}[question._mark(work, text).right]


@pytest.fixture(params=languages())
def language(request):
    with speaking(request.param):
        yield request.param


@pytest.mark.parametrize("number", builtin.numbers())
def test_every_question_is_marked_as_the_oracle_allows(number, language):
    lesson, rng = builtin.find(number), Random(f"{number} {language}")
    disagreements, certain = [], Counter()
    for question in (part for part in lesson.parts if isinstance(part, Question)):
        for _ in range(CLASSES if callable(question.answer) else 1):
            work = seeded_class(lesson, rng)
            oracle = Oracle(question, work)
            for text, allowed in oracle.cases(question, rng):
                certain.update(allowed if len(allowed) == 1 else ())
                if (given := verdict(question, work, text)) not in allowed:
                    wanted = " or ".join(sorted(allowed))
                    disagreements.append(f"{question.key}: {text!r} for {oracle.answer:.8} is {given}, not {wanted}")
    assert not disagreements, "\n".join(disagreements)
    assert set(certain) == {RIGHT, WRONG, NOT_YET}


def opened(number, *groups):
    lesson = builtin.find(number)
    return Pupil(lesson, with_groups(lesson, *groups or [lesson.example]).for_browser()).predict()


def verdict_on_page(pupil, key, text):
    says = pupil.answer(key, text)
    [question] = [part for part in pupil.desk.lesson.parts if part.key == key]
    response = question.response(pupil.desk._work)
    assert says
    return RIGHT if response.right else WRONG if text in response.attempts else NOT_YET


STICKS = [{"1": 76, "2": 112, "3": 75, "4": 20, "5": 17}]
BONES = [{"dos": 8, "creux": 7, "i": 3, "s": 2}, {"dos": 113, "creux": 108, "i": 30, "s": 29}]


@pytest.mark.parametrize(
    ("number", "key", "groups", "texts", "allowed"),
    [
        ("7", "three", [], ["7.166666666666667", "7.166 666 7", "7.17 points", "x = 43/6", "7+1/6", "7.17."], {RIGHT}),
        ("7", "three", [], ["7.1", "7.16", "9^9^9^9", "1/0", "(" * 40], {NOT_YET}),
        ("7", "broke", [], ["13"], {NOT_YET, WRONG}),
        ("7", "broke", [], ["–2.5"], {WRONG}),
        ("6", "six", [], ["972/3,125", "15*0.6^4*0.4^2"], {RIGHT}),
        ("6", "crossing", [], ["0.61"], {NOT_YET}),
        ("9", "clean", [], ["15%", "0.95^37"], {RIGHT}),
        ("9", "clean", [], ["14%"], {NOT_YET, WRONG}),
        ("3", "pairs", [], ["90 out of 216", "90/216"], {RIGHT}),
        ("2", "two", [], ["(3/8)", "（３／８）", "6*(1/2)^4"], {RIGHT}),
        ("10b", "near", [], ["1.3"], {RIGHT}),
        ("7", "three", [], ["7.20"], {NOT_YET}),
        ("7", "three", [], ["7.30", "10"], {WRONG}),
        ("5", "six-given", [], ["30%"], {NOT_YET}),
        ("4", "width", [], ["0.11", "0.105"], {NOT_YET}),
        ("4", "width", [], ["+/-11", "+-11", "it is 11"], {RIGHT}),
        ("3", "pairs", [], ["90 of the 216", "90 out of the 216", "90 pairs"], {RIGHT}),
        ("6", "estimate", STICKS, ["0.50", "50%"], {NOT_YET}),
        ("1", "share", BONES, ["40 %"], {RIGHT}),
    ],
)
def test_answers_that_pupils_typed(number, key, groups, texts, allowed, language):
    for text in texts:
        assert verdict_on_page(opened(number, *groups), key, text) in allowed, text


def test_a_dash_is_a_minus():
    question = Question("loss", "What is the mean gain?", Fraction(-5, 2), "number")
    assert [verdict(question, Work(builtin.find(7)), text) for text in ("–2.5", "2.5")] == [RIGHT, WRONG]


def test_an_answer_that_follows_from_the_pupil_s_own_is_right(language):
    assert verdict_on_page(opened("4"), "groups", "15 × 0.34") == WRONG
    for text in ("15 × 0.34", "5.1"):
        pupil = opened("4")
        assert [verdict_on_page(pupil, "often", "0.34"), verdict_on_page(pupil, "groups", text)] == [RIGHT, RIGHT]
