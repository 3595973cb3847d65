"""A chart of exact chances."""

from collections.abc import Mapping
from math import ceil
from typing import Any, SupportsFloat

from matplotlib.axes import Axes

from folkwidgets.analysis.display import label
from folkwidgets.drawing.colours import Colours
from folkwidgets.drawing.fonts import legibly
from folkwidgets.drawing.tally import bar_look, dress
from folkwidgets.words import _

MOST_BARS = 300
_MOST_LABELS = 20


@legibly
def draw_distribution(ax: Axes, distribution: Mapping[Any, SupportsFloat], *, color: Colours = None) -> None:
    """Draw a bar for each outcome's chance. Whole numbers stand at their own value, so that a gap shows as a gap.

    ``color`` is one colour, or a list with one for each bar.

    >>> from matplotlib.figure import Figure
    >>> from folkwidgets.analysis import dice
    >>> draw_distribution(Figure().add_subplot(), dice(2).map(sum), color="seagreen")
    """
    if not 1 <= len(distribution) <= MOST_BARS:
        raise ValueError(
            f"A chart has 1 to {MOST_BARS} outcomes, not {len(distribution)}. Group them, as in .map(sum)."
        )
    outcomes, chances = list(distribution), [float(chance) for chance in distribution.values()]
    if abs(sum(chances) - 1) > 1e-6:
        raise ValueError(f"Chances add up to 1, and these add up to {sum(chances):g}. To draw counts, use draw_tally.")
    numbers = all(type(outcome) is int for outcome in outcomes) and max(outcomes) - min(outcomes) <= MOST_BARS
    places = outcomes if numbers else list(range(len(outcomes)))
    ax.bar(places, chances, 0.68, **bar_look(color, len(places)))
    span = range(min(places), max(places) + 1)
    ticks = span[:: ceil(len(span) / _MOST_LABELS)]
    labels = [str(tick) if numbers else label(outcomes[tick]) for tick in ticks]
    ax.set_xticks(ticks, labels, parse_math=False, usetex=False, rotation=90 if len("".join(labels)) > 60 else 0)
    dress(ax, _("Exact chance"), max(chances))
