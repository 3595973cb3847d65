"""A slider for the sticks' bias, with the chances of the five scores against real and simulated throws."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import ceil
from random import Random
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.drawing.palette import DARK_WOOD, INDIGO, INK, IVORY, LIGHT_WOOD
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.parts.card import RUNS, Card, Picture
from folkwidgets.lessons.parts.throwing import more
from folkwidgets.lessons.work import Work
from folkwidgets.rules import nyout
from folkwidgets.widgets import elements
from folkwidgets.widgets.chart import counted
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, number, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STICKS = 4
SCORES = range(1, STICKS + 2)
NOTCHES = 1000
# p⁴ = 4p(1 − p)³, so p / (1 − p) is the cube root of 4.
CROSSING: float = 1 / (1 + STICKS ** (-1 / (STICKS - 1)))
NEAR = 0.004

LEFT, RIGHT, TOP, BOTTOM = 44, 328, 10, 215
HIGHEST = 0.6
NAMED_AT = {1: 0.25, 2: 0.5, 3: 0.75, 4: 0.86, 5: 0.14}


def chances(flat: Fraction) -> dict[int, Fraction]:
    """Of each score."""
    return {throw.numbers[0]: chance for throw, chance in nyout.throw_chances(flat, back_do=False).items()}


def _x(flat: Fraction | float) -> float:
    return round(LEFT + (RIGHT - LEFT) * float(flat), 1)


def _y(chance: Fraction | float) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * float(chance) / HIGHEST, 1)


@cache
def _curves() -> dict[int, tuple[str, float, float]]:
    """Each score's line, which runs off the top of the chart, and the place for its name."""
    along = {Fraction(n, 50): chances(Fraction(n, 50)) for n in range(51)}
    return {
        score: (
            " ".join(f"{_x(flat)},{_y(each[score])}" for flat, each in along.items()),
            _x(flat),
            _y(chances(Fraction(flat))[score]),
        )
        for score, flat in NAMED_AT.items()
    }


@lru_cache(maxsize=4)
def _draws(seed: str, throws: int) -> list[float]:
    """One uniform number for each throw. They stay as the slider moves, so the bars glide and don't flicker."""
    rng = Random(seed)
    return sorted(rng.random() for _throw in range(throws))


def _chart(flat: Fraction) -> Node:
    exact = chances(flat)
    levels = (
        [
            el("line.bias-rule", x1=LEFT, x2=RIGHT, y1=_y(level), y2=_y(level)),
            el("text", percent(level), x=LEFT - 6, y=_y(level) + 4, text_anchor="end"),
        ]
        for level in (0, 0.2, 0.4, HIGHEST)
    )
    ticks = (el("text", number(n / 5, 1), x=_x(n / 5), y=BOTTOM + 19, text_anchor="middle") for n in range(6))
    curves = (
        el(
            "g.bias-curve",
            el("polyline", points=points),
            el("circle", cx=_x(flat), cy=_y(exact[score]), r=4.5),
            el("text", str(score), x=x + {4: -13, 5: 13}.get(score, 0), y=y - 8, text_anchor="middle"),
            data_score=score,
        )
        for score, (points, x, y) in _curves().items()
    )
    return el(
        "svg.bias-curves",
        levels,
        ticks,
        el("text", "p", x=RIGHT + 9, y=BOTTOM + 4, font_style="italic"),
        el("line.bias-now", x1=_x(flat), x2=_x(flat), y1=0, y2=BOTTOM + 5),
        curves,
        el("circle.bias-crossing", cx=_x(CROSSING), cy=_y(CROSSING**STICKS), r=9),
        viewBox="0 0 350 240",
        role="img",
        aria_label=_("The chance of each score as p grows. The curves of 1 and 4 cross once."),
    )


def _verdict(flat: Fraction) -> str:
    if abs(flat - CROSSING) < NEAR:
        return _("The curves of 1 and 4 cross at p ≈ {p}.", p=number(CROSSING, 3))
    if not flat:
        return _("No stick ever lands flat side up.")
    return _("A 1 is likelier than a 4.") if flat < CROSSING else _("A 4 is likelier than a 1.")


