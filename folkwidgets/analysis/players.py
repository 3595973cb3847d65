"""Computer players. A strategy is one method, and ours play every game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, cast

from folkwidgets.analysis.best import best_action, check_choice
from folkwidgets.analysis.chance import pick, seeded
from folkwidgets.game_list import game_of
from folkwidgets.rules import State
from folkwidgets.rules.options import one_of

LEVELS = ("gentle", "easy", "steady", "strongest")


class Strategy(Protocol):
    """Anything with this one method can take a seat, and so can a plain function of the state.

    >>> from folkwidgets.rules import nyout
    >>> class First:
    ...     def choose(self, state):
    ...         return state.actions()[0]
    >>> print(First().choose(nyout.start().apply("throw 2")))
    start-2
    """

    def choose(self, state: Any, /) -> str:
        """A legal action for the seat `state.actor`.

        >>> from folkwidgets.analysis import player
        >>> from folkwidgets.rules import nyout
        >>> player("steady").choose(nyout.position([["6", "start"], ["8", "start"]]).apply("throw 2"))
        '6-8'
        """


Bot: TypeAlias = Strategy | Callable[[Any], str]


@dataclass(frozen=True)
class _Function:
    choose: Callable[[Any], str]


def as_strategy(bot: Any) -> Any:
    """Gives a plain function of the state a `choose`, and leaves anything else as it is."""
    return _Function(bot) if callable(bot) and not isinstance(bot, type) and not hasattr(bot, "choose") else bot


class Player:
    """One of our own strategies. Its level also says which reflexes and which hand it has."""

    def __init__(self, level: str, seed: int | None) -> None:
        self.level = one_of("level", level, LEVELS)
        self._seed = seed
        self._rng = seeded(seed, "player")

    def choose(self, state: State) -> str:
        game = game_of(state, "choose takes a state")
        check_choice(state)
        if self.level == "strongest" and not hasattr(game.players, "strongest") and game.best:
            return best_action(state)
        # A game that lacks a level plays the nearest one below, down to easy. Gentle borrows easy's choices.
        for level in ("gentle", "easy") if self.level == "gentle" else LEVELS[LEVELS.index(self.level) : 0 : -1]:
            if chooser := getattr(game.players, level, None):
                return cast(str, chooser(state, self._rng))
        return pick(state.actions(), self._rng)

    def __repr__(self) -> str:
        return f"player({self.level!r}, seed={self._seed})"


def player(level: str, seed: int | None = None) -> Strategy:
    """A "gentle", "easy", "steady" or "strongest" player of any game. The same seed and states give the same choices.

    >>> from folkwidgets.rules import nyout
    >>> print(player("steady").choose(nyout.position([["6", "start"], ["8", "start"]]).apply("throw 2")))
    6-8
    """
    return Player(level, seed)
