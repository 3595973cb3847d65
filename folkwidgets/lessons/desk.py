"""A pupil's desk: the bar at the top of a lesson, which holds the work, keeps it, and hands it in."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from folkwidgets.classroom.visit import this_visit
from folkwidgets.lessons import handin, lesson_list
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.parts.counting import Pool
from folkwidgets.lessons.parts.links import arriving, codes
from folkwidgets.lessons.step import Step
from folkwidgets.lessons.work import Work
from folkwidgets.lessons.workspace import Workspace
from folkwidgets.play.files import BadFile
from folkwidgets.play.names import LONGEST_NAME, cleaned
from folkwidgets.rules import options as check
from folkwidgets.widgets import reading
from folkwidgets.widgets.browser_storage import Kept
from folkwidgets.widgets.canvas import Canvas, Memory
from folkwidgets.widgets.elements import button, chooser
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed
from folkwidgets.widgets.widget import Widget, joined
from folkwidgets.words import _, listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from folkwidgets.lessons.in_room import RoomWork
    from folkwidgets.widgets.watching import Watch

LOOK_SECONDS = 1
CALL_MS = 15_000
STYLES = joined(Path(__file__).parent, "css")


class Said(str):
    """A sentence that a notebook shows without quotation marks."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


class Desk(Widget):
    """A lesson by its number or name, or a `Lesson` of your own. Show it, then each `step`.

    >>> desk = Desk(2)
    >>> steps = [desk.step(name) for name in desk.lesson.steps]  # display(desk, *steps)
    """

    _makes_links = True
    """False for a page whose address is of no use to anyone else."""
    _kept_elsewhere = False
    """True where something besides the browser keeps the work."""

    def __init__(
        self, lesson: int | str | Lesson, *, seed: int | None = None, remember: bool = True, **traits: Any
    ) -> None:
        self.lesson = lesson if isinstance(lesson, Lesson) else lesson_list.find(lesson)
        self._seed = seed
        self._steps: dict[str, Step] = {}
        self._room: RoomWork | None = None
        self._watch: Watch | None = None
        if not isinstance(lesson, Lesson) and (visit := this_visit()) and visit.place is not None:
            from folkwidgets.lessons.in_room import work_in_room

            self._room = work_in_room(self.lesson, visit.place)
        memory = Memory(f"lesson {self.lesson.number}", self._kept, self._recall, wishes=["together", codes.WISH])
        canvas = Canvas(self._draw, memory if check.flag("remember", remember) else None, links=self._makes_links)
        only_in_browser = remember and not (self._room or self._kept_elsewhere)
        self._space = Workspace(canvas, self._room or Work(self.lesson, seed), self._room, only_in_browser)
        self._drop_notices()
        super().__init__(canvas, (), STYLES, **traits)
        if self._room:
            from folkwidgets.widgets import watching

            self._watch = watching.Watch(self._look, LOOK_SECONDS)

    @property
    def _work(self) -> Work:
        return self._space.work

    def _open(self, work: Work) -> None:
        self._space.open(work)
        self._drop_notices()

    def _drop_notices(self) -> None:
        self._notice, self._clearing, self._spare_kept = "", False, False
        self._chosen: Work | None = None  # From a file, until the pupil agrees that it replaces the page's.
        self._link: arriving.Question | tuple[str, str] | None = None  # What a link asks, or what it did and how well.

    def step(self, name: str) -> Step:
        """The widget for "play", "predict", "throw", "pool", "simulate", "calculate", or a step's own title.

        >>> step = Desk(2).step("predict")
        """
        with self._canvas.lock:
            if check.one_of("step", name, self.lesson.steps) not in self._steps:
                self._steps[name] = Step(self._space, name)
            return self._steps[name]

    def check(self, exercise: str, answer: object) -> str:
        """Mark a code exercise, and say how it went.

        >>> from folkwidgets.lessons import Exercise, Lesson
        >>> part = Exercise("ways", "Count the throws of two dice.", lambda ways: None if ways == 36 else "Too few.")
        >>> desk = Desk(Lesson(number="two", question="How many?", steps={"calculate": [part]}))
        >>> desk.check("ways", 21)
        ✗ Too few.
        """
        exercises = {part.key: part for part in self.lesson.parts if part.in_notebook}
        with self._space.changing():
            return Said(exercises[check.one_of("exercise", exercise, exercises)].attempt(self._work, answer))

    @property
    def throws(self) -> Counter[str]:
        """The real throws entered so far, of every group together.

        >>> Desk(1).throws.total()
        0
        """
        return self._work.pooled

    def close(self) -> None:
        for step in getattr(self, "_steps", {}).values():
            step.close()
        if watch := getattr(self, "_watch", None):
            watch.stop()
        super().close()

    def __repr__(self) -> str:
        return self.lesson.title

    def _look(self) -> None:
        if self._room and self._room.behind():
            with self._space.changing():
                self._room.refresh()

    # Keeping and handing in.

    def _kept(self) -> Kept | None:
        # What would not open stays in the browser until there is new work to keep.
        untouched = not self._work.parts and not self._work.pooled.total()
        if self._spare_kept and untouched:
            return None
        # A count that was typed just before a reload must find its group's pad open again.
        pads = {
            key: passing["group"] for key, passing in self._space.passing.items() if passing.get("group") is not None
        }
        kept = self._work.for_browser() | ({"pads": pads} if pads else {})
        last = self._space.last_download
        return kept | ({"downloaded": last.checksum} if last and last.checksum is not None else {})

    def _recall(self, kept: bytes | None, wish: object) -> None:
        if kept is not None:
            try:
                data = handin.data_in(kept.decode())
                self._take_up(Work.from_data(self.lesson, data))
                self._open_pads(data.get("pads"))
                if last := self._space.last_download:
                    last.recall(data.get("downloaded"))
            except BadFile as problem:
                self._notice, self._spare_kept = str(problem), True
        if wish == "together" and not self._room:
            self._work.together = True
        elif isinstance(wish, str) and wish.startswith(codes.WISH):
            self._follow(
                partial(arriving.follow, self._work, wish, self._space.course, unreadable_kept=self._kept() is None)
            )

    def _follow(self, step: Callable[[], str | arriving.Question], _message: Message | None = None) -> None:
        self._clearing, self._chosen = False, None
        groups = self._work.groups
        try:
            outcome = step()
        except BadFile as problem:
            self._link = str(problem), "wrong"
            return
        self._link = (outcome, "right") if isinstance(outcome, str) else outcome
        if self._work.groups is not groups:  # An open pad or table was about other groups.
            self._space.open(self._work)

    def _open_pads(self, pads: object) -> None:
        for part in self.lesson.parts:
            group = pads.get(part.key) if isinstance(pads, dict) else None
            if type(group) is int and 0 <= group < len(self._work.groups):
                self._space.passing[part.key]["group"] = group

    def _take_up(self, work: Work) -> None:
        if self._room:
            self._room.take_up(work)
        self._open(self._room or work)

    def _hear_file(self, message: Message) -> None:
        self._notice, self._clearing, self._chosen, self._link = "", False, None, None
        try:
            self._chosen = Work.from_data(self.lesson, handin.data_in(reading.upload(message, handin.LARGEST)))
        except BadFile as problem:
            self._notice = str(problem)
        else:
            if not self._would_lose(self._chosen):
                self._replace(message)

    def _would_lose(self, other: Work) -> bool:
        """Whether the page has a name, answer or throw that `other` lacks. A picture's dials do not count."""
        work = self._work
        answers = [part.key for part in self.lesson.parts if part.asks and work.parts.get(part.key)]
        if self._room:  # There, the throws stay, and so does an answer for which the file has none.
            return any(other.parts.get(key, work.parts[key]) != work.parts[key] for key in answers)
        thrown = any(group.name or group.counts.total() for group in work.groups)
        return (
            any(other.parts.get(key) != work.parts[key] for key in answers)
            or (thrown and work.groups != other.groups)
            or any(aside not in other.earlier.aside for aside in work.earlier.aside)
            or work.name not in ("", other.name)
        )

    def _replace(self, _message: Message) -> None:
        if self._chosen:
            self._take_up(self._chosen)
            self._space.note_in_file()
            if not self._room:
                self._space.forget_typing()
            self._notice = _("Your work is back on the page.")

    def _keep(self, _message: Message) -> None:
        self._clearing, self._chosen, self._link = False, None, None

    def _ask_to_clear(self, _message: Message) -> None:
        self._clearing, self._chosen, self._link = not self._clearing, None, None

    def _clear(self, _message: Message) -> None:
        fresh = Work(self.lesson, self._seed)
        fresh.together = self._work.together  # The teacher's next class has the same one screen.
        self._open(fresh)
        self._space.forget_typing()

    def _name(self, message: Message) -> None:
        self._work.name = cleaned(reading.fields(message.get("form")).get("name", ""))

    def _share(self, _message: Message) -> None:
        self._work.together = not self._work.together

    # The scene.

    def _draw(self) -> Node:
        work = self._work
        name = el("input", name="name", value=work.name, maxlength=LONGEST_NAME, autocomplete="off")
        named = el("label", el("span", _("Name, for your download")), name)
        download, reminds = self._space.hand_in_button(".plain"), self._space.last_download is not None
        tools = [
            None if reminds else download,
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
        together = button(
            ".switch",
            _("One screen for the whole class"),
            role="switch",
            aria_checked=pressed(work.together),
            data_do="together",
            hidden=work.in_room,
            on=self._share,
        )
        who = el("form", named, data_do="name", data_typed=True, on=self._name, key=self._space.opened)
        keeping: Child = [el(".row.who", who, together), download if reminds else None, el(".row.tools-row", tools)]
        if self._room:  # A pupil who has just been given a made-up name should not be met by a request for a real one.
            keeping = el("details", el("summary", _("Download or open my work")), el(".keeping", keeping))
        return el(
            ".lesson.desk",
            el("ol.steps", (self._stone(step) for step in self.lesson.steps)),
            self._about_link(),
            keeping,
            self._sure(),
            self._from_earlier(),
            el("p.says", self._notice, role="status"),
            el(".call", self._call(), role="status", key="call") if self._room else None,
        )

    def _from_earlier(self) -> Node | None:
        """The steps say which questions have changed. What has lost its question is shown here."""
        work = self._work
        changed = [work.lesson.letters[part.key] for part in work.lesson.parts if work.earlier.for_pupil(work, part)]
        gone = work.earlier.without_question(work)
        if not changed and not gone:
            return None
        return el(
            ".changed",
            el("p", _("This lesson has changed since you began. Look again at {tasks}.", tasks=listed(changed)))
            if changed
            else None,
            el("p", _("The lesson no longer asks for this, but your work keeps it:")) if gone else None,
            (el("p.aside", aside.in_words()) for aside in gone),
            role="status",
            key="changed",
        )

    def _about_link(self) -> Node | None:
        if isinstance(self._link, arriving.Question):
            answers = (
                button(".plain", label, data_do=f"link {n}", on=partial(self._follow, step))
                for n, (label, step) in enumerate(self._link.answers.items())
            )
            keeps = button(".plain", _("Leave my page as it is"), data_do="keep", on=self._keep)
            asks = el("p", self._link.text, role="alert")
            return el(".row.link-asks", asks, answers, keeps, data_link_answer=True, key="asks")
        if self._link:
            text, mood = self._link
            return el("p.says.link-said", text, role="alert", data_mood=mood, data_link_answer=True, key="said")
        return None

    def _sure(self) -> Node | None:
        if self._chosen:
            name = self._chosen.name
            asks = (
                _("This page already has work on it. Replace it with the work of {name}?", name=name)
                if name
                else _("This page already has work on it. Replace it with the work in the file?")
            )
            agrees = button(".main", _("Replace my work"), data_do="replace", on=self._replace)
        elif self._clearing:
            asks = _("This clears every answer and throw, for the next pupil.")
            agrees = button(".main", _("Clear everything"), data_do="clear", on=self._clear)
        else:
            return None
        keeps = button(".plain", _("Keep my work"), data_do="keep", on=self._keep)
        return el(".row.sure", el("p", asks, role="alert"), agrees, keeps)

    def _call(self) -> Node | None:
        """On a phone, the step that the teacher has just opened is out of sight."""
        room = self._room
        if not room or (n := room.called_to()) is None:
            return None
        step = self.lesson.step_at(n)
        label = _("Go to step {number}: {step}", number=n + 1, step=self.lesson.step_titles[step])
        fades = el("span", data_do="called", data_round=n, data_after=CALL_MS, on=self._end_call)
        return el("div", el("button.main", label, type="button", data_goes=step), fades, key=n)

    def _end_call(self, _message: Message) -> None:
        if self._room:
            self._room.just_opened = None

    def _stone(self, step: str) -> Node:
        done, tasks = self._work.progress(step)
        sign = "✓" if tasks and done == tasks else str(self.lesson.step_numbers[step])
        goes = el("button", el("b", sign), self.lesson.step_titles[step], type="button", data_goes=step)
        return el("li", goes, data_done=sign == "✓", data_shut=not self._work.is_open(step))

    _pictured = False  # Its figure is the pool, which the Pool step shows.

    def _plot(self, ax: "Axes") -> None:
        Pool("pool", "").plot(ax, self._work)
