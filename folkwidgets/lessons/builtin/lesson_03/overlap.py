"""The grid of three dice, with a lamp for each way to score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.lessons.builtin.common import grid
from folkwidgets.lessons.builtin.common.grid import Cell, Throw
from folkwidgets.lessons.part import OnPaper, Row
from folkwidgets.lessons.parts.card import Card, Picture
from folkwidgets.lessons.work import Work
from folkwidgets.rules.chouette import Combination, combination
from folkwidgets.widgets.scene import Child, Node, el, pressed
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _making(*made: Combination) -> frozenset[Throw]:
    return frozenset(throw for throw in grid.THROWS if combination(throw) in made)


PAIRS = _making(Combination.CHOUETTE, Combination.BLEU_ROUGE)
SUMS = _making(Combination.GRELOTTINE, Combination.BLEU_ROUGE)
TRIPLES = _making(Combination.SLOUBI)
BOTH, SCORING = PAIRS & SUMS, PAIRS | SUMS | TRIPLES
LAMPS = {"pairs": PAIRS, "sums": SUMS, "triples": TRIPLES}


def _cells() -> dict[str, Cell]:
    pairs, sums, triples = _("Pairs"), _("Sums"), _("Triples")
    return {
        "pairs": Cell("gold", pairs[0], pairs),
        "sums": Cell("blue", sums[0], sums),
        "both": Cell("both", pairs[0] + sums[0], _("Both at once")),
        "triples": Cell("red", triples[0], triples),
    }


@dataclass(frozen=True)
class Overlap(Picture):
    """Under the grid, a sum fills in as the questions keyed "pairs", "sums", "both" and "score" are answered."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = dict.fromkeys([*LAMPS, "both"], (0, 1))

    def on_paper(self) -> OnPaper:
        return OnPaper(diagram="folkwidgets.lessons.builtin.common.diagram:grid")

    def sprites(self, work: Work) -> Sequence[str]:
        return grid.SPRITES

    def _look(self, work: Work) -> Callable[[Throw], Cell]:
        cells, lit = _cells(), [lamp for lamp in LAMPS if self.dial(work, lamp)]
        shown = {throw: cells[lamp] for lamp in lit for throw in LAMPS[lamp]}
        if self.dial(work, "both") or {"pairs", "sums"} <= set(lit):
            shown |= dict.fromkeys(BOTH, cells["both"])
        dark = Cell()
        return lambda throw: shown.get(throw, dark)

    def draw(self, card: Card) -> Child:
        cells = _cells()
        lamps = (self._lamp(card, lamp, cell) for lamp, cell in cells.items())
        return [el(".lamps", lamps), grid.grid(self._look(card.work), legend=False), self._sum(card, cells)]

    def _lamp(self, card: Card, lamp: str, cell: Cell) -> Node:
        # "Both" shows the overlap alone, so it and the other lamps put each other out.
        others = dict.fromkeys(LAMPS if lamp == "both" else ["both"], 0)
        to = others | {lamp: 1 - card[lamp]}
        return card.turns(".tab", grid.swatch(cell), cell.name, to=to, name=lamp, aria_pressed=pressed(card[lamp]))

    def _sum(self, card: Card, cells: Mapping[str, Cell]) -> Node:
        earned = {part.key for part in card.work.lesson.steps["calculate"] if part.done(card.work)}
        if card["triples"] or "score" in earned:
            earned.add("triples")

        def term(key: str, throws: frozenset[Throw], name: str) -> Node:
            return el("span.lamp-term", el("b", str(len(throws)) if key in earned else "?"), el("small", name))

        terms = [term(key, throws, cells[key].name) for key, throws in (LAMPS | {"both": BOTH}).items()]
        # The signs are the lesson's discovery, so they wait for the last answer.
        signs = "++−=" if "score" in earned else "    "
        joined = ([each, el("b", sign)] for each, sign in zip(terms, signs, strict=True))
        return el("p.lamp-sum", joined, term("score", SCORING, _("Throws that score")))

    def rows(self, work: Work) -> Sequence[Row]:
        return grid.grid_rows(self._look(work)) if any(self.dial(work, lamp) for lamp in self.dials) else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        grid.plot_grid(ax, self._look(work))

    def still(self, card: Card) -> Child:
        return [grid.grid(self._look(card.work)), self._sum(card, _cells())]
