"""Drawing one outcome at its chance."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

from folkwidgets.rules.options import whole

T = TypeVar("T")


def draw(chances: Mapping[T, Fraction], rng: Random) -> T:
    """Uses `random()` alone, the one method whose sequence Python promises to keep, so a seed outlives upgrades."""
    left = rng.random()
    for outcome, chance in chances.items():
        left -= float(chance)
        if left < 0:
            return outcome
    return outcome  # Rounding left a crumb.


def pick(choices: Sequence[T], rng: Random) -> T:
    """Any one, all being as likely. Like `draw`, it uses `random()` alone."""
    return choices[int(rng.random() * len(choices))]


def pick_best(choices: Sequence[T], worth: Callable[[T], float], rng: Random) -> T:
    """The one that is worth most, with a tie left to chance."""
    worths = [worth(choice) for choice in choices]
    most = max(worths)
    return pick([choice for choice, each in zip(choices, worths, strict=True) if each == most], rng)


def seeded(seed: int | None, purpose: str) -> Random:
    """Each purpose has its own sequence, so one seed can serve a game and its players without tying them together."""
    return Random() if seed is None else Random(f"{whole('seed', seed, 0)} {purpose}")
