"""The compiled inner loops of the solver. This is the only module that needs Numba.

`ours[a, b]` is the chance of side `a` when it throws against `b`, and `theirs` is its transpose. One step takes an
arrangement `a` and updates both `[a, b]` and `[b, a]` for each `b` up to `a`. Moves lower numbers, so all but captures
lead to cells that this sweep has already updated. Moves of `a` read whole rows, and moves of `b` read within one row.

Indices are unsigned where it counts, because Numba tests a signed one for counting from the end.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from folkwidgets.games.nyout.solving.sides import NO_MOVE, OFF_BOARD, WON, Moves, Sides
from folkwidgets.games.nyout.solving.tables import Cells

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_ODDS_BITS = 30
_PASSING = 3
"""So many of the throws pass the turn unless they capture (N9)."""


def _compiled(function: _Function) -> _Function:
    try:
        return cast(_Function, numba.njit(nogil=True, cache=True)(function))
    except RuntimeError:  # There is nowhere to keep the machine code.
        return cast(_Function, numba.njit(nogil=True)(function))


class Packed(NamedTuple):
    """The moves of arrangement `n` are rows `first[n]` up to `first[n + 1]`, with a column for each throw."""

    first: Array
    after: Array
    lands: Array

    @classmethod
    def of(cls, moves: Moves) -> "Packed":
        after, lands = moves.after.transpose(0, 2, 1), moves.lands.transpose(0, 2, 1)
        used = after != NO_MOVE
        # A throw with fewer moves than the others repeats its first, which changes no maximum.
        after, lands = np.where(used, after, after[:, :1]), np.where(used, lands, lands[:, :1])
        rows = used.any(axis=2)
        first = np.concatenate([[0], rows.sum(axis=1).cumsum()])
        return cls(first.astype(np.uint32), after[rows].astype(np.uint16), lands[rows])


class Board(NamedTuple):
    occupied: Array
    captured: Array
    first: Array
    """Entries `first[s]` up to `first[s + 1]` of the next two belong to station `s`."""
    holders: Array
    """The arrangements that hold it, in order."""
    sent_back: Array
    """What each becomes when it is captured there."""
    odds: Array

    @classmethod
    def of(cls, sides: Sides) -> "Board":
        stations, holders = np.nonzero(sides.occupied >> np.arange(OFF_BOARD)[:, None] & 1)
        first = np.searchsorted(stations, np.arange(OFF_BOARD + 2))
        odds = np.diff(np.rint(sides.odds.cumsum() * 2**_ODDS_BITS), prepend=0).astype(np.int64)
        sent_back = sides.captured[holders, stations].astype(np.uint16)
        return cls(sides.occupied, sides.captured, first, holders.astype(np.uint16), sent_back, odds)


@_compiled
def guess(cells: Cells, occupied: Array, steps: Array, by_steps: Cells, top: int) -> None:
    """Fill a square from the two sides' distances to go, and mark the finished games."""
    for a in range(len(cells)):
        row, guesses, mask = cells[a], by_steps[steps[a]], occupied[a]
        for b in range(len(row)):
            row[b] = guesses[steps[b]] * (occupied[b] & mask == 0)
        row[WON] = 1
    cells[WON] = top


@_compiled
def transpose(source: Cells, target: Cells, start: int, stop: int, left: int, right: int) -> None:
    """Copy a few rows into columns, so that each line of the cache is written once."""
    for b in range(left, right):
        for a in range(start, stop):
            target[np.uint64(b), np.uint64(a)] = source[np.uint64(a), np.uint64(b)]


@_compiled
def _holding(board: Board, station: int, left: int, right: int) -> tuple[Array, Array]:
    first = board.first[station]
    holders = board.holders[first : board.first[station + 1]]
    start, stop = np.searchsorted(holders, left), np.searchsorted(holders, right)
    return holders[start:stop], board.sent_back[first + start : first + stop]


@_compiled
def _best_of_rows(
    best: Cells, again: Cells, passed: Cells, moves: Packed, board: Board, a: int, left: int, right: int
) -> None:
    """By `[throw, b]`, the best of the moves of `a`. A capture reads 0, which is no position, and is then patched."""
    kind = best.dtype.type
    for throw in range(len(best)):
        whole, part = best[throw], best[throw, left:right]
        part[:] = 0
        for move in range(moves.first[a], moves.first[a + 1]):
            after = moves.after[move, throw]
            if throw < _PASSING:
                row = passed[after, left:right]
                for b in range(len(part)):
                    part[b] = max(part[b], kind(-row[b]))
            else:
                row = again[after, left:right]
                for b in range(len(part)):
                    part[b] = max(part[b], row[b])
            holders, sent_back = _holding(board, moves.lands[move, throw], left, right)
            row = again[after]
            for each in range(len(holders)):
                whole[holders[each]] = max(whole[holders[each]], row[sent_back[each]])


