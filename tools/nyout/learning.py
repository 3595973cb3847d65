"""Teach the network a solved table, in NumPy."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkwidgets.games.nyout.solving import network, solved
from folkwidgets.games.nyout.solving.network import Features, Floats, Network
from folkwidgets.games.nyout.solving.sides import WON, Arrangement, Numbers, Sides
from folkwidgets.rules.stations import START
from tools.nyout.self_play import Solution

STEPS = 20_000

_HIDDEN = 256, 128, 64
_STREAMS = 2
"""Threads, each with its own games. The result depends on their number, and so not on the machine's cores."""
_GAMES, _DECISIONS = 2048, 384
"""A stream plays so many games at a time, and brings so many of their decisions to each step."""
_RATE, _WARM_UP = 0.004, 100
_SIBLINGS = 2
"""A choice is spoilt only by the errors that its moves don't share, so those count this much more."""


def _waiting(sides: Sides) -> list[int]:
    """Sides with all their pieces at the start. They hold no station, so every arrangement can face them."""
    return [sides.number[Arrangement((START,) * pieces, False)] for pieces in (1, 2, sides.options.pieces)]


def held_out(sides: Sides, pairs: Numbers) -> NDArray[np.bool_]:
    """One position in 17, whose value the network is never given."""
    return np.asarray((pairs @ (31, 1) % 17 == 0) & ~np.isin(pairs, _waiting(sides)).any(axis=1))


def estimated(sides: Sides, pairs: Numbers) -> NDArray[np.bool_]:
    """Positions of an unfinished game that are beyond the small table."""
    thrower, other = pairs.T
    return np.asarray(
        (thrower != WON) & (other != WON) & (np.maximum(thrower, other) >= sides.layers[solved.PIECES + 1])
    )


def _standings(solution: Solution) -> NDArray[np.float16]:
    every, waiting = np.arange(len(solution.sides))[:, None], np.array([_waiting(solution.sides)])
    chances = np.hstack([solution.table[every, waiting], 1 - solution.table[waiting, every]]).clip(1e-4, 1 - 1e-4)
    odds = np.log(chances / (1 - chances))
    return np.asarray((odds - odds.mean(axis=0)) / 2, np.float16)


def _slopes(solution: Solution, features: Features, layers: list[Floats], seed: list[int]) -> Iterator[list[Floats]]:
    """For ever, the gradient on new decisions, at the layers as they then are."""
    rng = np.random.default_rng(seed)
    while True:
        decisions = solution.mixed_play(_GAMES, rng)
        for batch in np.array_split(decisions, max(1, len(decisions) // _DECISIONS)):
            legal, pairs, again, worths = solution.choices(batch)
            decision, pairs = legal.nonzero()[0], pairs[legal]
            used = estimated(solution.sides, pairs) & ~held_out(solution.sides, pairs)
            decision, again, worths = decision[used], again[legal][used], worths[legal][used]
            outputs = network.forward(layers, features.inputs(pairs[used]))
            chances = outputs.pop()[:, 0]
            missed = np.where(again, chances, 1 - chances) - worths
            shared = np.bincount(decision, missed)[decision] / np.bincount(decision)[decision]
            missed += _SIBLINGS * (missed - shared)
            error = np.where(again, missed, -missed).astype(np.float32)[:, None]
            slopes, ones = [], np.ones(len(error), np.float32)
            for layer, output in zip(layers[::-1], outputs[::-1], strict=True):
                slopes.append(np.vstack([output.T @ error, ones @ error]))
                if layer is not layers[0]:
                    error = np.dot(error, layer[:-1].T)
                    error *= output > 0
            yield slopes[::-1]


class _Soap:
    """The SOAP optimiser for one layer: Adam, along the principal axes of the gradient's rows and columns."""

    def __init__(self, layer: Floats) -> None:
        self.layer, self.steps = layer, 0
        self.mean, self.square = np.zeros_like(layer), np.zeros_like(layer)
        self.spreads: list[NDArray[Any]] = [np.zeros((size, size), np.float32) for size in layer.shape]
        self.axes: list[NDArray[Any]] = []

    def step(self, slope: Floats, rate: float) -> None:
        slope += 1e-9  # Otherwise an unused weight's moments decay into denormal numbers, which are slow.
        if self.steps < _WARM_UP or self.steps % 2 == 0:
            for spread, side in zip(self.spreads, (slope, slope.T), strict=True):
                spread += 0.02 * (side @ side.T - spread)
        if self.steps % (10 if self.steps < _WARM_UP else 80) == 0:
            self._turn()
        self.steps += 1
        left, right = self.axes
        turned = left.T @ slope @ right
        self.mean += 0.05 * (turned - self.mean)
        self.square += 0.01 * (turned * turned - self.square)
        size = np.sqrt(self.square / (1 - 0.99**self.steps)) + 1e-6
        self.layer -= left @ (rate * self.mean / size) @ right.T

    def _turn(self) -> None:
        axes = [np.linalg.eigh(spread)[1] for spread in self.spreads]
        if self.axes:
            left, right = (new.T @ old for new, old in zip(axes, self.axes, strict=True))
            self.mean, self.square = left @ self.mean @ right.T, left**2 @ self.square @ right.T**2
        self.axes = axes


def learn(
    solution: Solution, seed: int, steps: int = STEPS, progress: Callable[[int], object] | None = None
) -> Network:
    rng = np.random.default_rng(seed)
    keys, standings = np.array([network.key(each) for each in solution.sides.arrangements]), _standings(solution)
    features = Features.of(keys, standings)
    layers = [
        rng.normal(0, wide**-0.5, (wide + 1, narrow)).astype(np.float32)
        for wide, narrow in pairwise((2 * features.rows.shape[1], *_HIDDEN, 1))
    ]
    optimisers = [_Soap(layer) for layer in layers]
    streams = [_slopes(solution, features, layers, [seed, 1 + stream]) for stream in range(_STREAMS)]
    with ThreadPoolExecutor(_STREAMS) as pool:
        for step in range(steps):
            slopes = [sum(parts) for parts in zip(*pool.map(next, streams), strict=True)]
            rate = _RATE * min(1, (step + 1) / _WARM_UP) * (1 - step / steps) ** 1.5
            list(pool.map(_Soap.step, optimisers, slopes, repeat(rate)))
            if progress:
                progress(step + 1)
    order = keys.argsort()
    return Network(keys[order], standings[order], layers)
