"""The parts that throw on screen. Nothing that they throw is ever added to a real tally."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, cycle, islice
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from folkwidgets.lessons.part import Row
from folkwidgets.lessons.parts import charts, trials
from folkwidgets.lessons.parts.asking import answered
from folkwidgets.lessons.parts.card import RUNS, Card, Picture
from folkwidgets.lessons.work import Work
from folkwidgets.play import cup as cups
from folkwidgets.rules import options as check
from folkwidgets.tallies.recordings import Outcome, make_a_whole
from folkwidgets.widgets import elements
from folkwidgets.widgets.chart import counted
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, language, number
from folkwidgets.words.throws import fell

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_SIMULATED = 100_000
MOST_SHOWN = 12
_SPRITES = {"dice": elements.DICE, "coin": elements.COINS, "bones": elements.BONES, "sticks": elements.STICKS[:2]}


def simulated(work: Work, purpose: str, chances: Sequence[Fraction | float], count: int) -> list[int]:
    """The first `count` throws of a sequence, as indices into `chances`. A reload brings the same ones."""
    rng, drawn = _sequence(f"{work.seed} {purpose}", tuple(chances))
    if count > len(drawn):
        drawn += rng.choices(
            range(len(chances)), cum_weights=list(accumulate(map(float, chances))), k=count - len(drawn)
        )
    return drawn[:count]


@lru_cache(maxsize=8)
def _sequence(seed: str, _chances: tuple[Fraction | float, ...]) -> tuple[Random, list[int]]:
    return Random(seed), []


def more(card: Card, dial: str = "throws", steps: Sequence[int] = (1, 10, 100, 1000)) -> Node:
    """Buttons that add to a simulation, and one that clears it."""
    adds = (
        card.adds(".plain", f"+{number(step)}", dial=dial, step=step, aria_label=_("Simulate {count} more", count=step))
        for step in steps
    )
    return el(".row.batches", adds, card.afresh(".quiet", "clear", _("Clear"), **{dial: 0}))


@dataclass(frozen=True)
class Throwing(Picture):
    """A handful to throw and look at, with no chart to give the answer away.

    >>> Throwing("toss", "Toss the coin a few times.", "coin", 1).kind
    'coin'
    """

    kind: str = "dice"
    """ "dice", "coin", "bones" or "sticks"."""
    count: int = 3
    """Of dice, coins or bones. Sticks come in fours."""
    says: Callable[[tuple[Any, ...]], str] | None = None
    """What to tell the pupil about the faces that fell."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"throws": range(MOST_SIMULATED)}

    def __post_init__(self) -> None:
        check.one_of("kind", self.kind, tuple(_SPRITES))
        check.whole("count", self.count, 1, MOST_SHOWN)

    def sprites(self, work: Work) -> Sequence[str]:
        return _SPRITES[self.kind]

    def draw(self, card: Card) -> Child:
        throws = card["throws"]
        cup = _cup(self.kind, min(self.count, cups.MOST_THROWN))
        count = len(cup.faces) if self.kind == "sticks" else self.count
        faces = tuple(card.rng(throws).choices(list(cup.one), list(map(float, cup.one.values())), k=count))
        faces = faces if throws else tuple(islice(cycle(cup.faces), count))
        if self.kind == "sticks":
            things = [elements.sticks(faces, throws)]
        elif self.kind == "dice":
            things = [el(".thing", elements.die(face, n, throws)) for n, face in enumerate(faces)]
        elif self.kind == "coin":
            things = [el(".thing", elements.coin(face, n, throws)) for n, face in enumerate(faces)]
        else:
            things = [
                el(".thing", elements.bone(face, n, throws), el("span.label", face)) for n, face in enumerate(faces)
            ]
        said = f"{fell(self.kind, faces)} {self.says(faces) if self.says else ''}".strip()
        return el(
            ".felt",
            el(".thrown", things, data_kind=self.kind, data_many=count > cups.MOST_THROWN, css={"count": count}),
            el("p.fell", said, role="status", data_tells=True),
            card.adds(".main", _("Throw"), dial="throws", step=1),
        )


@lru_cache(maxsize=16)
def _cup(kind: str, count: int) -> cups.Cup:
    if kind == "sticks":
        return cups.sticks(Fraction(1, 2), 0)
    if kind == "coin":
        return cups.coins(count, 0)
    return cups.dice(count, 0) if kind == "dice" else cups.bones(count, None, 0)


