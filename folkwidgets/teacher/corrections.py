"""The console's table of each group's counts, to correct, leave out and undo."""

from collections import Counter
from functools import partial
from typing import Any, NamedTuple

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.pool import LETTERED, Pooled, group_name
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.pad import stepper, typed_counts
from folkwidgets.teacher import activities
from folkwidgets.teacher.following import pooled_chart
from folkwidgets.teacher.panel import does
from folkwidgets.teacher.room_snapshot import RoomSnapshot
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed
from folkwidgets.words import _

MOST_COLUMNS = 6


class _Typed(NamedTuple):
    """The correction that a box last made."""

    entry: int
    box: tuple[int, str]
    before: int
    after: int

    def led_to(self, count: int) -> bool:
        """Whether it was only a pause in typing `count`: the 1 of 12, or the 8 left while rubbing out 80."""
        return count != self.after and any(str(whole).startswith(str(self.after)) for whole in (count, self.before))


class Corrections:
    def __init__(self) -> None:
        self._opened: int | None = None
        self._passing: dict[str, Any] = {}
        self._typed: _Typed | None = None

    def draw(self, snapshot: RoomSnapshot) -> Child:
        labels = {each.key: each.full_label for each in snapshot.recording.outcomes}
        columns = labels if len(labels) <= MOST_COLUMNS else {}
        groups = sorted({*snapshot.groups, *([self._opened] if self._opened else [])})
        free = next((group for group in LETTERED if group not in groups), None)
        head = el(
            "tr",
            el("th", _("Group"), scope="col"),
            (el("th.class-count", label, scope="col") for label in columns.values()),
            el("th", _("Total"), scope="col"),
            el("td"),
        )
        rows = (self._rows(snapshot, group, labels, list(columns)) for group in groups)
        add = does(
            ".plain", "add group", _("+ A group with no device"), disabled=not free, act=partial(self._open, free)
        )
        return [
            el("table.class-counts", el("thead", head), el("tbody", rows), hidden=not groups),
            el(".row", add),
            pooled_chart(snapshot),
            _undo(snapshot),
        ]

    def _open(self, group: int | None) -> None:
        self._opened, self._typed = group, None
        self._passing.clear()

    def _type(self, pooled: Pooled, group: int, key: str, count: int) -> None:
        """A box reports at each pause, and Undo must not stop at a number that was half typed."""
        with pooled.room.store.writing():
            was, last = self._typed, pooled.last_correction()
            if was and last and (was.entry, was.box) == (last[0], (group, key)) and was.led_to(count):
                pooled.undo()
            before = pooled.group(group).counts[key]
            pooled.correct(group, {key: count})
            if count != before and (made := pooled.last_correction()):
                self._typed = _Typed(made[0], (group, key), before, count)

    def _rows(self, snapshot: RoomSnapshot, group: int, labels: dict[str, str], columns: list[str]) -> Child:
        counts, out, opened = snapshot.counts.get(group, Counter()), group in snapshot.left_out, group == self._opened
        tools = [
            does(
                ".plain",
                f"correct {group}",
                _("Close") if opened else _("Correct"),
                aria_expanded=pressed(opened),
                act=partial(self._open, None if opened else group),
            ),
            does(
                ".plain",
                f"put back {group}" if out else f"leave out {group}",
                _("Put back") if out else _("Leave out"),
                act=lambda: snapshot.pooled.leave_out(group, not out),
            ),
        ]
        row = el(
            "tr",
            el("th", group_name(group), el("small", _("Left out")) if out else None, scope="row"),
            (el("td.class-count", str(counts[key])) for key in columns),
            el("td.class-total", str(snapshot.thrown(group))),
            el("td", el(".class-tools", tools)),
            data_out=out,
            key=group,
        )
        if not opened:
            return row
        return [
            row,
            el("tr", el("td", self._pad(snapshot, group, labels), colspan=len(columns) + 3), key=f"pad {group}"),
        ]

    def _pad(self, snapshot: RoomSnapshot, group: int, labels: dict[str, str]) -> Node:
        card, pooled = Card(Part(f"count {group}", ""), snapshot.work(), self._passing), snapshot.pooled
        shown = snapshot.counts.get(group, Counter())

        def step(key: str, by: int, _message: Message) -> None:
            """From the count as it is now: the group may have entered a throw since it was drawn."""
            with snapshot.room.store.writing():
                pooled.correct(group, {key: pooled.counts().get(group, Counter())[key] + by})
            card.say("")

        def typed(message: Message) -> None:
            for key, count in typed_counts(card, message, list(labels)).items():
                self._type(pooled, group, key, count)

        steppers = (
            stepper(card, each.key, labels[each.key], shown[each.key], partial(step, each.key), each.sprites)
            for each in snapshot.recording.outcomes
        )
        return el(".group", el("form.pad", steppers, data_do=card.command("type"), on=typed), card.says())


def _undo(snapshot: RoomSnapshot) -> Node | None:
    if not snapshot.correction:
        return None
    entry, group, changes, out = snapshot.correction
    labels, name = activities.outcome_labels(snapshot.settings.activity), group_name(group)
    if out is None:
        listed = ", ".join(
            f"{labels.get(key, key)} ({change:+})".replace("(-", "(−") for key, change in changes.items()
        )
        said = _("You corrected {group}: {changes}.", group=name, changes=listed)
    else:
        said = _("You left out {group}.", group=name) if out else _("You put back {group}.", group=name)

    def undo() -> None:
        with snapshot.room.store.writing():
            if snapshot.pooled.last_correction() != snapshot.correction:
                raise Refused(_("There is a newer change, from a pupil or another tab. Look again before you undo."))
            snapshot.pooled.undo()

    return el(".class-undo", el("p", said, role="status"), does(".plain", f"undo {entry}", _("Undo that"), act=undo))
