"""The console's rooms: this one's exports, the next class, and those that were put away."""

from collections.abc import Callable, Iterable
from functools import partial

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.rooms import Room, Settings, all_rooms
from folkwidgets.classroom.store import Store
from folkwidgets.lessons.part import Row
from folkwidgets.play.names import LONGEST_NAME, cleaned
from folkwidgets.tallies import sheets
from folkwidgets.teacher import activities, exports
from folkwidgets.teacher.panel import does
from folkwidgets.teacher.room_snapshot import RoomSnapshot
from folkwidgets.widgets import reading
from folkwidgets.widgets.scene import Child, Message, Node, el
from folkwidgets.words import _, ngettext


class PastRooms:
    def __init__(self, store: Store, download: Callable[[str, str, bytes], None]) -> None:
        self._store, self._download = store, download
        self._question: tuple[str, Room] | None = None
        """What is waiting for the teacher to agree: "delete" or "reopen", and the room."""

    def drop_question(self) -> None:
        self._question = None

    def downloads(self, snapshot: RoomSnapshot) -> Node:
        def csv(name: str, label: str, rows: Callable[[], Iterable[Row]]) -> Node:
            file = f"{exports.stem(snapshot.settings)}-{name}.csv"
            save = lambda: self._download(file, "text/csv", sheets.as_csv(rows()))  # noqa: E731
            return does(".plain", f"export {name.rpartition('-')[2]}", f"↓ {label}", act=save)

        activity = snapshot.settings.activity
        lesson = [
            csv(f"{activity}-throws", _("Throws"), lambda: exports.throws(snapshot, snapshot.recording)),
            csv(f"{activity}-pupils", _("Predictions and progress"), lambda: exports.pupils(snapshot)),
            csv(f"{activity}-marks", _("Marks"), lambda: exports.marks(snapshot)),
        ]
        return el(
            "section.class-section",
            el("h3", _("Export")),
            el("p.aside", _("CSV files, which open in any spreadsheet.")),
            el(
                ".row",
                does(".plain", "export", f"↓ {_('Everything (zip)')}", act=partial(self._export, snapshot.room)),
                lesson if snapshot.lesson else None,
                csv("log", _("Log of entries"), lambda: exports.log(snapshot.room)),
            ),
        )

    def ending(self, snapshot: RoomSnapshot) -> Node:
        def label_in(message: Message) -> str:
            return cleaned(reading.fields(message.get("form")).get("label", ""))

        def end(another: bool, message: Message) -> None:
            label, room = label_in(message), snapshot.room
            with self._store.writing():
                if room.settings.put_away:
                    raise Refused(_("That room has been put away already."))
                if another:
                    room.next_class(label)
                else:
                    room.set(label=label or room.settings.label, put_away=True)

        typed = el("input", name="label", value=snapshot.settings.label, maxlength=LONGEST_NAME, autocomplete="off")
        how = _("This room is kept under its label. “Next class” opens an empty one, and the tablets join again.")
        return el(
            "form.class-section",
            el("h3", _("When this class is over")),
            el("p.aside", how),
            el(
                ".row.class-ending",
                el("label", el("span", _("Label for this class, such as 5B")), typed),
                el("button.main", _("Next class"), data_do="next class", on=partial(end, True)),
                el("button.plain", _("Finish for today"), data_do="finish", on=partial(end, False)),
            ),
            data_do="label",
            on=lambda message: snapshot.room.set(label=label_in(message)),
            key=f"ending {snapshot.room.id}",
        )

    def past(self, rooms: dict[Room, Settings], in_use: RoomSnapshot | None) -> Node | None:
        listed = el("ul.class-rooms", (self._room(room, settings, in_use) for room, settings in rooms.items()))
        return el("section.class-section", el("h3", _("Past rooms")), listed, key="past") if rooms else None

    def _room(self, room: Room, settings: Settings, in_use: RoomSnapshot | None) -> Node:
        pupils = ngettext("{n} pupil", "{n} pupils", sum(not place.removed for place in room.places()))
        facts = [activities.name(settings.activity), pupils, exports.when(settings.made)[:-3], settings.code]
        named = el("p", el("b", settings.label or _("No label")), el("small", " · ".join(facts)))
        ask, reopen = partial(setattr, self, "_question"), partial(self._reopen, room, in_use)
        tools: Child = el(
            ".class-tools",
            does(".plain", f"reopen {room.id}", _("Reopen"), act=partial(ask, ("reopen", room)) if in_use else reopen),
            does(".plain", f"export {room.id}", f"↓ {_('Export')}", act=partial(self._export, room)),
            does(".quiet", f"delete {room.id}", _("Delete"), act=partial(ask, ("delete", room))),
            key="tools",
        )
        if self._question == ("delete", room):
            tools = el(
                ".row.sure",
                el("p", _("Delete this room, with all its throws and answers? This cannot be undone."), role="alert"),
                does(".main", f"really delete {room.id}", _("Delete it"), act=room.delete),
                does(".plain", "keep", _("Keep it"), data_focus=True, act=self.drop_question),
                key="sure",
            )
        elif in_use and self._question == ("reopen", room):
            name = in_use.settings.label or in_use.settings.code
            ends = _("This ends the class in progress, {name}. Its work is kept.", name=name)
            tools = el(
                ".row.sure",
                el("p", ends, role="alert"),
                does(".main", f"really reopen {room.id}", _("End it and reopen"), act=reopen),
                does(".plain", "keep", _("Cancel"), data_focus=True, act=self.drop_question),
                key="sure to reopen",
            )
        return el("li", named, tools, key=room.id)

    def _export(self, room: Room) -> None:
        self._download(f"{exports.stem(room.settings)}.zip", "application/zip", exports.everything(room))

    def _reopen(self, room: Room, in_use: RoomSnapshot | None) -> None:
        """One room is in use at a time, so that the projector knows which to show."""
        with self._store.writing():
            newest = next(iter(all_rooms(self._store)), room)
            if not newest.settings.put_away and newest not in (room, in_use and in_use.room):
                raise Refused(_("Another class has just begun, in another tab. Look again before you reopen a room."))
            if room.settings.put_away:
                room.set(put_away=False, welcoming=True, shown=False)
            for other in all_rooms(self._store):
                if other != room and not other.settings.put_away:
                    other.set(put_away=True)
