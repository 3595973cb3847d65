"""A table before its game starts: the invitation, who has sat down, and the pace that each needs."""

from functools import partial
from typing import Any

from folkwidgets.classroom.visit import Visit
from folkwidgets.play.seats import PERSON
from folkwidgets.widgets.binder_notice import binder_notice
from folkwidgets.widgets.elements import button, emblem, invitation
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Message, Node, el, pressed
from folkwidgets.widgets.shared.record import TableRecord
from folkwidgets.widgets.shared.waiting import unseated
from folkwidgets.words import _
from folkwidgets.words.seats import kind_names


class Lobby:
    def __init__(self, record: TableRecord, view: View[Any], visit: Visit) -> None:
        self._record, self._view, self._controller, self._visit = record, view, view.controller, visit
        self.code = record.table.code

    def open(self, _message: Message) -> None:
        self._record.announce("lobby")

    def _free(self) -> list[int]:
        kinds = self._controller.kinds
        return [seat for seat, kind in enumerate(kinds) if kind == PERSON and seat not in self._record.seated]

    def _start(self, _message: Message) -> None:
        for seat in self._free():
            self._record.table.vacate(seat)
        self._record.announce("start")

    def _need(self, timing: str, _message: Message) -> None:
        self._record.announce("needs", self._record.mine, timing)

    def draw(self, last_result: Node | None, notice: Node | None, leave: Node) -> Node:
        controller, free, visit = self._controller, self._free(), self._visit
        label = _("Start, with the computer in the free seats") if free else _("Start")
        start = button(".plain" if free else ".main", label, data_do="start", data_focus=not free, on=self._start)
        return el(
            ".lobby",
            el("h2", self._view.title(controller.manner)[0]),
            last_result,
            binder_notice() if visit.on_binder else invitation(visit.address, self.code, visit.reachable),
            el(
                ".company",
                el("ul", map(self._seat, range(controller.state.players)), aria_label=_("Seats"), aria_live="polite"),
                self._pace(),
                unseated(self._record) if self._record.mine is None else start,
                notice,
                leave,
            ),
            data_full=not free,
            key="lobby",
        )

    def _seat(self, seat: int) -> Node:
        record, controller = self._record, self._controller
        kind, free = controller.kinds[seat], seat in self._free()
        status = _("ready") if kind == PERSON else kind_names()[str(kind)]
        name = _("A free seat") if free else controller.names[seat]
        side = self._view.side_of(seat, controller.state.players)
        row = [emblem(side), el("span.name", name), el("small", "" if free else status)]
        # The first seat can undo a mistake, as when one phone has joined from two browsers.
        if seat in record.seated - {record.mine} and record.mine == min(record.seated):
            label, remove = _("Remove {name} from the table", name=name), record.seating(record.table.free, seat)
            row.append(button(".plain", _("Remove"), aria_label=label, data_do=f"free {seat}", on=remove))
        return el("li", row, data_free=free)

    def _pace(self) -> Node | None:
        record = self._record
        question = next((each for each in self._view.questions() if each.name == "timing"), None)
        if question is None or record.mine is None or isinstance(question.answers, range):
            return None
        mine = record.needs.get(record.mine, record.opening.manner["timing"])
        answers = (
            button(
                ".tab",
                label,
                aria_pressed=pressed(timing == mine),
                data_do=f"needs {timing}",
                on=partial(self._need, timing),
            )
            for timing, label in question.answers
        )
        pace = dict(question.answers)[record.slowest]
        used = _("The table goes at the slowest pace that anyone needs: {pace}.", pace=pace)
        return el(
            "fieldset.question", el("legend", _("The pace that I need")), el(".answers", answers), el("p.aside", used)
        )
