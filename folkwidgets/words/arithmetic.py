"""The value of + - * / ^ % and brackets in plain ASCII, as exact fractions and within small limits."""

import re
from fractions import Fraction
from typing import NamedTuple

DEEPEST = 8
"""Brackets within brackets."""
MOST_BITS = 2048
"""In the top or the bottom of any value on the way. 0.95^37 takes 160."""
LARGEST = 10**30

_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S")


class Typed(NamedTuple):
    value: Fraction
    last_digit: Fraction | None = None
    """What the last digit written is worth. None for a fraction or other arithmetic, which claims to be exact."""
    figures: int = 0
    """How many significant figures were written."""
    percent: bool = False
    """Whether a % sign has divided it by 100."""
    out_of: tuple[Fraction, Fraction] | None = None
    """The count and the total of "90 out of 216" or "90/216", as written."""
    steps: tuple["Typed", ...] = ()
    """What came before the last = of "6/16 = 3/8 = 0.375"."""
    agrees: bool = True
    """Whether the steps equal the value, to the digits written."""


class _UnreadableError(Exception):
    """Not arithmetic, without a value, or past a limit."""


def worked_out(text: str) -> Typed | None:
    parser = _Parser(text)
    try:
        typed = parser.sum()
    except (_UnreadableError, ZeroDivisionError, OverflowError):
        return None
    return typed if not parser.next and abs(typed.value) <= LARGEST else None


class _Parser:
    """Recursive descent. Each method takes the tokens of what it is named for."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(_TOKEN.finditer(text))[::-1]
        self._depth = 0

    @property
    def next(self) -> str:
        return self._tokens[-1][0] if self._tokens else ""

    def _take(self, *signs: str) -> str:
        return self._tokens.pop()[0] if self.next in signs else ""

    def _bracket_touches(self) -> bool:
        """6(1/2) is a product, but 0.375 (3/8) is not."""
        return self.next == "(" and self._text[self._tokens[-1].start() - 1] != " "

    def sum(self) -> Typed:
        left = self._product()
        while sign := self._take("+", "-"):
            right = self._product()
            value = left.value + right.value if sign == "+" else left.value - right.value
            left = Typed(_small(value), percent=left.percent and right.percent)
        return left

    def _product(self) -> Typed:
        left, sign = self._signed(), ""
        while self.next in ("*", "/") or self._bracket_touches():
            if self.next == "(" and sign == "/":
                raise _UnreadableError  # Calculators disagree about 6/2(3).
            sign = self._take("*", "/")
            right = self._signed()
            if sign == "/":
                left = _quotient(left, right)
            else:
                left = Typed(_small(left.value * right.value), percent=left.percent or right.percent)
        return left

    def _signed(self) -> Typed:
        sign = self._take("+", "-")
        typed = self._power()
        if sign != "-":
            return typed
        return typed._replace(value=-typed.value, out_of=typed.out_of and (-typed.out_of[0], typed.out_of[1]))

    def _power(self) -> Typed:
        base = self._bracket() if self.next == "(" else self._number()
        if self._take("%"):
            if base.percent:
                raise _UnreadableError
            base = Typed(base.value / 100, base.last_digit and base.last_digit / 100, base.figures, percent=True)
        return Typed(_raised(base.value, self._signed().value)) if self._take("^") else base

    def _bracket(self) -> Typed:
        self._take("(")
        self._depth += 1
        if self._depth > DEEPEST:
            raise _UnreadableError
        inside = self.sum()
        if not self._take(")"):
            raise _UnreadableError
        self._depth -= 1
        return inside

    def _number(self) -> Typed:
        mantissa, _e, exponent = self.next.partition("e")
        units, _point, decimals = mantissa.partition(".")
        if not (digits := units + decimals).isdecimal():
            raise _UnreadableError
        self._tokens.pop()
        last_digit = _raised(Fraction(10), Fraction(int(exponent or 0) - len(decimals)))
        return Typed(int(digits) * last_digit, last_digit, len(digits.lstrip("0")))


def _quotient(top: Typed, bottom: Typed) -> Typed:
    value = _small(top.value / bottom.value)
    if bottom.percent and not top.percent:
        # The sign in 100/3 % belongs to the whole fraction. In 0.15/50% it may not.
        if top.value.denominator != 1:
            raise _UnreadableError
        return Typed(value / 100**2, percent=True)
    counted = top.last_digit and bottom.last_digit and not top.percent
    return Typed(
        value, percent=top.percent and not bottom.percent, out_of=(top.value, bottom.value) if counted else None
    )


def _raised(base: Fraction, exponent: Fraction) -> Fraction:
    if abs(exponent) * _bits(base) > MOST_BITS or base == exponent == 0:
        raise _UnreadableError
    if exponent.denominator == 1:
        return base**exponent.numerator
    if base < 0:
        raise _UnreadableError
    # A root has no exact value. Fifteen figures, as on a calculator, make 64^(1/3) come to 4.
    return Fraction(f"{float(base) ** float(exponent):.15g}")


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _small(value: Fraction) -> Fraction:
    if _bits(value) > MOST_BITS:
        raise _UnreadableError
    return value
