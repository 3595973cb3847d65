"""Chi-square and the beta law, for the four faces of a bone, from the standard library alone."""

from bisect import bisect
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import erfc, exp, lgamma, log, pi, sqrt

from folkwidgets.rules.osselets import SHEEP_ODDS

_POINTS = 120


def chi_square(counts: Sequence[int], chances: Sequence[Fraction] = SHEEP_ODDS) -> float:
    expected = [sum(counts) * float(chance) for chance in chances]
    return sum((count - mean) ** 2 / mean for count, mean in zip(counts, expected, strict=True))


def p_value(statistic: float) -> float:
    """The upper tail of the chi-square law with three degrees of freedom."""
    return erfc(sqrt(statistic / 2)) + sqrt(2 * statistic / pi) * exp(-statistic / 2)


@lru_cache(maxsize=128)
def beta_curve(a: int, b: int) -> list[tuple[float, float]]:
    """Points of the density, spread over where its mass is, however narrow that gets."""
    mean = a / (a + b)
    reach = 7 * sqrt(mean * (1 - mean) / (a + b + 1))
    low, high = max(mean - reach, 0), min(mean + reach, 1)
    scale = lgamma(a + b) - lgamma(a) - lgamma(b)
    xs = (low + (high - low) * (n + 0.5) / _POINTS for n in range(_POINTS))
    return [(x, exp(scale + (a - 1) * log(x) + (b - 1) * log(1 - x))) for x in xs]


def credible(a: int, b: int) -> tuple[float, float]:
    """The middle 95% of a beta law."""
    xs, ys = zip(*beta_curve(a, b), strict=True)
    below = list(accumulate(ys))

    def quantile(share: float) -> float:
        n = bisect(below, mass := share * below[-1])
        return float(xs[n] + (xs[1] - xs[0]) * (0.5 - (below[n] - mass) / ys[n]))

    return quantile(0.025), quantile(0.975)
