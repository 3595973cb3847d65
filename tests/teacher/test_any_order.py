"""A teacher and pupils act in any order. After each act, every screen and the export must agree with `class_model`.

For a longer search: FOLKWIDGETS_CLASSES=500 pytest tests/lessons/teaching/test_any_order.py
"""

import io
import os
import tempfile
import zipfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from folkwidgets.classroom import room_throws
from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.rooms import all_rooms, find_room
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons import desk
from folkwidgets.teacher import Console, Projector, activities, following
from folkwidgets.widgets.scene import TEXT
from folkwidgets.words.aliases import alias_name
from tests.lessons.pupil import Pupil
from tests.teacher import class_model as model
from tests.teacher.teacher import TEACHER, Live, table
from tests.widgets.screen import Screen, children

DEVICES = ["a", "b", "c", "d"]
PREDICTION = {"lesson-01": "faces", "lesson-02": "most"}
LABELS = ["5B", "6e Zoé"]

any_one = st.integers(0, 11)  # An index, wrapped round whatever there is to choose from.
groups = st.integers(1, 3)
outcomes = st.integers(0, 1)  # Few, so that people often change the same count.
numbers = st.sampled_from([8, 80, 9, 0])


def one_of(things, n):
    return things[n % len(things)]


def within(element):
    screen = Screen.__new__(Screen)
    screen.tree = element
    return screen


def bars(screen):
    return [int(list(children(figures).values())[-1][TEXT]) for figures in screen.find("figures")]


def boxes(screen):
    return [int(box.get("value") or 0) for box in screen.having("data-count")]


class Tablet:
    """A lesson's page, on a kernel of its own."""

    def __init__(self, room, place, browser, patch):
        self.room, self.place, self.activity, self.group = room, place, room.activity, place.group
        self.device, self.browser, self.last_tap = place.device, browser, None
        for name, value in Visit(place.device, "", True, place=place.id).as_environment().items():
            patch.setenv(name, value)
        self.page = Pupil(int(self.activity[-2:]), browser.get((place.id, self.activity)))

    def belongs_in(self, room):
        place = self.place
        here = room is self.room and not place.removed and place.device == self.device
        return here and (place.group, room.activity) == (self.group, self.activity)

    def may_use(self, step):
        return self.room.lesson.is_open(step) and self.activity in self.place.predicted

    def close(self):
        self.browser[self.place.id, self.activity] = self.page.bar.kept
        self.page.desk.close()
        self.page.desk._room.room.store.close()


