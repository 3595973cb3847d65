"""Whether a typed number is the answer, a fair rounding of it, or one of the usual slips."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from folkwidgets.words import _, number, percent
from folkwidgets.words.typed import Typed, read_number

Exact = Fraction | int | float
CHANCE, COUNT, NUMBER = "chance", "count", "number"


class Mark(NamedTuple):
    right: bool | None
    """None when it was no attempt at all, and doesn't count as one."""
    says: str = ""


def mark(text: str, answer: Exact, kind: str, slips: Mapping[Exact, str], within: float = 0, unit: str = "") -> Mark:
    typed = read_number(text, whole=kind == COUNT, unit=unit)
    if typed is None:
        return Mark(None, _("I cannot read that. {how}", how=how_to_write(kind)))
    off = abs(float(typed.value - answer))
    if kind == COUNT:
        return Mark(True) if off <= within else Mark(False, slips.get(typed.value, ""))
    fits = off <= max(within, 1e-12)
    if not fits and kind == CHANCE and typed.value > 1 and typed.value not in slips:
        return Mark(None, _("A chance lies between 0 and 1. If you mean a percentage, add the % sign."))
    exactly = [hint for slip, hint in slips.items() if typed.value == slip]
    roughly = exactly or [hint for slip, hint in slips.items() if _rounds(typed, slip)]
    if fits or (_rounds(typed, answer) and typed.figures >= 2 and not roughly):
        return Mark(True)
    if _rounds(typed, answer) and not exactly:
        return Mark(None, _("That is close. Give one more digit, or a fraction."))
    return Mark(False, roughly[0] if roughly else "")


def _rounds(typed: Typed, exact: Exact) -> bool:
    """Rounded or cut off: 0.67 and 0.66 are both two thirds."""
    if typed.last_digit is None or not typed.value:
        return False
    over = abs(Fraction(exact)) - abs(typed.value)
    return typed.value * exact >= 0 and -typed.last_digit / 2 <= over < typed.last_digit


def how_to_write(kind: str) -> str:
    # Examples that answer no lesson's question.
    if kind == CHANCE:
        return _("Write a fraction, a decimal or a percentage, such as 7/20, 0.35 or 35%.")
    return _("Write a whole number.") if kind == COUNT else _("Write a number, such as 1.75 or 7/4.")


def written(answer: Exact, kind: str, out_of: int = 0) -> str:
    """An answer or a slip as a key gives it: 6/16 = 3/8 = 37.5%."""
    if answer == int(answer):
        return number(answer)
    is_chance = kind == CHANCE and 0 < answer < 1  # A slip may be no chance at all.
    shown = Fraction(answer).limit_denominator(10**9) * (100 if is_chance else 1)
    # 81.25% is given whole: rounded, it would be a tie.
    rounded = 2 if not is_chance or shown * 100 % 10 == 5 else 1 if shown >= 1 else 3
    digits = next((n for n in range(rounded) if (shown * 10**n).denominator == 1), rounded)
    decimal = percent(answer, digits) if is_chance else number(answer, digits)
    if not isinstance(answer, Fraction) or answer.denominator > 10_000:
        return f"≈ {decimal}"
    counted = (
        f"{answer * out_of}/{out_of} = " if out_of > answer.denominator and not out_of % answer.denominator else ""
    )
    return f"{counted}{answer} {'=' if (shown * 10**digits).denominator == 1 else '≈'} {decimal}".replace("-", "−")
