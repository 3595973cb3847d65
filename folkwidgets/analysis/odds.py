"""A throw of dice, bones or sticks, as a distribution of the faces in the order that they were thrown."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import lcm, log, prod
from typing import TypeVar

from folkwidgets.analysis.distribution import Distribution, counted
from folkwidgets.analysis.outcomes import MOST_OUTCOMES
from folkwidgets.rules import chouette, osselets
from folkwidgets.rules.options import chance, whole

Face = TypeVar("Face")


def dice(count: int = 3) -> Distribution[tuple[int, ...]]:
    """Up to 7 dice. An outcome is a tuple such as `(1, 3, 6)`.

    >>> dice(2).chance((6, 6))
    Fraction(1, 36)
    """
    return _thrown(dict.fromkeys(chouette.FACES, Fraction(1, 6)), count)


def bones(count: int = 5, odds: object = None) -> Distribution[tuple[str, ...]]:
    """Up to 9 bones, such as `("dos", "i")`. `odds` has a chance for dos, creux, i and s: by default, a sheep's.

    >>> bones(4).chance(lambda faces: len(set(faces)) == 4)
    Fraction(24, 625)
    """
    return _thrown(dict(zip(osselets.FACES, osselets.checked_odds(odds), strict=True)), count)


def sticks(*, flat: object = "1/2") -> Distribution[tuple[bool, ...]]:
    """Four sticks, each True if its flat side is up. `.map(nyout.score)` gives what they are worth.

    >>> from folkwidgets.rules import nyout
    >>> sticks(flat="3/5").map(nyout.score)[2]
    Fraction(216, 625)
    """
    up = chance("flat", flat)
    return _thrown({True: up, False: 1 - up}, 4)


def _thrown(one: Mapping[Face, Fraction], count: int) -> Distribution[tuple[Face, ...]]:
    count = whole("count", count, 1, int(log(MOST_OUTCOMES, len(one))))
    scale = lcm(*(each.denominator for each in one.values()))
    weights = map(prod, product([int(each * scale) for each in one.values()], repeat=count))
    return counted(dict(zip(product(one, repeat=count), weights, strict=True)))
