"""Simulated throws, and how far their shares can be trusted."""

from collections.abc import Callable, Iterator, Mapping
from math import sqrt
from statistics import NormalDist
from typing import Any, Generic, TypeVar

from folkwidgets.analysis import display
from folkwidgets.analysis.events import Event, matching
from folkwidgets.analysis.outcomes import mapped, moment
from folkwidgets.rules.options import chance, whole
from folkwidgets.words import _, ngettext, percent

T = TypeVar("T")
U = TypeVar("U")

MOST_TIMES = 10**12


def wilson(count: int, times: int, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's interval for a share, which stays sound near 0 and 1."""
    z, count, times = _z(confidence), int(count), int(times)  # NumPy's integers would overflow below.
    if not times:
        return 0.0, 1.0
    middle = count + z**2 / 2
    half = z * sqrt(count * (times - count) / times + z**2 / 4)
    low, high = (middle - half) / (times + z**2), (middle + half) / (times + z**2)
    return low if count else 0.0, high if count < times else 1.0


def _z(confidence: float) -> float:
    return NormalDist().inv_cdf(float(1 + chance("confidence", confidence)) / 2)


class Sample(Mapping[T, int], Generic[T]):
    """A read-only mapping from each possible outcome to how often it came up in a simulation."""

    __slots__ = ("_counts",)

    def __init__(self, counts: Mapping[T, int]) -> None:
        self._counts = dict(counts)

    @property
    def times(self) -> int:
        return sum(self._counts.values())

    def count(self, event: Event) -> int:
        return sum(matching(self._counts, event).values())

    def given(self, condition: Event) -> "Sample[T]":
        """The throws that met the condition."""
        kept = Sample(matching(self._counts, condition, "condition"))
        if not kept.times:
            raise ValueError("No simulated throw met the condition, so there is no share given it.")
        return kept

    def share(self, event: Event, given: Event = None) -> float:
        """The share of the throws in which the event happened: an estimate of its chance."""
        known = self if given is None else self.given(given)
        return known.count(event) / known.times

    def interval(self, event: Event, given: Event = None, confidence: float = 0.95) -> tuple[float, float]:
        """Where the event's chance is likely to lie."""
        known = self if given is None else self.given(given)
        return wilson(known.count(event), known.times, confidence)

    def map(self, measure: Callable[[T], U]) -> "Sample[U]":
        return Sample(mapped(self._counts, measure))

    def mean(self) -> float:
        return float(moment(self._counts, 1))

    def mean_interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """By the normal approximation, which is too narrow with fewer than about 30 throws."""
        if self.times < 2:
            raise ValueError("An interval for a mean needs 2 throws or more.")
        mean = moment(self._counts, 1)
        half = _z(confidence) * sqrt((moment(self._counts, 2) - mean**2) / (self.times - 1))
        return float(mean) - half, float(mean) + half

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each outcome, with its count and its share of the simulated throws, for pandas."""
        times = self.times
        return [{"outcome": outcome, "count": count, "share": count / times} for outcome, count in self.items()]

    def __getitem__(self, outcome: T) -> int:
        return self._counts[outcome]

    def __iter__(self) -> Iterator[T]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def _table(self) -> display.BarTable:
        times = self.times
        digits = max(1, len(str(times)) // 2 - 1)
        rows = [
            (display.label(outcome), str(n), percent(n / times, digits), display.between(wilson(n, times), digits), n)
            for outcome, n in display.first(self.items())
        ]
        heads = (_("Outcome"), _("Times seen"), _("Share"), _("95% interval"))
        return display.BarTable(heads, rows, len(self), ngettext("{n} simulated throw", "{n} simulated throws", times))

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()


def simulated(weights: Mapping[T, int], times: int, seed: int | None) -> Sample[T]:
    """The tally of independent throws follows the multinomial law exactly, so it is drawn from that in one go.

    Time and memory then depend on the number of outcomes, and not on the number of throws.
    """
    times = whole("times", times, 1, MOST_TIMES)
    seed = None if seed is None else whole("seed", seed, 0)
    import numpy as np

    total = sum(weights.values())
    counts = np.random.default_rng(seed).multinomial(times, [weight / total for weight in weights.values()])
    return Sample(dict(zip(weights, counts.tolist(), strict=True)))
