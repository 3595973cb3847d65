"""What the console and the projector share: they follow the newest room in use, and draw its results alike."""

from pathlib import Path

from folkwidgets.classroom.errors import Refused, StoreError
from folkwidgets.classroom.rooms import all_rooms
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons.desk import STYLES
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.parts.counting import Pool
from folkwidgets.lessons.rich_text import rich
from folkwidgets.teacher import activities
from folkwidgets.teacher.room_snapshot import RoomSnapshot, snapshot_of
from folkwidgets.teacher.roster import Marker
from folkwidgets.widgets.binder_notice import binder_notice
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.elements import invitation
from folkwidgets.widgets.scene import Node, el
from folkwidgets.widgets.watching import Watch
from folkwidgets.widgets.widget import Widget, joined
from folkwidgets.words import ngettext
from folkwidgets.words.markup import plain

LOOK_SECONDS = 0.4


class Following(Widget):
    def __init__(self, canvas: Canvas, store: Store, visit: Visit) -> None:
        self._store, self._visit, self._marker = store, visit, Marker()
        self._snapshot: RoomSnapshot | None = None
        self._trouble = ""
        """Why the store cannot be read, and so why what is shown may be out of date."""
        self._read()
        super().__init__(canvas, activities.sprites(), STYLES + joined(Path(__file__).parent, "css"))
        self._watch = Watch(self._look, LOOK_SECONDS)

    def _read(self) -> bool:
        """Says whether there is anything new."""
        was, rooms = self._snapshot, all_rooms(self._store)
        try:
            in_use = rooms and not rooms[0].settings.put_away
            self._snapshot = snapshot_of(rooms[0], marker=self._marker) if in_use else None
        except StoreError:
            raise
        except Refused:  # Deleted in another tab, just now.
            self._snapshot = None
        return self._snapshot != was

    def _look(self) -> None:
        with self._canvas.lock:
            was, self._trouble, changed = self._trouble, "", False
            try:
                changed = self._read()
            except StoreError as problem:
                self._trouble = str(problem)
            if changed or was != self._trouble:
                self._canvas.show()

    def _trouble_notice(self) -> Node | None:
        return el(".class-notice", el("p", self._trouble, role="alert"), key="trouble") if self._trouble else None

    def _invitation(self, snapshot: RoomSnapshot) -> Node:
        if self._visit.on_binder:
            return binder_notice()
        return invitation(self._visit.address, snapshot.settings.code, self._visit.reachable)

    def close(self) -> None:
        if hasattr(self, "_watch"):
            self._watch.stop()
        super().close()


def predictions(snapshot: RoomSnapshot) -> list[Node]:
    """A chart for each of the lesson's predictions."""
    return [
        el("section.class-predictions", el("p.prompt", rich(part.prompt)), votes(snapshot, part), key=part.key)
        for part in snapshot.questions
        if part.poll()
    ]


def votes(snapshot: RoomSnapshot, part: Part) -> Node:
    options = [plain(option) for option in part.poll()]
    hands = [snapshot.roster.chosen[part.key, n] for n in range(len(options))]
    return charts.shares(options, hands, ngettext("{n} prediction", "{n} predictions", sum(hands)))


def pooled_chart(snapshot: RoomSnapshot) -> Node:
    return Pool("pool", "", counted=snapshot.counted).bars(snapshot.work())


def meter(done: int, out_of: int) -> Node:
    share = min(done / out_of, 1.0) if out_of else 0
    return el("span.track.class-meter", el("span.fill", css={"share": share, "top": 1}), data_full=share == 1)