@dataclass(frozen=True)
class Simulation(Picture):
    """The computer's throws, as a chart: the lesson's first recording at its chances, or the results of `trial`.

    >>> def two_dice(rng):
    ...     return rng.randint(1, 6) + rng.randint(1, 6)
    >>> Simulation("sums", "Which total comes most?", two_dice).key
    'sums'
    """

    trial: trials.Trial | None = None
    """Given a `random.Random`, it returns one result: a number, a short text, True or False."""
    counted: Callable[[int], str] = field(default=counted, kw_only=True)
    """Words a total, for trials that are something other than throws. It should say that they are simulated."""
    theory: bool = field(default=False, kw_only=True)
    """Whether the exact chances are drawn over the bars from the start. Otherwise the questions earn them."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"throws": range(MOST_SIMULATED + 1), "run": RUNS}

    def __post_init__(self) -> None:
        if self.trial is not None and not (callable(self.trial) and isinstance(self.trial, Hashable)):
            check.refuse("trial", "a function of a random.Random", self.trial)
        if self.trial and self.theory:
            raise ValueError("A Simulation of a function knows no exact chances, so it cannot have theory=True.")

    def outcomes(self, work: Work) -> Sequence[Outcome]:
        return work.lesson.recordings[0].outcomes

    def chances(self, work: Work) -> list[Fraction]:
        chances = [outcome.chance for outcome in self.outcomes(work) if outcome.chance is not None]
        if len(chances) != len(self.outcomes(work)):
            raise ValueError("A Simulation needs a chance for each outcome of the lesson's first recording.")
        if not make_a_whole(self.outcomes(work)):
            raise ValueError(f"A Simulation needs chances that add up to 1, and these add up to {sum(chances)}.")
        return chances

    def _earned_chances(self, work: Work) -> list[Fraction]:
        return self.chances(work) if not self.trial and (self.theory or answered(work)) else []

    def thrown(self, work: Work) -> list[int]:
        return simulated(work, f"{self.key} {self.dial(work, 'run')}", self.chances(work), self.dial(work, "throws"))

    def counts(self, work: Work) -> list[int]:
        counts = Counter(self.thrown(work))
        return [counts[n] for n in range(len(self.outcomes(work)))]

    def sprites(self, work: Work) -> Sequence[str]:
        return [] if self.trial else [name for outcome in self.outcomes(work) for name in outcome.sprites]

    def _trials(self, work: Work) -> trials.Trials:
        assert self.trial
        return trials.trials(self.trial, f"{work.seed} {self.key} {self.dial(work, 'run')}", language())

    def _bars(self, work: Work) -> tuple[list[str], list[int]]:
        if not self.trial:
            return [outcome.label for outcome in self.outcomes(work)], self.counts(work)
        bars = trials.tallied(self._trials(work).first(self.dial(work, "throws")))
        return [label for label, _count in bars], [count for _label, count in bars]

    def draw(self, card: Card) -> Child:
        labels, counts = self._bars(card.work)
        chart = charts.shares(
            labels,
            counts,
            self.counted(sum(counts)),
            sprites=() if self.trial else [outcome.sprites for outcome in self.outcomes(card.work)],
            chances=self._earned_chances(card.work),
            simulated=True,
        )
        if not self.trial:
            return [more(card), chart]
        trouble = self._trials(card.work).fault
        if not trouble and sum(counts) < card["throws"]:
            trouble = _(
                "The simulation’s function is too slow: it was stopped after {done} of {asked} runs.",
                done=number(sum(counts)),
                asked=number(card["throws"]),
            )
        says = el("p.says", trouble, role="status", data_mood="wrong" if trouble else None, key="says")
        return [more(card), says, el(".own-trials", chart, key="chart") if labels else None]

    def rows(self, work: Work) -> Sequence[Row]:
        labels, counts = self._bars(work)
        return [(_("Outcome"), _("Simulated count")), *zip(labels, counts, strict=True)] if any(counts) else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        labels, counts = self._bars(work)
        chances = self._earned_chances(work)
        charts.plot_shares(ax, labels, counts, self.counted(sum(counts)), chances=chances, simulated=True)
