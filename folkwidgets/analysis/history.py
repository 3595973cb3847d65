"""A game's actions as rows, for pandas or a CSV writer."""

from collections.abc import Sequence
from typing import Any

from folkwidgets.game_list import game_of
from folkwidgets.rules import State
from folkwidgets.rules.core import Action

Row = dict[str, Any]


def history_of(states: Sequence[State], actions: Sequence[Action]) -> list[Row]:
    """`states` has the start, and then the state after each action."""
    scores = game_of(states[0]).scores
    rows = []
    for step, (before, action, after) in enumerate(zip(states[:-1], actions, states[1:], strict=True), start=1):
        actor = before.actor
        row = {
            "step": step,
            "seat": actor if isinstance(actor, int) else before.turn,
            "kind": "choice" if isinstance(actor, int) else str(actor),
            "action": str(action),
            "thrown": sum(action.numbers) if actor == "chance" and action.numbers else None,
        }
        rows.append(row | {f"score_{side}": score for side, score in enumerate(scores(after)) if score is not None})
    return rows
