"""Which outcomes an event stands for."""

import reprlib
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import islice
from numbers import Number
from typing import Any, NoReturn, TypeAlias

from folkwidgets.analysis.outcomes import MOST_OUTCOMES, Weights, asked
from folkwidgets.analysis.plain import plain
from folkwidgets.rules.options import refuse

Event: TypeAlias = Callable[[Any], object] | object
"""A function that says yes or no to an outcome, one outcome, or a set, range or list of outcomes."""


def matching(weights: Weights, event: Event, name: str = "event") -> dict[Any, int]:
    if callable(event):
        return {outcome: weight for outcome, weight in weights.items() if _says_yes(event, outcome, name)}
    wanted = _wanted(weights, event, name)
    return {outcome: weight for outcome, weight in weights.items() if outcome in wanted}


def _says_yes(function: Callable[[Any], object], outcome: object, name: str) -> bool:
    answer = asked(function, outcome, name)
    if type(answer) is bool:
        return answer
    # A forgotten `return` is always false and a forgotten `any` always true: both would give a wrong chance.
    if answer is None or isinstance(answer, Iterator) or callable(answer) or _is_long_array(answer):
        raise ValueError(f"The {name} must give True or False, but for {outcome!r} it gave {reprlib.repr(answer)}.")
    return bool(answer)


def _is_long_array(answer: Any) -> bool:
    return bool(getattr(answer, "ndim", 0) and answer.size != 1)


def _wanted(weights: Weights, event: Any, name: str) -> Container[object]:
    """What could be one outcome is one, so `{1, 2}` is one outcome of `dice(3).map(set)` and two of `.map(sum)`."""
    kinds, one = _Kinds(weights), plain(event)
    if kinds.admit(one):
        return [one]
    if isinstance(event, range):  # It may be far too long to list.
        if event and not kinds.admit(event[0]):
            _refuse(f"each member of the {name}", weights, event[0])
        return {each for each in weights if _is_whole(each) and int(each) in event}
    # A tuple is how a throw is written: (1, 3, 6), asked of the sums, is a slip.
    a_throw = isinstance(event, tuple) and not any(isinstance(each, tuple | frozenset) for each in one)
    if a_throw or isinstance(event, str | bytes | Mapping) or not isinstance(event, Iterable):
        example = next(iter(weights))
        refuse(name, f"a function such as lambda d: 6 in d, an outcome such as {example!r}, or a set of them", event)
    members = [plain(each) for each in islice(event, MOST_OUTCOMES + 1)]
    if len(members) > MOST_OUTCOMES:
        refuse(name, f"a function, a range, or at most {MOST_OUTCOMES} outcomes", event)
    for member in members:
        if not kinds.admit(member):
            _refuse(f"each member of the {name}", weights, member)
    return set(members)


def _is_whole(outcome: Any) -> bool:
    return isinstance(outcome, int | float | Fraction | Decimal) and outcome % 1 == 0


def _refuse(name: str, weights: Weights, member: object) -> NoReturn:
    refuse(name, f"an outcome such as {next(iter(weights))!r}", member)


class _Kinds:
    """The kinds of thing that some outcomes are. A chance of 0 for anything else would hide a slip."""

    def __init__(self, outcomes: Collection[Any]) -> None:
        self._outcomes = outcomes

    def admit(self, value: object) -> bool:
        if isinstance(value, bool):  # True equals 1, but is more likely a comparison made too soon.
            return self._some(bool)
        return self._admit(value)

    def _admit(self, value: object) -> bool:
        try:
            if value in self._outcomes:
                return True
        except TypeError:
            return False
        if len(self._types) == 1 and issubclass(only := next(iter(self._types)), Enum):
            return value in list(only)
        if isinstance(value, tuple):
            if len(self._types) == len(self._lengths) == 1 and len(value) not in self._lengths:
                return False
            return self._some(tuple) and all(map(self._parts._admit, value))
        if isinstance(value, frozenset):
            return self._some(frozenset) and all(map(self._parts._admit, value))
        kind = next((kind for kind in (str, Number) if isinstance(value, kind)), type(value))
        return self._some(kind) or (value is None and not self._some(tuple))

    def _some(self, kind: type) -> bool:
        return any(issubclass(each, kind) for each in self._types)

    @cached_property
    def _types(self) -> set[type]:
        return set(map(type, self._outcomes))

    @cached_property
    def _lengths(self) -> set[int]:
        return {len(each) for each in self._outcomes if isinstance(each, tuple)}

    @cached_property
    def _parts(self) -> "_Kinds":
        return _Kinds({part for each in self._outcomes if isinstance(each, tuple | frozenset) for part in each})
