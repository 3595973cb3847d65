"""Leaving a table, and stopping a game that others are still playing. Both ask first."""

from typing import Literal

from folkwidgets.widgets.elements import button
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.widgets.shared.record import TableListener, TableRecord
from folkwidgets.words import _


class Leaving(TableListener):
    def __init__(self, record: TableRecord) -> None:
        self._record = record
        self._asking: Literal["leave", "stop"] | None = None
        self.left = False
        """Whether the click that is being answered gave up the seat."""
        record.ask_to_stop = self._ask_to_stop
        record.add_listener(self)

    def begun(self) -> None:
        self._asking = None

    def caught_up(self) -> None:
        record = self._record
        played_on = self._asking == "stop" and not record.controller.flow.result_shown()
        if not record.in_play or played_on or record.timed_here:
            self._asking = None

    def _ask_to_stop(self) -> None:
        self._asking = "stop"

    def _ask_to_leave(self, message: Message) -> None:
        if self._record.in_play and self._record.mine is not None:
            self._asking = "leave"
        else:
            self._leave(message)

    def _leave(self, _message: Message) -> None:
        record = self._record
        self._asking, self.left = None, True
        if record.mine is not None:
            record.table.quit(record.mine)
            record.catch_up()

    def _stop(self, _message: Message) -> None:
        self._record.announce("start")

    def _never_mind(self, _message: Message) -> None:
        self._asking = None

    def button(self) -> Node:
        return button(".quiet", _("Leave"), data_do="leave", on=self._ask_to_leave)

    def question(self) -> Node | None:
        if not self._asking or self._record.mine is None:
            return None
        if self._asking == "leave":
            text, keep = _("Leave this game? The computer will play your seat."), _("Stay")
            go = button(".plain", _("Leave the table"), data_do="leave now", on=self._leave)
        else:
            text, keep = _("The other places are not settled. End this game for everyone?"), _("Cancel")
            go = button(".plain", _("End it, and play again"), data_do="stop now", on=self._stop)
        stay = button(".plain", keep, data_do="never mind", data_focus=True, on=self._never_mind)
        return el(".notice.stalled", el("p", text, role="alert"), stay, go, key="question")
