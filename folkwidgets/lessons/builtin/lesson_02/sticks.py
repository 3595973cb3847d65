"""The sixteen throws of four sticks: grown as a tree, and sorted by score."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.drawing.palette import DARK_WOOD, INK, IVORY
from folkwidgets.lessons.part import OnPaper, Row
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.parts.card import Card, Picture
from folkwidgets.lessons.work import Work
from folkwidgets.rules.nyout import score
from folkwidgets.widgets.scene import Child, Node, el, pressed
from folkwidgets.words import _, listed, ngettext, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STICKS = 4
FLAT, ROUND = "f", "r"


def falls(sticks: int) -> list[str]:
    """Every way for so many sticks to fall, a letter for each stick, in the tree's order."""
    return ["".join(sides) for sides in product((FLAT, ROUND), repeat=sticks)]


def score_of(fall: str) -> int:
    return score([side == FLAT for side in fall])


THROWS = falls(STICKS)
WAYS = Counter(sorted(map(score_of, THROWS)))
ALL_SORTED = 2 ** len(THROWS) - 1


def _sides(fall: str) -> list[str]:
    return [_("flat side up") if side == FLAT else _("round side up") for side in fall]


def _drawn(fall: str) -> Node:
    """Flatter than the game's sticks, whose two sides are hard to tell apart at this size."""
    return el("span.fall", (el("i", data_side=side) for side in fall), aria_hidden="true")


def _place(fall: str) -> tuple[float, float]:
    """Where a branch ends, in hundredths of the tree's width and height."""
    return (2, 17, 36, 59, 84)[len(fall)], 100 * (falls(len(fall)).index(fall) + 0.5) / 2 ** len(fall)


def _table(throws: Sequence[str]) -> Sequence[Row]:
    header = [*(_("Stick {number}", number=n + 1) for n in range(STICKS)), _("Score")]
    rows: list[Row] = [[*_sides(fall), score_of(fall)] for fall in throws]
    return [header, *rows]


def _plot_fall(ax: "Axes", fall: str, x: float, y: float, apart: float, height: float) -> None:
    for n, side in enumerate(fall):
        left, colour = x + (n - (len(fall) - 1) / 2) * apart, IVORY if side == FLAT else DARK_WOOD
        ax.bar(left, height, 0.75 * apart, y - height / 2, color=colour, edgecolor=INK, linewidth=0.6, zorder=3)


def _plot_key(ax: "Axes") -> None:
    from matplotlib.patches import Patch

    sides = zip((IVORY, DARK_WOOD), _sides(FLAT + ROUND), strict=True)
    handles = [Patch(facecolor=colour, edgecolor=INK, label=side) for colour, side in sides]
    ax.legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


