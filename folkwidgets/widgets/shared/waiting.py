"""Who a table is waiting for, and the notices about a seat that is lost or that the computer keeps."""

from folkwidgets.play.seats import PERSON
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.widgets.shared.record import TableRecord
from folkwidgets.words import _, listed

PATIENCE_MS = 20_000


def unseated(record: TableRecord) -> Node:
    """The notice for a device that has no seat."""
    if record.table.shuts_out(record.device):
        return el(".notice", el("p", _("Your teacher has taken this device out of the room."), role="alert"))
    vacant = any(kind == PERSON and seat not in record.seated for seat, kind in enumerate(record.opening.kinds))
    sit = button(".plain", _("Take a seat"), data_do="sit", on=record.seating(record.table.sit, record.device))
    return _notice(_("You no longer have a seat at this table."), sit if vacant else None)


def _notice(text: str, *choices: Node | None) -> Node:
    return el(".notice.stalled", el("p", text, role="alert"), *choices)


class Waiting:
    def __init__(self, record: TableRecord) -> None:
        self._record, self._controller = record, record.controller
        self._stalled_at = -1
        """How many events were known when patience ran out."""

    def _others_awaited(self) -> list[int]:
        awaited = self._controller.flow.awaited()
        return [] if self._record.mine in awaited else awaited

    def hint(self) -> str:
        names = [self._controller.names[seat] for seat in self._others_awaited()]
        return _("Waiting for {names}…", names=listed(names)) if names else ""

    def _stall(self, _message: Message) -> None:
        self._stalled_at = self._record.known

    def _wait(self, _message: Message) -> None:
        self._stalled_at = -1

    def notice(self) -> Node | None:
        record = self._record
        if record.mine is None:
            return unseated(record) if record.started else None
        if self._controller.kinds[record.mine] != PERSON:
            come_back = record.seating(record.table.take, record.mine, record.device)
            back = button(".plain", _("Take my seat back"), data_do="come back", on=come_back)
            return _notice(_("The computer is playing for you."), back)
        if not record.started or not (others := self._others_awaited()):
            return None
        if self._stalled_at != record.known:
            return el(
                "span.spoken",
                data_do="stalled",
                data_round=record.known,
                data_after=PATIENCE_MS,
                on=self._stall,
                key="patience",
            )
        replace = record.seating(record.table.vacate, others[0])
        return _notice(
            _("{name} has not answered.", name=self._controller.names[others[0]]),
            button(".plain", _("Let the computer play"), data_do=f"replace {others[0]}", on=replace),
            button(".plain", _("Wait"), data_do="wait", on=self._wait),
        )
