"""A Grelottine and a 6, each as the condition of the other: on the grid of 216, and in two-way tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.lessons.builtin.common import grid
from folkwidgets.lessons.builtin.common.grid import Cell, Look
from folkwidgets.lessons.part import OnPaper, Row
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.parts.card import Card, Picture
from folkwidgets.lessons.parts.throwing import Simulation, more
from folkwidgets.lessons.work import Work
from folkwidgets.rules.chouette import Combination, combination
from folkwidgets.widgets.chart import counted
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BOTH, GRELOTTINE, SIX, NEITHER = KINDS = ("both", "grelottine-only", "six-only", "neither")
KEPT = {"nothing": KINDS, "grelottine": (BOTH, GRELOTTINE), "six": (BOTH, SIX)}
"""What each condition leaves possible."""
GIVEN: Mapping[str, Sequence[int | str]] = {"given": tuple(KEPT)}


@cache
def kind(dice: tuple[int, ...]) -> str:
    if combination(dice) in (Combination.GRELOTTINE, Combination.BLEU_ROUGE):
        return BOTH if 6 in dice else GRELOTTINE
    return SIX if 6 in dice else NEITHER


WAYS = Counter(map(kind, grid.THROWS))


def names() -> dict[str, str]:
    return {
        BOTH: _("Grelottine with a 6"),
        GRELOTTINE: _("Grelottine, no 6"),
        SIX: _("A 6, no Grelottine"),
        NEITHER: _("Neither"),
    }


def _conditions(card: Card) -> Node:
    labels = (_("All throws"), _("Given a Grelottine"), _("Given a 6"))
    tabs = (card.turns(".tab", label, to={"given": given}) for given, label in zip(KEPT, labels, strict=True))
    return el(".givens", tabs, role="group", aria_label=_("What we know"))


def _strip(counts: Mapping[str, int], given: str) -> Node:
    """What the condition leaves stretches to the full width: it is the new whole."""
    pieces = (el("span", data_kind=each, css={"count": counts[each] if each in KEPT[given] else 0}) for each in KINDS)
    return el(".given-strip", pieces, aria_hidden="true")


def _table(counts: Mapping[str, int], given: str, caption: str) -> Node:
    def cell(*kinds: str) -> Node:
        return el(
            "td",
            str(sum(counts[each] for each in kinds)),
            data_kind=kinds[0] if len(kinds) == 1 else None,
            data_out=not set(kinds) <= set(KEPT[given]),
            data_whole=kinds == KEPT[given],
        )

    def row(name: str, with_six: Sequence[str], without: Sequence[str]) -> Node:
        every = (each for each in KINDS if each in (*with_six, *without))
        return el("tr", el("th", name, scope="row"), cell(*with_six), cell(*without), cell(*every))

    columns = (el("th", name, scope="col") for name in (_("A 6"), _("No 6"), _("Total")))
    rows = [
        row("Grelottine", [BOTH], [GRELOTTINE]),
        row(_("No Grelottine"), [SIX], [NEITHER]),
        row(_("Total"), [BOTH, SIX], [GRELOTTINE, NEITHER]),
    ]
    return el("table.two-way", el("caption", caption), el("thead", el("tr", el("td"), columns)), el("tbody", rows))


def _two_way(card: Card, counts: Mapping[str, int], caption: str, simulated: bool = False) -> Node:
    given = card["given"]
    left = sum(counts[each] for each in KEPT[given])
    figures = {"both": counts[BOTH], "left": left, "share": percent(counts[BOTH] / (left or 1))}
    if not left:
        said = _("No such throw yet.")
    elif given == "grelottine":
        said = _("Grelottines that have a 6: {both} out of {left}, or {share}.", **figures)
    elif given == "six":
        said = _("Throws with a 6 that are Grelottines: {both} out of {left}, or {share}.", **figures)
    else:
        said = _("Throws that are both: {both} out of {left}, or {share}.", **figures)
    shown = [
        _conditions(card),
        _table(counts, given, caption),
        _strip(counts, given),
        el("p.given-said", said, role="status"),
    ]
    return el(".given", shown, data_simulated=simulated)


@dataclass(frozen=True)
class RealTable(Picture):
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = GIVEN

    def draw(self, card: Card) -> Child:
        pooled = card.work.pooled
        return _two_way(card, pooled, charts.real(pooled.total()))

    def rows(self, work: Work) -> Sequence[Row]:
        pooled = work.pooled
        header = (charts.real(pooled.total()), _("A 6"), _("No 6"))
        body = [("Grelottine", pooled[BOTH], pooled[GRELOTTINE]), (_("No Grelottine"), pooled[SIX], pooled[NEITHER])]
        return [header, *body] if pooled.total() else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        kept, pooled = KEPT[self.dial(work, "given")], work.pooled
        counts = [pooled[each] for each in kept]
        charts.plot_shares(ax, [names()[each] for each in kept], counts, charts.real(sum(counts)))


@dataclass(frozen=True)
class SimulatedTable(Simulation):
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {**Simulation.dials, **GIVEN}

    def draw(self, card: Card) -> Child:
        counts = dict(zip(KINDS, self.counts(card.work), strict=True))
        return [more(card), _two_way(card, counts, counted(card["throws"]), simulated=True)]


@dataclass(frozen=True)
class Shrinking(Picture):
    """The throws that a condition rules out shrink away. The stars are left for the pupil to count."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = GIVEN

    def on_paper(self) -> OnPaper:
        return OnPaper(diagram="folkwidgets.lessons.builtin.common.diagram:grid")

    def sprites(self, work: Work) -> Sequence[str]:
        return grid.SPRITES

    def look(self, work: Work) -> Look:
        named, kept = names(), KEPT[self.dial(work, "given")]
        signs = {BOTH: ("both", "★"), GRELOTTINE: ("gold", "G"), SIX: ("blue", "6"), NEITHER: ("plain", "")}
        cells = {each: Cell(*signs[each], named[each]) if each in kept else Cell("out") for each in KINDS}
        return lambda throw: cells[kind(throw)]

    def draw(self, card: Card) -> Child:
        given = card["given"]
        said = _("{left} equally likely throws are possible.", left=sum(WAYS[each] for each in KEPT[given]))
        return el(
            ".given",
            _conditions(card),
            _strip(WAYS, given),
            el("p.given-said", said, role="status"),
            grid.grid(self.look(card.work)),
        )

    def rows(self, work: Work) -> Sequence[Row]:
        return grid.grid_rows(self.look(work)) if self.key in work.parts else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        grid.plot_grid(ax, self.look(work))
