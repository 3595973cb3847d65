"""The one policy by which a typed number is right, wrong or "not yet". docs/teach/marking.md gives it as a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import NamedTuple

from folkwidgets.words import _, ngettext, number, percent
from folkwidgets.words.typed import Typed, readings

Exact = Fraction | int | float
CHANCE, COUNT, NUMBER = "chance", "count", "number"
LEAST_FIGURES = 2
_FLOAT_ERROR = Fraction(1, 10**12)
"""Relative. The last digits that Python or a spreadsheet prints are not always a correct rounding."""


class Mark(NamedTuple):
    right: bool | None
    """None is "not yet", which uses no try."""
    says: str = ""
    """What to do next, or a slip's hint, or the praise if a plain "Right!" would puzzle."""


def mark(
    text: str,
    answer: Exact,
    kind: str,
    slips: Mapping[Exact, str],
    within: float = 0,
    unit: str = "",
    *,
    decimals: int | None = None,
    out_of: int = 0,
    printed: Sequence[str] = (),
    also: Iterable[Exact] = (),
    followed: Iterable[Exact] = (),
) -> Mark:
    """`followed` is what the answer comes to from the pupil's earlier ones. The rest are fields of `Question`."""
    if not (found := readings(text, whole=kind == COUNT, unit=unit)):
        return Mark(None, _("I cannot read that. {how}", how=how_to_write(kind)))
    if not (meant := [each for typed in found if typed.agrees for each in _meanings(typed, kind, out_of)]):
        return Mark(None, _("The two sides of your = sign are not equal. Check them, or give only one."))
    # "74,999%" is not seventy-five thousand per cent, nor a count of "1,297" a little over one.
    meant = [typed for typed in meant if _possible(typed.value, kind)] or meant
    good = dict.fromkeys(map(_exact, followed), _("That follows from your earlier answer. The exact answer:"))
    good |= dict.fromkeys(map(_exact, also), _("Good estimate!") if within else "")
    expected = _Expected(
        kind,
        good | {_exact(answer): ""},
        _exact(answer),
        {_exact(slip): hint for slip, hint in slips.items() if not _same(_exact(slip), _exact(answer))},
        [typed for figure in (_decimal(answer, kind)[0], *printed) for typed in readings(figure, unit=unit)[-1:]],
        _exact(within),
        decimals,
        unit,
    )
    # Of two readings the pupil gets the better one, and a slip's hint is more use than a remark on form.
    return max(map(expected.mark, meant), key=lambda marked: (bool(marked.right), _is_hint(marked), bool(marked.says)))


def _possible(value: Fraction, kind: str) -> bool:
    return value <= 1 if kind == CHANCE else kind == NUMBER or value.denominator == 1


def _is_hint(marked: Mark) -> bool:
    return marked.right is False and bool(marked.says)


def value_of(text: str, kind: str, unit: str = "", answer: Exact = 0, out_of: int = 0) -> Fraction | None:
    """What an accepted answer is worth. If it can be read in two ways, the one nearer `answer` was accepted."""
    found = readings(text, whole=kind == COUNT, unit=unit)
    values = (each.value for typed in found for each in _meanings(typed, kind, out_of))
    return min(values, key=lambda value: abs(value - _exact(answer)), default=None)


def is_slip(slip: Exact, answer: Exact, within: float = 0) -> bool:
    """With some throws, a usual slip happens to give the right answer."""
    return not _same(_exact(slip), _exact(answer)) and abs(_exact(slip) - _exact(answer)) > _exact(within)


def rounded(value: Exact, place: Exact = 1) -> Fraction:
    """To the nearest multiple of `place`. A half goes away from zero, as pupils are taught."""
    exact, step = _exact(value), _exact(place)
    return (-1 if exact < 0 else 1) * floor(abs(exact) / step + Fraction(1, 2)) * step


