"""Plays one game of a tournament, and deals with an entrant's faults."""

import random
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from traceback import format_exception_only, walk_tb
from typing import Any

from folkwidgets.analysis.entrants import Maker
from folkwidgets.analysis.players import Player, Strategy
from folkwidgets.analysis.schedule import Fixture
from folkwidgets.analysis.time_limit import TimeLimit
from folkwidgets.analysis.whole_games import Endless, steps
from folkwidgets.game_list import game_of
from folkwidgets.rules import IllegalAction, State
from folkwidgets.rules.core import Action

_LONGEST_MESSAGE = 300


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A game that an entrant lost by a fault."""

    name: str
    kind: str
    """One of "error", "illegal", "time" and "endless"."""
    message: str
    where: str = field(compare=False)
    """The function and line in the entrant's own code, if the fault has one."""
    state: State
    """The position in which it was asked to choose."""
    game: int
    seats: tuple[str, ...]
    seed: int
    _replay: Callable[[], object] = field(compare=False, repr=False)

    def replay(self) -> None:
        """Plays the game again, and raises the fault with its traceback. If it does not come again, this returns."""
        self._replay()


@dataclass(frozen=True, slots=True)
class Referee:
    start: State
    makers: Mapping[str, Maker]
    forfeits: bool
    limit: TimeLimit | None
    seeds_random: bool
    """Whether to seed the `random` module for each game, so that entrants who use it can be replayed."""

    def play(self, fixture: Fixture, raise_for: str | None = None) -> tuple[list[str], list[Forfeit]]:
        """The winners, and the forfeits."""
        game = _Game(self, fixture, raise_for)
        with _random_seeded(f"{fixture.seed} {fixture.number}") if self.seeds_random else nullcontext():
            side = game.winning_side()
        return [name for seat, name in enumerate(fixture.seats) if seat % game.sides == side], game.faults


class _Decided(Exception):
    """Forfeits have left one side, or none."""


class _Game:
    def __init__(self, referee: Referee, fixture: Fixture, raise_for: str | None) -> None:
        self._referee, self._fixture, self._raise_for = referee, fixture, raise_for
        self.sides = game_of(referee.start).sides(referee.start)
        self.faults: list[Forfeit] = []
        self._left = set(range(self.sides))
        self._stand_ins: dict[int, Strategy] = {}

    def winning_side(self) -> int | None:
        state = self._referee.start
        try:
            strategies = [self._make(seat) for seat in range(state.players)]
            for _action, after in steps(state, strategies, self._fixture.seed, self._choice):
                state = after
        except _Decided:
            return next(iter(self._left), None)
        except Endless as error:
            if not self._referee.forfeits or self._raise_for is not None:
                error.add_note(f"The entrants were {', '.join(self._fixture.seats)}.")
                raise
            self.faults += [self._forfeit(name, "endless", error, state) for name in self._fixture.seats]
            return None
        return state.winner if state.winner in self._left else None

    def _make(self, seat: int) -> Strategy:
        make, seed = self._referee.makers[self._fixture.seats[seat]], self._fixture.own_seeds[seat]
        try:
            made: Strategy = self._referee.limit.call(make, seed) if self._referee.limit else make(seed)
        except BaseException as error:
            return self._fault(seat, _kind(error), error, self._referee.start)
        return made

    def _choice(self, state: Any, strategy: Strategy) -> Action:
        if self._stand_ins:
            strategy = self._stand_ins.get(state.actor, strategy)
        limit = None if type(strategy) is Player else self._referee.limit
        try:
            chosen = limit.call(strategy.choose, state) if limit else strategy.choose(state)
            text = str(chosen)
        except BaseException as error:
            return self._choice(state, self._fault(state.actor, _kind(error), error, state))
        try:
            action: Action = state.parse(text)
        except IllegalAction as error:
            why = f"It returned None: is a `return` missing? {error}" if chosen is None else error
            illegal = IllegalAction(f"{self._fixture.seats[state.actor]} chose wrongly: {why}")
        else:
            return action
        return self._choice(state, self._fault(state.actor, "illegal", illegal, state))

    def _fault(self, seat: int, kind: str, error: BaseException, state: State) -> Strategy:
        """Gives a stand-in who cannot win, if the other sides have still to settle the game."""
        name, fixture = self._fixture.seats[seat], self._fixture
        if isinstance(error, KeyboardInterrupt) or seat in self._stand_ins:
            raise error
        if not self._referee.forfeits or name == self._raise_for:
            error.add_note(f"The entrant {name} failed in game {fixture.number} (seed {fixture.seed}), at {state!r}.")
            raise error
        self.faults.append(self._forfeit(name, kind, error, state))
        self._left.discard(seat % self.sides)
        if len(self._left) <= 1:
            raise _Decided
        return self._stand_ins.setdefault(seat, Player("easy", fixture.own_seeds[seat]))

    def _forfeit(self, name: str, kind: str, error: BaseException, state: State) -> Forfeit:
        """It keeps no traceback, whose frames would hold all that the entrant had built."""
        fixture = self._fixture
        replay = partial(self._referee.play, fixture, name)
        message = _message(name, kind, error)
        return Forfeit(name, kind, message, _where(error), state, fixture.number, fixture.seats, fixture.seed, replay)


def _kind(error: BaseException) -> str:
    return "time" if isinstance(error, TimeoutError) else "error"


def _message(name: str, kind: str, error: BaseException) -> str:
    text = " ".join(format_exception_only(error)) if kind == "error" else str(error)
    text = " ".join(text.removeprefix(f"{name} chose wrongly: ").split())
    return text if len(text) <= _LONGEST_MESSAGE else text[:_LONGEST_MESSAGE] + "..."


def _where(error: BaseException) -> str:
    """The last line in the first file of the traceback that is not ours."""
    theirs = [
        (frame.f_code, line)
        for frame, line in walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith("folkwidgets.")
    ]
    own = [f"{code.co_name}, line {line}" for code, line in theirs if code.co_filename == theirs[0][0].co_filename]
    return own[-1] if own else ""


@contextmanager
def _random_seeded(seed: str) -> Iterator[None]:
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        # From another thread, this would make the main one draw the same numbers twice.
        if threading.current_thread() is threading.main_thread():
            random.setstate(before)
