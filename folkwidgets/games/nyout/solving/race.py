"""An evaluator for any rules: the throws that each side still needs, allowing for the captures in the air."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from folkwidgets.games.nyout.players import _Board
from folkwidgets.rules.bank import FEW
from folkwidgets.rules.nyout import NyoutState, Options
from folkwidgets.rules.stations import HOME, START

_TIED = 0.55
"""The share of a carried piece's journey that counts as done."""
_TURN = 1.0
"""What holding the sticks is worth, in throws, against the side that has just let go of them."""
_IN_HAND = 0.5, 0.2
"""What a throw already made is worth: this much, and this much more for each step."""
_LATER = 0.4
"""How much a threat counts when its target moves first."""
_SHARPNESS = {"two": 0.45, "push": 0.4, "three": 0.45, "bank": 0.35}
"""How surely a lead wins. From `python -m tools.nyout.fit race`."""


def family(options: Options) -> str:
    """Rules under which a lead is about as safe."""
    return "three" if options.sides == 3 else "bank" if options.bank else "push" if options.move_opponent else "two"


def evaluate(states: Sequence[NyoutState]) -> NDArray[np.float64]:
    """By `[state, side]`, the estimated chance to win. The states are unfinished and have the same options."""
    return shares(leads(states), _SHARPNESS[family(states[0].options)])


def shares(leads: NDArray[np.float64], sharpness: float) -> NDArray[np.float64]:
    weights = np.exp(sharpness * (leads - leads.max(axis=1, keepdims=True)))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def leads(states: Sequence[NyoutState]) -> NDArray[np.float64]:
    """Each side's standing. Luck grows as the root of the race's length, so leads are measured against that."""
    board = _Board.of(states[0].options)
    needs = np.array([_needs(state, board) for state in states])
    return np.asarray(-needs / np.sqrt(np.maximum(needs.mean(axis=1, keepdims=True), 1)))


def _needs(state: NyoutState, board: _Board) -> list[float]:
    sides = [_side(board, places, state.options.stack) for places in state.places]
    needs = [left for left, _, _ in sides]
    for wait in range(len(sides)):
        side = (state.side + wait) % len(sides)
        needs[side] += _TURN * wait / len(sides)
        reach = sides[side][2]
        for target, (_, stakes, _) in enumerate(sides):
            if target != side:
                first = wait < (target - state.side) % len(sides)
                for station, stake in stakes.items():
                    if station in reach:
                        threat = reach[station] * (1 if first else _LATER)
                        needs[target] += threat * stake
                        needs[side] -= threat
    if state.throws:
        in_hand = sum(_IN_HAND[0] + _IN_HAND[1] * throw for throw in state.throws[-FEW:] if throw > 0)
        needs[state.side] -= in_hand - (not state.to_throw)
    return needs


@lru_cache(maxsize=4096)
def _side(board: _Board, places: tuple[str, ...], stack: int) -> tuple[float, dict[str, float], dict[str, float]]:
    """The throws that it needs, those it would lose on each station, and its chance to land on each with one throw."""
    left, stakes = 0.0, {}
    reach: dict[str, float] = {}
    for place in dict.fromkeys(places):
        if place != HOME:
            count = places.count(place)
            needs = board.to_go[place] * (count if place == START else count - _TIED * (count - 1))
            left += needs
            if place != START:
                stakes[place] = count * board.to_go[START] - needs
            for station, chance in board.hits[place].items():
                reach[station] = 1 - (1 - reach.get(station, 0)) * (1 - chance)
    for station in stakes:
        if places.count(station) < stack:
            left -= reach.get(station, 0) * _TIED * board.to_go[station]
    return left, stakes, reach
