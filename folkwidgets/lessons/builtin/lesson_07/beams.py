"""A balance beam for each die of 1-3-6 rolled again. The results sit at their points, and balance at the mean."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from random import Random
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.drawing.palette import DARK_WOOD, INDIGO, INK, IVORY, LIGHT_WOOD, VERMILION
from folkwidgets.games.chouette.odds import sirop
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.parts.card import RUNS, Card, Picture
from folkwidgets.lessons.parts.throwing import more
from folkwidgets.lessons.work import Work
from folkwidgets.rules.chouette import FACES
from folkwidgets.widgets import elements
from folkwidgets.widgets.chart import counted
from folkwidgets.widgets.scene import Child, Node, el, picture
from folkwidgets.words import _, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DICE = (1, 3, 6)
SCORE = 50
LOW, HIGH = -21, 52
WIDE = 12
"""A weight's width on a phone, in points. Any closer, and one is raised above the other."""
STEEPEST = 4


def after(die: int, face: int) -> tuple[int, ...]:
    return tuple(face if each == die else each for each in DICE)


@cache
def points(die: int, score: int = SCORE) -> tuple[int, ...]:
    """The thrower's gain for each face that the die may show."""
    return sirop(DICE, die, score).by_face


def outcome_key(die: int, face: int) -> str:
    return f"rolled-{die}-got-{face}"


def heading(die: int) -> str:
    return _("The {die} rolled again", die=die)


def signed(gain: int) -> str:
    return f"+{gain}" if gain > 0 else number(gain)


def mean(die: int, counts: Sequence[int] = (1,) * len(FACES)) -> Fraction:
    return Fraction(sum(gain * count for gain, count in zip(points(die), counts, strict=True)), sum(counts) or 1)


def real(work: Work, die: int) -> list[int]:
    pooled = work.pooled
    return [pooled[outcome_key(die, face)] for face in FACES]


def _place(gain: Fraction | int) -> float:
    return float((gain - LOW) / (HIGH - LOW))


@cache
def _levels(die: int) -> dict[int, int]:
    """How high each face sits above the beam."""
    last: dict[int, int] = {}
    levels = {}
    for gain, face in sorted(zip(points(die), FACES, strict=True)):
        levels[face] = next(level for level in range(len(FACES)) if level not in last or gain - last[level] >= WIDE)
        last[levels[face]] = gain
    return levels


