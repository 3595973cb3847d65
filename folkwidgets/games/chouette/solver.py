"""Two-player Cul-de-Chouette, solved for the chance to win.

What a turn can gain or lose hardly depends on the scores. So the rules play one turn in every way, once, and NumPy
works that tree out for many pairs of scores at a time, until the chances stop changing.
"""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from folkwidgets.analysis.table_cache import kept
from folkwidgets.games.chouette.assumptions import People
from folkwidgets.rules import CHANCE, TABLE, chouette
from folkwidgets.rules.chouette import RAISE, RAISE_FROM, ChouetteState, Options, Phase
from folkwidgets.rules.core import Action, action

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Layer: TypeAlias = tuple[int, int, int]
"""The thrower, its raise and the rival's raise."""

UNSPENT, SPENT, AT_STAKE = range(3)
"""What has become of a seat's one raise."""

_VERSION = 1
_SETTLED = 1e-10
_BAND = 256
"""Pairs of scores worked out together: enough to keep NumPy busy, few enough to stay in the processor's cache."""
_GAIN, _MEAN, _MOST, _LEAST = range(4)


@lru_cache(maxsize=16)
def table(options: Options, people: People) -> Floats:
    """The thrower's chance as the dice are thrown, by [thrower, its raise, the rival's raise, its score, the rival's].

    When the two people are alike, seat 0 stands for both.
    """
    return kept(f"chouette {_VERSION} {options.target} {options.negative} {people}", lambda: solve(options, people))


class _Node(NamedTuple):
    height: int
    kind: int
    parts: tuple[int, ...]
    """The nodes below it. For a gain, the points of the thrower and of the rival."""
    weights: tuple[float, ...] = ()


class _Turn:
    """Every way that a turn can go. Branches that gain and lose the same are one node."""

    def __init__(self, throw: ChouetteState, people: People) -> None:
        self._people = people
        self._numbers: dict[_Node, int] = {}
        self._nodes: list[_Node] = []
        self._seen: dict[ChouetteState, int] = {}
        self._root = self._walk(throw)
        groups = defaultdict(list)
        for number, node in enumerate(self._nodes):
            groups[node.height, node.kind, len(node.parts)].append(number)
        self._ends = groups.pop((0, _GAIN, 2))
        self.gains: Indices = np.array([self._nodes[number].parts for number in self._ends])
        self._steps = [
            (
                kind,
                np.array(numbers),
                np.array([self._nodes[number].parts for number in numbers]),
                np.array([self._nodes[number].weights for number in numbers]),
            )
            for (_, kind, _), numbers in sorted(groups.items())
        ]

    def worth(self, ends: Floats) -> Floats:
        """The thrower's chance, from its chance after each of `gains`. Each column is a pair of scores."""
        values = np.empty((len(self._nodes), ends.shape[1]))
        values[self._ends] = ends
        for kind, numbers, parts, weights in self._steps:
            if kind == _MEAN:
                values[numbers] = np.einsum("np,nps->ns", weights, values[parts])
            else:
                values[numbers] = values[parts].max(axis=1) if kind == _MOST else values[parts].min(axis=1)
        worth: Floats = values[self._root]
        return worth

    def _walk(self, state: ChouetteState) -> int:
        if state not in self._seen:
            self._seen[state] = self._branch(state)
        return self._seen[state]

    def _branch(self, state: ChouetteState) -> int:
        if state.actor is TABLE:
            return self._mean([(self._play(at, end), chance) for at, end, chance in self._people.endings(state)])
        if state.actor is CHANCE:
            throws = [(action(each.verb, *sorted(each.numbers)), chance) for each, chance in state.chances().items()]
            return self._mean([(self._play(state, throw), float(chance)) for throw, chance in throws])
        parts = tuple(sorted({self._play(state, choice) for choice in state.actions()}))
        return self._above(_MOST if state.actor == state.turn else _LEAST, parts)

    def _play(self, state: ChouetteState, played: Action) -> int:
        after = state.apply(played)
        if after.dice:
            return self._walk(after)
        entries = state.settlement(played)
        gains = (sum(entry.points for entry in entries if entry.seat == seat) for seat in state.still_in)
        return self._number(_Node(0, _GAIN, tuple(gains)))

    def _mean(self, branches: list[tuple[int, float]]) -> int:
        weights: defaultdict[int, float] = defaultdict(float)
        for part, chance in sorted(branches):
            weights[part] += chance
        return self._above(_MEAN, tuple(weights), tuple(weights.values()))

    def _above(self, kind: int, parts: tuple[int, ...], weights: tuple[float, ...] = ()) -> int:
        if len(parts) == 1:
            return parts[0]
        return self._number(_Node(1 + max(self._nodes[part].height for part in parts), kind, parts, weights))

    def _number(self, node: _Node) -> int:
        if node not in self._numbers:
            self._numbers[node] = len(self._nodes)
            self._nodes.append(node)
        return self._numbers[node]


