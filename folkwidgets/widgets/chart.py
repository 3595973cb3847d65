"""A running chart of throws. Its grid, bar and mark are kept drawings, so a throw sends only their heights."""

from collections.abc import Sequence
from math import ceil

from folkwidgets.play.cup import Tally
from folkwidgets.widgets.scene import Node, el, picture
from folkwidgets.words import _, ngettext, percent
from folkwidgets.words.throws import outcome_name

SPRITES = ["chart-grid", "chart-bar", "chart-chance"]


def counted(throws: int) -> str:
    return ngettext("{n} simulated throw", "{n} simulated throws", throws)


def chart(measure: str, tally: Tally, throws: int) -> Node:
    total = tally.counts.total()
    shares = [tally.counts[outcome] / total if total else 0.0 for outcome in tally.chances]
    top = _top(shares, float(max(tally.chances.values())))
    columns = (
        el(
            "li",
            picture(".bar", "chart-bar"),
            picture(".chance", "chart-chance"),
            el("span.outcome", outcome_name(measure, outcome)),
            el("b", str(tally.counts[outcome]) if total else ""),
            el("span.spoken", _("exact chance {chance}", chance=percent(chance, 1))),
            title=_("exact chance {chance}", chance=percent(chance, 1)),
            css={"n": tally.counts[outcome], "p": f"{float(chance):.5f}"},
        )
        for outcome, chance in tally.chances.items()
    )
    faces = _("{count} faces in {throws}", count=total, throws=counted(throws))
    crowd = "many" if len(shares) > 18 else "some" if len(shares) > 8 else "few"
    return el(
        "figure.chart",
        el(
            "figcaption",
            el("span", picture(".swatch", "chart-bar"), counted(throws) if total == throws else faces),
            el("span", picture(".swatch.line", "chart-chance"), _("Exact chance")),
        ),
        el(".scale", (el("span", percent(top * step / 4)) for step in range(4, -1, -1)), aria_hidden="true"),
        el(
            ".plot",
            picture(".grid", "chart-grid"),
            el("ul", columns, data_crowd=crowd, data_wordy=measure == "combination"),
        ),
        css={"total": max(total, 1), "top": top},
        key=measure,
    )


def _top(shares: Sequence[float], likeliest: float) -> float:
    """In steps of 20%, so that the scale stands still once the bars settle."""
    return min(1.0, ceil(5 * max(*shares, 1.15 * likeliest)) / 5)