@_compiled
def _worths(worths: Cells, again: Cells, passed: Cells, board: Board, a: int, right: int) -> None:
    """By `[again, b]`, what it is worth to move the other side to `b`. Where that meets `a`, it is the capture's."""
    passing, staying, handed, kept = worths[0], worths[1], passed[a], again[a]
    for b in range(right):
        passing[b] = -handed[b]
    for b in range(right):
        staying[b] = kept[b]
    for station in range(OFF_BOARD):
        if board.occupied[a] >> station & 1:
            row = again[board.captured[a, station]]
            for b in _holding(board, station, 0, right)[0]:
                passing[b] = staying[b] = row[b]


@_compiled
def sweep(
    ours: Cells, theirs: Cells, own: Packed, pushed: Packed, board: Board, start: int, stop: int, left: int, right: int
) -> int:
    """Update arrangements `start` to `stop` against `left` to `right`, both ways round. Returns the largest change."""
    best, worths = np.empty((2, 5, right), ours.dtype), np.empty((2, 2, right), ours.dtype)
    legal = np.empty(right, np.uint16)
    occupied, (w1, w2, w3, w4, w5) = board.occupied, board.odds
    own_first, own_after, pushed_first, pushed_after = own.first, own.after.ravel(), pushed.first, pushed.after.ravel()
    one, two, three, four, five = np.uint64(1), np.uint64(2), np.uint64(3), np.uint64(4), np.uint64(5)
    our_best, their_best = best[0], best[1]
    our_pass, our_stay, their_pass, their_stay = worths[0, 0], worths[0, 1], worths[1, 0], worths[1, 1]
    change = 0
    for a in range(start, stop):
        end = min(right, a + 1)
        _best_of_rows(our_best, ours, theirs, own, board, a, left, end)
        _best_of_rows(their_best, theirs, ours, pushed, board, a, left, end)
        _worths(worths[0], ours, theirs, board, a, end)
        _worths(worths[1], theirs, ours, board, a, end)
        count, mask, our_row, their_row = 0, occupied[a], ours[a], theirs[a]
        for b in range(left, end):
            legal[np.uint64(count)] = b
            count += occupied[np.uint64(b)] & mask == 0
        for each in range(count):
            b = legal[each]
            half = (1 << _ODDS_BITS - 1) - np.int64(b & 1)  # Ties go up in half of the cells and down in the rest.

            t1, t2, t3, t4, t5 = our_best[0, b], our_best[1, b], our_best[2, b], our_best[3, b], our_best[4, b]
            at, last = pushed_first[b] * five, pushed_first[b + one] * five
            while at < last:
                t1 = max(t1, our_pass[pushed_after[at]])
                t2 = max(t2, our_pass[pushed_after[at + one]])
                t3 = max(t3, our_pass[pushed_after[at + two]])
                t4 = max(t4, our_stay[pushed_after[at + three]])
                t5 = max(t5, our_stay[pushed_after[at + four]])
                at += five
            our = (w1 * t1 + w2 * t2 + w3 * t3 + w4 * t4 + w5 * t5 + half) >> _ODDS_BITS

            t1, t2, t3 = their_best[0, b], their_best[1, b], their_best[2, b]
            t4, t5 = their_best[3, b], their_best[4, b]
            at, last = own_first[b] * five, own_first[b + one] * five
            while at < last:
                t1 = max(t1, their_pass[own_after[at]])
                t2 = max(t2, their_pass[own_after[at + one]])
                t3 = max(t3, their_pass[own_after[at + two]])
                t4 = max(t4, their_stay[own_after[at + three]])
                t5 = max(t5, their_stay[own_after[at + four]])
                at += five
            their = (w1 * t1 + w2 * t2 + w3 * t3 + w4 * t4 + w5 * t5 + half) >> _ODDS_BITS

            change = max(change, max(abs(our - our_row[b]), abs(their - their_row[b])))
            our_row[b], our_stay[b], their_pass[b] = our, our, -our
            their_row[b], their_stay[b], our_pass[b] = their, their, -their
    # Within the block, only the cells below the diagonal are new.
    transpose(ours, theirs, start, stop, left, min(right, start))
    transpose(theirs, ours, start, stop, left, min(right, start))
    for a in range(start, stop):
        for b in range(max(left, start), min(right, a)):
            ours[b, a], theirs[b, a] = theirs[a, b], ours[a, b]
    return change