@lru_cache(maxsize=12)
def _turn(seat: int, people: People, kind: str) -> _Turn:
    """The scores change a turn in one way only: before anyone has scored there is no chant (C5)."""
    throw = chouette.start(scores=[int(kind != "scoreless")] * 2, turn=seat)
    return _Turn(replace(throw, phase=Phase.THROW, rival=1 - seat if kind == "raised" else None), people)


class _Solver:
    def __init__(self, options: Options, people: People) -> None:
        self._options, self._people, target = options, people, options.target
        self._seats = 1 if people.alike else 2
        self.throws = np.full((self._seats, 3, 2, target, target), 0.5)
        own, rival = np.indices((target, target))
        self._may_raise = rival >= np.maximum(RAISE_FROM, own + RAISE)  # C9
        turns = [_turn(seat, people, kind) for seat in range(self._seats) for kind in ("scoreless", "plain", "raised")]
        self._margin = max(int(abs(turn.gains).max()) for turn in turns)
        self._width = target + 2 * self._margin
        # Scores mostly rise, so working down from the highest carries news from the end in a single pass.
        falling = np.argsort(-(own + rival), axis=None, kind="stable")[:-1]
        self._bands = np.array_split(falling, max(len(falling) // _BAND, 8))

    def solve(self) -> Floats:
        """A raise is never given back, so the games with fewer raises left are solved first."""
        self._settle([(SPENT, SPENT)])
        self.throws[:] = self.throws[:, SPENT, SPENT][:, None, None]
        if self._may_raise.any():
            self._stake(SPENT)
            self._settle([(UNSPENT, SPENT), (SPENT, UNSPENT)])
            self._stake(UNSPENT)
            self._settle([(UNSPENT, UNSPENT)])
        return self.throws

    def _settle(self, raises: list[tuple[int, int]]) -> None:
        layers = [(seat, own, rival) for seat in range(self._seats) for own, rival in raises]
        # Each layer's turns end in the layer of the other seat, where the raises are the other way round.
        feeds = {(seat, own, rival): ((seat + 1) % self._seats, rival, own) for seat, own, rival in layers}
        bands = [*((band, "plain") for band in self._bands), (np.array([0]), "scoreless")]
        change = 1.0
        while change > _SETTLED:
            change = 0.0
            ends = {layer: self._ends(feeds[layer]) for layer in layers}
            for (band, kind), layer in product(bands, layers):
                throws = self.throws[layer].reshape(-1)
                worth = self._worth(_turn(layer[0], self._people, kind), ends[layer], band)
                change = max(change, abs(worth - throws[band]).max())
                throws[band] = worth
                own, rival = np.divmod(band, self._options.target)
                ends[feeds[layer]][rival + self._margin, own + self._margin] = 1 - self._opening(layer, (own, rival))

    def _stake(self, rival: int) -> None:
        for seat in range(self._seats):
            turn, ends = _turn(seat, self._people, "raised"), self._ends(((seat + 1) % self._seats, rival, SPENT))
            for band in self._bands:
                self.throws[seat, AT_STAKE, rival].flat[band] = self._worth(turn, ends, band)

    def _worth(self, turn: _Turn, ends: Floats, band: Indices) -> Floats:
        own, rival = np.divmod(band, self._options.target)
        places = (own + self._margin) * self._width + rival + self._margin
        return turn.worth(ends.take((turn.gains @ (self._width, 1))[:, None] + places))

    def _opening(self, layer: Layer, scores: tuple[Indices, ...]) -> Floats:
        """The thrower's chance before it has said whether it raises."""
        seat, own, rival = layer
        quiet: Floats = self.throws[seat, own, rival][scores]
        if own == SPENT:
            return quiet
        bold: Floats = self.throws[seat, AT_STAKE, rival][scores] * self._may_raise[scores]
        return np.maximum(quiet, bold)

    def _ends(self, following: Layer) -> Floats:
        """The thrower's chance by the scores that its turn ends on, with a margin for those out of range (C11, C12)."""
        target = self._options.target
        scores = np.arange(self._width) - self._margin
        if self._options.negative == "floor":
            scores = scores.clip(0)
        own, rival = np.meshgrid(scores, scores, indexing="ij")
        going = (np.minimum(own, rival) >= 0) & (np.maximum(own, rival) < target)
        ends: Floats = (own >= rival).astype(float)
        ends[going] = 1 - self._opening(following, (rival[going], own[going]))
        return ends


def solve(options: Options, people: People) -> Floats:
    return _Solver(options, people).solve()
