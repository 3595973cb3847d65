"""Drawing one outcome at its chance."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import TypeVar

T = TypeVar("T")


def draw(chances: Mapping[T, Fraction], rng: Random) -> T:
    """Uses `random()` alone, the one method whose sequence Python promises to keep, so a seed outlives upgrades."""
    left = rng.random()
    for outcome, chance in chances.items():
        left -= float(chance)
        if left < 0:
            return outcome
    return outcome  # Rounding left a crumb.
