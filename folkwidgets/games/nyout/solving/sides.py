"""Every arrangement of one side's pieces, and its moves, as the rules give them.

A two-sided position is a pair `[thrower, other]` of arrangement numbers, so a table of values is a square array and
finding a position costs one multiplication. Pairs whose `occupied` masks overlap are not positions, and their cells
are unused: 4 pieces take 2.0 billion cells, which is 4 GB at sixteen bits.

Arrangements are numbered from the most advanced. So a move always lowers its side's number, each layer of pieces home
is a rectangle, and a smaller game's table is the top left corner of a larger one's.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from folkwidgets.rules.nyout import Move, NyoutState, Options, throw_chances, throws_again
from folkwidgets.rules.stations import HOME, OTHER_WAYS_IN, START, STATIONS, USUAL_WAYS_IN, paths

THROWS = (1, 2, 3, 4, 5)
NO_MOVE = -1
WON = 0
"""The number of the arrangement with every piece home."""
OFF_BOARD = len(STATIONS)
"""The station number of a move that ends at home. Nothing is captured there."""

_FROM_WEST = (OTHER_WAYS_IN[0], *USUAL_WAYS_IN[1:])
_STATION = {station: number for number, station in enumerate(STATIONS)}

Numbers = NDArray[np.signedinteger[Any]]


class Arrangement(NamedTuple):
    places: tuple[str, ...]
    """Those of the pieces that are not home, sorted as in a state."""
    from_west: bool
    """Whether it holds the centre and may go straight on from there (N4)."""

    @classmethod
    def of(cls, state: NyoutState, side: int) -> "Arrangement":
        places = tuple(place for place in state.places[side] if place != HOME)
        return cls(places, "C" in places and state.ways_in[0] == _FROM_WEST[0])


@dataclass(frozen=True)
class Moves:
    """Arrays of `[arrangement, throw - 1, slot]`. The used slots come first."""

    after: Numbers
    """The moved side's next arrangement, or NO_MOVE."""
    lands: NDArray[np.uint8]
    """The station that it stops on, or OFF_BOARD."""


@cache
def _furthest(place: str) -> int:
    """The steps home by the longest way, which every move shortens."""
    return 0 if place == HOME else 1 + max(_furthest(path[-1]) for path in paths(place, 1, False, True, False))