@dataclass(frozen=True)
class _Expected:
    kind: str
    good: Mapping[Fraction, str]
    """The answer and every value that is as good, each with its praise."""
    answer: Fraction
    slips: Mapping[Fraction, str]
    printed: Sequence[Typed]
    within: Fraction
    decimals: int | None
    unit: str

    def mark(self, typed: Typed) -> Mark:
        return self._right(typed) or self._not_yet(typed) or self._wrong(typed)

    def _right(self, typed: Typed) -> Mark | None:
        if praises := [praise for value, praise in self.good.items() if _same(typed.value, value)]:
            return Mark(True, min(praises))
        # In "8/20 = 40%" the working shows whether 40% is the answer or a slip.
        working = [step.value for step in typed.steps if step.last_digit is None]
        if any(self._slip(value) is not None for value in working):
            return None
        if any((typed.value, typed.last_digit) == (each.value, each.last_digit) for each in self.printed):
            return Mark(True)
        shown = any(_same(value, self.answer) for value in working)
        praises = [praise for value, praise in self.good.items() if self._rounds_well(typed, value)]
        if praises and (shown or self._slip(typed.value) is None):
            return Mark(True, min(praises))
        if self.within and abs(typed.value - self.answer) <= self.within:
            return Mark(True, _("Good estimate!"))
        return None

    def _rounds_well(self, typed: Typed, value: Fraction) -> bool:
        if self.kind == COUNT or typed.last_digit is None:
            return False
        if self.decimals is not None and typed.last_digit <= Fraction(10) ** -self.decimals:
            return typed.value == rounded(value, typed.last_digit) or self._rounds_to_tens(typed, value)
        return self.decimals is None and (
            (_rounds(typed, value) and typed.figures >= LEAST_FIGURES) or self._rounds_to_tens(typed, value)
        )

    def _rounds_to_tens(self, typed: Typed, value: Fraction) -> bool:
        """The zero of 180 may only fill a place: it is 176.4 to two figures."""
        spare = len(str(floor(abs(value)))) - LEAST_FIGURES
        return typed.last_digit == 1 and any(typed.value == rounded(value, 10**n) for n in range(1, spare + 1))

    def _not_yet(self, typed: Typed) -> Mark | None:
        if any(self._slip(step.value) is not None for step in typed.steps if step.last_digit is None):
            return None
        if self.kind != COUNT and any(_rounds(typed, each) or self._rounds_well(typed, each) for each in self.good):
            return Mark(None, self._more_digits())
        if self.kind == CHANCE and typed.value > 1 and not typed.percent and self._right(_as_percentage(typed)):
            return Mark(None, _no_chance(typed))
        if self._slip(typed.value) is not None:
            return None
        if self.kind != COUNT and any(_cuts(typed, value) for value in self.good):
            return Mark(None, self._round_it(typed))
        if self.kind != COUNT and not self._wrong(typed).says and any(_padded(typed, value) for value in self.good):
            return Mark(None, _("That is close, but check its last digit."))
        if self.unit == "%" and self._right(_in_hundredths(typed)):
            return Mark(None, _("The answer is wanted as a percentage. Multiply yours by 100."))
        if self.kind == COUNT and typed.value.denominator > 1:
            return Mark(None, _("The question asks how many. Write a whole number."))
        if self.kind == CHANCE and typed.value > 1 and not (typed.figures >= LEAST_FIGURES and self._wrong(typed).says):
            return Mark(None, _no_chance(typed))
        return None

    def _more_digits(self) -> str:
        if not self.decimals:
            return _("That is close. Give one more digit, or a fraction.")
        return ngettext("That is close. Give {n} decimal.", "That is close. Give {n} decimals.", self.decimals)

    def _round_it(self, typed: Typed) -> str:
        if self.decimals and typed.last_digit and typed.last_digit > Fraction(10) ** -self.decimals:
            return self._more_digits()
        return _("That is close, but it looks cut off. Round it, or give more digits.")

    def _wrong(self, typed: Typed) -> Mark:
        exactly = (self._slip(each.value) for each in (*typed.steps, typed))
        roughly = (
            hint
            for near in (_rounds, _cuts)
            for slip, hint in self.slips.items()
            if self.kind != COUNT and near(typed, slip)
        )
        return Mark(False, next(filter(None, (*exactly, *roughly)), ""))

    def _slip(self, value: Fraction) -> str | None:
        return next((hint for slip, hint in self.slips.items() if _same(value, slip)), None)


