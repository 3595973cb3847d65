"""An evaluator for the default rules: a small neural network, fitted by `python -m folkwidgets.analysis.nyout.fit`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from folkwidgets.analysis.nyout.sides import Arrangement
from folkwidgets.rules import nyout
from folkwidgets.rules.nyout import NyoutState, Options
from folkwidgets.rules.stations import START, STATIONS

Floats = NDArray[np.float32]

RULES = nyout.start().options
WEIGHTS = Path(__file__).with_name("network.npz")
FORMAT = 1


@lru_cache(maxsize=64)
def suits(options: Options) -> bool:
    """Fewer pieces are the same as some at home, and four players are two sides."""
    return options.sides == 2 and replace(options, players=2, pieces=RULES.pieces) == RULES


def features(arrangement: Arrangement) -> list[bool]:
    places, from_west = arrangement
    counts = [places.count(station) for station in STATIONS]
    return [
        *(count > 0 for count in counts),
        *(count > 1 for count in counts),
        *(places.count(START) > least for least in range(RULES.pieces)),
        *(len(places) > least for least in range(RULES.pieces)),
        from_west,
    ]


def forward(weights: Sequence[Floats], inputs: Floats) -> list[Floats]:
    """The inputs and each layer's output, the last being the thrower's chance. Matrices and biases alternate."""
    outputs = [inputs]
    for matrix, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        outputs.append(np.maximum(outputs[-1] @ matrix + bias, 0))
    # The limit keeps an estimate from ever being a certainty.
    return [*outputs, 1 / (1 + np.exp(-np.clip(outputs[-1] @ weights[-2] + weights[-1], -12, 12)))]


def evaluate(states: Sequence[NyoutState]) -> NDArray[np.float64]:
    """By `[state, side]`, the estimated chance to win, with the throw to come."""
    rows = [_row(Arrangement.of(state, side)) for state in states for side in (state.side, 1 - state.side)]
    inputs = np.frombuffer(b"".join(rows), np.uint8).reshape(len(states), -1).astype(np.float32)
    thrower = forward(_weights(), inputs)[-1].astype(np.float64)
    return np.where([[state.side == 0, state.side == 1] for state in states], thrower, 1 - thrower)


@lru_cache(maxsize=4096)
def _row(arrangement: Arrangement) -> bytes:
    return bytes(features(arrangement))


@cache
def _weights() -> list[Floats]:
    with np.load(WEIGHTS) as stored:
        if stored["format"] != FORMAT:
            raise ValueError(f"{WEIGHTS} has format {stored['format']}, and this version reads format {FORMAT}.")
        return [stored[f"arr_{layer}"] for layer in range(len(stored) - 1)]
