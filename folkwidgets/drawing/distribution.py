"""A chart of exact chances."""

from collections.abc import Mapping
from math import ceil
from typing import Any, SupportsFloat

from matplotlib.axes import Axes

from folkwidgets.analysis.display import label
from folkwidgets.drawing.palette import DARK_WOOD, LIGHT_WOOD
from folkwidgets.drawing.tally import dress
from folkwidgets.words import _

MOST_BARS = 300
_MOST_LABELS = 20


def draw_distribution(ax: Axes, distribution: Mapping[Any, SupportsFloat]) -> None:
    """Draw a bar for each outcome's chance. Whole numbers stand at their own value, so that a gap shows as a gap."""
    if not 1 <= len(distribution) <= MOST_BARS:
        raise ValueError(
            f"A chart has 1 to {MOST_BARS} outcomes, not {len(distribution)}. Group them, as in .map(sum)."
        )
    outcomes, chances = list(distribution), [float(chance) for chance in distribution.values()]
    if abs(sum(chances) - 1) > 1e-6:
        raise ValueError(f"Chances add up to 1, and these add up to {sum(chances):g}. To draw counts, use draw_tally.")
    numbers = all(type(outcome) is int for outcome in outcomes) and max(outcomes) - min(outcomes) <= MOST_BARS
    places = outcomes if numbers else list(range(len(outcomes)))
    ax.bar(places, chances, 0.68, color=LIGHT_WOOD, edgecolor=DARK_WOOD, linewidth=0.8)
    span = range(min(places), max(places) + 1)
    ticks = span[:: ceil(len(span) / _MOST_LABELS)]
    labels = [str(tick) if numbers else label(outcomes[tick]) for tick in ticks]
    ax.set_xticks(ticks, labels, parse_math=False, usetex=False, rotation=90 if len("".join(labels)) > 60 else 0)
    dress(ax, _("Exact chance"), max(chances))
