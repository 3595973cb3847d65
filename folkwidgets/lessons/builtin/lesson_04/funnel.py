"""Many simulated groups' shares of dos, closing in on the true chance as each throws more."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from random import Random
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from folkwidgets.drawing.palette import DARK_WOOD, GOLD, INDIGO, INK, LIGHT_WOOD, VERMILION
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.parts.card import RUNS, Card, Picture
from folkwidgets.lessons.work import Work
from folkwidgets.rules.osselets import FACES, SHEEP_ODDS
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DOS = SHEEP_ODDS[FACES.index("dos")]
SIZES = range(20, 301, 20)
SIMULATED = 200
HIGHEST_STACK = 8


class Real(NamedTuple):
    name: str
    dos: int
    throws: int
    ours: bool = False

    @property
    def share(self) -> float:
        return self.dos / self.throws


def real_groups(work: Work) -> list[Real]:
    """Those that have thrown."""
    groups = (
        Real(work.group_name(n), group.counts["dos"], group.counts.total(), not n and not work.together)
        for n, group in enumerate(work.groups)
        if n in work.counted()
    )
    return [group for group in groups if group.throws]


def margin(size: int) -> float:
    """About 95% of groups are this close to the true chance."""
    return 1.96 * sqrt(DOS * (1 - DOS) / size)


@lru_cache(maxsize=8)
def _counts(seed: str) -> dict[int, tuple[int, ...]]:
    """Each group's dos at each size. A group keeps its earlier throws, so that its dot drifts and doesn't jump."""
    rng, chance = Random(seed), float(DOS)
    groups = [
        list(accumulate(int(rng.random() < chance) for _throw in range(SIZES[-1]))) for _group in range(SIMULATED)
    ]
    return {size: tuple(group[size - 1] for group in groups) for size in SIZES}


def _depth(size: int) -> float:
    """In hundredths of the funnel's height. A class that threw more than the last size stands at the bottom."""
    return round(5 + 90 * (min(max(size, SIZES[0]), SIZES[-1]) - SIZES[0]) / (SIZES[-1] - SIZES[0]), 1)


def _scatter(group: int) -> float:
    """An even spread from 0 to 1, by the golden ratio, which only keeps dots from hiding each other."""
    return group * 0.618034 % 1


def _stacked(counts: Sequence[int]) -> list[float]:
    """Each group's height, from 0 to 1, on the stack of those with the same count."""
    stacks: Counter[int] = Counter()
    tallest, heights = max(Counter(counts).values()), []
    for count in counts:
        heights.append(stacks[count] / tallest)
        stacks[count] += 1
    return heights


@lru_cache(maxsize=4 * len(SIZES))
def _trace(size: int, counts: tuple[int, ...]) -> str:
    spots = ((100 * dos / size, _depth(size) + 4 * _scatter(n) - 2) for n, dos in enumerate(counts))
    return "".join(f"M{x:.1f} {y:.1f}h.01" for x, y in spots)


def _lines() -> list[Node]:
    return [el("span.funnel-true", css={"x": float(DOS)}), el("span.funnel-half", css={"x": 0.5})]


