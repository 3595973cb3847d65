"""The state that a game started from, as plain data and back."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from functools import lru_cache
from typing import Any

from folkwidgets.rules import State, chouette, nyout, osselets

GAMES: Mapping[str, type[State]] = {
    "nyout": nyout.NyoutState,
    "chouette": chouette.ChouetteState,
    "osselets": osselets.OsseletsState,
}


def game_of(state: State) -> str:
    return next(name for name, kind in GAMES.items() if isinstance(state, kind))


def opened(game: str, options: Mapping[str, Any], position: Mapping[str, Any]) -> State:
    if game == "nyout":
        return nyout.position(**{**options, **position}) if position else nyout.start(**options)
    return (chouette.start if game == "chouette" else osselets.start)(**{**options, **position})


@lru_cache(maxsize=8)
def opening(state: State) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """The options and position that give this state. None if it has a history that they cannot tell."""
    game = game_of(state)
    options = {name: _plain(value) for name, value in asdict(state.options).items()}
    for position in ({}, _position(state)):
        try:
            if opened(game, options, position) == state:
                return options, position
        except ValueError:  # A seat that is out, or has finished.
            return None
    return None


def _position(state: State) -> dict[str, Any]:
    if isinstance(state, nyout.NyoutState):
        centre, east, north = state.ways_in
        ways = {"centre_from": centre[0], "east_from": east, "north_from": north}
        return {"pieces": state.pieces, "turn": state.turn, **ways}
    if isinstance(state, chouette.ChouetteState):
        return {"scores": list(state.scores), "turn": state.turn}
    assert isinstance(state, osselets.OsseletsState)
    return {"stages": list(state.stages), "turn": state.turn}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return str(value) if isinstance(value, Fraction) else value
