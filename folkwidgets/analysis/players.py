"""Computer players. A strategy is one method, and ours play all three games."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol

from folkwidgets.analysis.best import best_action, check_choice
from folkwidgets.analysis.chance import seeded
from folkwidgets.games.chouette import players as chouette_players
from folkwidgets.games.nyout import players as nyout_players
from folkwidgets.games.osselets import players as osselets_players
from folkwidgets.rules import State
from folkwidgets.rules.chouette import ChouetteState
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.rules.options import one_of
from folkwidgets.rules.osselets import OsseletsState

LEVELS = ("easy", "steady", "strongest")

_CHOOSERS: dict[type[State], dict[str, Callable[[Any, Random], str]]] = {
    NyoutState: {"easy": nyout_players.easy, "steady": nyout_players.steady},
    ChouetteState: {"easy": chouette_players.easy, "steady": chouette_players.steady},
    OsseletsState: {"easy": osselets_players.easy, "steady": osselets_players.steady},
}


class Strategy(Protocol):
    """Anything with this one method can take a seat."""

    def choose(self, state: Any, /) -> str:
        """A legal action for the seat `state.actor`."""


class Player:
    """One of our own strategies. Its level also says which reflexes and which hand it has."""

    def __init__(self, level: str, seed: int | None) -> None:
        self.level = one_of("level", level, LEVELS)
        self._seed = seed
        self._rng = seeded(seed, "player")

    def choose(self, state: State) -> str:
        if type(state) not in _CHOOSERS:
            raise TypeError(f"choose takes a state, such as nyout.start() or game.state, not {type(state).__name__}.")
        check_choice(state)
        if self.level == "strongest":
            return best_action(state)
        return _CHOOSERS[type(state)][self.level](state, self._rng)

    def __repr__(self) -> str:
        return f"player({self.level!r}, seed={self._seed})"


def player(level: str, seed: int | None = None) -> Strategy:
    """An "easy", "steady" or "strongest" player of any game. The same seed and states give the same choices."""
    return Player(level, seed)
