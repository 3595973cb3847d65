"""A lone Nyout piece's way home, as a Markov chain read from the rules."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from types import MappingProxyType
from typing import Any, TypeAlias

from folkwidgets.analysis.distribution import Distribution
from folkwidgets.rules import nyout
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.rules.options import one_of, refuse, whole
from folkwidgets.rules.stations import HOME, MERGES, START, STATIONS, USUAL_WAYS_IN

_Choices: TypeAlias = dict[str, list[tuple[Fraction, list[str]]]]
"""From each place: each throw's chance, and where it may lead."""
_Steps: TypeAlias = dict[str, dict[str, Fraction]]


@dataclass(frozen=True, slots=True, eq=False)
class Journey:
    places: tuple[str, ...]
    """From "start" to "home". Where the way in matters, it makes a place of its own, such as "C from W2"."""
    matrix: tuple[tuple[Fraction, ...], ...]
    """`matrix[i][j]` is the chance that one throw leads from `places[i]` to `places[j]`."""
    _means: Mapping[str, Fraction]

    def mean(self, place: str = START) -> Fraction:
        """The mean number of throws to get home from there."""
        return self._means[one_of("place", place, self.places)]

    def after(self, throws: int, place: str = START) -> Distribution[str]:
        """Where the piece stands after so many throws."""
        spread = {one_of("place", place, self.places): Fraction(1)}
        for _ in range(whole("throws", throws, 0, 100)):
            spread = self._step(spread)
        return Distribution(spread)

    def throws(self, place: str = START, most: int = 30) -> Distribution[int | str]:
        """How many throws it takes to get home. With back-do there is no limit, so the last outcome is "> 30"."""
        spread = {one_of("place", place, self.places): Fraction(1)}
        arrived: dict[int | str, Fraction] = {0: spread.pop(HOME, Fraction(0))}
        for throw in range(1, whole("most", most, 1, 100) + 1):
            spread = self._step(spread)
            arrived[throw] = spread.pop(HOME, Fraction(0))
        return Distribution({**arrived, f"> {most}": sum(spread.values())})

    def _step(self, spread: Mapping[str, Fraction]) -> dict[str, Fraction]:
        after = dict.fromkeys(self.places, Fraction(0))
        for origin, row in zip(self.places, self.matrix, strict=True):
            if here := spread.get(origin):
                for place, chance in zip(self.places, row, strict=True):
                    if chance:
                        after[place] += here * chance
        return after

    def __repr__(self) -> str:
        return f"Journey({len(self.places)} places, mean()={float(self.mean()):.4f})"


def journey(**options: Any) -> Journey:
    """Takes Nyout's options. Shortcuts are forced by default; if optional, the piece takes the quicker way.

    >>> round(float(journey().mean()), 2)
    7.42
    """
    start = nyout.start(**{"shortcuts": "forced", **options, "pieces": 1})
    if start.options.bank:
        refuse("bank", "False, since a journey takes one throw at a time", True)
    choices = _choices(start)
    means: dict[str, Fraction] = defaultdict(Fraction)
    while True:  # Policy iteration: choose by the last means, until they stand still.
        steps = _steps(choices, means)
        before, means = means, _means(steps)
        if means == before:
            break
    order = (START, *STATIONS, HOME)
    places = tuple(sorted(steps, key=lambda place: (order.index(place.split()[0]), place)))
    matrix = tuple(tuple(steps[origin].get(place, Fraction(0)) for place in places) for origin in places)
    return Journey(places, matrix, MappingProxyType(means))


def _name(state: NyoutState) -> str:
    (place,) = state.places[0]
    way = state.ways_in[MERGES.index(place)] if place in MERGES else None
    return place if way is None or way in USUAL_WAYS_IN else f"{place} from {way}"


def _choices(start: NyoutState) -> _Choices:
    choices: _Choices = {HOME: [(Fraction(1), [HOME])]}
    waiting = [start]
    while waiting:
        state = waiting.pop()
        if (name := _name(state)) not in choices:
            choices[name] = []
            for throw, chance in state.chances().items():
                thrown = state.apply(throw)
                moved = [replace(thrown.apply(move), turn=0) for move in thrown.actions()]
                choices[name].append((chance, [_name(each) for each in moved]))
                waiting += moved
    return choices


def _steps(choices: _Choices, means: Mapping[str, Fraction]) -> _Steps:
    steps: _Steps = {origin: defaultdict(Fraction) for origin in choices}
    for origin, throws in choices.items():
        for chance, places in throws:
            steps[origin][min(places, key=means.__getitem__)] += chance
    return steps


def _means(steps: _Steps) -> dict[str, Fraction]:
    """Solves mean = 1 + the mean after a throw, by putting each place's equation into the others."""
    rows = {origin: defaultdict(Fraction, row) for origin, row in steps.items() if origin != HOME}
    means = dict.fromkeys(rows, Fraction(1))
    for place, row in rows.items():
        leaves = 1 - row.pop(place, Fraction(0))
        means[place] /= leaves
        for to in row:
            row[to] /= leaves
        for origin, other in rows.items():
            if share := other.pop(place, None):
                means[origin] += share * means[place]
                for to, chance in row.items():
                    other[to] += share * chance
    return means | {HOME: Fraction(0)}
