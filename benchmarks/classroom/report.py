"""The table at the end: each measure, against its target."""

from collections.abc import Sequence
from math import ceil, nan
from typing import Any, NamedTuple

from benchmarks.classroom.contenders import BASELINES, CONTENDERS, OURS

Figures = dict[str, Any]
Rows = list[list[str]]
"""A table, its heading first."""


class Measure(NamedTuple):
    key: str
    title: str
    times_better: float | None = None
    """Than the better baseline."""
    most: float | None = None
    least: float | None = None
    against: str = ""
    """The baselines' measure to compare with, if it is another."""


MEASURES = [
    Measure("paint_ms", "click to painted move, median (ms)", times_better=4),
    Measure("paint_95_ms", "click to painted move, 95th percentile (ms)", times_better=4),
    Measure("move_bytes", "a move on the wire, median (bytes)", most=4000),
    Measure("largest_move_bytes", "a move on the wire, largest (bytes)", most=4000),
    Measure("visit_kb", "a first visit on the wire (kB)"),
    Measure("link_s", "link to playable page, first visit (s)", times_better=2),
    Measure("link_again_s", "link to playable page, files cached (s)", times_better=2),
    Measure("seen_ms", "a move seen on another device, median (ms)", most=300),
    Measure("seen_95_ms", "a move seen on another device, 95th percentile (ms)", most=300),
    Measure("burst_s", "{pages} pages together, until the last is playable (s)", times_better=4),
    Measure("room_burst_s", "the same, once the teacher has a room open (s)", times_better=4, against="burst_s"),
    Measure("bursts", "bursts run"),
    Measure("stuck", "pages stuck", most=0),
    Measure("page_mb", "memory for each open page (MB)", times_better=3),
    Measure("seconds", "{pages} pupils playing: length of the run (s)"),
    Measure("prompt_percent", "answered within 100 ms (%)", least=95),
    Measure("errors", "errors", most=0),
    Measure("class_mb", "memory of server and kernels at the end (MB)"),
    Measure("drift_percent", "its growth in the second half (% a minute)", most=1),
]
_COUNTS = ("bursts", "stuck")


def say(line: str) -> None:
    print(line, flush=True)


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[ceil(len(values) * percent / 100) - 1] if values else nan


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 100 else f"{value:.3g}"


def markdown(rows: Sequence[Sequence[str]]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def table(results: dict[str, Figures], pages: int) -> str:
    """Where a cell has two values, they are for ours forked and unforked."""
    rows = [["measure", "ours forked", "ours unforked", "ipympl", "Output", "times better", "target", "met"]]
    for measure in MEASURES:
        values = {name: results.get(name, {}).get(measure.key) for name in CONTENDERS}
        if any(value is not None for value in values.values()):
            values |= {name: results.get(name, {}).get(measure.against) for name in BASELINES if measure.against}
            rows.append([measure.title.format(pages=pages), *map(figure, values.values()), *_judged(measure, values)])
    return markdown(rows)


def _judged(measure: Measure, values: dict[str, Any]) -> list[str]:
    ours = [values[name] for name in OURS if values[name] is not None]
    best = min((values[name] for name in BASELINES if values[name] is not None), default=None)
    ratios = [] if best is None or measure.key in _COUNTS else [best / value for value in ours]
    if measure.times_better:
        target, met = f"{measure.times_better} times", [ratio >= measure.times_better for ratio in ratios]
    elif measure.most is not None:
        target, met = f"at most {measure.most:,}", [value <= measure.most for value in ours]
    elif measure.least is not None:
        target, met = f"at least {measure.least}", [value >= measure.least for value in ours]
    else:
        target, met = "", []
    return [" / ".join(f"{ratio:.1f}" for ratio in ratios), target, " / ".join("yes" if m else "NO" for m in met)]
