"""Best play in any of the three games. Each game's solver, and NumPy, are loaded by the first question about it."""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import Any, Self

from folkwidgets.rules import IllegalAction, State
from folkwidgets.rules.chouette import ChouetteState
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.rules.options import BadOption
from folkwidgets.rules.osselets import OsseletsState

TIE = 1e-12
"""Chances that are closer than this differ only by rounding."""

_SOLVERS = {NyoutState: "nyout", ChouetteState: "chouette", OsseletsState: "osselets"}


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
    """
    return WinChances(*_solver(state, people).chances(state, **people))


def action_chances(state: State, **people: Any) -> dict[Action, float]:
    """For each legal action, the chance that the seat to act wins after it."""
    solver = _solver(state, people)
    check_choice(state)
    return {action: min(max(float(chance), 0.0), 1.0) for action, chance in solver.choices(state, **people)[0].items()}


def best_action(state: State, **people: Any) -> Action:
    """The action that gives the seat to act its best chance to win. The same state always gives the same action."""
    solver = _solver(state, people)
    check_choice(state)
    if isinstance(state, OsseletsState):  # It has a best way even when first place is no longer at stake.
        return state.parse(solver.best(state, **people))
    if len(actions := state.actions()) == 1 and not people:
        return actions[0]
    return first_best(action_chances(state, **people))


def first_best(chances: dict[Action, float]) -> Action:
    most = max(chances.values())
    return next(action for action, chance in chances.items() if chance >= most - TIE)


def check_choice(state: State) -> None:
    if not isinstance(state.actor, int):
        why = "the game is over" if state.actor is None else f"it is for {state.actor.name} to act"
        raise IllegalAction(f"No seat has a choice to make: {why}.")


def _solver(state: State, people: dict[str, Any]) -> ModuleType:
    if type(state) not in _SOLVERS:
        raise TypeError(f"Best play needs a state, such as nyout.start() or game.state, not {type(state).__name__}.")
    if people and isinstance(state, NyoutState):
        raise BadOption("options", f"Nyout needs no reflexes or hand, so there is no option {next(iter(people))!r}.")
    return import_module(f"folkwidgets.games.{_SOLVERS[type(state)]}.best")
