"""The state that a game started from, as plain data and back."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from functools import lru_cache
from typing import Any

from folkwidgets.game_list import Game, game_of
from folkwidgets.rules import State


def opened(game: Game, options: Mapping[str, Any], position: Mapping[str, Any]) -> State:
    return (game.restore if game.restore and position else game.start)(**{**options, **position})


@lru_cache(maxsize=8)
def opening(state: State) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """The options and position that give this state. None if it has a history that they cannot tell."""
    game = game_of(state)
    options = {name: _plain(value) for name, value in asdict(state.options).items()}
    for position in ({}, game.position(state)):
        try:
            if opened(game, options, position) == state:
                return options, position
        except ValueError:  # A seat that is out, or has finished.
            return None
    return None


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return str(value) if isinstance(value, Fraction) else value
