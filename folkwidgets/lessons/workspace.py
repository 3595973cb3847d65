"""What a desk and its steps share: the work in hand, and the canvases that show it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from folkwidgets.classroom.errors import StoreError
from folkwidgets.lessons import handin, lesson_list
from folkwidgets.lessons.last_download import LastDownload
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.work import Work
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.scene import Handler, Message, Node
from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.lessons.in_room import RoomWork


class Workspace:
    def __init__(self, desk: Canvas, work: Work, room: "RoomWork | None", only_in_browser: bool) -> None:
        self.last_download = LastDownload() if only_in_browser else None
        """None where the work is kept elsewhere, or not at all."""
        self._desk, self._room = desk, room
        self._steps: list[Canvas] = []
        self.course = {number: lesson_list.stem(number) for number in lesson_list.numbers()}
        self.opened = 0
        """How many times work has been opened. As a key, it empties each field of what the last pupil typed."""
        self.open(work)
        desk.answering = self._answer

    def open(self, work: Work) -> None:
        self.work = work
        work.earlier.unasked.clear()
        self.passing: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self.opened += 1

    def add_step(self, canvas: Canvas) -> None:
        canvas.lock, canvas.answering = self._desk.lock, self._answer
        self._steps.append(canvas)

    @property
    def kept_as(self) -> str:
        return str(self._desk.storage.get("name", ""))

    def card(self, part: Part) -> Card:
        return Card(part, self.work, self.passing[part.key], self._desk.page, self.course)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The work is changing, and any step may show it."""
        with self._desk.changing():
            try:
                yield
            finally:
                if self._room:
                    with suppress(StoreError):  # The browser has the answers, and the next change tries again.
                        self._room.hand_in_progress()
                for step in self._steps:
                    step.refresh()

    def _answer(self, handler: Handler, message: Message) -> None:
        with self.changing():
            handler(message)

    def forget_typing(self) -> None:
        for canvas in (self._desk, *self._steps):
            canvas.forget_typing()

    def file_stem(self, what: str) -> str:
        return "-".join(filter(None, [lesson_list.stem(self.work.lesson.number), *re.findall(r"\w+", what)]))

    def hand_in_button(self, selector: str) -> Node:
        """With a reminder, where the browser has the only copy."""
        download = button(selector, _("Download my work"), data_do="hand in", on=self._hand_in)
        return self.last_download.draw(self.work, download) if self.last_download else download

    def _hand_in(self, _message: Message) -> None:
        self._desk.download(f"{self.file_stem(self.work.name)}.html", "text/html", handin.page(self.work))
        self.note_in_file()

    def note_in_file(self) -> None:
        if self.last_download:
            self.last_download.note(self.work)
