"""How a table's last game ended, kept in words once the game itself is gone."""

from typing import Any

from folkwidgets.widgets.elements import button, emblem
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Message, Node, el, pressed
from folkwidgets.widgets.shared.record import TableListener, TableRecord
from folkwidgets.words import _


class LastResult(TableListener):
    def __init__(self, record: TableRecord, view: View[Any]) -> None:
        self._record, self._view, self._controller = record, view, view.controller
        self._headline, self._open = "", False
        self.standings: list[tuple[int, str, str]] = []
        record.add_listener(self)

    def rebuilding(self) -> None:
        self.standings = []

    def begun(self) -> None:
        self._open = False

    def followed(self, word: str) -> None:
        if word == "play" and self._controller.flow.result_shown():
            # As an onlooker reads it, since "you" may be someone else by the time that it is read.
            mine, self._record.mine = self._record.mine, None
            self._headline, self.standings = self._view.prompt()[0], self._view.standings()
            self._record.mine = mine
        elif word == "start" and self.standings:
            self._controller.log.tell([_("Last game: {result}", result=self._headline)])

    def caught_up(self) -> None:
        self._open = self._open and not self._record.timed_here

    def _toggle(self, _message: Message) -> None:
        self._open, self._controller.log.open = not self._open, False

    def switch(self) -> Node:
        return button(
            ".quiet",
            _("Last result"),
            data_do="last result",
            aria_expanded=pressed(self._open),
            hidden=not self.standings or self._controller.flow.result_shown(),
            disabled=self._record.timed_here,
            on=self._toggle,
        )

    def over_the_game(self) -> Node | None:
        close = button(".plain", _("Close"), data_do="close result", data_focus=True, on=self._toggle)
        return self.draw(".result", close) if self._open else None

    def draw(self, selector: str, close: Node | None = None) -> Node | None:
        if not self.standings:
            return None
        rows = (el("li", emblem(side), el("span", name), el("b", figure)) for side, name, figure in self.standings)
        return el(
            f"section.outcome{selector}",
            el("p", _("Last result")),
            el("h3", self._headline),
            el("ol", rows),
            close,
            aria_label=_("Last result"),
            key="outcome",
        )
