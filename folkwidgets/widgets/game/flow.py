"""What a controller tells the parts round it, and what it asks a game about timed tasks and hidden scores."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic

from folkwidgets.play.match import S
from folkwidgets.play.seats import PERSON
from folkwidgets.rules import CHANCE
from folkwidgets.rules.core import Action
from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.widgets.game.controller import Controller


class Listener(Generic[S]):
    def begun(self) -> None:
        """The game is at its start: it is new, or is about to be played through to another point."""

    def played(self, before: S, action: Action) -> None:
        """Keep whatever the scene shows of this action. The log has been told."""

    def replaced(self, table: Mapping[str, Any]) -> None:
        """Another game takes this one's place. `table` is a save's, and empty for a new game."""

    def replay_ended(self) -> None:
        """The game itself is asked for again, whether or not a replay was on show."""

    def table(self) -> dict[str, Any]:
        """What a save keeps that is no action of the rules, as JSON data."""
        return {}


class Flow(Listener[S]):
    """How a turn goes. As it stands, this suits any game with no clock and nothing hidden."""

    def __init__(self, controller: "Controller[S]") -> None:
        self.controller = controller

    def hurried(self) -> bool:
        """Whether a clock is running, which leaving the table would stop."""
        return False

    def hides(self, state: S) -> bool:
        """Whether the game's past would give something away."""
        return False

    def resume(self, table: Mapping[str, Any]) -> None:
        """Take up a `table()`, which may have been edited. A timed task that was cut off is lost."""

    def table_after_undo(self) -> dict[str, Any]:
        """What of `table()` still holds at an earlier point of the game."""
        return self.table()

    def chooses(self, state: S) -> bool:
        """Whether a person has a choice here, which is where undo and redo stop."""
        controller = self.controller
        return controller.referee or (isinstance(state.actor, int) and controller.kinds[state.actor] == PERSON)

    def undo(self) -> None:
        """Answer the Undo button."""
        if not self.controller.undo():
            self.controller.notice = _("There is no second try at something timed, so undo stops here.")

    def computer_is_next(self) -> bool:
        state = self.controller.state
        seat = state.actor if isinstance(state.actor, int) else state.turn
        return state.actor is not None and self.controller.kinds[seat] != PERSON

    def pauses(self) -> int:
        """How many of its usual pauses the computer makes before it acts."""
        return 1

    def computer_acts(self) -> None:
        if choice := "throw" if self.controller.state.actor is CHANCE else self.controller.choice():
            self.controller.play(choice)

    def result_shown(self) -> bool:
        """A game may name its winner while the others can still play on."""
        return self.controller.state.actor is None

    def at_stake(self) -> bool:
        """Whether anything would be lost with this game."""
        return bool(self.controller.match.record or self.controller.match.undone)

    # For a table with several devices.

    def follow_event(self, word: str, *details: Any) -> None:
        """Take up an event that this game's flow proposed, on this device or another."""

    def arrive(self) -> None:
        """A new page has opened. If its seat was in the middle of a timed task, that is lost."""

    def advance(self) -> None:
        """Go on, if everyone who had to report has done so."""

    def awaited(self) -> list[int]:
        """The people for whom the game is waiting."""
        return [] if self.result_shown() or self.computer_is_next() else [self.controller.state.turn]
