"""A canvas with a game on it: the state shown, and the one way that an action gets played."""

from typing import Any, Generic, TypeVar

import traitlets

from folkwidgets.play.match import Match
from folkwidgets.rules import State
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action
from folkwidgets.widgets.old_canvas import Canvas
from folkwidgets.widgets.scene import Handler, Message
from folkwidgets.widgets.widget import Checked

S = TypeVar("S", bound=State)


class Table(Canvas, Generic[S]):
    state = Checked(help="The state shown. Setting it starts from another.")

    _match: Match[S]

    def __init__(self, match: Match[S], sprites: list[str], **traits: Any) -> None:
        self._begin(match)
        super().__init__(sprites, **traits)

    @property
    def _now(self) -> S:
        return self._match.state

    def play(self, action: str) -> None:
        """Play any legal action, or "throw" for a seeded throw. An illegal one raises IllegalAction."""
        with self._changing():
            self._play(action)

    def _play(self, action: str) -> None:
        self._step(action)
        self._moved_on()
        self.state = self._now

    def _step(self, action: str) -> None:
        """Play without telling the observers of `state`."""
        before = self._now
        self._played(before, self._match.play(action))

    def _may(self, seat: int) -> bool:
        """Whether someone at this screen acts for a seat."""
        return True

    def _plays(self, action: str) -> Handler:
        return lambda _message: self._play(action)

    def _begin(self, match: Match[S]) -> None:
        self._match = match
        self._begun()
        self.state = match.state

    def _start_again(self, _message: Message) -> None:
        self._moved_on()
        self._begin(Match(self._match.states[0], self._match.next_seed()))

    def _begun(self) -> None:
        """Forget whatever was kept about the last game."""

    def _played(self, before: S, action: Action) -> None:
        """Keep whatever the scene shows of this action."""

    @traitlets.validate("state")
    def _check_state(self, proposal: Any) -> Any:
        if type(proposal.value) is not type(self._now):
            check.refuse("state", "a state of the same game", proposal.value)
        return proposal.value

    @traitlets.observe("state")
    def _on_state(self, _change: object) -> None:
        if self.state != self._now:
            with self._changing():
                self._moved_on()
                self._begin(Match(self.state, self._match.next_seed()))
