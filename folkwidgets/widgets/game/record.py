"""Where a controller writes its actions: in this page's own game, or at a table that several devices follow."""

from typing import TYPE_CHECKING, Any, Protocol

from folkwidgets.play.seats import PERSON
from folkwidgets.rules.core import Action

if TYPE_CHECKING:
    from folkwidgets.widgets.game.controller import Controller


class Record(Protocol):
    shared: bool
    mine: int | None
    """This device's seat at a shared table."""

    def announce(self, word: str, *details: Any) -> None:
        """Have `flow.follow_event` called with an event of the game's own, on every device."""

    def write(self, action: Action) -> None:
        """Keep a legal action, and have `controller.apply` called with it before returning."""

    def start_again(self) -> None:
        """Have `controller.begin_again` called."""

    def may(self, seat: int) -> bool:
        """Whether someone at this screen acts for a seat."""

    def names(self, usual: list[str]) -> list[str]:
        """What this screen calls each seat."""


class LocalRecord:
    shared = False
    mine: int | None = None

    def __init__(self, controller: "Controller[Any]") -> None:
        self._controller = controller

    def announce(self, word: str, *details: Any) -> None:
        self._controller.flow.follow_event(word, *details)

    def write(self, action: Action) -> None:
        self._controller.apply(action)

    def start_again(self) -> None:
        self._controller.begin_again()

    def may(self, seat: int) -> bool:
        return self._controller.live is None and self._controller.kinds[seat] == PERSON

    def names(self, usual: list[str]) -> list[str]:
        return usual