@dataclass(frozen=True)
class Tree(Picture):
    """The pupil chooses how each stick falls, and the tree grows every other way that it could have."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {
        "path": tuple(fall for sticks in range(STICKS + 1) for fall in falls(sticks))
    }

    def on_paper(self) -> OnPaper:
        return OnPaper(diagram="folkwidgets.lessons.builtin.lesson_02.diagram:tree")

    def draw(self, card: Card) -> Child:
        path = card["path"]
        grown = len(path) == STICKS
        choices = (
            card.turns(".plain", _drawn(side), words, to={"path": (path + side)[:STICKS]}, name=side, disabled=grown)
            for side, words in zip((FLAT, ROUND), _sides(FLAT + ROUND), strict=True)
        )
        back = card.turns(".quiet", _("One stick less"), to={"path": path[:-1]}, name="back", disabled=not path)
        if grown:
            said = _("Your branch scores {score}. Each other end is another throw.", score=score_of(path))
        else:
            said = _("How does stick {number} fall?", number=len(path) + 1)
        forks = [fall for sticks in range(1, len(path) + 1) for fall in falls(sticks)]
        branches = (
            el(
                "polygon",
                points="{},{} {},{}".format(*_place(fall[:-1]), *_place(fall)),
                data_on=path.startswith(fall),
                key=fall,
            )
            for fall in forks
        )
        ends = (
            el(
                ".fork",
                _drawn(fall),
                el("b", str(score_of(fall))) if len(fall) == STICKS else None,
                css=dict(zip("xy", _place(fall), strict=True)),
                data_on=path.startswith(fall),
                key=f"to {fall}",
            )
            for fall in ["", *forks]
        )
        spoken = " ".join(f"{listed(_sides(fall))}." for fall in falls(len(path)) if fall) or said
        lines = el("svg", branches, viewBox="0 0 100 100", preserveAspectRatio="none")
        return [
            el(".row.growing", el("p", said, role="status"), choices, back),
            el(".stick-tree", lines, ends, role="img", aria_label=spoken, css={"ends": 2 ** len(path)}),
        ]

    def rows(self, work: Work) -> Sequence[Row]:
        return _table(THROWS) if len(self.dial(work, "path")) == STICKS else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        for fall in (fall for sticks in range(1, STICKS + 1) for fall in falls(sticks)):
            ax.plot(*zip(_place(fall[:-1]), _place(fall), strict=True), color=DARK_WOOD, linewidth=1)
            _plot_fall(ax, fall, *_place(fall), 1.6, 4.6)
        for fall in THROWS:
            ax.text(90, _place(fall)[1], str(score_of(fall)), va="center", weight="bold")
        ax.set(xlim=(0, 95), ylim=(100, 0))
        ax.axis("off")
        _plot_key(ax)


@dataclass(frozen=True)
class Sorting(Picture):
    """A card for each throw. A tap sends it to the pile of its score, and the piles become the bar chart."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"sorted": range(ALL_SORTED + 1)}
    """A bit for each of THROWS."""

    def _piles(self, work: Work) -> dict[int, list[str]]:
        chosen = [fall for n, fall in enumerate(THROWS) if self.dial(work, "sorted") >> n & 1]
        return {points: [fall for fall in chosen if score_of(fall) == points] for points in WAYS}

    def draw(self, card: Card) -> Child:
        piles, real = self._piles(card.work), card.work.pooled
        compared = card["sorted"] == ALL_SORTED and real.total() > 0
        feet = (
            el(
                "li",
                el("b", str(points)),
                ngettext("{n} way", "{n} ways", len(pile)),
                el("small", percent(real[str(points)] / real.total())) if compared else None,
            )
            for points, pile in piles.items()
        )
        cards = (self._card(card, n, piles) for n in range(len(THROWS)))
        told = _("Under each pile: its share of the class’s {throws}.", throws=charts.real(real.total()))
        return [
            el(
                ".row",
                card.turns(".plain", _("Sort them all"), to={"sorted": ALL_SORTED}, name="all"),
                card.turns(".quiet", _("Put them back"), to={"sorted": 0}, name="none"),
            ),
            el(
                ".sorting",
                el(".sorting-table", cards, css={"high": max(WAYS.values())}),
                el("ul", feet, aria_live="polite"),
                data_sorted=card["sorted"] == ALL_SORTED,
            ),
            el("p.aside", told if compared else _("Tap a card to move it. Pale sticks are flat side up.")),
        ]

    def _card(self, card: Card, n: int, piles: Mapping[int, list[str]]) -> Node:
        fall, points = THROWS[n], score_of(THROWS[n])
        piled = fall in piles[points]
        row, column = (piles[points].index(fall), points - 1) if piled else divmod(n, STICKS)
        return card.turns(
            ".fall-card",
            _drawn(fall),
            to={"sorted": card["sorted"] ^ 1 << n},
            name=fall,
            aria_label=listed(_sides(fall)),
            aria_pressed=pressed(piled),
            css={"row": row, "column": column, "wait": n if card["sorted"] in (0, ALL_SORTED) else 0},
        )

    def rows(self, work: Work) -> Sequence[Row]:
        piled = [fall for pile in self._piles(work).values() for fall in pile]
        return _table(piled) if piled else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        for points, pile in self._piles(work).items():
            for height, fall in enumerate(pile, start=1):
                _plot_fall(ax, fall, points, height, 0.13, 0.8)
        ax.set(xticks=list(WAYS), xlim=(0.5, 5.5), ylim=(0.4, max(WAYS.values()) + 0.6), xlabel=_("Score"))
        ax.spines[["top", "right"]].set_visible(False)
        _plot_key(ax)
