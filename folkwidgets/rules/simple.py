"""The base of a small game of your own. docs/notebooks/own-game.md builds one."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from typing import Any, Self

from folkwidgets.rules.core import CHANCE, Action, Actor, State
from folkwidgets.rules.options import refuse, settle, whole


@dataclass(frozen=True)
class NoOptions:
    """All that a simple game knows is in its own fields."""


class SimpleGame(State):
    """One moment of a game. Subclass it as a frozen dataclass whose fields, with a `turn`, default to the start.

    >>> from dataclasses import dataclass
    >>> @dataclass(frozen=True)
    ... class LastStick(SimpleGame):
    ...     left: int = 7
    ...     turn: int = 0
    ...     @property
    ...     def winner(self):
    ...         return None if self.left else 1 - self.turn
    ...     def choices(self):
    ...         return ["take 1", "take 2"][: self.left]
    ...     def after(self, action):
    ...         return LastStick(self.left - int(action[-1]), 1 - self.turn)
    >>> LastStick().apply("take 2")
    LastStick(left=5, turn=1)
    """

    options = NoOptions()

    @property
    def players(self) -> int:
        return 2

    def throws(self) -> Mapping[str, int | Fraction]:
        """When something is to be thrown: each result, with its chance or a weight. Otherwise nothing.

        >>> def throws(self):
        ...     return {"heads": 1, "tails": 1} if self.tossing else {}
        """
        return {}

    def choices(self) -> Sequence[str]:
        """What the seat `turn` may do, when nothing is to be thrown.

        >>> def choices(self):
        ...     return ["take 1", "take 2"][: self.left]
        """
        return ()

    @abstractmethod
    def after(self, action: str) -> Self:
        """The state that follows one of `throws()` or `choices()`.

        >>> from dataclasses import replace
        >>> def after(self, action):
        ...     return replace(self, left=self.left - int(action[-1]), turn=1 - self.turn)
        """

    def computer(self) -> str | None:
        """The steady computer's choice. With None it chooses at random, as the easy one does.

        >>> def computer(self):
        ...     return "take 2" if self.left % 3 == 2 else "take 1"
        """
        return None

    def score(self, seat: int) -> int | None:
        """The figure beside a player's name, and in the history.

        >>> def score(self, seat):
        ...     return self.banked[seat]
        """
        return None

    def __str__(self) -> str:
        """The words on the table."""
        return repr(self)

    @property
    def actor(self) -> int | Actor | None:
        if self.winner is not None:
            whole(f"{type(self).__name__}.winner", self.winner, 0, self.players - 1)
            return None
        turn = whole(f"{type(self).__name__}.turn", self.turn, 0, self.players - 1)
        return CHANCE if self.throws() else turn

    def actions(self) -> tuple[Action, ...]:
        if self.winner is not None:
            return ()
        if not (offered := self.throws() or self.choices()):
            raise ValueError(f"{self!r} has no winner, and nothing in throws() or choices().")
        if isinstance(offered, str):
            refuse("choices()", "a list of actions", offered)
        return tuple(map(_checked_action, offered))

    def _chances(self) -> dict[Action, Fraction]:
        throws = self.throws()
        if not isinstance(throws, Mapping) or min(throws.values()) <= 0:
            refuse("throws()", "a dict that gives each result a chance or a weight above 0", throws)
        total = sum(map(Fraction, throws.values()))
        return {_checked_action(result): Fraction(weight) / total for result, weight in throws.items()}

    def _after(self, action: Action) -> Self:
        following = self.after(action)
        if type(following) is not type(self):
            refuse(f"What after({action!r}) returns", f"a new {type(self).__name__}", following)
        return following


def _checked_action(text: object) -> Action:
    """The screen uses plain "throw" to ask for the next random throw."""
    if not isinstance(text, str) or text in ("", "throw") or text != " ".join(text.split()):
        refuse("Each action", "a text such as 'hold' or 'die 3', with single spaces, and not just 'throw'", text)
    return Action(text)


def changed_fields(state: SimpleGame) -> dict[str, Any]:
    """Those that differ from the start."""
    usual = _values(type(state)())
    return {name: value for name, value in _values(state).items() if value != usual[name]}


def with_fields(kind: type[SimpleGame], /, **given: Any) -> SimpleGame:
    """The values may come from an edited save, so each must be of its default's kind."""
    usual = _values(kind())
    values = {name: _frozen(value) for name, value in settle(given, usual).items()}
    for name, value in values.items():
        if not _is_like(value, usual[name]):
            refuse(name, f"of the same kind as {usual[name]!r}", value)
    state = kind(**values)
    try:
        if state.actor is not None:
            state.actions()
    except LookupError as error:
        raise ValueError(f"The rules cannot read {state!r}: {error}") from error
    return state


def with_changes(state: SimpleGame, /, **changes: Any) -> SimpleGame:
    """For values that come from the author's own code, which may be of any kind."""
    changed = type(state)(**settle(changes, _values(state))) if changes else state
    check_class(changed)
    return changed


def _values(state: Any) -> dict[str, Any]:
    return {each.name: getattr(state, each.name) for each in fields(state)}


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _is_like(value: object, default: object) -> bool:
    if isinstance(value, tuple) and isinstance(default, tuple) and len(set(map(type, default))) == 1:
        return all(_is_like(each, default[0]) for each in value)
    if {type(value), type(default)} == {int, float}:
        return True
    return isinstance(value, Hashable) and (default is None or type(value) is type(default))


def check_class(state: SimpleGame) -> None:
    name = type(state).__name__
    if not is_dataclass(state) or not hasattr(state, "turn"):
        raise TypeError(f"{name} needs @dataclass(frozen=True) above it, and a field `turn: int = 0`.")
    for each in fields(state):
        if each.name not in ("turn", "players", "winner") and hasattr(SimpleGame, each.name):
            raise TypeError(f"{name} needs another name for its field `{each.name}`, which SimpleGame itself uses.")
    for each_name in ("players", "winner"):
        if callable(getattr(state, each_name)):
            raise TypeError(f"{name} needs @property above `def {each_name}`.")
    try:
        hash((state, type(state)()))
    except TypeError as error:
        needs = "@dataclass(frozen=True), a default for every field, and tuples in place of lists"
        raise TypeError(f"{name} needs {needs}: {error}") from None
