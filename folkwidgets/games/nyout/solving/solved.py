"""Solved two-sided positions: two pieces a side by value iteration here, and more from a table in the data folder."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from folkwidgets.analysis.table_cache import kept
from folkwidgets.games.nyout.solving import tables
from folkwidgets.games.nyout.solving.sides import THROWS, WON, Numbers, Sides
from folkwidgets.rules.nyout import NyoutState, Options
from folkwidgets.rules.stations import HOME

PIECES = 2

_FORMAT = 1
"""Raise this when the rules or the numbering of arrangements change."""
_SETTLED = 1e-11
_BATCH = 2048


def covers(state: NyoutState) -> bool:
    options = state.options
    if options.sides != 2 or options.bank or options.back_do:
        return False
    return _most_out(state) <= PIECES or _from_file(state) is not None


def chance(state: NyoutState) -> float:
    """The chance of the side that is about to throw, in a state that `covers` accepts."""
    if _most_out(state) > PIECES and (found := _from_file(state)) is not None:
        return found
    sides, values = _table(state.options)
    return float(values[sides.locate(state)])


def _most_out(state: NyoutState) -> int:
    return state.options.pieces - min(places.count(HOME) for places in state.places)


def _from_file(state: NyoutState) -> float | None:
    while (found := tables.open_table(state.options)) and _most_out(state) <= found[0].options.pieces:
        sides, table = found
        try:
            return float(table[sides.locate(state)])
        except tables.BadTable as problem:
            tables.pass_over(problem)  # A smaller table may still do.
    return None


@lru_cache(maxsize=8)
def _table(options: Options) -> tuple[Sides, NDArray[np.float64]]:
    sides = Sides(tables.game(options, PIECES))
    pushing = "push" if options.move_opponent else "own"
    flat = float(options.flat).hex().replace(".", "_").replace("+", "")
    name = f"nyout-{_FORMAT}-{PIECES}-{options.shortcuts}-{options.finish}-{sides.options.stack}-{pushing}-{flat}"
    return sides, kept(name, lambda: solve(sides))


def solve(sides: Sides) -> NDArray[np.float64]:
    """The thrower's chance under best play, by `[thrower, other]`. Cells that are not positions hold a half."""
    size = len(sides)
    # The second square is the first seen by the side that has just handed over the sticks.
    values = np.full((2, size, size), 0.5)
    values[0, WON] = values[1, :, WON] = 1
    values[0, :, WON] = values[1, WON] = 0
    cells = values.reshape(-1)
    layers = range(1, sides.options.pieces + 1)
    for batches in (_batches(sides, more, fewer) for more in layers for fewer in range(1, more + 1)):
        change = 1.0
        while change > _SETTLED:
            change = 0.0
            for here, choices in batches:
                new = sides.odds @ cells.take(choices).max(axis=0)
                change = max(change, np.abs(new - cells[here]).max())
                cells[here], cells[here + size * size] = new, 1 - new
    return np.array(values[0])


def _batches(sides: Sides, more: int, fewer: int) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """One layer's cells, the most advanced first, each with the cells it can lead to by `[slot, throw, position]`."""
    out = np.searchsorted(sides.layers, np.arange(len(sides)), side="right") - 1
    layer = (np.maximum.outer(out, out) == more) & (np.minimum.outer(out, out) == fewer)
    thrower, other = np.nonzero(layer & (sides.occupied[:, None] & sides.occupied == 0))
    steps = np.array([sides.steps(number) for number in range(len(sides))])
    order = np.argsort(steps[thrower] + steps[other], kind="stable")
    return [
        (thrower[batch] * len(sides) + other[batch], _choices(sides, thrower[batch], other[batch]))
        for batch in np.array_split(order, max(16, len(order) // _BATCH))
    ]


def _choices(sides: Sides, thrower: Numbers, other: Numbers) -> NDArray[np.intp]:
    size, by_throw = len(sides), []
    for throw in THROWS:
        legal, mine, theirs, again = sides.successors(thrower, other, throw)
        lost = size + WON
        by_throw.append(np.where(legal, np.where(again, mine * size + theirs, (size + theirs) * size + mine), lost).T)
    return np.stack(by_throw, axis=1).astype(np.intp, order="C")
