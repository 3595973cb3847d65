"""Outcomes with whole weights, and the questions that pupils ask of them. Exact odds and simulated tallies share it."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from fractions import Fraction
from numbers import Real
from typing import Any, TypeAlias

from folkwidgets.rules.options import refuse

Weights: TypeAlias = Mapping[Any, int]
Event: TypeAlias = Callable[[Any], object] | object
"""A function that says yes or no to an outcome, or one outcome."""


def matching(weights: Weights, event: Event, name: str = "event") -> dict[Any, int]:
    if not callable(event):
        wanted, example = _frozen(event), next(iter(weights))
        if _misfits(wanted, weights):
            refuse(name, f"a function such as lambda d: 6 in d, or an outcome such as {example!r}", event)
        return {outcome: weight for outcome, weight in weights.items() if outcome == wanted}
    found = {}
    for outcome, weight in weights.items():
        answer = _asked(event, outcome, name)
        # A forgotten `return` is always false and a forgotten `any` always true: both would give a wrong chance.
        if answer is None or isinstance(answer, Iterator) or callable(answer):
            raise ValueError(f"The {name} must give True or False, but for {outcome!r} it gave {reprlib.repr(answer)}.")
        if answer:
            found[outcome] = weight
    return found


def mapped(weights: Weights, measure: Callable[[Any], Any]) -> dict[Any, int]:
    if not callable(measure):
        refuse("measure", "a function of an outcome, such as sum", measure)
    found: dict[Any, int] = {}
    for outcome, weight in weights.items():
        value = _frozen(_asked(measure, outcome, "measure"))
        try:
            found[value] = found.get(value, 0) + weight
        except TypeError:
            refuse("What the measure gives", "a number, a text or a tuple of them", value)
    return {value: found[value] for value in _in_order(found)}


def moment(weights: Weights, power: int) -> Fraction:
    for outcome in weights:
        if not isinstance(outcome, Real):
            raise ValueError(f"A mean needs numbers, and {outcome!r} is not one. Use map first, as in .map(sum).")
    total = sum(Fraction(outcome) ** power * weight for outcome, weight in weights.items())
    return Fraction(total, sum(weights.values()))


def _misfits(wanted: object, weights: Weights) -> bool:
    """Whether this is not even the kind of thing that the outcomes are. Its chance of 0 would hide a slip."""
    example = next(iter(weights))
    if any(isinstance(wanted, kind) and not _some(weights, kind) for kind in (tuple, str, bool)):
        return True
    if isinstance(example, Enum) and all(type(outcome) is type(example) for outcome in weights):
        return wanted not in list(type(example))
    if isinstance(example, tuple) and isinstance(wanted, tuple):
        return len(wanted) != len(example) and all(isinstance(o, tuple) and len(o) == len(example) for o in weights)
    return isinstance(example, tuple)


def _some(outcomes: Iterable[object], kind: type) -> bool:
    return any(isinstance(outcome, kind) for outcome in outcomes)


def _asked(function: Callable[[Any], Any], outcome: object, name: str) -> Any:
    try:
        return function(outcome)
    except Exception as error:
        raise ValueError(f"The {name} failed on {outcome!r}: {type(error).__name__}: {error}") from error


def _frozen(value: object) -> object:
    """So that `sorted` and `set` are measures too."""
    return tuple(value) if isinstance(value, list) else frozenset(value) if isinstance(value, set) else value


def _in_order(values: Mapping[Any, int]) -> list[Any]:
    """Numbers go up and combinations follow the rules. Names stay as they came, like the faces of a bone."""
    first = next(iter(values))
    if isinstance(first, Enum) and all(type(value) is type(first) for value in values):
        return [member for member in type(first) if member in values]
    try:
        return list(values) if isinstance(first, str) else sorted(values)
    except TypeError:
        return list(values)
