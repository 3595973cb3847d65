"""The teacher's console: the activity and its steps, the door, the projector, and a tab for each closer look."""

import time
from contextlib import suppress
from functools import partial
from typing import Any

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.rooms import Room, Settings, all_rooms, open_room
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.links.panels import HomeworkLink
from folkwidgets.lessons.rich_text import rich
from folkwidgets.teacher import activities
from folkwidgets.teacher.answers_panel import answers_panel, projected_notice
from folkwidgets.teacher.corrections import Corrections
from folkwidgets.teacher.following import Following, predictions
from folkwidgets.teacher.panel import does, link, switch
from folkwidgets.teacher.past_rooms import PastRooms
from folkwidgets.teacher.people import People
from folkwidgets.teacher.room_snapshot import RoomSnapshot, earlier_recording, snapshot_of
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.scene import Child, Handler, Message, Node, el, pressed
from folkwidgets.words import _, ngettext

LONELY_SECONDS = 60
GUIDE = "teachers-guide.ipynb"


class Console(Following):
    def __init__(self, store: Store, visit: Visit) -> None:
        self._canvas = canvas = Canvas(self._draw, links=True)
        canvas.answering = self._answer
        self._past_rooms = PastRooms(store, canvas.download)
        self._past: dict[Room, Settings] = {}
        self._showing: tuple[int, str] | None = None
        self._since, self._visited, self._lonely, self._notice = time.monotonic(), False, False, ""
        self._turn_to(None)
        super().__init__(canvas, store, visit)

    def __repr__(self) -> str:
        return _("Room {code}", code=self._snapshot.settings.code) if self._snapshot else _("No room is open yet.")

    def _turn_to(self, snapshot: RoomSnapshot | None) -> None:
        """Another room or activity. What was open belonged to the last."""
        if snapshot and (not self._showing or self._showing[0] != snapshot.room.id):
            empty_for = 0 if snapshot.roster.pupils else max(time.time() - snapshot.settings.made, 0)
            self._since, self._visited = time.monotonic() - empty_for, False
        self._showing = (snapshot.room.id, snapshot.settings.activity) if snapshot else None
        self._tab, self._choosing = "pupils", False
        self._people, self._corrections = People(), Corrections()
        self._homework: dict[str, Any] = {}
        self._past_rooms.drop_question()

    def _read(self) -> bool:
        was, changed = (self._past, self._lonely), super()._read()
        snapshot = self._snapshot
        if self._showing != (snapshot and (snapshot.room.id, snapshot.settings.activity)):
            self._turn_to(snapshot)
            self._canvas.moved_on()
        if not snapshot or self._tab == "rooms":
            with suppress(Refused):
                rooms = all_rooms(self._store)
                self._past = {room: room.settings for room in rooms if not snapshot or room != snapshot.room}
        self._visited |= bool(snapshot and snapshot.roster.here)
        self._lonely = bool(snapshot and not self._visited and time.monotonic() - self._since > LONELY_SECONDS)
        return changed or was != (self._past, self._lonely)

    def _answer(self, handler: Handler, message: Message) -> None:
        self._notice = ""
        try:
            handler(message)
        except Refused as problem:
            self._notice = str(problem)
        with suppress(Refused):  # The watch looks again.
            self._read()

    # The scene.

    def _draw(self) -> Node:
        snapshot = self._snapshot
        notice = el(
            ".class-notice",
            el("p", self._notice, role="alert"),
            does(".plain", "dismiss", _("Close"), act=lambda: None),
        )
        page = self._room(snapshot) if snapshot and not self._choosing else self._choices(snapshot)
        return el(".lesson.class", page, notice if self._notice else self._trouble_notice())

    def _choices(self, snapshot: RoomSnapshot | None) -> Node:
        def choice(activity: str, *label: Child) -> Node:
            now = snapshot and pressed(activity == snapshot.settings.activity)
            return does(
                ".class-choice", f"choose {activity}", *label, aria_pressed=now, act=partial(self._choose, activity)
            )

        lessons = (
            choice(stem, el("small", activities.name(stem)), el("b", lesson.question), el("small", lesson.idea))
            for stem, lesson in activities.lessons().items()
        )
        how = (
            _("Every pupil’s page follows. What they have done so far is kept.")
            if snapshot
            else _("Press a lesson. That opens a room, with a code for your pupils to join.")
        )
        return el(
            ".class-choosing",
            el(
                ".class-title",
                el("div", el("h2", _("What will the class do?")), el("p", how)),
                does(".plain", "stay", _("Cancel"), act=partial(setattr, self, "_choosing", False))
                if snapshot
                else None,
                link(".quiet", _("Teacher’s guide"), GUIDE),
            ),
            el(".class-choices", lessons),
            el("h3", _("Or just play")),
            el(".class-choices", (choice(stem, el("b", name)) for stem, name in activities.games().items())),
            None if snapshot else self._past_rooms.past(self._past, None),
            key="choosing",
        )

    def _choose(self, activity: str) -> None:
        if not self._snapshot:
            open_room(self._store, activity)
        elif activity != self._snapshot.settings.activity:
            _go_to(self._snapshot.room, activity)
        self._choosing = False

    def _room(self, snapshot: RoomSnapshot) -> Node:
        settings, lesson = snapshot.settings, snapshot.lesson
        facts = " · ".join(filter(None, [settings.label, activities.name(settings.activity) if lesson else ""]))
        title = el(
            ".class-title",
            el("div", el("small", facts), el("h2", lesson.question if lesson else activities.name(settings.activity))),
            does(".plain", "change", _("Change activity"), act=partial(setattr, self, "_choosing", True)),
        )
        return el(
            ".class-room",
            el("section.part.class-lead", title, _pace(snapshot) if lesson else None),
            self._side(snapshot),
            el(".class-below", self._advice(snapshot), self._tabs(snapshot)),
            key="room",
        )

    def _advice(self, snapshot: RoomSnapshot) -> Node | None:
        if self._visit.on_binder:  # The school's network is not the cause, and waiting will not help.
            alone = _("Project the lesson, count hands, and type in each group’s tally.")
            return (
                el("section.part.class-help", el("p", alone), el(".row", _one_screen(".plain", snapshot)))
                if snapshot.lesson
                else None
            )
        return _help(snapshot) if self._lonely else None

    def _side(self, snapshot: RoomSnapshot) -> Node:
        room, settings = snapshot.room, snapshot.settings
        shows = switch(
            "show", _("Show results on the projector"), settings.shown, lambda on: room.set(shown=on, question="")
        )
        return el(
            ".class-side",
            self._invitation(snapshot),
            el(
                "section.part",
                link(".plain", f"{_('Open the projector')} ↗", "projector.ipynb"),
                projected_notice(snapshot),
                shows if snapshot.lesson else None,
                switch("welcome", _("Open to newcomers"), settings.welcoming, lambda on: room.set(welcoming=on)),
            ),
            el(
                ".row",
                link(".quiet", _("Notes and answers"), f"teacher/{settings.activity}") if snapshot.lesson else None,
                link(".quiet", _("Teacher’s guide"), GUIDE),
                _one_screen(".quiet", snapshot),
            ),
        )

    def _tabs(self, snapshot: RoomSnapshot) -> Node:
        names = {
            "pupils": ngettext("{n} pupil here", "{n} pupils here", snapshot.roster.here),
            **({"predictions": _("Predictions"), "throws": _("Throws")} if snapshot.lesson else {}),
            **({"answers": _("Answers"), "homework": _("Homework")} if snapshot.lesson else {}),
            "rooms": _("Export and next class"),
        }
        tabs = (
            does(
                ".tab",
                f"tab {tab}",
                name,
                aria_pressed=pressed(tab == self._tab),
                act=partial(setattr, self, "_tab", tab),
            )
            for tab, name in names.items()
        )
        return el("section.part", el(".row", tabs), el(".body", self._panel(snapshot), key=self._tab), key="tabs")

    def _panel(self, snapshot: RoomSnapshot) -> Child:
        match self._tab:
            case "predictions":
                late = snapshot.roster.late
                waiting = el("p.aside", _("Still to predict: {names}", names=", ".join(late)), key="late")
                return [predictions(snapshot), waiting if late else None]
            case "answers":
                return answers_panel(snapshot)
            case "throws":
                return self._corrections.draw(snapshot)
            case "homework" if self._canvas.page:
                work = snapshot.work()
                course = {work.lesson.number: snapshot.settings.activity}
                card = Card(Part("homework", ""), work, self._homework, course=course)
                return HomeworkLink(card, self._canvas.page).inside()
            case "rooms":
                past_rooms = self._past_rooms
                return [
                    past_rooms.downloads(snapshot),
                    past_rooms.ending(snapshot),
                    past_rooms.past(self._past, snapshot),
                ]
        return self._people.draw(snapshot, self._visit.on_binder)


