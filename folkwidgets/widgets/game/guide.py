"""A guided first game: set positions, played one at a time in the game's own view. It knows no game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from folkwidgets.game_list import game_of
from folkwidgets.play.match import Match, S
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, UNTIMED, Kind, checked_manner
from folkwidgets.rules import CHANCE, State
from folkwidgets.rules.core import Action
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.record import LocalRecord
from folkwidgets.widgets.game.view import View


@dataclass(frozen=True)
class GuideStep:
    say: str
    """One thing to do, in a sentence or two."""
    start: State
    done: Callable[[Controller[Any]], bool]
    """Asked after each command. Once it is true, the table stops."""
    throws: Sequence[str] = ()
    """What chance does, in order."""
    timing: str = UNTIMED
    seats: Sequence[Kind] | None = None
    """By default a person, and the gentle computer in each other seat."""
    manner: Mapping[str, Any] = field(default_factory=dict)
    praise: str = ""
    failed: Callable[[Controller[Any]], bool] | None = None
    """By default, a step has failed when the game is over, or needs a throw after the last of `throws`."""
    retry: str = ""
    """What to say then."""


class _SetMatch(Match[S]):
    def __init__(self, start: S, seed: int, throws: Sequence[str]) -> None:
        super().__init__(start, seed)
        self._set = throws

    def next_throw(self) -> Action:
        if self.state.actor is CHANCE and self.throws < len(self._set):
            return self.state.parse(self._set[self.throws])
        return super().next_throw()


class _StoppableRecord(LocalRecord):
    stopped = False

    def may(self, seat: int) -> bool:
        return not self.stopped and super().may(seat)


class Attempt:
    """One try at a step. It has a controller and a view of its own, so the real game never hears of it."""

    def __init__(self, step: GuideStep, canvas: Canvas, seed: int) -> None:
        self.step, self.seed = step, seed
        game, players = game_of(step.start), step.start.players
        match = _SetMatch(step.start, seed, step.throws)
        seats = step.seats or [PERSON, *["gentle"] * (players - 1)]
        manner = checked_manner(game, {"timing": step.timing, **step.manner})
        controller = self.controller = Controller(Save(match, [""] * players, list(seats), manner), canvas)
        controller.guided = step
        controller.record = self._record = _StoppableRecord(controller)
        self.view: View[Any] = (game.view or View)(controller)
        controller.begin(match)
        self.passed = False
        self.held = controller.timed and controller.flow.computer_is_next()
        """A clock that the computer starts waits until the step has been read."""

    @property
    def over(self) -> bool:
        return self._record.stopped

    def judge(self) -> None:
        if not self.over:
            self.passed = self.step.done(self.controller)
            self._record.stopped = self.passed or self._failed()

    def _failed(self) -> bool:
        step, controller = self.step, self.controller
        if controller.state.actor is None or step.failed:
            return controller.state.actor is None or bool(step.failed and step.failed(controller))
        spent = controller.state.actor is CHANCE and 0 < len(step.throws) <= controller.match.throws
        return spent and not controller.flow.hurried()
