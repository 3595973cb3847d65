"""What a class's bones say: a posterior that sharpens, and their chi-square among simulated classes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.drawing.palette import DARK_WOOD, INDIGO, INK, IVORY, VERMILION
from folkwidgets.lessons.builtin.lesson_10a.inference import beta_curve, chi_square, credible
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.parts.card import RUNS, Card, Picture
from folkwidgets.lessons.parts.throwing import more
from folkwidgets.lessons.work import Work
from folkwidgets.rules.osselets import FACES, SHEEP_ODDS
from folkwidgets.tallies.recordings import MOST_GROUPS
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, number, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MADE_UP = ((23, 17, 6, 4), (19, 20, 8, 3), (25, 15, 5, 5), (21, 18, 7, 4), (20, 19, 8, 3), (24, 16, 5, 5))
"""Six groups that never threw a bone, in the order of FACES."""
SOURCE = "source"
PRIORS = {"flat": (1,) * len(FACES), **{str(n): tuple(int(n * odds) for odds in SHEEP_ODDS) for n in (20, 200)}}
LARGEST_CLASS = 1000
"""Throws in a simulated class. The statistic's law barely moves beyond it."""

_BINS, _LEFT, _WIDTH, _FLOOR, _HEIGHT = 20, 20, 360, 170, 145


def summed(groups: Sequence[Sequence[int]]) -> list[int]:
    return [sum(group[face] for group in groups) for face in range(len(FACES))]


def _made_up(work: Work) -> bool:
    return bool(work.parts.get(SOURCE, {}).get("data") == "made-up")


def _groups(work: Work) -> Sequence[Sequence[int]]:
    real = ([work.groups[group].counts[face] for face in FACES] for group in work.counted())
    return MADE_UP if _made_up(work) else [group for group in real if any(group)]


def counts(work: Work) -> list[int]:
    """The data under study: the real throws or the made-up ones, never both."""
    return summed(_groups(work))


def source(work: Work) -> str:
    return _("Made-up sample") if work.made_up or _made_up(work) else _("The class’s real throws")


