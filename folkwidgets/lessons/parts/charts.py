"""Bars for shares of a total. Real throws are solid and simulated ones hatched, so that nobody mixes them up."""

from collections.abc import Sequence
from math import ceil
from textwrap import fill
from typing import TYPE_CHECKING, SupportsFloat

from folkwidgets.drawing.palette import DARK_WOOD, INDIGO, INK, IVORY, LIGHT_WOOD
from folkwidgets.widgets.scene import Node, el, picture
from folkwidgets.words import _, ngettext, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def real(throws: int) -> str:
    return ngettext("{n} real throw", "{n} real throws", throws)


def thumbnail(sprites: Sequence[str]) -> Node | None:
    kind = sprites[0].partition("-")[0] if sprites else None
    return el("span.thumbnail", (picture("", name) for name in sprites), data_kind=kind) if sprites else None


def fractions(counts: Sequence[int]) -> list[float]:
    """Each count's share of them all."""
    return [count / (sum(counts) or 1) for count in counts]


def _scale(longest: float) -> list[float]:
    """Round shares from 0 to the end of the bars' track: six at most."""
    step = 0.05 if longest <= 0.2 else 0.1 if longest <= 0.5 else 0.2
    return [round(n * step, 2) for n in range(max(ceil(longest / step - 1e-9), 2) + 1)]


def shares(
    labels: Sequence[str],
    counts: Sequence[int],
    caption: str,
    *,
    sprites: Sequence[Sequence[str]] = (),
    chances: Sequence[SupportsFloat] = (),
    groups: Sequence[Sequence[int]] = (),
    ours: bool = False,
    simulated: bool = False,
) -> Node:
    """A bar for each label, a line at its exact chance, and a dot for each group. The first may be ringed as `ours`."""
    bars, dots = fractions(counts), [fractions(group) if any(group) else [] for group in groups]
    scale = _scale(max([*bars, *map(float, chances), *(share for dot in dots for share in dot)], default=0) or 1)
    rows = (
        el(
            "li",
            el("span.what", thumbnail(sprites[n] if sprites else ()), el("span", label)),
            el(
                "span.track",
                el("span.fill", css={"share": bars[n]}),
                el("span.theory", css={"share": float(chances[n])}) if chances else None,
                (
                    el("span.dot", css={"share": dot[n]}, data_own=ours and not group)
                    for group, dot in enumerate(dots)
                    if dot
                ),
            ),
            el("span.figures", el("b", percent(bars[n]) if any(counts) else "–"), str(counts[n])),
            el("span.spoken", _("exact chance {chance}", chance=percent(chances[n], 1))) if chances else None,
        )
        for n, label in enumerate(labels)
    )
    legend = [
        el("span", el("span.swatch.fill"), caption),
        el("span", el("span.swatch.theory"), _("Exact chance")) if chances else None,
        el("span", el("span.swatch.dot"), _("One group")) if any(dots) else None,
        el("span", el("span.swatch.dot", data_own=True), _("Our group")) if ours and any(dots[:1]) else None,
    ]
    ticks = el("span.graduations", (el("span", percent(tick), css={"share": tick}, key=tick) for tick in scale))
    return el(
        "figure.shares",
        el("figcaption", legend),
        el("ul", rows, el("li", ticks, aria_hidden="true")),
        css={"top": scale[-1], "tick": scale[1]},
        data_simulated=simulated,
    )


def plot_shares(
    ax: "Axes",
    labels: Sequence[str],
    counts: Sequence[int],
    caption: str,
    *,
    chances: Sequence[SupportsFloat] = (),
    groups: Sequence[Sequence[int]] = (),
    simulated: bool = False,
) -> None:
    places = range(len(labels))
    look = (
        {"color": IVORY, "edgecolor": INDIGO, "hatch": "//"}
        if simulated
        else {"color": LIGHT_WOOD, "edgecolor": DARK_WOOD}
    )
    ax.barh(places, fractions(counts), 0.66, label=caption, **look)  # type: ignore[arg-type]
    if chances:
        ax.plot(list(map(float, chances)), places, "|", color=INK, markersize=22, mew=2.5, label=_("Exact chance"))
    for n, group in enumerate(group for group in groups if any(group)):
        ax.plot(fractions(group), places, "o", color=INK, alpha=0.55, markersize=4, label=None if n else _("One group"))
    names = [fill(f"{label} ({count})", 32) for label, count in zip(labels, counts, strict=True)]
    ax.set_yticks(places, names, parse_math=False)
    ax.invert_yaxis()
    ticks = _scale(ax.dataLim.xmax or 1)
    ax.set_xticks(ticks, list(map(percent, ticks)))
    ax.set_axisbelow(True)
    ax.grid(axis="x", color=INK, alpha=0.12)
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
