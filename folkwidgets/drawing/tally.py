"""A chart of what was thrown against what the theory expects."""

from collections.abc import Sequence
from typing import Any, SupportsFloat

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from folkwidgets.drawing.colours import Colour, Colours, checked_colour, colour_for_each
from folkwidgets.drawing.fonts import legibly
from folkwidgets.drawing.palette import DARK_WOOD, INK, LIGHT_WOOD
from folkwidgets.drawing.pen import mix
from folkwidgets.words import _, language, percent, speaking


@legibly
def draw_tally(
    ax: Axes,
    labels: Sequence[object],
    counts: Sequence[int],
    chances: Sequence[SupportsFloat],
    *,
    color: Colours = None,
    chance_color: Colour | None = None,
) -> None:
    """Draw each outcome's share of the throws as a bar, with its exact chance as a line across it.

    ``color`` is one colour, or a list with one for each bar. ``chance_color`` is that of the lines.

    >>> from matplotlib.figure import Figure
    >>> draw_tally(Figure().add_subplot(), ["heads", "tails"], [46, 54], [0.5, 0.5], color="skyblue")
    """
    look, line = bar_look(color, len(labels)), checked_colour("chance_color", chance_color) or INK
    if not len(labels) == len(counts) == len(chances):
        raise ValueError(
            f"Give one count and one chance for each label, not {len(counts)} and {len(chances)} for {len(labels)}."
        )
    if any(count < 0 for count in counts):
        raise ValueError(f"A count is 0 or more, not {min(counts)}.")
    total = sum(counts)
    shares = [count / total if total else 0 for count in counts]
    exact = [float(chance) for chance in chances]
    places = range(len(labels))
    seen = _("Observed (n = {total})", total=total)
    bars = ax.bar(places, shares, 0.68, label=seen, **look)
    lefts, rights = [x - 0.42 for x in places], [x + 0.42 for x in places]
    marks = ax.hlines(exact, lefts, rights, color=line, linewidth=2.4, zorder=3, label=_("Exact chance"))
    ax.set_xticks(places, [str(label) for label in labels], parse_math=False, usetex=False)
    dress(ax, _("Share of throws"), max([*shares, *exact, 0]))
    # Above the plot, where no bar can ever reach it.
    ax.legend(handles=[bars, marks], loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


def bar_look(color: object, bars: int) -> dict[str, Any]:
    """Arguments for ``Axes.bar``, from a caller's ``color``."""
    tints = colour_for_each("color", color, bars) or [None]
    edges = [mix(tint, INK, 0.4) if tint else DARK_WOOD for tint in tints]
    return {"color": [tint or LIGHT_WOOD for tint in tints], "edgecolor": edges, "linewidth": 0.8}


def dress(ax: Axes, title: str, tallest: float) -> None:
    """The scale in percent and the quiet grid that our charts share."""
    ax.set_ylim(0, 1.08 * max(tallest, 0.05))
    ax.set_ylabel(title, color=INK)
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    # The ticks are written when the figure is shown, and the language may have changed by then.
    written = speaking(language())(percent)
    ax.yaxis.set_major_formatter(FuncFormatter(lambda share, _position: written(share)))
    ax.grid(axis="y", color=INK, alpha=0.12)
    ax.set_axisbelow(True)
    ax.tick_params(colors=INK, length=0)
    for side, spine in ax.spines.items():
        spine.set(visible=side == "bottom", color=INK)
