"""A chart of the chance to win, move by move."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from folkwidgets.drawing.colours import Colours, colour_for_each
from folkwidgets.drawing.fonts import legibly
from folkwidgets.drawing.palette import DARK_WOOD, FELT, GOLD, INDIGO, INK, IVORY, VERMILION
from folkwidgets.words import _, percent

_COLOURS = (VERMILION, INDIGO, GOLD, FELT, DARK_WOOD)
_DASHES = ("-", "--", "-.", ":")


@legibly
def draw_chances(
    ax: Axes,
    chances: Sequence[Sequence[float]],
    names: Sequence[str],
    marks: Sequence[tuple[int, int]] = (),
    *,
    color: Colours = None,
) -> None:
    """Draw a line for each side. `chances` has a row for each step, and `marks` numbers some (step, side) points.

    ``color`` is one colour, or a list with one for each side.

    >>> from matplotlib.figure import Figure
    >>> draw_chances(Figure().add_subplot(), [[0.5, 0.5], [0.7, 0.3]], ["Zoé", "Malik"], color=["teal", "orange"])
    """
    if not chances or any(len(row) != len(names) for row in chances):
        raise ValueError(f"Give at least one step, each with a chance for each of the {len(names)} names.")
    colours = [tint or _COLOURS[side % 5] for side, tint in enumerate(colour_for_each("color", color, len(names)))]
    lines = [
        ax.plot([row[side] for row in chances], color=colours[side], linestyle=_DASHES[side % 4], linewidth=2)[0]
        for side in range(len(names))
    ]
    for n, (step, side) in enumerate(marks, start=1):
        disc = {"boxstyle": "circle,pad=0.25", "facecolor": INK, "edgecolor": IVORY}
        ax.text(step, chances[step][side], str(n), color=IVORY, weight="bold", ha="center", va="center", bbox=disc)
    shares = (0, 0.25, 0.5, 0.75, 1)
    ax.set_yticks(shares, [percent(share) for share in shares])
    ax.set(xlim=(0, max(len(chances) - 1, 1)), ylim=(-0.02, 1.02), xlabel=_("Move by move"), ylabel=_("Chance to win"))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.grid(axis="y", color=INK, alpha=0.12)
    ax.tick_params(colors=INK, length=0)
    for edge, spine in ax.spines.items():
        spine.set(visible=edge == "bottom", color=INK)
    legend = ax.legend(lines, names, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False)
    for label in legend.get_texts():
        label.set(parse_math=False, usetex=False)
