"""Expectimax through one more throw, with the solved table or an evaluator at its leaves."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from folkwidgets.games.nyout.solving import solved
from folkwidgets.rules.nyout import NyoutState

Evaluator = Callable[[Sequence[NyoutState]], NDArray[np.float64]]
"""By `[state, side]`, the chance to win. It is given all of a search's leaves at once, and none is finished.

Only under `bank` can a leaf hold throws that are not yet spent.
"""

_MOST_STATES = 400
"""Banked throws can be spent in very many ways. This bounds the work with no clock, so an answer never varies."""


class Value(NamedTuple):
    chances: tuple[float, ...]
    exact: bool


class _Node:
    __slots__ = ("children", "state", "throws_left", "value")

    def __init__(self, state: NyoutState, throws_left: int) -> None:
        self.state, self.throws_left = state, throws_left
        self.children: list[_Node] = []
        self.value = _known(state)


def values(states: Sequence[NyoutState], turn: int | None, evaluate: Evaluator) -> list[Value]:
    """What each state is worth, looking through the moves of seat `turn` and one more of its throws.

    With no `turn`, it looks through the next throw and move, whoever makes them.
    """
    roots = [_Node(state, 1) for state in states]
    nodes, level = list(roots), roots
    room = _MOST_STATES if states[0].options.bank else inf
    while level:
        level = _deeper([node for node in level if _open(node, turn)], room - len(nodes))
        nodes += level
    if leaves := [node for node in nodes if node.value is None and not node.children]:
        for node, chances in zip(leaves, evaluate([node.state for node in leaves]).tolist(), strict=True):
            node.value = Value(tuple(chances), False)
    return [_value(root) for root in roots]


def _known(state: NyoutState) -> Value | None:
    if (winner := state.winner) is not None:
        return Value(tuple(float(side == winner) for side in range(len(state.places))), True)
    if state.to_throw and solved.covers(state):
        chance = solved.chance(state)
        return Value((1 - chance, chance) if state.side else (chance, 1 - chance), True)
    return None


def _open(node: _Node, turn: int | None) -> bool:
    state = node.state
    return node.value is None and turn in (None, state.turn) and (node.throws_left > 0 or not state.to_throw)


def _deeper(level: list[_Node], room: float) -> list[_Node]:
    """The next level, whole or not at all, so that no move looks better only for being searched further."""
    actions = []
    for node in level:
        actions.append(node.state.actions())
        room -= len(actions[-1])
        if room < 0:
            return []
    found: dict[tuple[NyoutState, int], _Node] = {}
    for node, legal in zip(level, actions, strict=True):
        for action in legal:
            # `apply` would list the legal actions again for each one.
            key = node.state._after(action), node.throws_left - node.state.to_throw
            node.children.append(found.get(key) or found.setdefault(key, _Node(*key)))
    return list(found.values())


def _value(node: _Node) -> Value:
    if node.value is None:
        state, after = node.state, [_value(child) for child in node.children]
        node.value = _mean(state, after) if state.to_throw else best(after, state.side)
    return node.value


def _mean(state: NyoutState, after: Sequence[Value]) -> Value:
    odds = [float(chance) for chance in state.chances().values()]
    sums = [
        sum(odd * value.chances[side] for odd, value in zip(odds, after, strict=True))
        for side in range(len(state.places))
    ]
    return Value(tuple(each / sum(sums) for each in sums), all(value.exact for value in after))


def best(after: Sequence[Value], side: int) -> Value:
    """The value of a choice. It is exact when every option's is, or when one is a certain win."""
    chances, exact = max(after, key=lambda value: (value.chances[side], value.exact))
    return Value(chances, exact and (chances[side] == 1 or all(value.exact for value in after)))