def _pace(snapshot: RoomSnapshot) -> Child:
    """The steps, what to do in this one, and the button for the next."""
    assert snapshot.lesson
    room, now, lesson = snapshot.room, snapshot.settings.step, snapshot.lesson
    names, places = lesson.step_titles, {step: number - 1 for step, number in lesson.step_numbers.items()}

    def open_up_to(step: int | None) -> None:
        # To have shown the predictions is not to have shown the throws.
        hide = not snapshot.throws_are_results and (step is None or lesson.follows_prediction(step))
        room.set(step=step, question="", **({"shown": False} if hide else {}))

    stones = (
        el(
            "li",
            does(
                ".class-step",
                f"step {n}",
                el("b", str(n + 1)),
                el("span", names[step]),
                el("small", _tally(snapshot, step)),
                aria_current="step" if n == now else None,
                data_shut=now is not None and n > now,
                act=partial(open_up_to, n),
            ),
        )
        for step, n in places.items()
    )
    if now is None:
        cue = el("p.class-cue", _("Every step is open. Press one to hold the class there."))
    else:
        minutes, what = lesson.timings.get(lesson.step_at(now), (0, ""))
        cue = el("p.class-cue", el("b", _("{minutes} min", minutes=minutes)), rich(what))
    onward = None
    if now is not None and (later := [n for n in places.values() if n > now]):
        label = _("Open step {number}: {step}", number=later[0] + 1, step=names[lesson.step_at(later[0])])
        onward = does(".main", f"open step {later[0]}", label, act=partial(open_up_to, later[0]))
    objects = [
        does(
            ".tab",
            f"use {each.kind}",
            each.label,
            aria_pressed=pressed(each is snapshot.recording),
            act=partial(room.set, recording=each.kind),
        )
        for each in snapshot.lesson.recordings
    ]
    free = switch(
        "free",
        _("Pupils go at their own pace"),
        now is None,
        lambda on: open_up_to(None if on else _reached(snapshot)),
    )
    using = el(".row.class-objects", objects, role="group", aria_label=_("What we throw")) if len(objects) > 1 else None
    return [el("ol.class-steps", stones), cue, el(".row.class-pace", onward, free, using)]