@dataclass(frozen=True)
class Funnel(Picture):
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"size": SIZES, "run": RUNS}

    def counts(self, work: Work) -> dict[int, tuple[int, ...]]:
        """For each size up to the slider's."""
        every = _counts(f"{work.seed} {self.key} {self.dial(work, 'run')}")
        return {size: counts for size, counts in every.items() if size <= self.dial(work, "size")}

    def draw(self, card: Card) -> Child:
        size, counts = card["size"], self.counts(card.work)
        dots = (
            el("i", css={"x": dos / size, "y": height}, data_half=2 * dos >= size)
            for dos, height in zip(counts[size], _stacked(counts[size]), strict=True)
        )
        told = _(
            "{count} of {groups} simulated groups got half dos or more.",
            count=sum(2 * dos >= size for dos in counts[size]),
            groups=SIMULATED,
        )
        usual = _(
            "Further down, groups throw more. About 95% are in the shading: at {size} throws, from {low} to {high}.",
            size=size,
            low=percent(DOS - margin(size)),
            high=percent(DOS + margin(size)),
        )
        ticks = (el("span", percent(fifth / 5), css={"x": fifth / 5}) for fifth in range(6))
        again = card.afresh(".plain", "again", _("Simulate again"))
        return [
            el(".funnel-dials", card.slider("size", _("Throws for each group")), again),
            el(
                "figure.funnel",
                self._real(card.work),
                el("p", told, role="status"),
                el(".funnel-lane.funnel-cloud", _lines(), dots, aria_hidden="true"),
                el(".funnel-ticks", ticks, aria_hidden="true"),
                self._funnel(card.work, counts),
                el("figcaption", el("p", usual), self._legend(card.work)),
            ),
        ]

    def _real(self, work: Work) -> Child:
        if not (groups := real_groups(work)):
            return [el("p", _("Your class’s groups will appear here once they have thrown.")), None]
        stacks: Counter[int] = Counter()
        marks = []
        for group in groups:
            place = round(20 * group.share)
            css = {"x": group.share, "y": stacks[place] % HIGHEST_STACK}
            said = f"{group.name} ({group.dos}/{group.throws})"
            marks.append(el("span.funnel-real", css=css, data_own=group.ours, role="img", aria_label=said, title=said))
            stacks[place] += 1
        told = _(
            "Real groups with half dos or more: {count} of {groups}.",
            count=sum(2 * group.dos >= group.throws for group in groups),
            groups=len(groups),
        )
        high = min(max(stacks.values()), HIGHEST_STACK)
        return [el("p", told), el(".funnel-lane.funnel-class", _lines(), marks, css={"high": high})]

    def _funnel(self, work: Work, counts: Mapping[int, tuple[int, ...]]) -> Node:
        # It reaches past the first and last rows, so that a single row is shaded too.
        last = max(counts)
        side = [(margin(SIZES[0]), 0.0), *((margin(size), _depth(size)) for size in counts)]
        side.append((margin(last), _depth(last) + 5))
        edge = [(-off, y) for off, y in side] + side[::-1]
        band = el("polygon", points=" ".join(f"{100 * (DOS + off):.1f},{y:.1f}" for off, y in edge))
        traces = (el("path", d=_trace(size, each), key=size) for size, each in counts.items())
        sizes = (el("small", str(size), css={"y": _depth(size)}) for size in (SIZES[0], *SIZES[4::5]))
        total = work.pooled.total()
        whole = el("b", "★", css={"x": work.pooled["dos"] / total, "y": _depth(total)}) if total else None
        drawn = el("svg", band, traces, viewBox="0 0 100 100", preserveAspectRatio="none")
        return el(".funnel-lane.funnel-body", drawn, _lines(), sizes, whole, aria_hidden="true")

    def _legend(self, work: Work) -> Node:
        total = work.pooled.total()
        whole = _(
            "Whole class: {share} of {throws}",
            share=percent(work.pooled["dos"] / (total or 1)),
            throws=charts.real(total),
        )
        return el(
            "p.funnel-key",
            el("span", el("span.funnel-true"), _("Exact chance")),
            el("span", el("span.funnel-half"), _("Half dos")),
            el("span", el("span.funnel-real", data_own=True), _("Our group"))
            if any(group.ours for group in real_groups(work))
            else None,
            el("span", el("b", "★"), whole) if total else None,
        )

    def rows(self, work: Work) -> Sequence[Row]:
        counts = self.counts(work)
        header = [_("Simulated group"), *(_("dos in {size} throws", size=size) for size in counts)]
        return [header, *([n + 1, *(each[n] for each in counts.values())] for n in range(SIMULATED))]

    def plot(self, ax: "Axes", work: Work) -> None:
        counts = self.counts(work)
        low, high = ([DOS + side * margin(size) for size in counts] for side in (-1, 1))
        ax.fill_betweenx(list(counts), low, high, color=INDIGO, alpha=0.12, linewidth=0)
        spots = [(dos / size, size + 10 * _scatter(n) - 5) for size in counts for n, dos in enumerate(counts[size])]
        ax.plot(*zip(*spots, strict=True), ".", color=INDIGO, markersize=2, label=_("Simulated group"))
        ax.axvline(float(DOS), color=INK, linewidth=1, label=_("Exact chance"))
        ax.axvline(0.5, color=VERMILION, linestyle="--", label=_("Half dos"))
        if groups := real_groups(work):
            shares, sizes = [group.share for group in groups], [min(group.throws, SIZES[-1]) for group in groups]
            ax.plot(shares, sizes, "D", color=LIGHT_WOOD, mec=DARK_WOOD, clip_on=False, label=_("Real group"))
            total = work.pooled.total()
            whole = work.pooled["dos"] / total, min(total, SIZES[-1])
            ax.plot(*whole, "*", color=GOLD, mec=INK, markersize=14, clip_on=False, label=charts.real(total))
        ax.set_xticks([fifth / 5 for fifth in range(6)], [percent(fifth / 5) for fifth in range(6)])
        ax.set(xlim=(0, 1), ylim=(SIZES[-1] + 15, 0), xlabel=_("Share of dos"), ylabel=_("Throws for each group"))
        ax.spines[["top", "right"]].set_visible(False)
        ax.legend(loc="lower right", frameon=False)
