"""Value iteration for up to four pieces a side: layers, threads, the stopping rule and checkpoints."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import ceil, log
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypeVar

import numpy as np

from folkwidgets.games.nyout.solving import sweep, tables
from folkwidgets.games.nyout.solving.sides import Sides

SETTLED = {16: 1, 32: 1000}
"""By bits, the change in steps of a cell at which a layer is done: 0.000015 and 0.00000023."""

_Result = TypeVar("_Result")

_BLOCK = 32
_SHRINK = 0.55
"""About what a sweep leaves of the change, for the time left."""
_PACE, _TIMED_FROM = 20e-9, 10_000_000
"""A thread's usual seconds for a cell. It stands in until a layer has enough cells to outweigh a sweep's set-up."""


class Progress(NamedTuple):
    layer: tuple[int, int]
    """The two sides' pieces that are not home."""
    sweeps: int
    change: float
    """The largest in the layer's last sweep, as a chance."""
    seconds_left: float


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Solver:
    """Threads take blocks of rows in turn and share the squares with no lock.

    Each cell has one writer, and a reader does as well with its old value as with its new. So runs reach the same
    values by slightly different ways, and can differ in the last step of a cell.
    """

    def __init__(self, sides: Sides, bits: int, threads: int | None = None) -> None:
        self.sides, self.bits, self.threads = sides, bits, threads or cores()
        pieces = sides.options.pieces
        self.layers = [(more, fewer) for more in range(1, pieces + 1) for fewer in range(1, more + 1)]
        self.done = 0
        """How many layers have settled."""
        self.changes: list[int] = []
        """For each sweep so far of the layer after those."""
        self._moves = sweep.Packed.of(sides.own), sweep.Packed.of(sides.pushed), sweep.Board.of(sides)
        self.cells = np.empty((len(sides), len(sides)), f"u{bits // 8}")
        self._transposed = np.empty_like(self.cells)

    def begin(self) -> None:
        """Start from a race count."""
        steps = np.array([self.sides.steps(number) for number in range(len(self.sides))], np.uint8)
        theirs = np.arange(int(steps.max()) + 1)
        mine = theirs[:, None]
        chances = 1 / (1 + np.exp(0.3 * (mine - theirs - 2) / np.sqrt(mine + theirs + 1)))
        scale = tables.scale(self.bits)
        sweep.guess(self.cells, self.sides.occupied, steps, (1 + chances * scale).astype(self.cells.dtype), scale + 1)
        self.done, self.changes = 0, []
        self._mirror()

    def resume(self, checkpoint: tables.SolvedTable) -> None:
        checkpoint.verify()
        self.cells[:] = checkpoint.cells
        self.done, self.changes = checkpoint.progress["layers"], checkpoint.progress["changes"]
        self._mirror()

    def save(self, path: Path) -> None:
        tables.write(path, self.sides.options, self.cells, {"layers": self.done, "changes": self.changes})

    def sweeps(self) -> Iterator[Progress]:
        """Solve what is left, pausing after each sweep."""
        while self.done < len(self.layers):
            layer, began = self.layers[self.done], monotonic()
            self.changes.append(change := self.sweep(layer))
            area, count = self._area(layer), len(self.changes)
            pace = (monotonic() - began) / area if area >= _TIMED_FROM else _PACE / self.threads
            later = sum(map(self._area, self.layers[self.done + 1 :])) * self._to_go(tables.scale(self.bits))
            # Rounding can hand a change of a step or two round a cycle of captures for ever.
            if change <= SETTLED[self.bits] or (change <= 3 * SETTLED[self.bits] and self.changes.count(change) >= 3):
                self.done, self.changes = self.done + 1, []
            left = later + (area * self._to_go(change) if self.changes else 0)
            yield Progress(layer, count, change / tables.scale(self.bits), pace * left)

    def sweep(self, layer: tuple[int, int]) -> int:
        """Update each position of a layer once, and return the largest change in steps."""
        (start, stop), (left, right) = (map(int, self.sides.layers[out : out + 2]) for out in layer)
        work = partial(sweep.sweep, self.cells, self._transposed, *self._moves)
        return max(self._in_blocks(lambda first, last: work(first, last, left, right), start, stop))

    def _mirror(self) -> None:
        size = len(self.cells)
        work = partial(sweep.transpose, self.cells, self._transposed)
        self._in_blocks(lambda first, last: work(first, last, 0, size), 0, size)

    def _in_blocks(self, work: Callable[[int, int], _Result], start: int, stop: int) -> list[_Result]:
        with ThreadPoolExecutor(self.threads) as pool:
            return list(pool.map(lambda row: work(row, min(row + _BLOCK, stop)), range(start, stop, _BLOCK)))

    def _area(self, layer: tuple[int, int]) -> int:
        more, fewer = (int(self.sides.layers[out + 1] - self.sides.layers[out]) for out in layer)
        return more * fewer * (1 if layer[0] == layer[1] else 2)

    def _to_go(self, change: int) -> int:
        return max(1, ceil(log(SETTLED[self.bits] / change, _SHRINK)))
