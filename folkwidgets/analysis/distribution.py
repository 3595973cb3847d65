"""Every outcome with its exact chance."""

import reprlib
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import lcm
from typing import Any, TypeVar

from folkwidgets.analysis import display
from folkwidgets.analysis.events import Event, matching
from folkwidgets.analysis.outcomes import MOST_OUTCOMES, mapped, moment
from folkwidgets.analysis.plain import plain
from folkwidgets.analysis.simulation import Sample, simulated
from folkwidgets.rules.options import refuse
from folkwidgets.words import _, percent

T = TypeVar("T")
U = TypeVar("U")


class Distribution(Mapping[T, Fraction]):
    """A read-only mapping from each possible outcome to its chance, made from chances or counts in any proportion.

    >>> Distribution({"heads": 3, "tails": 1})["heads"]
    Fraction(3, 4)
    """

    __slots__ = ("_total", "_weights")

    def __init__(self, weights: Mapping[T, int | float | Fraction]) -> None:
        if not isinstance(weights, Mapping) or len(weights) > MOST_OUTCOMES:
            refuse("weights", f"a dict of at most {MOST_OUTCOMES} outcomes, each with a count or a chance", weights)
        exact: dict[T, int | Fraction] = {}
        for given, weight in weights.items():
            outcome = plain(given)
            exact[outcome] = exact.get(outcome, 0) + _exact(plain(weight))
        # Whole numbers over one total: adding fractions would take most of the time.
        scale = lcm(*{weight.denominator for weight in exact.values()})
        self._weights = {outcome: int(weight * scale) for outcome, weight in exact.items() if weight}
        self._total = sum(self._weights.values())
        if not self._total:
            refuse("weights", "above 0 for one outcome at least", weights)

    def chance(self, event: Event, given: Event = None) -> Fraction:
        """The chance of an event, knowing that `given` happened. Each is a function, an outcome or a set of them.

        >>> from folkwidgets.analysis import dice
        >>> dice(3).chance(lambda faces: 6 in faces)
        Fraction(91, 216)
        """
        known = self if given is None else self.given(given)
        return Fraction(sum(matching(known._weights, event).values()), known._total)

    def given(self, condition: Event) -> "Distribution[T]":
        """The chances once the condition is known to hold.

        >>> from folkwidgets.analysis import dice
        >>> dice(2).given(lambda faces: 6 in faces)[6, 6]
        Fraction(1, 11)
        """
        if not (possible := matching(self._weights, condition, "condition")):
            raise ValueError("The condition is impossible: no outcome meets it, so there is no chance given it.")
        return counted(possible)

    def map(self, measure: Callable[[T], U]) -> "Distribution[U]":
        """The distribution of a function of the outcome, such as `sum`.

        >>> from folkwidgets.analysis import dice
        >>> dice(2).map(sum)[7]
        Fraction(1, 6)
        """
        return counted(mapped(self._weights, measure))

    def mean(self) -> Fraction:
        """The exact mean of outcomes that are numbers.

        >>> from folkwidgets.analysis import dice
        >>> dice(1).map(sum).mean()
        Fraction(7, 2)
        """
        return moment(self._weights, 1)

    def variance(self) -> Fraction:
        """The exact variance of outcomes that are numbers.

        >>> from folkwidgets.analysis import dice
        >>> dice(1).map(sum).variance()
        Fraction(35, 12)
        """
        return moment(self._weights, 2) - self.mean() ** 2

    def simulate(self, times: int, seed: int | None = None) -> Sample[T]:
        """The tally of so many simulated throws.

        >>> from folkwidgets.analysis import dice
        >>> round(dice(2).map(sum).simulate(100_000, seed=1).share(7), 1)
        0.2
        """
        return simulated(self._weights, times, seed)

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each outcome, with its chance as a float, for pandas.

        >>> Distribution({"heads": 1, "tails": 3}).rows()
        [{'outcome': 'heads', 'chance': 0.25}, {'outcome': 'tails', 'chance': 0.75}]
        """
        return [{"outcome": outcome, "chance": float(chance)} for outcome, chance in self.items()]

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self._weights[outcome], self._total)

    def __iter__(self) -> Iterator[T]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def _table(self) -> display.BarTable:
        rows = [
            (display.label(outcome), display.fraction(self[outcome]), percent(self[outcome], 2), float(self[outcome]))
            for outcome in display.first(self)
        ]
        return display.BarTable((_("Outcome"), _("Exact chance"), _("In percent")), rows, len(self))

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()


def counted(weights: dict[T, int]) -> Distribution[T]:
    """From plain outcomes with whole weights above 0, which need none of the constructor's checks."""
    made: Distribution[T] = Distribution.__new__(Distribution)
    made._weights, made._total = weights, sum(weights.values())
    return made


def _exact(weight: Any) -> int | Fraction:
    """A float is taken at its written value, so 0.4 is 2/5."""
    if type(weight) in (int, Fraction) and weight >= 0:
        return weight  # type: ignore[no-any-return]
    try:
        if (exact := Fraction(str(float(weight)))) >= 0:
            return exact
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"Each weight must be a count or a chance, 0 or more, not {reprlib.repr(weight)}.")
