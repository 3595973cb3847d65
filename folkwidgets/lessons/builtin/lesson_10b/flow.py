"""A lone piece's chance flowing over the board, and the race of two pieces that can hit each other."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.games.nyout.journey import Journey, journey
from folkwidgets.lessons.builtin.common.lone_piece import (
    AGAIN,
    SCORES,
    SEEN,
    SPOTS,
    board,
    path,
    place_name,
    plot_board,
    points,
    spot,
    station_names,
)
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.parts.card import RUNS, Card, Picture
from folkwidgets.lessons.parts.throwing import more
from folkwidgets.lessons.work import Work
from folkwidgets.rules.stations import HOME, START
from folkwidgets.widgets.scene import Child, el
from folkwidgets.words import _, listed, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LAST = 14
"""The last throw shown. Next to nothing is still on the board by then."""


@cache
def chain() -> Journey:
    return journey()


@cache
def spread(throws: int) -> dict[str, Fraction]:
    return dict(chain().after(throws))


@cache
def _currents(throw: int) -> dict[tuple[str, str], float]:
    """The chance that this throw carries the piece along each link of the board."""
    links: dict[tuple[str, str], float] = defaultdict(float)
    for origin, here in (spread(throw - 1) if throw else {}).items():
        for score, chance in SCORES.items() if origin != HOME else ():
            places = (origin, *path(origin, score))
            for link in pairwise((*places[:-1], "N", HOME) if places[-1] == HOME else places):
                links[link] += float(here * chance)
    return links


@cache
def wins() -> dict[tuple[str, str], float]:
    """With one piece each: the chance that the thrower wins, by the thrower's place and the other's."""
    places = [place for place in chain().places if place != HOME]
    moves = {at: [(path(at, score)[-1], score in AGAIN, float(p)) for score, p in SCORES.items()] for at in places}
    value = {(mine, yours): 0.5 for mine in places[::-1] for yours in places[::-1] if mine != yours or mine == START}
    change = 1.0
    while change > 1e-9:
        change = 0
        for (mine, yours), old in value.items():
            new = 0.0
            for to, again, chance in moves[mine]:
                if to == HOME:
                    new += chance
                elif to == yours:
                    new += chance * value[to, START]
                else:
                    new += chance * (value[to, yours] if again else 1 - value[yours, to])
            value[mine, yours], change = new, max(change, abs(new - old))
    return value


@dataclass(frozen=True)
class Flow(Picture):
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"throws": range(LAST + 1)}

    def sprites(self, work: Work) -> Sequence[str]:
        return ["board"]

    def draw(self, card: Card) -> Child:
        throws = card["throws"]
        shares = {place: float(share) for place, share in spread(throws).items()}
        links = (
            el("polyline.flow-link", points=points(link), css={"share": share**0.5}, key=" ".join(link))
            for link, share in _currents(throws).items()
            if share > 0.002
        )
        pools = (
            el(
                "span.flow-pool",
                el("b", percent(share) if share >= SEEN else ""),
                css={**spot(place), "size": share**0.5},
                key=place,
            )
            for place, share in ((place, shares.get(place, 0.0)) for place in SPOTS)
        )
        wet = [place for place, share in shares.items() if share >= SEEN]
        likeliest = sorted(shares, key=shares.__getitem__, reverse=True)[:3]
        told = _(
            "Likeliest places: {places}.",
            places=listed(f"{place_name(place)} ({percent(shares[place], 1)})" for place in likeliest),
        )
        home = [float(spread(n).get(HOME, 0)) for n in range(throws + 1)]
        arrivals = [after - before for before, after in pairwise(home)] + [0.0] * (LAST - throws)
        bars = (el("span", el("i", css={"share": share}), str(n)) for n, share in enumerate(arrivals, start=1))
        side = el(
            ".lone-side",
            el(
                ".row",
                card.adds(".main", _("One more throw"), dial="throws", step=1),
                card.turns(".quiet", _("Clear"), to={"throws": 0}),
            ),
            card.slider("throws", _("Throws so far")),
            el("p.flow-told", el("b", _("Already home: {chance}", chance=percent(home[-1], 1))), told, role="status"),
            el(".flow-arrivals", bars, aria_hidden="true"),
            el("p.aside", _("Bars: the chance of getting home on each throw. Discs: the chance of being there now.")),
        )
        return el(".lone", board(links, el(".lone-spots", pools), station_names(wet), aria_hidden="true"), side)

    def rows(self, work: Work) -> Sequence[Row]:
        shares = spread(self.dial(work, "throws"))
        return [
            (_("Place on the board"), _("Exact chance")),
            *((place_name(place), float(p)) for place, p in shares.items()),
        ]

    def plot(self, ax: "Axes", work: Work) -> None:
        throws = self.dial(work, "throws")
        plot_board(ax, {place: float(p) for place, p in spread(throws).items()}, f"{_('Throws so far')} = {throws}")


def _race(rng: Random) -> int:
    places, turn = [START, START], 0
    while True:
        score = rng.getrandbits(4).bit_count() or 5
        to = places[turn] = path(places[turn], score)[-1]
        if to == HOME:
            return turn
        if to == places[1 - turn]:
            places[1 - turn] = START
        elif score not in AGAIN:
            turn = 1 - turn


@lru_cache(maxsize=4)
def _winners(seed: str) -> tuple[Random, list[int]]:
    return Random(seed), []


def seats() -> list[str]:
    return [_("Whoever throws first"), _("Whoever throws second")]


@dataclass(frozen=True)
class Races(Picture):
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"races": range(20_001), "run": RUNS}

    def counts(self, work: Work) -> list[int]:
        races = self.dial(work, "races")
        rng, winners = _winners(f"{work.seed} {self.dial(work, 'run')}")
        winners += [_race(rng) for _n in range(races - len(winners))]
        won = Counter(winners[:races])
        return [won[0], won[1]]

    def _caption(self) -> str:
        return _("Wins in simulated races")

    def draw(self, card: Card) -> Child:
        return [more(card, "races"), charts.shares(seats(), self.counts(card.work), self._caption(), simulated=True)]

    def rows(self, work: Work) -> Sequence[Row]:
        counts = self.counts(work)
        return [(_("Outcome"), _("Simulated count")), *zip(seats(), counts, strict=True)] if any(counts) else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        charts.plot_shares(ax, seats(), self.counts(work), self._caption(), simulated=True)