def _meanings(typed: Typed, kind: str, out_of: int) -> Iterator[Typed]:
    """ "90 out of 216" is a quotient, or a count with its total. "15 in 100" is as rounded as 15% is."""
    if typed.out_of is None or typed.percent:
        yield typed
        return
    count, total = typed.out_of
    place = next((Fraction(1, 10**n) for n in range(13) if (count * 10**n).denominator == 1), None)
    figures = len(str(abs(count / place))) if place and count else 0
    counted = kind != CHANCE and (total == out_of if out_of else kind == COUNT and count <= total)
    if counted:
        yield typed._replace(value=count, last_digit=place, figures=figures, out_of=None)
    if kind == CHANCE and place and total in (100, 1000) and total != out_of:
        yield typed._replace(last_digit=place / total, figures=figures)
    elif not counted or kind == NUMBER or typed.value.denominator == 1:
        yield typed


def _as_percentage(typed: Typed) -> Typed:
    return typed._replace(value=typed.value / 100, last_digit=typed.last_digit and typed.last_digit / 100)


def _in_hundredths(typed: Typed) -> Typed:
    return typed._replace(value=typed.value * 100, last_digit=typed.last_digit and typed.last_digit * 100)


def _no_chance(typed: Typed) -> str:
    if typed.percent or typed.last_digit is None:
        return _("A chance lies between 0 and 1, and that is more than 1.")
    return _("A chance lies between 0 and 1. If you mean a percentage, add the % sign.")


def _exact(value: Exact) -> Fraction:
    """A float is taken as it prints, so that 6.975 is a tie and rounds up."""
    return Fraction(value) if isinstance(value, Fraction | int) else Fraction(repr(float(value)))


def _same(value: Fraction, exact: Fraction) -> bool:
    return abs(value - exact) <= abs(exact) * _FLOAT_ERROR


def _rounds(typed: Typed, exact: Fraction) -> bool:
    return typed.last_digit is not None and typed.value != 0 and typed.value == rounded(exact, typed.last_digit)


def _padded(typed: Typed, exact: Fraction) -> bool:
    """A rounding with zeros after it: 7.20 for 7.167, or 30% for a third."""
    place = typed.last_digit
    while place and place < 1 and typed.value % (place * 10) == 0:
        place *= 10
    return _rounds(typed._replace(last_digit=place), exact)


def _cuts(typed: Typed, exact: Fraction) -> bool:
    place = typed.last_digit
    return place is not None and typed.value != 0 and typed.value == int(exact / place) * place


def how_to_write(kind: str) -> str:
    # Examples that answer no lesson's question.
    if kind == CHANCE:
        return _("Write a fraction, a decimal or a percentage, such as 7/20, 0.35 or 35%.")
    return _("Write a whole number.") if kind == COUNT else _("Write a number, such as 1.75 or 7/4.")


def written(answer: Exact, kind: str, out_of: int = 0) -> str:
    """An answer or a slip as a key gives it: 6/16 = 3/8 = 37.5%."""
    answer = _as_meant(answer, kind)
    decimal, in_full = _decimal(answer, kind)
    if answer == int(answer):
        return decimal
    if not isinstance(answer, Fraction) or answer.denominator > 10_000:
        return f"≈ {decimal}"
    unreduced = kind == CHANCE and out_of > answer.denominator and not out_of % answer.denominator
    counted = f"{answer * out_of}/{out_of} = " if unreduced else ""
    return f"{counted}{answer} {'=' if in_full else '≈'} {decimal}".replace("-", "−")


def _as_meant(value: Exact, kind: str) -> Exact:
    """A teacher who types 1/6 as a chance gives us a float, and means the fraction."""
    if kind != CHANCE or not isinstance(value, float):
        return value
    simple = Fraction(value).limit_denominator(10_000)
    may_be_rounded = simple.denominator > 20 and 10_000 % simple.denominator == 0
    return simple if _same(simple, _exact(value)) and not may_be_rounded else value


def _decimal(answer: Exact, kind: str) -> tuple[str, bool]:
    """The key's decimal or percentage, and whether it is exact."""
    is_chance = kind == CHANCE and 0 < answer < 1  # A slip may be no chance at all.
    shown = Fraction(answer).limit_denominator(10**9) * (100 if is_chance else 1)
    # 81.25% is given whole: rounded, it would be a tie.
    most = 2 if not is_chance or shown * 100 % 10 == 5 else 1 if shown >= 1 else 3
    digits = next((n for n in range(most) if (shown * 10**n).denominator == 1), most)
    return percent(answer, digits) if is_chance else number(answer, digits), (shown * 10**digits).denominator == 1