class School(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        self.patch.setenv("FOLKWIDGETS_DATA", self.folder.name)
        for module in (desk, following):
            self.patch.setattr(module, "LOOK_SECONDS", 3600)  # The checks say when a page looks.
        self.room, self.past, self.tokens = None, [], map(str, count())
        self.tablets, self.browsers = {}, {device: {} for device in DEVICES}
        self.unconfirmed, self.late_tap = set(), False
        self.start()

    def start(self):
        self.store = Store(Path(self.folder.name), checked=True)
        # The second console is only read, so it has to notice each change by itself.
        self.views = [Live(kind(Store(), TEACHER)) for kind in (Console, Console, Projector)]
        self.console, self.watched, self.projector = self.views

    def stop(self):
        while self.tablets:
            self.tablets.popitem()[1].close()
        for view in self.views:
            view.widget.close()
            view.widget._store.close()
        self.store.close()

    def teardown(self):
        self.stop()
        self.patch.undo()
        self.folder.cleanup()

    def opened(self, room):
        stored = all_rooms(self.store)[0]
        self.room, room.id, room.code = room, stored.id, stored.settings.code

    def ready_for(self, step):
        return [tablet for tablet in self.tablets.values() if tablet.may_use(step)]

    def in_lesson(self):
        return self.room and self.room.lesson

    @initialize(under_way=st.sampled_from([True, True, True, False]), caps=st.booleans(), late_tap=st.booleans())
    def begin(self, under_way, caps, late_tap):
        self.late_tap = late_tap
        self.choose("lesson-01")
        if caps:
            self.change_objects()
        if under_way:
            for device, group in zip(DEVICES, (1, 1, 2), strict=False):
                self.join(device, group, afresh=False)
            self.open_step(model.CALCULATE)
            self.follow()
            self.predict(option=0, everyone=True)
            self.type_a_count(0, 1, 9)
            self.write(0)

    # The teacher.

    @rule(activity=st.sampled_from(["lesson-01", "lesson-02", "nyout"]))
    def choose(self, activity):
        if self.room:
            self.console.clicks("change", f"choose {activity}")
            self.room.choose(activity)
        else:
            self.console.click(f"choose {activity}")
            self.opened(model.Class(activity))

    @precondition(in_lesson)
    @rule(step=st.sampled_from([5, 3, 2, 1, 0, None]))
    def open_step(self, step):
        if step != self.room.lesson.step:
            self.console.click("free" if step is None else f"step {step}")
            self.room.open_up_to(step)

    @precondition(lambda self: self.room and self.room.activity == "lesson-01")
    @rule()
    def change_objects(self):
        lesson = self.room.lesson
        lesson.objects = "caps" if lesson.objects == "bones" else "bones"
        self.console.click(f"use {lesson.objects}")

    @precondition(in_lesson)
    @rule()
    def show_or_hide(self):
        self.console.click("show")
        self.room.shown = not self.room.shown

    @precondition(in_lesson)
    @rule(n=any_one, outcome=outcomes, number=numbers | st.sampled_from(["+1", "-1"]))
    def correct(self, n, outcome, number):
        lesson, known = self.room.lesson, self.room.groups()
        new = next(group for group in count(model.FIRST_WITH_NO_DEVICE) if group not in known)
        group, key = one_of([*known, new], n), lesson.outcomes[lesson.objects][outcome]
        self.console.clicks("tab throws", "add group" if group == new else f"correct {group}")
        assert boxes(self.console) == lesson.counts(group)
        if isinstance(number, str):
            self.console.click(f"count {group} {key} {number}")
            number = max(lesson.count(group, key) + int(number), 0)
        else:
            self.console.click(f"count {group} type", field=key, form={key: str(number)})
        lesson.by_teacher(group, key, number)
        self.console.click(f"correct {group}")

    @precondition(lambda self: self.in_lesson() and self.room.groups())
    @rule(n=any_one)
    def leave_out_or_put_back(self, n):
        group = one_of(self.room.groups(), n)
        out = self.room.lesson.is_out(group)
        self.console.clicks("tab throws", f"{'put back' if out else 'leave out'} {group}")
        self.room.lesson.by_teacher(group, None, int(not out))

    @precondition(lambda self: self.in_lesson() and self.room.lesson.undoable)
    @rule()
    def undo(self):
        self.console.click("tab throws")
        self.console.click(self.console.starting("undo"))
        self.room.lesson.undo()

    def press_for(self, place, command, **more):
        self.console.click("tab pupils")
        if f"{command} {place.id}" not in self.console.offered:
            self.console.click(f"pupil {place.id}")
        self.console.click(f"{command} {place.id}", **more)

    @precondition(lambda self: self.room and self.room.members)
    @rule(n=any_one, group=groups)
    def move(self, n, group):
        place = one_of(self.room.members, n)
        self.press_for(place, "move", form={"choice": str(group)})
        place.group = group

    @precondition(lambda self: self.room and self.room.places)
    @rule(n=any_one)
    def remove_or_let_back(self, n):
        place = one_of(self.room.places, n)
        self.press_for(place, "let back" if place.removed else "remove")
        place.removed = not place.removed

    def hand_overs(self):
        members = self.room.members if self.room else []
        return [(place, to) for place in members for to in members if to.device and to is not place]

    @precondition(hand_overs)
    @rule(n=any_one)
    def hand_over(self, n):
        place, to = one_of(self.hand_overs(), n)
        self.press_for(place, "hand over", form={"choice": str(to.id)})
        place.device = to.device
        self.room.release(to)
        self.unconfirmed.discard(place)

    @precondition(lambda self: self.room and len(self.past) < 2)
    @rule(label=st.sampled_from(LABELS), command=st.sampled_from(["next class", "finish"]))
    def end_class(self, label, command):
        self.console.click("tab rooms")
        self.console.click(command, form={"label": label})
        ended, self.room = self.room, None
        ended.label = label
        self.past.append(ended)
        if command == "next class":
            self.opened(ended.next_class())

    @precondition(lambda self: self.past)
    @rule(n=any_one)
    def reopen(self, n):
        room = one_of(self.past, n)
        if self.room:
            self.console.clicks("tab rooms", f"reopen {room.id}", f"really reopen {room.id}")
            self.past.append(self.room)
        else:
            self.console.click(f"reopen {room.id}")
        self.past.remove(room)
        self.room, room.shown = room, False
        self.unconfirmed.update(room.places)

    @precondition(lambda self: self.past)
    @rule(n=any_one)
    def export_a_past_room(self, n):
        room = one_of(self.past, n)
        self.check_export(room, f"export {room.id}")

    @rule()
    def restart(self):
        self.stop()
        self.start()

    # The pupils. The door is the server's, so they go through it by the calls that it makes.

    @precondition(lambda self: self.room)
    @rule(device=st.sampled_from(DEVICES), group=groups, afresh=st.booleans())
    def join(self, device, group, afresh):
        stored, place = find_room(self.store, self.room.code), self.room.place_of(device)
        if place and place.removed:
            with pytest.raises(Refused):
                stored.join(device, afresh)
            return
        given = stored.join(device, afresh)
        if place and not afresh:
            assert (given.id, bool(given.unconfirmed)) == (place.id, place in self.unconfirmed)
            stored.confirm(place.id)
            self.unconfirmed.discard(place)
            place.group = group
        else:
            if place:
                self.room.release(place)
            self.room.places.append(model.Place(given.id, alias_name(given.alias), device, group))
        stored.put_in_group(given.id, group)

    def still_to_predict(self):
        late = [tablet for tablet in self.tablets.values() if tablet.activity not in tablet.place.predicted]
        return late if late and self.room.lesson.is_open(model.PREDICT) else []

    @precondition(still_to_predict)
    @rule(option=st.integers(0, 2), everyone=st.booleans())
    def predict(self, option, everyone):
        for tablet in self.still_to_predict()[: None if everyone else 1]:
            tablet.page.do(PREDICTION[tablet.activity], option)
            tablet.page.do(PREDICTION[tablet.activity], "lock")
            tablet.place.predicted[tablet.activity] = option

    @precondition(lambda self: self.ready_for(model.THROW))
    @rule(n=any_one, outcome=outcomes, by=st.sampled_from([1, 1, -1]))
    def tap(self, n, outcome, by):
        tablet, lesson = one_of(self.ready_for(model.THROW), n), self.room.lesson
        key = lesson.outcomes[lesson.objects][outcome]
        tablet.last_tap = (f"ours {key} {by:+}", next(self.tokens))
        tablet.page.steps["throw"].click(tablet.last_tap[0], token=tablet.last_tap[1])
        lesson.by_pupil(model.Entry(tablet.place.group, key, by, tapped=True))

    @precondition(lambda self: self.ready_for(model.THROW))
    @rule(n=any_one, outcome=outcomes, number=numbers)
    def type_a_count(self, n, outcome, number):
        tablet, lesson = one_of(self.ready_for(model.THROW), n), self.room.lesson
        key = lesson.outcomes[lesson.objects][outcome]
        tablet.page.do("ours", "type", field=key, form={key: str(number)}, token=next(self.tokens))
        lesson.by_pupil(model.Entry(tablet.place.group, key, number))

    @precondition(lambda self: self.ready_for(model.THROW))
    @rule(n=any_one, theirs=numbers, hers=numbers, again=numbers | st.sampled_from(["+1", "-1"]))
    def disagree_about_a_count(self, n, theirs, hers, again):
        """By chance alone, these four acts would seldom meet on one count."""
        self.type_a_count(n, 0, theirs)
        self.follow()
        self.correct(self.room.groups().index(one_of(self.ready_for(model.THROW), n).group), 0, hers)
        self.follow()
        if isinstance(again, str):
            self.tap(n, 0, int(again))
        else:
            self.type_a_count(n, 0, again)
        self.everything_agrees()
        if self.room.lesson.undoable:
            self.undo()

    @precondition(lambda self: self.ready_for(model.CALCULATE))
    @rule(n=any_one)
    def write(self, n):
        tablet = one_of(self.ready_for(model.CALCULATE), n)
        tablet.page.do("why", "write", form={"text": f"So says {tablet.place.id}."})
        tablet.place.written.add(tablet.activity)

    @precondition(lambda self: self.tablets)
    @rule(n=any_one)
    def reload(self, n):
        """The answer to the last tap never came, so the new page sends it again."""
        old = self.tablets.pop(one_of(list(self.tablets), n))
        old.close()
        self.follow()
        if old.last_tap:
            self.tablets[old.device].page.steps["throw"].send(old.last_tap[0], token=old.last_tap[1])

    def tap_late(self, tablet):
        """Once more, on a page that is about to be taken away."""
        lesson, place, pad = tablet.room.lessons[tablet.activity], tablet.place, tablet.page.steps["throw"]
        if not (shown := pad.having("data-count")):
            return
        pad.click(f"ours {shown[0]['name']} +1", token=next(self.tokens))
        if tablet.room is self.room and not place.removed and place.device:  # If handed over, it still counts.
            lesson.by_pupil(model.Entry(place.group, shown[0]["name"], 1, tapped=True))

    def follow(self):
        """As each page's frame does: it leaves a page that has become the wrong one, and opens the right one."""
        for device, tablet in list(self.tablets.items()):
            if not tablet.belongs_in(self.room):
                if self.late_tap:
                    self.tap_late(tablet)
                self.tablets.pop(device).close()
        for place in self.room.members if self.in_lesson() else ():
            if place.device and place.device not in self.tablets and place not in self.unconfirmed:
                self.tablets[place.device] = Tablet(self.room, place, self.browsers[place.device], self.patch)
        for tablet in self.tablets.values():
            tablet.page.desk._look()
        for view in self.views:
            view.look()

    # What must hold after every act.

    @invariant()
    def everything_agrees(self):
        self.follow()
        assert not self.console.text("class-notice")
        if not self.room:
            assert self.projector.text() == "No room is open yet."
            return
        assert self.room.code in self.watched.text() and self.room.code in self.projector.text()
        if self.room.lesson:
            self.check_console(self.room, self.room.lesson)
            self.check_projector(self.room, self.room.lesson)
        for tablet in self.tablets.values():
            self.check_tablet(tablet, self.room.lesson)
        self.check_export(self.room, "export")

    def check_console(self, room, lesson):
        console = self.watched
        if "add group" not in console.offered:
            console.click("tab throws")
        steps = [each["data-do"] for each in console.having("aria-current")]
        assert steps == ([] if lesson.step is None else [f"step {lesson.step}"])
        cells = []
        for group in room.groups():
            counts, out = lesson.counts(group), lesson.is_out(group)
            cells += [model.group_name(group), *["Left out"] * out, *counts, sum(counts)]
            cells += ["Correct", "Put back" if out else "Leave out"]
        assert console.text("class-counts").partition("Total ")[2] == " ".join(map(str, cells))
        assert bars(console) == lesson.pooled()
        assert bool(console.find("class-undo")) == bool(lesson.undoable)
        if lesson.undoable:
            assert model.group_name(lesson.undoable[-1].group) in console.text("class-undo")

    def check_projector(self, room, lesson):
        projector = self.projector
        if not room.shown:
            assert not bars(projector)
            if room.members and lesson.step in (None, model.THROW, model.POOL):
                assert f" {sum(lesson.pooled())} real throw" in f" {projector.text('wall-count')}"
            return
        hands = bars(within(*projector.find("wall-predictions")))
        assert {option: n for option, n in enumerate(hands) if n} == room.hands()
        assert bars(projector)[len(hands) :] == (lesson.pooled() if lesson.shows_throws() else [])

    def check_tablet(self, tablet, lesson):
        steps, place = tablet.page.steps, tablet.place
        assert boxes(steps["throw"]) == (lesson.counts(place.group) if tablet.may_use(model.THROW) else [])
        assert bars(steps["pool"]) == (lesson.pooled() if tablet.may_use(model.POOL) else [])
        if tablet.may_use(model.POOL):
            assert ("left your group" in steps["pool"].text()) == lesson.is_out(place.group)
        if tablet.may_use(model.CALCULATE):
            assert tablet.page.desk._work.progress("calculate")[0] == (tablet.activity in place.written)
            (text,) = (box.get("value", "") for box in steps["calculate"].having("rows"))
            assert text in ("", f"So says {place.id}.")

    def check_export(self, room, command):
        if self.room:
            self.console.click("tab rooms")
        self.console.click(command)
        name, packed = self.console.files.popitem()
        assert name == "-".join([*room.label.split(), room.code]) + ".zip"
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            files = {file.removesuffix(".csv"): table(archive.read(file))[1:] for file in archive.namelist()}
        del files["log"]
        for rows in files.values():
            for row in rows:
                row[0] = row[0].removeprefix("'")  # It marks a group whose counts happen to look like a total.
        throws, for_notebook = {}, {}
        for activity, lesson in room.lessons.items():
            for group in sorted(lesson.groups()):
                for objects, keys in lesson.outcomes.items():
                    if any(counts := lesson.counts(group, objects)):
                        file = f"{activity}-{objects}{'-left-out' * lesson.is_out(group)}"
                        throws.setdefault(file, []).append([model.group_name(group), *map(str, counts)])
                    if not lesson.is_out(group):
                        for_notebook |= {(activity, group, key): n for key, n in zip(keys, counts, strict=True) if n}
            marks = files.pop(f"{activity}-marks", None)
            assert marks is None or [row[0] for row in marks] == [place.name for place in room.members]
            pupils = files.pop(f"{activity}-pupils", None)
            if pupils is not None or lesson.groups() or any(activity in place.predicted for place in room.places):
                assert [[*row[:4], row[-1]] for row in pupils] == [
                    self.pupil_row(place, activity, lesson) for place in room.members
                ]
        assert files == throws
        rows = room_throws(room.code)
        assert {(row["activity"], row["group"], row["outcome"]): row["count"] for row in rows} == for_notebook

    def pupil_row(self, place, activity, lesson):
        options = activities.lessons()[activity].steps["predict"][0].options
        predicted = options[place.predicted[activity]] if activity in place.predicted else ""
        thrown, answered = sum(lesson.counts(place.group)), int(activity in place.written)
        return [place.name, str(place.group), predicted, str(thrown), str(answered)]


TestSchool = School.TestCase
TestSchool.settings = settings(
    max_examples=int(os.environ.get("FOLKWIDGETS_CLASSES", "8")),
    stateful_step_count=40,
    derandomize=True,
    deadline=None,
)