@dataclass(frozen=True)
class Bias(Picture):
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {
        "flat": range(NOTCHES + 1),
        "throws": range(10_001),
        "run": RUNS,
    }
    starts: ClassVar[Mapping[str, int | str]] = {"flat": NOTCHES // 2}

    def sprites(self, work: Work) -> Sequence[str]:
        return elements.STICKS[:2]

    def flat(self, work: Work) -> Fraction:
        return Fraction(self.dial(work, "flat"), NOTCHES)

    def simulated(self, work: Work) -> list[int]:
        draws = _draws(f"{work.seed} {self.key} {self.dial(work, 'run')}", self.dial(work, "throws"))
        ends = [bisect_left(draws, float(end)) for end in accumulate(chances(self.flat(work)).values(), initial=0)]
        return [end - start for start, end in pairwise(ends)]

    def draw(self, card: Card) -> Child:
        flat = self.flat(card.work)
        slider = card.nudged("flat", _("Flat side up"), lambda notch: f"p = {number(notch / NOTCHES, 3)}")
        verdict = el("p.bias-verdict", _verdict(flat), role="status", data_near=abs(flat - CROSSING) < NEAR)
        return [slider, verdict, el(".bias", _chart(flat), self._columns(card.work)), more(card, steps=(10, 100, 1000))]

    def _columns(self, work: Work) -> Node:
        exact = list(chances(self.flat(work)).values())
        real, simulated = list(work.pooled.values()), self.simulated(work)
        reals, simulateds = charts.fractions(real), charts.fractions(simulated)
        columns = (
            el(
                "li",
                el("b", str(score)),
                el(
                    "span.bias-column",
                    el("span.bias-bar", el("span.fill", css={"share": reals[n]}), hidden=not any(real)),
                    el(
                        "span.bias-bar",
                        el("span.fill", css={"share": simulateds[n]}),
                        hidden=not any(simulated),
                        data_simulated=True,
                    ),
                    el("span.theory", el("span", percent(exact[n], 1)), css={"share": float(exact[n])}),
                ),
                charts.thumbnail(work.recording.outcomes[n].sprites),
                el("span.spoken", f"{charts.real(real[n])}, {counted(simulated[n])}"),
            )
            for n, score in enumerate(SCORES)
        )
        legend = [
            el("span", el("span.swatch.theory"), _("Exact chance")),
            el("span", el("span.swatch.fill"), charts.real(sum(real))),
            el("span", el("span.swatch.fill"), counted(sum(simulated)), data_simulated=True),
        ]
        top = max(ceil(10 * max(*map(float, exact), *reals, *simulateds)) / 10, 0.5)
        return el("figure.bias-columns", el("ul", columns), el("figcaption", legend), css={"top": top})

    def rows(self, work: Work) -> Sequence[Row]:
        flat = self.flat(work)
        if self.key not in work.parts and not work.pooled.total():
            return ()
        header = (_("Outcome"), "p", _("Exact chance"), _("Real count"), _("Simulated count"))
        each = zip(chances(flat).items(), work.pooled.values(), self.simulated(work), strict=True)
        return [header, *((score, float(flat), float(chance), *counts) for (score, chance), *counts in each)]

    def plot(self, ax: "Axes", work: Work) -> None:
        flat, real, simulated = self.flat(work), list(work.pooled.values()), self.simulated(work)
        left, right = ([score + shift for score in SCORES] for shift in (-0.18, 0.18))
        ax.bar(left, charts.fractions(real), 0.34, color=LIGHT_WOOD, edgecolor=DARK_WOOD, label=charts.real(sum(real)))
        ax.bar(
            right,
            charts.fractions(simulated),
            0.34,
            color=IVORY,
            edgecolor=INDIGO,
            hatch="//",
            label=counted(sum(simulated)),
        )
        exact = list(map(float, chances(flat).values()))
        ax.plot(SCORES, exact, "_", color=INK, markersize=40, mew=2.5, label=f"p = {number(flat, 3)}")
        ax.set_xticks(SCORES)
        ax.yaxis.set_major_formatter(lambda share, _place: percent(share))
        ax.spines[["top", "right"]].set_visible(False)
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False, markerscale=0.5)
