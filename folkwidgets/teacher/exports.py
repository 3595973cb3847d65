"""A room as CSV files. docs/teach/rooms.md lists them."""

import io
import re
import time
import zipfile
from collections.abc import Iterator

from folkwidgets import tallies
from folkwidgets.classroom.pool import Pooled, group_name, group_sign
from folkwidgets.classroom.rooms import Room, Settings
from folkwidgets.lessons import collecting
from folkwidgets.lessons.earlier import Aside
from folkwidgets.lessons.part import Row
from folkwidgets.lessons.work import STAMPED
from folkwidgets.tallies import sheets
from folkwidgets.tallies.recordings import Group, Recording
from folkwidgets.teacher import activities
from folkwidgets.teacher.room_snapshot import RoomSnapshot, snapshot_of
from folkwidgets.words import _
from folkwidgets.words.aliases import alias_name
from folkwidgets.words.markup import plain


def when(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(moment))


def stem(settings: Settings) -> str:
    return "-".join([*re.findall(r"\w+", settings.label), settings.code])


def throws(snapshot: RoomSnapshot, recording: Recording, left_out: bool = False) -> list[list[str | int]]:
    """As `tallies.read` takes them back. That shape has no room for a remark, so the groups left out go apart."""
    groups = [
        Group(group_name(group), counts)
        for group, counts in snapshot.counts.items()
        if (group in snapshot.left_out) == left_out and any(counts[key] for key in recording.keys)
    ]
    return tallies.as_rows(recording, groups)


def pupils(snapshot: RoomSnapshot) -> Iterator[Row]:
    """Each pupil's predictions, and tasks done in each step that has some."""
    assert snapshot.lesson
    asked = [part for part in snapshot.lesson.parts if part.poll()]
    blank = snapshot.work()
    titles, throwing = snapshot.lesson.step_titles, snapshot.lesson.step_for("throw")
    steps = {step: tasks for step in titles if step != throwing and (tasks := blank.progress(step)[1])}
    yield [
        *(_("Pupil"), _("Group"), *(plain(part.prompt) for part in asked), _("The group’s throws")),
        *(_("{step} (out of {tasks})", step=titles[step], tasks=tasks) for step, tasks in steps.items()),
    ]
    for pupil in snapshot.roster.members:
        chosen = pupil.standing.predictions
        yield [
            *(pupil.name, pupil.group or ""),
            *(plain(part.poll()[chosen[part.key]]) if part.key in chosen else "" for part in asked),
            snapshot.thrown(pupil.group) if pupil.group else "",
            *(pupil.standing.tasks.get(step, (0, 0))[0] for step in steps),
        ]


def marks(snapshot: RoomSnapshot) -> Iterator[Row]:
    """For a mark book: each pupil's total, and 1 or 0 for each question, as `folkwidgets collect` gives them."""
    work, stored, marked = snapshot.work(), snapshot.room.work(snapshot.settings.activity), []
    lesson = work.lesson
    for pupil in snapshot.roster.members:
        work.read_stored(stored.get(pupil.place, {}))
        notes = {part.key: work.earlier.note(work, part) for part in lesson.parts if part.marked}
        note = " ".join(f"{lesson.letters[key]}. {text}" for key, text in notes.items() if text)
        marked.append((pupil, collecting.marks(work), note))
    asked = [
        part for part in lesson.parts if part.marked or any(part.key in earned for _pupil, earned, _note in marked)
    ]
    questions = (plain(lesson.lettered(part)) for part in asked)
    yield [_("Pupil"), _("Group"), _("Total marks"), _("Out of"), *questions, _("Note on the mark")]
    for pupil, earned, note in marked:
        each = (earned.get(part.key, "") for part in asked)
        yield [pupil.name, pupil.group or "", sum(earned.values()), len(earned), *each, note]


def unmarked(snapshot: RoomSnapshot) -> Iterator[Row]:
    """For a lesson that is missing or broken: the answers, as far as they can be told without their questions."""
    stored = snapshot.room.work(snapshot.settings.activity)
    yield [_("Pupil"), _("Group"), _("Task"), _("Answer")]
    for pupil in snapshot.roster.members:
        for key, kept in stored.get(pupil.place, {}).items():
            if key != STAMPED and (answer := Aside(key, "", kept).in_words()):
                yield [pupil.name, pupil.group or "", key, answer]


def log(room: Room) -> Iterator[Row]:
    names = {None: _("Teacher")} | {place.id: alias_name(place.alias) for place in room.places()}
    yield [_("Time"), _("Activity"), _("Group"), _("Entered by"), _("What"), _("Change in the count"), _("Undone")]
    for activity in room.activities():
        labels = activities.outcome_labels(activity)
        for made, group, place, changes, out, undone in Pooled(room, activity).entries():
            start: Row = [when(made), activities.name(activity), group_sign(group), names.get(place, "")]
            end = _("Yes") if undone else ""
            if out is not None:
                yield [*start, _("Left out") if out else _("Put back"), "", end]
            yield from ([*start, labels.get(key, key), change, end] for key, change in changes.items())


def everything(room: Room) -> bytes:
    """A zip file, with every lesson that the room has done."""
    files = {"log": sheets.as_csv(log(room))}
    for activity in room.activities():
        if lesson := (snapshot := snapshot_of(room, activity)).lesson:
            files[f"{activity}-pupils"] = sheets.as_csv(pupils(snapshot))
            files[f"{activity}-marks"] = sheets.as_csv(marks(snapshot))
            for recording in lesson.recordings:
                for suffix, out in (("", False), ("-left-out", True)):
                    if len(rows := throws(snapshot, recording, out)) > 1:
                        files[f"{activity}-{recording.kind}{suffix}"] = sheets.as_csv(rows)
        elif activities.is_missing(activity):
            files[f"{activity}-unmarked"] = sheets.as_csv(unmarked(snapshot))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(f"{name}.csv", data)
    return packed.getvalue()
