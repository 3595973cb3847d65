"""Outcomes with whole weights, and the questions that pupils ask of them. Exact odds and simulated tallies share it."""

from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from math import inf
from numbers import Real
from typing import Any, TypeAlias

from folkwidgets.analysis.plain import plain
from folkwidgets.rules.options import refuse

Weights: TypeAlias = Mapping[Any, int]

MOST_OUTCOMES = 300_000


def mapped(weights: Weights, measure: Callable[[Any], Any]) -> dict[Any, int]:
    if not callable(measure):
        refuse("measure", "a function of an outcome, such as sum", measure)
    found: dict[Any, int] = {}
    for outcome, weight in weights.items():
        value = plain(asked(measure, outcome, "measure"))
        try:
            found[value] = found.get(value, 0) + weight
        except TypeError:
            refuse("What the measure gives", "a number, a text or a tuple of them", value)
    return {value: found[value] for value in _in_order(found)}


def moment(weights: Weights, power: int) -> Fraction:
    for outcome in weights:
        if not isinstance(outcome, Real):
            raise ValueError(f"A mean needs numbers, and {outcome!r} is not one. Use map first, as in .map(sum).")
        if outcome != outcome or abs(outcome) == inf:
            raise ValueError(f"A mean needs finite numbers, and one outcome is {outcome!r}.")
    total = sum(Fraction(outcome) ** power * weight for outcome, weight in weights.items())
    return Fraction(total, sum(weights.values()))


def asked(function: Callable[[Any], Any], outcome: object, name: str) -> Any:
    try:
        return function(outcome)
    except Exception as error:
        raise ValueError(f"The {name} failed on {outcome!r}: {type(error).__name__}: {error}") from error


def _in_order(values: Mapping[Any, int]) -> list[Any]:
    """Numbers go up and combinations follow the rules. Names stay as they came, like the faces of a bone."""
    first = next(iter(values))
    if isinstance(first, Enum) and all(type(value) is type(first) for value in values):
        return [member for member in type(first) if member in values]
    try:
        return list(values) if isinstance(first, str) else sorted(values)
    except TypeError:
        return list(values)
