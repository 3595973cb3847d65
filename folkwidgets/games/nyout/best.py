"""The chance to win at Nyout: exact where a table covers the position, and estimated elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from folkwidgets.games.nyout.solving import network, race, search
from folkwidgets.rules import IllegalAction
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import NyoutState, Options
from folkwidgets.rules.options import BadOption


def chances(state: NyoutState, **people: object) -> tuple[tuple[float, ...], bool]:
    """The chance of each side, and whether it is exact."""
    _refuse(people)
    if isinstance(state.actor, int):
        value = search.best(list(_after_each(state).values()), state.side)
    else:
        (value,) = _values([state], state)
    return value.chances, value.exact


def choices(state: NyoutState, **people: object) -> tuple[dict[Action, float], bool]:
    """For the seat to act, its side's chance after each legal action, and whether all of them are exact."""
    _refuse(people)
    if not isinstance(state.actor, int):
        why = "the game is over" if state.actor is None else "the sticks are to be thrown"
        raise IllegalAction(f"No seat has a choice to make: {why}.")
    after = _after_each(state)
    exact = all(value.exact for value in after.values())
    return {action: value.chances[state.side] for action, value in after.items()}, exact


def evaluator(options: Options) -> search.Evaluator:
    """The one that plays best under these rules."""
    if not network.suits(options):
        return race.evaluate
    return with_throws_in_hand if options.bank else network.evaluate


def with_throws_in_hand(states: Sequence[NyoutState]) -> NDArray[np.float64]:
    """The network has never seen a banked throw, so the race count says how far those shift its odds."""
    shares = network.evaluate(states)
    if holding := [n for n, state in enumerate(states) if state.throws]:
        held = [states[n] for n in holding]
        emptied = [replace(state, throws=(), to_throw=True) for state in held]
        shares[holding] *= race.evaluate(held) / race.evaluate(emptied)
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def _refuse(people: dict[str, object]) -> None:
    if people:
        raise BadOption("options", f"Nyout needs no reflexes or hand, so there is no option {next(iter(people))!r}.")


def _after_each(state: NyoutState) -> dict[Action, search.Value]:
    actions = state.actions()
    return dict(zip(actions, _values([state._after(action) for action in actions], state), strict=True))


def _values(states: list[NyoutState], now: NyoutState) -> list[search.Value]:
    """The rival's reply averages away part of the network's error. The race count allows for that reply itself."""
    evaluate = evaluator(now.options)
    return search.values(states, now.turn if evaluate is race.evaluate else None, evaluate)