def _axis(labels: Sequence[str]) -> list[Node]:
    ticks = (
        el("text", label, x=_LEFT + _WIDTH * n // (len(labels) - 1), y=_FLOOR + 18) for n, label in enumerate(labels)
    )
    return [el("line.evidence-axis", x1=_LEFT, x2=_LEFT + _WIDTH, y1=_FLOOR, y2=_FLOOR), *ticks]


def _mark(share: float, label: str) -> Node:
    x = round(_LEFT + _WIDTH * share, 1)
    return el(
        "g.evidence-mark", el("line", x1=x, x2=x, y1=18, y2=_FLOOR), el("text", label, x=min(max(x, 55), 345), y=13)
    )


@dataclass(frozen=True)
class Source(Picture):
    """Chooses the data. Its key must be SOURCE."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"data": ("real", "made-up")}

    def throws_instead(self, work: Work) -> str:
        made_up = "; ".join(f"{face}: {n}" for face, n in zip(FACES, summed(MADE_UP), strict=True))
        return f"{source(work)} ({made_up})" if _made_up(work) else ""

    def draw(self, card: Card) -> Child:
        tabs = el(
            ".row",
            card.turns(".tab", _("The class’s real throws"), to={"data": "real"}),
            card.turns(".tab", _("Made-up sample"), to={"data": "made-up"}),
        )
        faces = (el("li", el("i", face), el("b", str(n))) for face, n in zip(FACES, counts(card.work), strict=True))
        warning = _("Nobody threw these. They are never added to the real throws.")
        made_up = _made_up(card.work)
        return [
            tabs,
            el("ul.evidence-counts", faces, data_made_up=made_up),
            el("p.aside", warning) if made_up else None,
        ]


@dataclass(frozen=True)
class Posterior(Picture):
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {
        "face": FACES,
        "prior": tuple(PRIORS),
        "groups": range(MOST_GROUPS + 1),
    }
    starts: ClassVar[Mapping[str, int | str]] = {"groups": MOST_GROUPS}

    def laws(self, work: Work) -> list[tuple[int, int]]:
        """The beta law of the chosen face's chance: the prior, then after each group."""
        face, prior = FACES.index(self.dial(work, "face")), PRIORS[self.dial(work, "prior")]
        laws = [(prior[face], sum(prior) - prior[face])]
        for group in _groups(work)[: self.dial(work, "groups")]:
            laws.append((laws[-1][0] + group[face], laws[-1][1] + sum(group) - group[face]))
        return laws

    def draw(self, card: Card) -> Child:
        laws, groups = self.laws(card.work), len(_groups(card.work))
        seen, (low, high) = len(laws) - 1, credible(*laws[-1])
        earlier = laws[1 : -1 : max(seen // 4, 1)]
        top = max(12, *(y for law in (laws[0], *earlier, laws[-1]) for _x, y in beta_curve(*law)))

        def curve(name: str, law: tuple[int, int], start: float = 0, end: float = 1) -> Node:
            inside = [(x, y) for x, y in beta_curve(*law) if start <= x <= end]
            closed = [(inside[0][0], 0), *inside, (inside[-1][0], 0)]
            line = "M" + "L".join(f"{_LEFT + _WIDTH * x:.1f} {_FLOOR - _HEIGHT * y / top:.1f}" for x, y in closed)
            return el(f"path.evidence-{name}", d=line, key=law if name == "earlier" else name)

        chart = el(
            "svg",
            curve("band", laws[-1], low, high),
            (curve("earlier", law) for law in earlier),
            curve("posterior", laws[-1]),
            curve("prior", laws[0]),
            _mark(float(SHEEP_ODDS[FACES.index(card["face"])]), _("Textbook")),
            _axis([percent(n / 5) for n in range(6)]),
            viewBox="0 0 400 194",
            aria_hidden="true",
        )
        told = _(
            "Throws used: {count}. With 95% credibility, the chance of {face} lies between {low} and {high}.",
            count=sum(laws[-1]) - sum(laws[0]),
            face=card["face"],
            low=percent(low, 1),
            high=percent(high, 1),
        )
        key = _("Dashed: the prior. Thin: earlier groups. Thick: the posterior, with its middle 95% shaded.")
        caption = el("figcaption", el("b", source(card.work)), told, role="status")
        priors = (
            card.turns(
                ".tab",
                _("Flat over the four faces") if name == "flat" else _("Textbook, worth {count} throws", count=name),
                to={"prior": name},
            )
            for name in PRIORS
        )
        return [
            el(".row", (card.turns(".tab", face, to={"face": face}) for face in FACES)),
            el("figure.evidence", caption, chart, el("p.aside", key), data_made_up=_made_up(card.work)),
            el(
                ".row",
                card.turns(".plain", _("Prior alone"), to={"groups": 0}, name="none"),
                card.turns(
                    ".plain", _("One more group"), to={"groups": seen + 1}, name="next", disabled=seen == groups
                ),
                card.turns(".plain", _("Every group"), to={"groups": MOST_GROUPS}, name="all"),
            ),
            el("b", _("Start from this prior:")),
            el(".row", priors),
        ]

    def rows(self, work: Work) -> Sequence[Row]:
        laws = self.laws(work)
        heads = (f"{self.dial(work, 'face')} ({source(work)})", _("Posterior density"))
        return [heads, *beta_curve(*laws[-1])] if len(laws) > 1 else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        laws = self.laws(work)
        ax.plot(*zip(*beta_curve(*laws[0]), strict=True), "--", color=INK, label=_("Prior alone"))
        ax.plot(*zip(*beta_curve(*laws[-1]), strict=True), color=DARK_WOOD, lw=2.5, label=_("Posterior density"))
        ax.axvline(
            float(SHEEP_ODDS[FACES.index(self.dial(work, "face"))]), color=VERMILION, ls=":", label=_("Textbook")
        )
        ax.set(xlim=(0, 1), xlabel=self.dial(work, "face"), title=source(work))
        ax.legend(frameon=False)


@lru_cache(maxsize=4)
def _simulation(seed: str, _throws: int) -> tuple[Random, list[float]]:
    return Random(seed), []


@dataclass(frozen=True)
class Classes(Picture):
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"classes": range(1001), "run": RUNS}

    def statistics(self, work: Work) -> list[float]:
        throws = min(sum(counts(work)), LARGEST_CLASS)
        wanted = self.dial(work, "classes") if throws else 0
        rng, found = _simulation(f"{work.seed} {self.dial(work, 'run')}", throws)
        urn = [face for face, count in zip(FACES, PRIORS["20"], strict=True) for _n in range(count)]
        while len(found) < wanted:
            thrown = Counter(rng.choices(urn, k=throws))
            found.append(chi_square([thrown[face] for face in FACES]))
        return found[:wanted]

    def _bins(self, work: Work) -> list[int]:
        bins = Counter(min(int(each), _BINS - 1) for each in self.statistics(work))
        return [bins[n] for n in range(_BINS)]

    def draw(self, card: Card) -> Child:
        data = counts(card.work)
        if not any(data):
            return el("p.says", _("Enter some throws, or choose the made-up sample, in step 4."))
        ours, found, bins = chi_square(data), self.statistics(card.work), self._bins(card.work)
        width, top = _WIDTH // _BINS, max(*bins, 10)
        heights = [round(_HEIGHT * count / top, 1) for count in bins]
        bars = (
            el("rect", x=_LEFT + width * n + 1, y=round(_FLOOR - h, 1), width=width - 2, height=h)
            for n, h in enumerate(heights)
        )
        x = round(_WIDTH * min(ours / _BINS, 1), 1)
        chart = el(
            "svg",
            el("rect.evidence-tail", x=_LEFT + x, y=18, width=round(_WIDTH - x, 1), height=_FLOOR - 18),
            el("g.evidence-bars", bars),
            _mark(x / _WIDTH, _("Our χ²")),
            _axis([*map(number, range(0, _BINS, 5)), f"{_BINS}+"]),
            viewBox="0 0 400 194",
            aria_hidden="true",
        )
        told = _(
            "Each simulated class throws textbook bones {throws} times. Classes with a χ² at least as"
            " large as ours: {beyond} of {count}.",
            throws=min(sum(data), LARGEST_CLASS),
            count=len(found),
            beyond=sum(each >= ours - 1e-9 for each in found),
        )
        caption = el("figcaption", el("b", source(card.work)), told, role="status")
        return [
            more(card, "classes", (1, 10, 100)),
            el("figure.evidence", caption, chart, data_made_up=_made_up(card.work)),
        ]

    def rows(self, work: Work) -> Sequence[Row]:
        bins = self._bins(work)
        return [(_("χ² from"), _("Simulated count")), *enumerate(bins)] if any(bins) else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        ax.bar(range(_BINS), self._bins(work), 1, align="edge", color=IVORY, edgecolor=INDIGO, hatch="//")
        ax.axvline(min(chi_square(counts(work)), _BINS), color=VERMILION, label=source(work))
        ax.set(xlabel="χ²", ylabel=_("Simulated count"))
        ax.legend(frameon=False)
