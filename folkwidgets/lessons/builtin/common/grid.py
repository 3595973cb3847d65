"""The 216 throws of three dice, in six blocks of six rows and six columns."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from folkwidgets.drawing.palette import GOLD, INDIGO, INK, IVORY, VERMILION
from folkwidgets.lessons.part import Row
from folkwidgets.rules.chouette import FACES
from folkwidgets.widgets import elements
from folkwidgets.widgets.scene import Node, el, picture
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Throw = tuple[int, int, int]
THROWS: tuple[Throw, ...] = tuple(product(FACES, FACES, FACES))
SPRITES = elements.DICE

# Fill and ink, as in grid.css.
_TONES = {
    "plain": ("#f1e6cf", INK),
    "out": (IVORY, "#b39a70"),
    "gold": (GOLD, INK),
    "blue": ("#9db4d6", INK),
    "both": (INDIGO, IVORY),
    "red": (VERMILION, IVORY),
}


class Cell(NamedTuple):
    """How a throw is shown."""

    tone: str = "plain"
    """ "plain", "out" (ruled out: it shrinks away), "gold", "blue", "both" (gold and blue at once) or "red"."""
    label: str = ""
    """A sign or two, so that colour is never all that tells cells apart."""
    name: str = ""
    """What it means, for the legend, a screen reader and a spreadsheet. With none, the legend skips it."""


Look = Callable[[Throw], Cell]


def swatch(cell: Cell) -> Node:
    return el("span.grid216-cell", cell.label, data_tone=cell.tone, aria_hidden="true")


def grid(look: Look, legend: bool = True) -> Node:
    """The part that draws it gives `SPRITES` as its sprites. The legend names the cells, and doesn't count them."""
    cells = {throw: look(throw) for throw in THROWS}
    named = sorted({cell for cell in cells.values() if cell.name}, key=_in_order)
    key = (el("span", swatch(cell), cell.name) for cell in named if legend)
    how = _("One square for each throw. The first die picks the block, the second the row, and the third the column.")
    return el(
        "figure.grid216",
        el(".grid216-blocks", (_block(first, cells, named) for first in FACES)),
        el("figcaption", el("p.grid216-key", key), el("p.aside", how)),
    )


def _in_order(cell: Cell) -> tuple[int, Cell]:
    return list(_TONES).index(cell.tone), cell


def _block(first: int, cells: dict[Throw, Cell], named: Sequence[Cell]) -> Node:
    squares = [picture("", f"die-{first}"), *(el("small", str(third)) for third in FACES)]
    spoken: dict[Cell, list[str]] = {cell: [] for cell in named}
    for second in FACES:
        squares.append(el("small", str(second)))
        for third in FACES:
            cell, written = cells[first, second, third], f"{first}-{second}-{third}"
            squares.append(el("span.grid216-cell", cell.label, data_tone=cell.tone, title=written))
            spoken.get(cell, []).append(written)
    said = [f"{cell.name} ({', '.join(throws)})." for cell, throws in spoken.items() if throws]
    label = " ".join([_("The first die shows {face}.", face=first), *said])
    return el(".grid216-block", squares, role="img", aria_label=label, css={"wait": first})


def grid_rows(look: Look) -> Sequence[Row]:
    header = (_("First die"), _("Second die"), _("Third die"), _("Outcome"))
    return [header, *((*throw, look(throw).name) for throw in THROWS)]


def plot_grid(ax: "Axes", look: Look) -> None:
    from matplotlib.patches import Patch, Rectangle

    def write(x: float, y: float, text: object, colour: str = INK, weight: str = "normal") -> None:
        ax.text(x, y, str(text), color=colour, weight=weight, size=8, ha="center", va="center", parse_math=False)

    for first in FACES:
        left, top = (first - 1) % 3 * 8, (first - 1) // 3 * 8
        ax.add_patch(Rectangle((left - 0.45, top - 0.45), 0.9, 0.9, fill=False, edgecolor=INK))
        write(left, top, first, weight="bold")
        for face in FACES:
            write(left + face, top, face)
            write(left, top + face, face)
        for second, third in product(FACES, FACES):
            cell, x, y = look((first, second, third)), left + third, top + second
            fill, ink = _TONES[cell.tone]
            ax.add_patch(Rectangle((x - 0.45, y - 0.45), 0.9, 0.9, facecolor=fill))
            if cell.label:
                write(x, y, cell.label, ink)
    ax.set(xlim=(-0.6, 22.6), ylim=(14.6, -0.6), aspect="equal")
    ax.axis("off")
    if named := sorted({cell for cell in map(look, THROWS) if cell.name}, key=_in_order):
        handles = [Patch(facecolor=_TONES[cell.tone][0], label=f"{cell.label} {cell.name}".strip()) for cell in named]
        ax.legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=min(len(named), 4), frameon=False)
