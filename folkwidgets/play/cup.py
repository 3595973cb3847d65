"""A handful of dice, bones, coins or sticks thrown again and again, and the count of what fell."""

import warnings
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any

from folkwidgets.analysis.chance import draw
from folkwidgets.analysis.throws import handful
from folkwidgets.play.match import checked_seed
from folkwidgets.rules import chouette, nyout, osselets
from folkwidgets.rules import options as check

MOST_THROWN = 10
MOST_TIMES = 100_000
MOST_KEPT = 100_000


@dataclass
class Tally:
    """What one measure of the throws came to, beside its exact chances."""

    chances: Mapping[Any, Fraction]
    read: Callable[[tuple[Any, ...]], Sequence[Any]]
    counts: Counter[Any] = field(default_factory=Counter)


class Cup:
    def __init__(self, kind: str, one: Mapping[Any, Fraction], faces: Sequence[Any], seed: int | None) -> None:
        self.kind = kind
        self.one = one
        self.faces = tuple(faces)
        self.throws = 0
        self.tallies: dict[str, Tally] = {}
        self._rng = Random(f"{checked_seed(seed)} {kind}")
        self._kept = bytearray()  # A byte for each face of the last MOST_KEPT throws: its place in `one`.

    def take_over_from(self, other: "Cup") -> None:
        """Go on with the other's random sequence and the faces that show, but with none of its counts."""
        self._rng = other._rng
        self.faces = (other.faces + self.faces[len(other.faces) :])[: len(self.faces)]

    def count_faces(self) -> None:
        self.tallies["faces"] = Tally(self.one, lambda faces: faces)

    def count(self, name: str, measure: Callable[[tuple[Any, ...]], Any], order: Sequence[Any] = ()) -> None:
        chances = handful(self.one, len(self.faces), measure)
        self.tallies[name] = Tally({each: chances[each] for each in order or sorted(chances)}, lambda f: [measure(f)])

    def throw(self, times: int = 1) -> None:
        places = {face: place for place, face in enumerate(self.one)}
        for _ in range(check.whole("times", times, 1, MOST_TIMES)):
            self.faces = tuple(draw(self.one, self._rng) for _ in self.faces)
            self.throws += 1
            self._kept.extend(map(places.__getitem__, self.faces))
            for tally in self.tallies.values():
                tally.counts.update(tally.read(self.faces))
        del self._kept[: -MOST_KEPT * len(self.faces)]

    def history(self) -> list[dict[str, Any]]:
        """A row for each counted throw that is still kept, oldest first."""
        sides, count = list(self.one), len(self.faces)
        lost = self.throws - len(self._kept) // count
        if lost:
            warnings.warn(f"The history has only the last {MOST_KEPT:,} of {self.throws:,} throws.", stacklevel=3)
        columns = [f"face_{n}" for n in range(count)]
        measures = {name: tally.read for name, tally in self.tallies.items() if name != "faces"}
        if self.kind == "dice":  # One die has no chart of sums, but the column must not come and go with `count`.
            measures["sum"] = lambda faces: [sum(faces)]
        rows = []
        for number, start in enumerate(range(0, len(self._kept), count), lost + 1):
            faces = tuple(sides[place] for place in self._kept[start : start + count])
            measured = {name: read(faces)[0] for name, read in measures.items()}
            rows.append({"throw": number, **dict(zip(columns, faces, strict=True)), **measured})
        return rows

    def throw_again(self, chosen: Collection[int]) -> None:
        """Not counted: a throw with some faces kept has other chances than those on the chart."""
        self.faces = tuple(draw(self.one, self._rng) if n in chosen else face for n, face in enumerate(self.faces))

    def clear(self) -> None:
        self.throws = 0
        self._kept.clear()
        for tally in self.tallies.values():
            tally.counts.clear()


def dice(count: int, seed: int | None) -> Cup:
    count = check.whole("count", count, 1, MOST_THROWN)
    cup = Cup("dice", dict.fromkeys(chouette.FACES, Fraction(1, 6)), [n % 6 + 1 for n in range(count)], seed)
    cup.count_faces()
    if count > 1:
        cup.count("sum", sum)
    if count == 3:
        cup.count("combination", chouette.combination, list(chouette.Combination))
    return cup


def bones(count: int, odds: object, seed: int | None) -> Cup:
    count = check.whole("count", count, 1, MOST_THROWN)
    one = dict(zip(osselets.FACES, osselets.checked_odds(odds), strict=True))
    cup = Cup("bones", one, [osselets.FACES[n % 4] for n in range(count)], seed)
    cup.count_faces()
    return cup


def coins(count: int, seed: int | None) -> Cup:
    count = check.whole("count", count, 1, MOST_THROWN)
    sides = ("heads", "tails")
    cup = Cup("coin", dict.fromkeys(sides, Fraction(1, 2)), [sides[n % 2] for n in range(count)], seed)
    cup.count_faces()
    return cup


def sticks(flat: object, seed: int | None) -> Cup:
    chance = check.chance("flat", flat)
    cup = Cup("sticks", {True: chance, False: 1 - chance}, [True, False, True, False], seed)
    cup.count("score", nyout.score)
    return cup
