"""The exact chances of a handful of dice, bones or sticks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import TypeVar

Face = TypeVar("Face")
Outcome = TypeVar("Outcome")


def handful(
    one: Mapping[Face, Fraction], count: int, measure: Callable[[tuple[Face, ...]], Outcome]
) -> dict[Outcome, Fraction]:
    """The chance of each value of a measure that ignores order. Ten dice have 3,003 such handfuls, not 60 million."""
    chances: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    for faces in combinations_with_replacement(one, count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        chances[measure(faces)] += orders * prod(one[face] for face in faces)
    return dict(chances)
