"""The box where a table is pasted or chosen, then checked, then taken."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING

from folkwidgets.classroom.errors import Refused
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.importing.plan import Plan, Planner
from folkwidgets.play.files import BadFile
from folkwidgets.tallies import sheets
from folkwidgets.widgets import reading
from folkwidgets.widgets.elements import chooser
from folkwidgets.widgets.scene import Child, Message, Node, el
from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.lessons.parts.importing.preview import Preview

LONGEST_PASTE = 200_000


@dataclass(frozen=True)
class Importer:
    card: Card
    planner: Planner
    counted: Callable[[int], str]

    def draw(self) -> Child:
        card = self.card
        preview: Preview | None = card.passing.get("preview")
        if preview and preview.recording is not card.work.recording:
            preview = None
        # Hidden, the box keeps what was pasted, to be corrected.
        box = el(
            "details.import-box",
            el("summary", _("From a spreadsheet")),
            self._form(),
            hidden=bool(preview),
            data_reveal=card.passing.get("closed"),
            key="import",
        )
        return [box, preview.draw(self._take, self._cancel) if preview else None, card.says(), self._undo_button()]

    def _form(self) -> Node:
        card = self.card
        outcomes = card.work.recording.outcomes
        pasted = el(
            "textarea",
            name="table",
            rows=4,
            placeholder=", ".join([_("Group"), *(outcome.label for outcome in outcomes[:6])])
            * (not outcomes[0].heading),
            aria_label=_("Paste a table here"),
            # A new, empty box after each table, or the next would be pasted on to its end.
            key=f"table {card.passing.get('taken', 0)}",
        )
        read = el("button.plain", _("Read what I pasted"), data_do=card.command("paste"), on=self._read)
        opens = chooser(".plain", _("Open a file"), sheets.LARGEST, self._read, data_do=card.command("file"))
        how = el("p.aside", _("Paste cells, or open a CSV, xlsx or ods file. You will see how it is read first."))
        return el("form.import", how, pasted, el(".row", read, opens))

    def _read(self, message: Message) -> None:
        from folkwidgets.lessons.parts.importing.preview import Preview

        try:
            data = reading.upload(message, sheets.LARGEST) if "file" in message else _pasted(message)
            self.card.passing.update(preview=Preview(self.card, data, self.planner, self.counted), undo=None)
            self.card.say("")
        except BadFile as problem:
            self.card.say(str(problem), "wrong")

    def _cancel(self, _message: Message) -> None:
        self._close()
        self.card.say("")

    def _close(self) -> None:
        self.card.passing.update(preview=None, closed=self.card.passing.get("closed", 0) + 1)

    def _take(self, plan: Plan, _message: Message) -> None:
        card, before = self.card, deepcopy(self.card.work.groups)
        try:
            plan.carry_out()
        except Refused as problem:
            card.say(str(problem), "wrong")
            return
        self._close()
        card.passing["undo"] = None if card.work.in_room else (before, deepcopy(card.work.groups))
        card.passing["taken"] = card.passing.get("taken", 0) + 1
        card.passing.pop("group", None)  # The group that was open may have moved.
        total = sum(line.counts.total() for line in plan.lines)
        card.say(_("Read: {throws}.", throws=self.counted(total)), "right")

    def _undo_button(self) -> Node | None:
        """Only until the groups next change, or it would lose that change."""
        undo = self.card.passing.get("undo")
        if not undo or undo[1] != self.card.work.groups or undo[0] == undo[1]:
            return None
        return self.card.button(".quiet.import-undo", "undo", _("Undo this table"), on=self._undo, key="undo")

    def _undo(self, _message: Message) -> None:
        self.card.work.groups = self.card.passing.pop("undo")[0]
        self.card.passing.pop("group", None)
        self.card.say(_("The counts are as they were before the table."))


def _pasted(message: Message) -> bytes:
    """The box has no limit of its own: a browser would cut a long paste short without a word."""
    text = reading.fields(message.get("form")).get("table", "")
    if len(text) > LONGEST_PASTE:
        raise BadFile(_("That is too much to paste. Save it as a file, and open that."))
    return text.encode(errors="replace")
