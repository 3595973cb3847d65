"""Best play in any game that has it. Each game's solver, and NumPy, are loaded by the first question about it."""

from collections.abc import Iterable
from types import ModuleType
from typing import Any, Self

from folkwidgets.game_list import game_of
from folkwidgets.rules import IllegalAction, State
from folkwidgets.rules.core import Action

TIE = 1e-12
"""Chances that are closer than this differ only by rounding."""


class WinChances(tuple[float, ...]):
    """A chance for each side or seat."""

    exact: bool
    """False for an estimate."""

    def __new__(cls, chances: Iterable[float], exact: bool = False) -> Self:
        self = super().__new__(cls, (min(max(float(chance), 0.0), 1.0) for chance in chances))
        self.exact = bool(exact)
        return self

    def __repr__(self) -> str:
        digits, kind = (6, "exact") if self.exact else (3, "estimate")
        return f"({', '.join(f'{chance:.{digits}f}' for chance in self)}) {kind}"


def win_chances(state: State, **people: Any) -> WinChances:
    """The chance that each side (Nyout) or seat wins if all play their best. `.exact` is False for an estimate.

    Cul-de-Chouette takes the reflexes `notices`, `races`, `stops` and `slips`, and osselets takes `hands`.

    >>> from folkwidgets.rules import chouette
    >>> [round(chance, 2) for chance in win_chances(chouette.start(target=20))]
    [0.61, 0.39]
    """
    return WinChances(*_solver(state).chances(state, **people))


def action_chances(state: State, **people: Any) -> dict[Action, float]:
    """For each legal action, the chance that the seat to act wins after it.

    >>> from folkwidgets.rules import chouette
    >>> state = chouette.start(target=20).apply("dice 1 3 6")
    >>> round(action_chances(state)["pass"], 2)
    0.39
    """
    solver = _solver(state)
    check_choice(state)
    return {action: min(max(float(chance), 0.0), 1.0) for action, chance in solver.choices(state, **people)[0].items()}


def best_action(state: State, **people: Any) -> Action:
    """The action that gives the seat to act its best chance to win. The same state always gives the same action.

    >>> from folkwidgets.rules import chouette
    >>> best_action(chouette.start(target=20).apply("dice 1 3 6"))
    'pass'
    """
    solver = _solver(state)
    check_choice(state)
    if hasattr(solver, "best"):  # A game may have a best way even when first place is no longer at stake.
        return state.parse(solver.best(state, **people))
    if len(actions := state.actions()) == 1 and not people:
        return actions[0]
    return first_best(action_chances(state, **people))


def best_among(state: State, chances: dict[Action, float], **people: Any) -> Action:
    """As `best_action`, for a caller that has the `action_chances` already."""
    return best_action(state, **people) if hasattr(_solver(state), "best") else first_best(chances)


def first_best(chances: dict[Action, float]) -> Action:
    most = max(chances.values())
    return next(action for action, chance in chances.items() if chance >= most - TIE)


def check_choice(state: State) -> None:
    if not isinstance(state.actor, int):
        why = "the game is over" if state.actor is None else f"it is for {state.actor.name} to act"
        raise IllegalAction(f"No seat has a choice to make: {why}.")


def _solver(state: State) -> ModuleType:
    game = game_of(state, "Best play needs a state")
    if game.best is None:
        raise TypeError(f"Best play is not known for {game.title}.")
    return game.best
