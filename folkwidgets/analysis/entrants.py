"""Who takes part in a tournament: their names, and a strategy for each game."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from inspect import signature
from typing import Any, TypeAlias

from folkwidgets.analysis.players import LEVELS, Bot, Player, as_strategy, player
from folkwidgets.analysis.time_limit import TimeLimit
from folkwidgets.rules.options import is_list, one_of, refuse

Entrant: TypeAlias = str | Bot | Callable[[int], Bot] | type
"""A level, a strategy, a function of the state, or something that makes a new strategy for each game from a seed."""
Entrants: TypeAlias = Sequence[Entrant] | Mapping[str, Entrant]
Maker: TypeAlias = Callable[[int], Any]

MOST_ENTRANTS = 64
_MAY_BE = (
    "a level, a function of the state, an object with a choose(state) method, or a function that makes one from a seed"
)


def named(entrants: Entrants, seats: int) -> dict[str, Entrant]:
    if not (is_list(entrants) or isinstance(entrants, Mapping)) or not seats <= len(entrants) <= MOST_ENTRANTS:
        refuse("entrants", f"a list or dict of {seats} to {MOST_ENTRANTS} strategies", entrants)
    pairs = entrants.items() if isinstance(entrants, Mapping) else [(_name(each), each) for each in entrants]
    found: dict[str, Entrant] = {}
    for name, entrant in pairs:
        unique, copy = str(name), 1
        while unique in found:
            unique = f"{name} {(copy := copy + 1)}"
        found[unique] = entrant
    return found


def _name(entrant: Entrant) -> str:
    if isinstance(entrant, str):
        return entrant
    return entrant.level if isinstance(entrant, Player) else getattr(entrant, "__name__", type(entrant).__name__)


def maker(name: str, entrant: Any, limit: TimeLimit) -> Maker:
    """What gives this entrant's strategy from a seed."""
    if isinstance(entrant, str):
        return partial(player, one_of(f"{name}'s level", entrant, LEVELS))
    if isinstance(entrant, type):
        return (lambda _seed: _checked(entrant())) if _parameters(entrant) == [] else partial(_made, entrant)
    if not callable(getattr(entrant, "choose", entrant)):
        refuse(f"{name}, like each of the entrants,", _MAY_BE, entrant)
    if not hasattr(entrant, "choose") and _takes_a_seed(entrant, limit):
        return partial(_made, entrant)
    strategy = as_strategy(entrant)
    return lambda _seed: strategy


def try_out(name: str, make: Maker) -> None:
    try:
        make(0)
    except Exception as error:
        raise ValueError(f"{name} must be {_MAY_BE}. Given a seed, it failed: {error}") from error


def _made(make: Maker, seed: int) -> Any:
    return _checked(make(seed))


def _checked(made: object) -> Any:
    if not callable(getattr(strategy := as_strategy(made), "choose", None)):
        refuse("What it makes", "a function of the state or an object with a choose(state) method", made)
    return strategy


def _takes_a_seed(function: Callable[[Any], object], limit: TimeLimit) -> bool:
    """Its parameter's name says so, or else what it does with a seed."""
    if (first := (_parameters(function) or [""])[0]) in ("seed", "state"):
        return first == "seed"
    try:
        made = limit.call(function, 0)
    except KeyboardInterrupt:
        raise
    except BaseException:
        return False
    return hasattr(made, "choose") or callable(made)


def _parameters(function: Callable[..., object]) -> list[str] | None:
    with suppress(TypeError, ValueError):
        return list(signature(function).parameters)
    return None
