"""A small neural network, fitted to the solved default game by `python -m tools.nyout.fit network`."""

import sys
from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from folkwidgets.games.nyout.solving.sides import THROWS, Arrangement, Numbers
from folkwidgets.rules import nyout
from folkwidgets.rules.nyout import NyoutState, Options
from folkwidgets.rules.stations import HOME, START, STATIONS, paths

Floats = NDArray[np.float32]

RULES = nyout.start().options
WEIGHTS = Path(__file__).with_name("network.npz")
FORMAT = 2
HOLD = 0.6
"""The power on three sides' shares, since two rivals can push a leader about. From `... fit race`."""

_BOARD = tuple(station for station in STATIONS if station != "N")
_PLACES = (*_BOARD, START, HOME)
# Under finish="pass" a piece on N is one step from home, as one on N1 is by default.
_CODE = {place: code for code, place in enumerate(_PLACES)} | {"N": _PLACES.index("N1")}
_SHIFTS = np.array([16, 11, 6, 1])
_ODDS = np.array([float(chance) for chance in nyout.throw_chances(RULES.flat, False).values()], np.float32)
# The browser's NumPy has no BLAS, and there einsum is about twice as quick.
_times = partial(np.einsum, "ij,jk->ik") if sys.platform == "emscripten" else np.matmul


def suits(options: Options) -> bool:
    """It also beats the race count under nearby rules. It knows nothing of lopsided sticks."""
    return 0.399 < options.flat < 0.601


def key(arrangement: Arrangement) -> int:
    """Five bits for each piece's place, and one for the way into the centre.

    Other rules let a third or fourth piece join a pair. It travels for nothing, and so counts as home.
    """
    codes = sorted(map(_CODE.__getitem__, arrangement.places))
    codes = [code for n, code in enumerate(codes) if n < 2 or code != codes[n - 2] or code == _CODE[START]]
    a, b, c, d = codes + [_CODE[HOME]] * (RULES.pieces - len(codes))
    return a << 16 | b << 11 | c << 6 | d << 1 | arrangement.from_west


@cache
def _landings() -> Numbers:
    """By `[place, from_west, throw - 1]`, a bit for each station that a piece can land on."""

    def bits(place: str, west: bool, throw: int) -> int:
        ends = {path[-1] for path in paths(place, throw, False, west, True)} if place != HOME else set()
        return sum(1 << _CODE[end] for end in ends - {HOME})

    return np.array([[[bits(at, west, n) for n in THROWS] for west in (False, True)] for at in _PLACES], np.int32)


class Features(NamedTuple):
    """What the network is told of some arrangements, with a row for each."""

    rows: Floats
    held: Numbers
    """A bit for each station."""
    landings: Numbers
    """The same, for each throw."""

    @classmethod
    def of(cls, keys: Numbers, standings: NDArray[np.float16]) -> Self:
        codes, west = keys[:, None] >> _SHIFTS & 31, keys[:, None] & 1
        counts = (codes[:, :, None] == np.arange(len(_PLACES))).sum(axis=1)
        board, bits = counts[:, : len(_BOARD)], 1 << np.arange(len(_BOARD), dtype=np.int32)
        landings = np.bitwise_or.reduce(_landings()[codes, west], axis=1)
        reach = 2 * _ODDS @ (landings[:, :, None] & bits != 0)
        waiting, home = (counts[:, [_CODE[place]]] > np.arange(RULES.pieces) for place in (START, HOME))
        columns = [board > 0, reach, np.zeros_like(landings), board > 1, waiting, home, west, standings]
        return cls(np.hstack(columns, dtype=np.float32), (board > 0) @ bits, landings)

    def inputs(self, pairs: Numbers) -> Floats:
        """For each `[thrower, other]`, both rows. Reach is kept where it meets the other side, and so is a threat."""
        rows, size = self.rows.take(pairs, axis=0), len(_BOARD)
        rows[:, 0, size : 2 * size] *= rows[:, 1, :size]
        rows[:, 1, size : 2 * size] *= rows[:, 0, :size]
        captures = self.landings.take(pairs, axis=0) & self.held[pairs[:, ::-1], None]
        rows[:, :, 2 * size : 2 * size + len(THROWS)] = captures != 0
        return rows.reshape(len(pairs), -1)


def forward(layers: Sequence[Floats], inputs: Floats) -> list[Floats]:
    """The inputs and each layer's output, the last being the thrower's chance. A layer's last row is its bias."""
    outputs = [inputs]
    for layer in layers[:-1]:
        output = _times(outputs[-1], layer[:-1])
        output += layer[-1]
        outputs.append(np.maximum(output, 0, out=output))
    # The limit keeps an estimate from ever being a certainty.
    return [*outputs, 1 / (1 + np.exp(-np.clip(outputs[-1] @ layers[-1][:-1] + layers[-1][-1], -12, 12)))]


class Network(NamedTuple):
    keys: Numbers
    """Of every arrangement of the default game, in order."""
    standings: NDArray[np.float16]
    """For each key, its solved log-odds against a few sides that are still at the start."""
    layers: list[Floats]

    def save(self, path: Path) -> None:
        layers = (layer.astype(np.float16) for layer in self.layers)
        steps = np.diff(self.keys, prepend=0).astype(np.int32)  # These pack far smaller than the keys.
        np.savez_compressed(path, *layers, format=FORMAT, steps=steps, standings=self.standings)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            if stored["format"] != FORMAT:
                raise ValueError(f"{path} has format {stored['format']}, and this version reads format {FORMAT}.")
            layers = [stored[name].astype(np.float32) for name in stored if name.startswith("arr_")]
            return cls(stored["steps"].cumsum(), stored["standings"], layers)

    def features(self, arrangements: Iterable[Arrangement]) -> Features:
        keys = np.array([key(each) for each in arrangements])
        return Features.of(keys, self.standings[np.searchsorted(self.keys, keys)])


@cache
def shipped() -> Network:
    return Network.load(WEIGHTS)


def evaluate(states: Sequence[NyoutState]) -> NDArray[np.float64]:
    """By `[state, side]`, the estimated chance to win, with the throw to come.

    Three sides are three duels. Each side's share is as if the odds of its two came from one strength apiece.
    """
    network, sides = shipped(), states[0].options.sides
    rows: dict[Arrangement, int] = {}
    by_turn = [
        [rows.setdefault(Arrangement.of(state, (state.side + wait) % sides), len(rows)) for wait in range(sides)]
        for state in states
    ]
    sooner, later = np.triu_indices(sides, 1)
    duels = np.array(by_turn)[:, np.column_stack([sooner, later])].reshape(-1, 2)
    wins = forward(network.layers, network.features(rows).inputs(duels))[-1].astype(np.float64).reshape(len(states), -1)
    against = np.ones((len(states), sides, sides))
    against[:, sooner, later], against[:, later, sooner] = (1 - wins) / wins, wins / (1 - wins)
    shares = against.sum(axis=2) ** -(HOLD if sides == 3 and states[0].options.move_opponent else 1.0)
    waits = (np.arange(sides) - np.array([[state.side] for state in states])) % sides
    return np.take_along_axis(shares / shares.sum(axis=1, keepdims=True), waits, axis=1)