@dataclass(frozen=True)
class Beams(Picture):
    """Loaded with the class's real rolls."""

    source: ClassVar[str] = "real"

    def sprites(self, work: Work) -> Sequence[str]:
        return elements.DICE

    def counts(self, work: Work, die: int) -> list[int]:
        return real(work, die)

    def pivot(self, work: Work, die: int) -> Fraction:
        return mean(die, self.counts(work, die))

    def caption(self, throws: int) -> str:
        return charts.real(throws)

    def verdict(self, work: Work, die: int) -> str:
        counts = self.counts(work, die)
        return _("mean {mean}", mean=number(mean(die, counts), 2)) if any(counts) else "–"

    def draw(self, card: Card) -> Child:
        return el(".beams", (self._beam(card.work, die) for die in DICE), data_source=self.source)

    def _weights(self, work: Work, die: int) -> Iterator[Node]:
        for face, gain, count in zip(FACES, points(die), self.counts(work, die), strict=True):
            yield el(
                "li",
                el(
                    "span.beam-weight",
                    picture("", f"die-{face}"),
                    el("span.spoken", f"{face} →"),
                    el("b", signed(gain)),
                    None if self.source == "exact" else el("small", f"× {count}"),
                ),
                css={"place": _place(gain), "level": _levels(die)[face]},
                data_empty=not count,
            )

    def _beam(self, work: Work, die: int) -> Node:
        counts, pivot, ours = self.counts(work, die), self.pivot(work, die), real(work, die)
        off = float(mean(die, counts) - pivot)
        beside = self.source != "real" and any(ours)
        ticks = (el("span", number(tick), css={"place": _place(tick)}) for tick in range(-10, HIGH, 10))
        scales = el(
            ".beam-scales",
            el("ul.beam-plank", self._weights(work, die)),
            el("span.beam-pivot"),
            el("span.beam-real", css={"place": _place(mean(die, ours))}) if beside else None,
            el(".beam-ticks", ticks, aria_hidden="true"),
            css={
                "pivot": _place(pivot),
                "tilt": STEEPEST * off / (abs(off) + 1),
                "levels": max(_levels(die).values()) + 1,
            },
        )
        ours_said = _("◆ the class’s real mean: {mean}", mean=number(mean(die, ours), 2))
        return el(
            "figure.beam",
            el("figcaption", el("b", heading(die)), el("b.beam-verdict", self.verdict(work, die), role="status")),
            scales,
            el("p.beam-under", el("span", self.caption(sum(counts))), el("span", ours_said) if beside else None),
            data_level=self.source == "exact" and not off,
        )

    def rows(self, work: Work) -> Sequence[Row]:
        column = {"real": _("Real count"), "simulated": _("Simulated count"), "exact": _("Count")}[self.source]
        body = [
            (heading(die), *each)
            for die in DICE
            for each in zip(FACES, points(die), self.counts(work, die), strict=True)
        ]
        loaded = any(any(self.counts(work, die)) for die in DICE)
        return [(_("Choice"), _("Outcome"), _("Points"), column), *body] if loaded else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        simulated = self.source == "simulated"
        labels = []
        for row, die in enumerate(DICE):
            counts, piled = self.counts(work, die), Counter[int]()
            for gain, count in zip(points(die), counts, strict=True):
                piled[gain] += count
            ax.bar(
                list(piled),
                [-count / (max(piled.values()) or 1) / 2 for count in piled.values()],
                0.9,
                bottom=row,
                color=IVORY if simulated else LIGHT_WOOD,
                edgecolor=INDIGO if simulated else DARK_WOOD,
                hatch="////" if simulated else None,
            )
            ax.axhline(row, color=DARK_WOOD, linewidth=3)
            ax.plot(float(self.pivot(work, die)), row + 0.12, "^", color=INK, markersize=12)
            if self.source != "real" and any(ours := real(work, die)):
                ax.plot(float(mean(die, ours)), row + 0.3, "D", color=VERMILION)
            labels.append(f"{heading(die)}\n{self.caption(sum(counts))}\n{self.verdict(work, die)}")
        ax.set_yticks(range(len(DICE)), labels)
        ax.set(xlim=(LOW, HIGH), ylim=(len(DICE) - 0.5, -0.7), xlabel=_("Points"))
        if self.source != "real" and work.pooled.total():
            ax.set_title(_("◆ the class’s real mean"), loc="right", fontsize="medium")
        ax.spines[["top", "right", "left"]].set_visible(False)


@lru_cache(maxsize=2 * len(DICE))
def _rolled(seed: str, throws: int) -> Counter[int]:
    return Counter(Random(seed).choices(FACES, k=throws))


@dataclass(frozen=True)
class SimulatedBeams(Beams):
    source: ClassVar[str] = "simulated"
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"throws": range(20_001), "run": RUNS}

    def counts(self, work: Work, die: int) -> list[int]:
        rolled = _rolled(f"{work.seed} {self.key} {self.dial(work, 'run')} {die}", self.dial(work, "throws"))
        return [rolled[face] for face in FACES]

    def caption(self, throws: int) -> str:
        return counted(throws)

    def draw(self, card: Card) -> Child:
        return [more(card), super().draw(card)]


@dataclass(frozen=True)
class ExactBeams(Beams):
    """Each face weighs the same, and the pupil moves the pivot, a sixth of a point at a time."""

    source: ClassVar[str] = "exact"
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"pivot": range(10 * len(FACES) + 1)}

    def counts(self, work: Work, die: int) -> list[int]:
        return [1] * len(FACES)

    def pivot(self, work: Work, die: int) -> Fraction:
        return Fraction(self.dial(work, "pivot"), len(FACES))

    def caption(self, throws: int) -> str:
        return _("each face once")

    def verdict(self, work: Work, die: int) -> str:
        if not (off := mean(die) - self.pivot(work, die)):
            return _("balances at {mean}", mean=number(mean(die), 2))
        return _("tips right") if off > 0 else _("tips left")

    def draw(self, card: Card) -> Child:
        slider = card.nudged("pivot", _("Pivot"), lambda notch: number(notch / len(FACES), 2))
        return [slider, super().draw(card)]

    def rows(self, work: Work) -> Sequence[Row]:
        return super().rows(work) if self.key in work.parts else ()
