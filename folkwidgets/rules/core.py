"""The few questions that all three games answer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Any, Self

_MOST_LISTED = 12


class Actor(StrEnum):
    """Who acts when no single seat does.

    >>> from folkwidgets.rules import CHANCE, nyout
    >>> nyout.start().actor is CHANCE
    True
    """

    CHANCE = "chance"
    TABLE = "table"
    HAND = "hand"


CHANCE, TABLE, HAND = Actor.CHANCE, Actor.TABLE, Actor.HAND


class IllegalAction(ValueError):
    """An action that the rules do not allow in this state.

    >>> from folkwidgets.rules import nyout
    >>> try:
    ...     nyout.start(pieces=1).apply("throw 2").apply("start-3")
    ... except IllegalAction as error:
    ...     print(error)
    start-3 is not a move with a throw of 2. Legal now: start-2.
    """


class Action(str):
    """An action is its own notation, so `"throw 3" in state.actions()` means what it says."""

    __slots__ = ()

    @property
    def verb(self) -> str:
        return self.partition(" ")[0]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.split()[1:])

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(int(word) for word in self.words if word.lstrip("-").isdigit())


def action(*words: object) -> Action:
    return Action(" ".join(map(str, words)))


PASS = action("pass")


class State(ABC):
    """A moment in a game: immutable, hashable, and equal to any other that plays the same.

    >>> from folkwidgets.rules import nyout
    >>> nyout.start().apply("throw 2") == nyout.start().apply("throw 2")
    True
    """

    __slots__ = ()

    options: Any
    """The game's own dataclass of options."""
    turn: int
    """The seat whose turn it is."""

    @property
    @abstractmethod
    def players(self) -> int:
        """How many seats there are.

        >>> from folkwidgets.rules import nyout
        >>> nyout.start(players=3).players
        3
        """

    @property
    @abstractmethod
    def actor(self) -> int | Actor | None:
        """A seat from 0, or CHANCE, TABLE or HAND. None when the game is over.

        >>> from folkwidgets.rules import nyout
        >>> nyout.start().apply("throw 2").actor
        0
        """

    @property
    @abstractmethod
    def winner(self) -> int | None:
        """None until the game is over.

        >>> from folkwidgets.rules import nyout
        >>> nyout.position([["19"], ["start"]]).apply("throw 1").apply("19-home").winner
        0
        """

    @abstractmethod
    def actions(self) -> tuple[Action, ...]:
        """Every legal action.

        >>> from folkwidgets.rules import nyout
        >>> nyout.start().apply("throw 2").actions()
        ('start-2',)
        """

    def chances(self) -> dict[Action, Fraction]:
        """The chance of each action when CHANCE acts, and nothing otherwise.

        >>> from folkwidgets.rules import nyout
        >>> nyout.start().chances()["throw 2"]
        Fraction(3, 8)
        """
        return dict(self._chances()) if self.actor is CHANCE else {}

    def apply(self, action: str) -> Self:
        """The state after an action or its text.

        >>> from folkwidgets.rules import nyout
        >>> nyout.start(pieces=1).apply("throw 2").apply("start-2").pieces[0]
        ['2']
        """
        return self._after(self.parse(action))

    def parse(self, action: str) -> Action:
        """The legal action with this notation, or IllegalAction.

        >>> from folkwidgets.rules import nyout
        >>> nyout.start().parse("throw 2").numbers
        (2,)
        """
        text, legal = " ".join(str(action).split()), self.actions()
        if text in legal:
            return legal[legal.index(text)]
        shown = text if len(text) <= 40 else text[:40] + "..."
        if not legal:
            raise IllegalAction(f"{shown} cannot be played: the game is over.")
        listed = ", ".join(legal[:_MOST_LISTED])
        if len(legal) > _MOST_LISTED:
            listed += f" and {len(legal) - _MOST_LISTED} more"
        raise IllegalAction(f"{shown or 'An empty action'} {self._why_not(Action(text))}. Legal now: {listed}.")

    def _why_not(self, action: Action) -> str:
        return "is not legal here"

    @abstractmethod
    def _chances(self) -> Mapping[Action, Fraction]: ...

    @abstractmethod
    def _after(self, action: Action) -> Self: ...


def round_the_table(first: int, players: int) -> list[int]:
    """Every seat, starting from `first`."""
    return [(first + step) % players for step in range(players)]
