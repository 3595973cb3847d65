"""A hundred simulated players set out on a game's catches, and fall where they first drop the bone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, log
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.drawing.palette import INDIGO, IVORY
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.parts.card import RUNS, Card, Picture
from folkwidgets.lessons.parts.marking import rounded
from folkwidgets.lessons.work import Work
from folkwidgets.rules.osselets import STAGES
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLAYERS = 100
CATCHES = sum(ceil(4 / stage.size) for stage in STAGES)
"""One for each sweep of a game in which no bone ever needs turning."""
RATES = range(1, 101)

_GAP, _ROAD, _FLOOR = 8.2, 92, 204


def _x(catch: int) -> float:
    return 46 + _GAP * catch


@dataclass(frozen=True)
class Hundred(Picture):
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {
        "rate": RATES,
        "catches": range(CATCHES + 1),
        "run": RUNS,
    }
    starts: ClassVar[Mapping[str, int | str]] = {"rate": 95}

    def drops(self, work: Work) -> list[int]:
        """The catch that each player first misses. A player's luck is fixed, so a better rate never does worse."""
        rng, rate = work.rng(f"{self.key} {self.dial(work, 'run')}"), self.dial(work, "rate") / 100
        return [1 + int(log(1 - rng.random()) / log(rate)) if rate < 1 else CATCHES + 1 for _n in range(PLAYERS)]

    def still_in(self, work: Work) -> list[int]:
        drops = self.drops(work)
        return [sum(drop > catch for drop in drops) for catch in range(self.dial(work, "catches") + 1)]

    def draw(self, card: Card) -> Child:
        done, real = card["catches"], card.work.pooled
        marks = (0, *range(10, CATCHES, 10), CATCHES)
        road = el(
            "svg",
            el("line.hundred-road", x1=4, x2=396, y1=_ROAD, y2=_ROAD),
            el("line.hundred-goal", x1=round(_x(CATCHES)), x2=round(_x(CATCHES)), y1=_ROAD, y2=_FLOOR + 5),
            el("line.hundred-road", x1=4, x2=396, y1=_FLOOR + 6, y2=_FLOOR + 6),
            (el("text", str(mark), x=round(_x(mark)), y=_FLOOR + 23) for mark in marks),
            _players(self.drops(card.work), done),
            viewBox="0 0 400 232",
            aria_hidden="true",
        )
        told = el(
            "figcaption",
            el("b", str(self.still_in(card.work)[-1])),
            _(
                "of {players} simulated players still in, at catch {done} of {all}",
                players=PLAYERS,
                done=done,
                all=CATCHES,
            ),
            role="status",
        )
        key = el("p", _("Each ring is a player who is out, heaped on the catch that was missed."))
        controls = el(
            ".row",
            card.adds(".main", _("Next catch"), dial="catches", step=1),
            card.turns(".plain", _("To the finish"), to={"catches": CATCHES}, name="finish"),
            card.afresh(".quiet", "new", _("New players"), catches=0),
        )
        ours = None
        if real.total():
            rate = int(rounded(Fraction(100 * real["caught"], real.total())))
            label = _("Try the class’s rate: {rate}", rate=percent(rate / 100))
            ours = el(".row", card.turns(".plain", label, to={"rate": max(rate, RATES[0])}, name="ours"))
        slider = card.slider("rate", _("Catch rate"), lambda rate: percent(rate / 100))
        return [el("figure.hundred", told, road, key), controls, slider, ours]

    def rows(self, work: Work) -> Sequence[Row]:
        return [_heads(), *enumerate(self.still_in(work))] if self.dial(work, "catches") else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        still = self.still_in(work)
        ax.bar(range(len(still)), still, color=IVORY, edgecolor=INDIGO, hatch="//")
        title = f"{_('Catch rate')} {percent(self.dial(work, 'rate') / 100)}"
        ax.set(xlabel=_heads()[0], ylabel=_heads()[1], xlim=(-1, CATCHES + 1), title=title)


def _heads() -> tuple[str, str]:
    return _("Catches so far"), _("Simulated players still in")


def _players(drops: Sequence[int], done: int) -> Iterator[Node]:
    tallest = max(Counter(drop for drop in drops if drop <= CATCHES).values(), default=1)
    rise = min(_GAP, (_FLOOR - _ROAD - 4) / tallest)
    heaps: Counter[int] = Counter()
    for n, drop in enumerate(drops):
        if out := drop <= done:
            x, y = _x(drop), _FLOOR - rise * heaps[drop]
            heaps[drop] += 1
        else:
            row, column = divmod(n - heaps.total(), 10)  # Those still in close ranks.
            x, y = _x(done) + _GAP * (column - 4.5), _ROAD - 6 - _GAP * row
        yield el("circle", r=3.3, css={"x": x, "y": y}, data_out=out, key=n)
