"""A pupil's desk: the bar at the top of a lesson, which holds the work, keeps it, and hands it in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from folkwidgets.classroom.store import StoreError
from folkwidgets.classroom.visit import this_visit
from folkwidgets.lessons import handin, ten
from folkwidgets.lessons.asking import Exercise
from folkwidgets.lessons.counting import Pool
from folkwidgets.lessons.in_room import work_in_room
from folkwidgets.lessons.lesson import STEPS, Lesson, step_names
from folkwidgets.lessons.part import At, Part
from folkwidgets.lessons.step import Step
from folkwidgets.lessons.work import Work
from folkwidgets.play.files import BadFile
from folkwidgets.play.names import LONGEST_NAME, cleaned
from folkwidgets.rules import options as check
from folkwidgets.widgets import reading
from folkwidgets.widgets.canvas import Canvas, joined
from folkwidgets.widgets.memory import Kept
from folkwidgets.widgets.parts import button, chooser
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed
from folkwidgets.widgets.watching import Watch
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LOOK_SECONDS = 1
CALL_MS = 15_000


class Said(str):
    """A sentence that a notebook shows without quotation marks."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


class Desk(Canvas):
    """One of the ten lessons by its number, or a `Lesson` of your own. Show it, then each `step`."""

    _css = Canvas._css + joined(Path(__file__).parent / "static", "css")
    _wishes = ("together",)

    def __init__(self, lesson: int | str | Lesson, *, seed: int | None = None, remember: bool = True) -> None:
        self.lesson = lesson if isinstance(lesson, Lesson) else ten.find(lesson)
        self._seed = seed
        self._steps: dict[str, Step] = {}
        self._sitting = 0
        self._room = None if isinstance(lesson, Lesson) else work_in_room(self.lesson, this_visit())
        self._sit(self._room or Work(self.lesson, seed))
        name = f"lesson {self.lesson.number} {self._room.key if self._room else ''}".strip()
        super().__init__([], remember_as=name if check.flag("remember", remember) else "")
        self._watch = Watch(self._look, LOOK_SECONDS) if self._room else None

    def _sit(self, work: Work) -> None:
        self._work = work
        self._passing: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._notice, self._clearing, self._spare_kept = "", False, False
        self._sitting += 1  # which gives every field a new element, empty of what the last pupil typed

    def step(self, name: str) -> Step:
        """The widget for "play", "predict", "throw", "pool", "simulate" or "calculate"."""
        with self._lock:
            if check.one_of("step", name, self.lesson.steps) not in self._steps:
                self._steps[name] = Step(self, name)
            return self._steps[name]

    def check(self, exercise: str, answer: object) -> str:
        """Mark a code exercise, and say how it went."""
        exercises = {part.key: part for part in self.lesson.parts if isinstance(part, Exercise)}
        with self._working():
            return Said(exercises[check.one_of("exercise", exercise, exercises)].attempt(self._work, answer))

    @property
    def throws(self) -> Counter[str]:
        """The real throws entered so far, of every group together."""
        return self._work.pooled

    def close(self) -> None:
        for step in getattr(self, "_steps", {}).values():
            step.close()
        if watch := getattr(self, "_watch", None):
            watch.stop()
        super().close()

    def __repr__(self) -> str:
        return self.lesson.title

    def _at(self, part: Part) -> At:
        return At(part, self._work, self._passing[part.key])

    @contextmanager
    def _working(self) -> Iterator[None]:
        """The work is changing, and any step may show it."""
        with self._changing():
            yield
            if self._room:
                with suppress(StoreError):  # The browser has the answers, and the next change tries again.
                    self._room.hand_in_progress()
            for step in self._steps.values():
                if not step._depth:
                    step._show()

    def _hearing(self) -> AbstractContextManager[None]:
        return self._working()

    def _look(self) -> None:
        if self._room and self._room.behind():
            with self._working():
                self._room.refresh()

    # Keeping and handing in.

    def _kept(self) -> Kept | None:
        # What would not open stays in the browser until there is new work to keep.
        untouched = not self._work.parts and not self._work.pooled.total()
        return None if self._spare_kept and untouched else self._work.for_browser()

    def _recall(self, kept: bytes | None, wish: object) -> None:
        if kept is not None:
            self._spare_kept = not self._open(kept)
        if wish == "together" and not self._room:
            self._work.together = True

    def _open(self, file: bytes) -> bool:
        try:
            work = Work.from_data(self.lesson, handin.data_in(file))
            if self._room:
                self._room.take_up(work)
            self._sit(self._room or work)
        except BadFile as problem:
            self._notice = str(problem)
        return not self._notice

    def _hear_file(self, message: Message) -> None:
        try:
            if self._open(reading.upload(message, handin.LARGEST)):
                self._notice = _("Your work is back on the page.")
        except BadFile as problem:
            self._notice = str(problem)

    def _file_stem(self, what: str) -> str:
        return "-".join(filter(None, [ten.stem(self.lesson.number), *re.findall(r"\w+", what)]))

    def _hand_in(self, _message: Message) -> None:
        self._download(f"{self._file_stem(self._work.name)}.html", "text/html", handin.page(self._work))

    def _hand_in_button(self, selector: str) -> Node:
        return button(selector, _("Download my work"), data_do="hand in", on=self._hand_in)

    def _ask_to_clear(self, _message: Message) -> None:
        self._clearing = not self._clearing

    def _clear(self, _message: Message) -> None:
        fresh = Work(self.lesson, self._seed)
        fresh.together = self._work.together  # The teacher's next class has the same one screen.
        self._sit(fresh)

    def _name(self, message: Message) -> None:
        self._work.name = cleaned(reading.fields(message.get("form")).get("name", ""))

    def _share(self, _message: Message) -> None:
        self._work.together = not self._work.together

    # The scene.

    def _draw(self) -> Node:
        work = self._work
        name = el("input", name="name", value=work.name, maxlength=LONGEST_NAME, autocomplete="off")
        named = el("label", el("span", _("Name, for your download")), name)
        tools = [
            self._hand_in_button(".plain"),
            chooser(".plain", _("Open my work"), handin.LARGEST, self._hear_file, data_do="open"),
            button(
                ".plain",
                _("Start again"),
                data_do="again",
                hidden=work.in_room,  # There, the next pupil says "I am someone else".
                aria_expanded=pressed(self._clearing),
                on=self._ask_to_clear,
            ),
        ]
        sure = el(
            ".row.sure",
            el("p", _("This clears every answer and throw, for the next pupil."), role="alert"),
            button(".main", _("Clear everything"), data_do="clear", on=self._clear),
            button(".plain", _("Keep my work"), data_do="keep", on=self._ask_to_clear),
        )
        together = button(
            ".switch",
            _("One screen for the whole class"),
            role="switch",
            aria_checked=pressed(work.together),
            data_do="together",
            hidden=work.in_room,
            on=self._share,
        )
        who = el("form", named, data_do="name", data_live=True, on=self._name, key=self._sitting)
        keeping: Child = [el(".row.who", who, together), el(".row.tools-row", tools)]
        if self._room:  # A pupil who has just been given a made-up name should not be met by a request for a real one.
            keeping = el("details", el("summary", _("Download or open my work")), el(".keeping", keeping))
        return el(
            ".lesson.desk",
            el("ol.steps", (self._stone(step) for step in STEPS if step in self.lesson.steps)),
            keeping,
            sure if self._clearing else None,
            el("p.says", self._notice, role="status"),
            el(".call", self._call(), role="status", key="call") if self._room else None,
        )

    def _call(self) -> Node | None:
        """On a phone, the step that the teacher has just opened is out of sight."""
        room = self._room
        if not room or (n := room.called_to()) is None:
            return None
        label = _("Go to step {number}: {step}", number=n + 1, step=step_names()[STEPS[n]])
        fades = el("span", data_do="called", data_round=n, data_after=CALL_MS, on=self._end_call)
        return el("div", el("button.main", label, type="button", data_goes=STEPS[n]), fades, key=n)

    def _end_call(self, _message: Message) -> None:
        if self._room:
            self._room.just_opened = None

    def _stone(self, step: str) -> Node:
        done, tasks = self._work.progress(step)
        sign = "✓" if tasks and done == tasks else str(STEPS.index(step) + 1)
        goes = el("button", el("b", sign), step_names()[step], type="button", data_goes=step)
        return el("li", goes, data_done=sign == "✓", data_shut=not self._work.is_open(step))

    def _plot(self, ax: "Axes") -> None:
        Pool("pool", "").plot(ax, self._work)
