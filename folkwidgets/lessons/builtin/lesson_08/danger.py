"""A piece to drag round the board, with the throws that would hit it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from random import Random
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.games.nyout.danger import THROWS, dangers
from folkwidgets.lessons import Question
from folkwidgets.lessons.builtin.common.lone_piece import (
    AGAIN,
    SCORES,
    SEEN,
    board,
    path,
    place_name,
    plot_board,
    spot,
    trail,
)
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.parts.card import Card, Picture
from folkwidgets.lessons.work import Work
from folkwidgets.rules import nyout
from folkwidgets.rules.stations import HOME, START, STATIONS
from folkwidgets.widgets.elements import EMBLEMS
from folkwidgets.widgets.scene import Child, Node, el, picture, pressed
from folkwidgets.words import _, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TURNS = 10_000
RIVALS = (START, "W", "11")
PLACES = tuple(station for station in STATIONS if station != "N")
"""A piece that reaches N is home."""


@cache
def exact(rival: str) -> dict[str, Fraction]:
    return dangers(nyout.position([[rival], [START]], shortcuts="forced"), 1)


def _runs(origin: str, before: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], str]]:
    for score in SCORES:
        run, to = (*before, score), path(origin, score)[-1]
        yield run, to
        if score in AGAIN and to != HOME and len(run) < THROWS:
            yield from _runs(to, run)


@cache
def hits(rival: str, station: str) -> list[tuple[int, ...]]:
    """Each run of scores in one turn that lands the rival there."""
    return sorted((run for run, to in _runs(rival) if to == station), key=len)


@lru_cache(maxsize=8)
def _simulated(seed: int, rival: str) -> Counter[str]:
    scores = iter(Random(f"{seed} {rival}").choices(list(SCORES), list(map(float, SCORES.values())), k=TURNS * THROWS))
    landings: Counter[str] = Counter()
    for _turn in range(TURNS):
        place = rival
        for _throw in range(THROWS):
            place = path(place, score := next(scores))[-1]
            landings[place] += 1
            if score not in AGAIN or place == HOME:
                break
    return landings


@dataclass(frozen=True)
class Danger(Picture):
    """The dangers are simulated until the lesson's questions are answered, and exact from then on."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"piece": PLACES, "rival": RIVALS}
    starts: ClassVar[Mapping[str, int | str]] = {"piece": "7"}

    def sprites(self, work: Work) -> Sequence[str]:
        return ["board", *EMBLEMS[:2], "stick-flat", "stick-round"]

    def _earned(self, work: Work) -> bool:
        return all(part.done(work) for part in work.lesson.parts if isinstance(part, Question))

    def _dangers(self, work: Work) -> dict[str, float]:
        rival = self.dial(work, "rival")
        if self._earned(work):
            return {place: float(exact(rival)[place]) for place in PLACES if place != rival}
        return {place: _simulated(work.seed, rival)[place] / TURNS for place in PLACES if place != rival}

    def _source(self, work: Work) -> str:
        if self._earned(work):
            return _("Exact chance")
        return _("Hits in {count} simulated turns", count=TURNS)

    def draw(self, card: Card) -> Child:
        piece, rival, shares, earned = card["piece"], card["rival"], self._dangers(card.work), self._earned(card.work)
        runs, share = hits(rival, piece), shares.get(piece, 0.0)
        stations = (
            card.turns(
                ".lone-spot",
                place,
                to={"piece": place},
                css={**spot(place), "heat": shares.get(place, 0) ** 0.5},
                data_hot=shares.get(place, 0) >= SEEN,  # A mere speck would only spoil the station's name.
                aria_label=_("Put my piece on {place}", place=place),
                aria_pressed=pressed(place == piece),
                data_drag=True,
                disabled=place == rival,
                key=place,
            )
            for place in PLACES
        )
        drawn = board(
            (_trail(rival, run) for run in runs),
            el(".lone-spots", stations),
            picture(".lone-rival", EMBLEMS[1], css=spot(rival)),
            picture(".lone-piece", EMBLEMS[0], css=spot(piece)),
        )
        gauge = el(
            ".danger-gauge",
            el("span", _("Danger on {place}", place=piece)),
            el("b", percent(share, 2 if earned else 1)),
            el("span.track", el("span.fill", css={"share": share, "top": 0.4})),
            el("small", self._source(card.work)),
            role="status",
            data_simulated=not earned,
        )
        tabs = (
            card.turns(
                ".tab", place_name(each), to={"rival": each, "piece": "7" if each == piece else piece}, name=each
            )
            for each in RIVALS
        )
        heading = _("Throws that hit it:") if runs else _("No turn of up to {count} throws hits it.", count=THROWS)
        side = el(
            ".lone-side",
            gauge,
            el("b", _("Rival on")),
            el(".row", tabs),
            el("b", heading),
            el("ul.danger-runs", (_run(run, earned) for run in runs)),
        )
        return el(".lone", drawn, side)

    def rows(self, work: Work) -> Sequence[Row]:
        return [(_("Place on the board"), self._source(work)), *self._dangers(work).items()]

    def plot(self, ax: "Axes", work: Work) -> None:
        title = f"{_('Rival on')} {place_name(self.dial(work, 'rival'))}. {self._source(work)}"
        plot_board(ax, self._dangers(work), title)


def _trail(rival: str, run: tuple[int, ...]) -> Node:
    places: tuple[str, ...] = (rival,)
    for score in run:
        places += path(places[-1], score)
    return trail(places)


def _run(run: tuple[int, ...], earned: bool) -> Node:
    def sticks(score: int) -> Node:
        lying = (picture("", "stick-flat" if n < score % 5 else "stick-round") for n in range(4))
        return el("span.what", el("span.thumbnail", lying, data_kind="stick"), el("b", str(score)))

    chance = el("small", str(prod(SCORES[score] for score in run))) if earned else None
    return el("li", (["→" if n else None, sticks(score)] for n, score in enumerate(run)), chance)
