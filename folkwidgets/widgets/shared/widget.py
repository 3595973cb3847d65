"""Any game's view at a shared table. It has no undo, no coach, and no save, which would hold the seed."""

from typing import TYPE_CHECKING, Any

from folkwidgets.classroom.tables import SharedTable
from folkwidgets.classroom.visit import Visit
from folkwidgets.play import saves
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.game import layout
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.shown_state import ShownState, link_state
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.game.widget import sprites_of
from folkwidgets.widgets.scene import Handler, Message, Node, el
from folkwidgets.widgets.shared.last_result import LastResult
from folkwidgets.widgets.shared.leaving import Leaving
from folkwidgets.widgets.shared.lobby import Lobby
from folkwidgets.widgets.shared.record import TableRecord
from folkwidgets.widgets.shared.waiting import Waiting
from folkwidgets.widgets.watching import Watch
from folkwidgets.widgets.widget import Widget
from folkwidgets.words import _, language

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LOOK_SECONDS = 0.05


class TableWidget(Widget):
    state = ShownState()

    def __init__(self, table: SharedTable, visit: Visit) -> None:
        opening, canvas = saves.read(table.opening), Canvas(self._draw)
        controller = self._controller = Controller[Any](opening, canvas)
        record = self._record = controller.record = TableRecord(table, visit.device, opening, controller)
        self._view: View[Any] = (controller.game.view or View)(controller)
        self._lobby, self._last_result = Lobby(record, self._view, visit), LastResult(record, self._view)
        self._waiting, self._leaving = Waiting(record), Leaving(record)
        self._room, self._store_closed = visit.room, False
        canvas.answering = self._answer
        record.open()
        link_state(self, controller)
        super().__init__(canvas, sprites_of(self._view), controller.game.styles)
        self._watch = Watch(self._look, LOOK_SECONDS)

    def close(self) -> None:
        if hasattr(self, "_watch"):
            self._watch.stop()
            with self._canvas.lock:
                self._controller.jobs.cancel()
                self._record.table.store.close()
                self._store_closed = True
        super().close()

    def __repr__(self) -> str:
        return self._view.described()

    def _plot(self, ax: "Axes") -> None:
        self._view.plot(ax)

    def _look(self) -> None:
        with self._canvas.lock:
            if not self._store_closed:  # The watch may have been waiting for the lock while the store was closed.
                self._record.look()

    def _answer(self, handler: Handler, message: Message) -> None:
        self._leaving.left = False
        self._record.answer(handler, message)
        if self._leaving.left and self._record.mine is None:  # Only now is it in the store.
            room = f"?room={self._room}" if self._room else ""
            self._canvas.show()
            self._canvas.send({"go": f"../{language()}/{self._controller.game.name}.ipynb{room}"})

    def _draw(self) -> Node:
        controller, lobby, last, leave = self._controller, self._lobby, self._last_result, self._leaving.button()
        notice = layout.notice(controller) or self._leaving.question() or self._waiting.notice()
        if not self._record.started:
            return lobby.draw(last.draw(".kept"), notice, leave)
        code = el("span.quiet", _("Table {code}", code=lobby.code))
        return layout.game(
            self._view,
            result=layout.result(self._view, None if self._record.mine is None else lobby.open) or last.over_the_game(),
            tools=el(".tools.shared", controller.log.switch(), last.switch(), leave, code, key="tools"),
            notice=notice,
            hint=self._view.waiting_hint() or self._waiting.hint(),
        )
