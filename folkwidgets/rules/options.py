"""Checks on a game's options. Each error names the option and says what it may be."""

import operator
import re
import reprlib
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")

# No exponents and few digits: Fraction("1e-999999999") would compute for minutes.
_FRACTION = re.compile(r"\d{1,30}(/[1-9]\d{0,29})?|\d{0,30}\.\d{1,30}", re.ASCII)


class BadOption(ValueError):
    """A value that is not allowed. `name` lets a page say which, in its own language."""

    def __init__(self, name: str, message: str = "") -> None:
        super().__init__(message or name)
        self.name = name.rpartition(" ")[2]  # "each of odds" is about odds


def refuse(name: str, may_be: str, value: object) -> NoReturn:
    try:
        shown = reprlib.repr(value)
    except ValueError:  # Python will not write out an integer of thousands of digits.
        shown = "a number that long"
    raise BadOption(name, f"{name} must be {may_be}, not {shown}.")


def settle(
    given: Mapping[str, Any], defaults: Mapping[str, Any], presets: Mapping[str, Mapping[str, Any]] | None = None
) -> dict[str, Any]:
    """The defaults, overridden by a preset, overridden by what was given."""
    known = [*defaults, *(["preset"] if presets else [])]
    for name in given:
        if name not in known:
            raise BadOption("options", f"There is no option {reprlib.repr(name)}. The options are {', '.join(known)}.")
    preset = given.get("preset")
    chosen = presets[one_of("preset", preset, presets)] if presets and preset is not None else {}
    return {**defaults, **chosen, **given}


def whole(name: str, value: Any, low: int, high: int | None = None) -> int:
    may_be = f"a whole number, {low} or more" if high is None else f"a whole number from {low} to {high}"
    try:
        number = operator.index(value)  # Admits NumPy's integers.
    except TypeError:
        number = None
    if number is None or isinstance(value, bool) or number < low or (high is not None and number > high):
        refuse(name, may_be, value)
    return number


def seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0.05 <= value <= 60:
        refuse(name, "a number of seconds from 0.05 to 60", value)
    return value


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        refuse(name, "True or False", value)
    return value


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        refuse(name, " or ".join(map(repr, choices)), value)
    return str(value)


def chance(name: str, value: Any) -> Fraction:
    """A Fraction, or a float or text such as "3/5" taken at its written value."""
    written = isinstance(value, str) and _FRACTION.fullmatch(value.strip())
    if written or (isinstance(value, Real) and value < 1 and not value <= 0):
        # A Fraction made from NumPy's integers keeps them, and they overflow.
        exact = Fraction(*map(int, value.as_integer_ratio())) if isinstance(value, Fraction) else Fraction(str(value))
        if 0 < exact < 1:
            return exact
    refuse(name, "a chance strictly between 0 and 1, such as 3/5", value)


def is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def for_each_seat(name: str, values: Any, players: int, high: int) -> tuple[int, ...]:
    """One whole number from 0 to `high` for each seat. None gives zeros."""
    if values is None:
        return (0,) * players
    if not is_list(values) or len(values) != players:
        refuse(name, f"a list of {players} numbers, one for each seat", values)
    return tuple(whole(f"each of {name}", value, 0, high) for value in values)