def _go_to(room: Room, activity: str) -> None:
    with room.store.writing():
        room.choose(activity)
        # Schema 1 kept nothing of a lesson that the class left, so its work has to tell.
        if activity in room.activities() and not room.left_at(activity):
            room.set(recording=earlier_recording(room, activity))
            if (snapshot := snapshot_of(room)).lesson and snapshot.settings.step is not None:
                room.set(step=_reached(snapshot))


def _reached(snapshot: RoomSnapshot) -> int:
    """The last step in which anyone has done something."""
    members = snapshot.roster.members
    begun = {step for pupil in members for step, (done, _tasks) in pupil.standing.tasks.items() if done}
    assert snapshot.lesson
    begun |= {snapshot.lesson.step_for("throw")} if snapshot.counts else set()
    return max((number - 1 for step, number in snapshot.lesson.step_numbers.items() if step in begun), default=0)


def _tally(snapshot: RoomSnapshot, step: str) -> str:
    if snapshot.lesson and step == snapshot.lesson.step_for("throw"):
        done, groups = snapshot.groups_finished()
        return ngettext("{done}/{n} group", "{done}/{n} groups", groups, done=done) if groups else ""
    done, pupils, _done, tasks = snapshot.roster.progress(step)
    return ngettext("{done}/{n} pupil", "{done}/{n} pupils", pupils, done=done) if tasks else ""


def _help(snapshot: RoomSnapshot) -> Node:
    alone = _("Or teach from one screen: project the lesson, count hands, and type in each group’s tally.")
    return el(
        "section.part.class-help",
        el("h3", _("No device has joined yet"), role="status"),
        el("p", _("If pupils are trying, the school’s network may be keeping their tablets from this laptop.")),
        el("p", alone) if snapshot.lesson else None,
        el(
            ".row",
            link(".plain", _("What to try"), f"{GUIDE}#unreachable"),
            _one_screen(".plain", snapshot),
        ),
    )


def _one_screen(selector: str, snapshot: RoomSnapshot) -> Node | None:
    address = f"{snapshot.settings.activity}.ipynb#together"
    return link(selector, _("Teach from one screen"), address) if snapshot.lesson else None
