"""Sticks to throw beside the board, and a piece that moves by them: the rules, learnt by playing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from folkwidgets.lessons.builtin.common.lone_piece import AGAIN, board, path, place_name, spot, station_names, trail
from folkwidgets.lessons.part import OnPaper
from folkwidgets.lessons.parts.card import Card, Picture
from folkwidgets.lessons.work import Work
from folkwidgets.rules import nyout
from folkwidgets.rules.stations import HOME, START
from folkwidgets.widgets import elements
from folkwidgets.widgets.scene import Child, el, picture
from folkwidgets.words import _


class Throw(NamedTuple):
    flats: Sequence[bool]
    score: int
    places: tuple[str, ...]
    """Where the piece stood, then each place that it passed."""


def _station(place: str) -> str:
    """A bare 3 would be taken for a score."""
    return place_name(place) if place in (START, HOME) else _("station {name}", name=place)


@dataclass(frozen=True)
class Walk(Picture):
    """One journey home after another. No total is kept, which would give the answer away."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"throws": range(2000)}

    def on_paper(self) -> OnPaper:
        return super().on_paper()._replace(printouts=["board"])

    def sprites(self, work: Work) -> Sequence[str]:
        return ["board", *elements.EMBLEMS[:2], *elements.STICKS[:2]]

    def _ends(self, throw: Throw) -> bool:
        return throw.places[-1] == HOME

    def _told(self, run: Sequence[Throw]) -> str:
        if not run:
            return _("Your piece waits at the start.")
        return _("Home in {count} throws.", count=len(run)) if self._ends(run[-1]) else ""

    def _pieces(self, place: str) -> Child:
        return picture(".lone-piece.walker", elements.EMBLEMS[0], css=spot(place))

    def _run(self, card: Card) -> list[Throw]:
        """The throws since the piece last left the start."""
        rng, run = card.rng(), list[Throw]()
        for _throw in range(card["throws"]):
            if run and self._ends(run[-1]):
                run = []
            flats, origin = rng.choices((True, False), k=4), run[-1].places[-1] if run else START
            score = nyout.score(flats)
            run.append(Throw(flats, score, (origin, *path(origin, score))))
        return run

    def draw(self, card: Card) -> Child:
        run = self._run(card)
        flats, score, places = run[-1] if run else Throw((True, True, False, False), 0, (START,))
        moved = _("Score {score}: on to {place}.", score=score, place=_station(places[-1])) if run else ""
        side = el(
            ".felt.lone-side",
            el(".thrown", elements.sticks(flats, card["throws"]), data_kind="sticks", css={"count": len(flats)}),
            el("p.fell", f"{moved} {self._told(run)}".strip(), role="status", data_tells=True),
            card.adds(".main", _("Throw"), dial="throws", step=1),
        )
        return el(
            ".lone.walk", board([trail(places)], station_names(), self._pieces(places[-1]), aria_hidden="true"), side
        )


@dataclass(frozen=True)
class Chase(Walk):
    """One turn of the rival after another, each from the start, at a piece that stands still."""

    target: str

    def _ends(self, throw: Throw) -> bool:
        return throw.score not in AGAIN or throw.places[-1] in (self.target, HOME)

    def _told(self, run: Sequence[Throw]) -> str:
        if not run:
            return _("The rival waits at the start. Your piece is on {place}.", place=_station(self.target))
        if run[-1].places[-1] == self.target:
            return _("Your piece is hit!")
        return _("The turn is over, and your piece is safe.") if self._ends(run[-1]) else _("The rival throws again.")

    def _pieces(self, place: str) -> Child:
        return [
            picture(".lone-piece", elements.EMBLEMS[0], css=spot(self.target)),
            picture(".lone-rival.walker", elements.EMBLEMS[1], css=spot(place)),
        ]