class Sides:
    """The index and move tables of a two-sided game without `bank` or `back_do`. Each table is built on first use."""

    def __init__(self, options: Options) -> None:
        if options.sides != 2 or options.bank or options.back_do:
            raise ValueError("Only a game of two sides, with neither bank nor back_do, has a position index.")
        self.options = options
        self.arrangements = list(self._arrangements())
        self.number = {arrangement: number for number, arrangement in enumerate(self.arrangements)}
        self.occupied = np.array(
            [sum(1 << _STATION[place] for place in set(places) - {START}) for places, _ in self.arrangements], np.uint32
        )
        """One bit for each station held. A move captures when the other side has the bit that it lands on."""
        self.layers = np.searchsorted([len(places) for places, _ in self.arrangements], range(options.pieces + 2))
        """Those with `n` pieces not home are numbered from `layers[n]` up to `layers[n + 1]`."""
        self.odds = np.array([float(chance) for chance in throw_chances(options.flat, False).values()])
        self.again = np.array(
            [[throws_again(Move.of("", throw=throw, captures=hit), False) for hit in (0, 1)] for throw in THROWS]
        )
        """Whether the thrower throws again, by `[throw - 1, captured]`."""

    def __len__(self) -> int:
        return len(self.arrangements)

    def _arrangements(self) -> Iterator[Arrangement]:
        options = self.options
        stations = [station for station in STATIONS if station != "N" or options.finish == "pass"]
        for pieces in range(options.pieces + 1):
            for places in combinations_with_replacement(sorted([*stations, START], key=_furthest), pieces):
                if all(places.count(place) <= options.stack for place in places if place != START):
                    yield Arrangement(tuple(sorted(places)), False)
                    if "C" in places and options.shortcuts == "optional":
                        yield Arrangement(tuple(sorted(places)), True)

    def locate(self, state: NyoutState) -> tuple[int, int]:
        """The pair for a state of this game, or of a larger one with enough pieces home."""
        return self.number[Arrangement.of(state, state.side)], self.number[Arrangement.of(state, 1 - state.side)]

    def state(self, thrower: int, other: int) -> NyoutState:
        """The position of a pair, with seat 0 to throw."""
        pair = self.arrangements[thrower], self.arrangements[other]
        places = tuple(tuple(sorted(side + (HOME,) * (self.options.pieces - len(side)))) for side, _ in pair)
        return NyoutState(self.options, places, 0, _FROM_WEST if any(west for _, west in pair) else USUAL_WAYS_IN)

    def steps(self, number: int) -> int:
        """How far an arrangement's pieces are from home in all, by the longest ways."""
        return sum(map(_furthest, self.arrangements[number].places))

    def positions(self) -> int:
        """How many pairs are positions of an unfinished game."""
        masks, counts = np.unique(self.occupied[WON + 1 :], return_counts=True)
        return sum(int(count * counts[masks & mask == 0].sum()) for mask, count in zip(masks, counts, strict=True))

    @cached_property
    def own(self) -> Moves:
        """What a side may do with its own throw."""
        return self._moves(turn=0)

    @cached_property
    def pushed(self) -> Moves:
        """What the other side's throw may do with it (N7)."""
        return self._moves(turn=1)

    @cached_property
    def captured(self) -> Numbers:
        """By `[arrangement, station]`, what it becomes when the other colour lands there: itself, unless it is hit."""
        table = np.repeat(np.arange(len(self), dtype=np.int32)[:, None], OFF_BOARD + 1, axis=1)
        landings = {
            station: Move.of("", side=1, origin=START, path=(station,), throw=1, carried=1, captures=1)
            for station in STATIONS
        }
        for number, state in self._alone():
            thrown = replace(state, turn=1, throws=(1,), to_throw=False)
            for station in _STATION.keys() & state.places[0]:
                table[number, _STATION[station]] = self.number[Arrangement.of(thrown._after(landings[station]), 0)]
        return table

    def _alone(self) -> Iterator[tuple[int, NyoutState]]:
        """Each unfinished arrangement as side 0, against one piece at the start, which is in nobody's way."""
        waiting = self.number[Arrangement((START,), False)]
        return ((number, self.state(number, waiting)) for number in range(WON + 1, len(self)))

    def _moves(self, turn: int) -> Moves:
        shape = len(self), len(THROWS), 2 * self.options.pieces  # No piece has more than two routes.
        after, lands = np.full(shape, NO_MOVE, np.int32), np.full(shape, OFF_BOARD, np.uint8)
        for number, state in self._alone():
            for column, throw in enumerate(THROWS):
                thrown = NyoutState(self.options, state.places, turn, state.ways_in, (throw,), False)
                for slot, move in enumerate(move for move in thrown.moves() if move.side == 0):
                    after[number, column, slot] = self.number[Arrangement.of(thrown._after(move), 0)]
                    lands[number, column, slot] = _STATION.get(move.to, OFF_BOARD)
        slots = int((after != NO_MOVE).sum(axis=2).max())
        return Moves(after[:, :, :slots].copy(), lands[:, :, :slots].copy())

    def successors(
        self, thrower: Numbers, other: Numbers, throw: NDArray[np.intp] | int
    ) -> tuple[NDArray[np.bool_], Numbers, Numbers, NDArray[np.bool_]]:
        """For many positions, by `[position, slot]`: legal or not, both sides afterwards, and another throw or not."""
        column = np.asarray(throw) - 1
        moved, pushed = self.own.after[thrower, column], self.pushed.after[other, column]
        hit = self.captured[other[:, None], self.own.lands[thrower, column]]
        hit_back = self.captured[thrower[:, None], self.pushed.lands[other, column]]
        captures = np.hstack([hit != other[:, None], hit_back != thrower[:, None]])
        legal = np.hstack([moved, pushed]) != NO_MOVE
        again = self.again[column[..., None], captures.astype(np.intp)]
        return legal, np.hstack([moved, hit_back]), np.hstack([hit, pushed]), again
