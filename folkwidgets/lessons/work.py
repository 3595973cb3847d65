"""One pupil's work on one lesson, and the JSON that it is kept as. docs/contribute/formats.md gives the format."""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from folkwidgets.lessons import group_names
from folkwidgets.lessons.earlier import Earlier
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import LARGEST_SEED, checked_seed
from folkwidgets.play.names import cleaned
from folkwidgets.tallies import recordings
from folkwidgets.tallies.recordings import MOST_COUNTED, MOST_GROUPS, CodeMark, Group, Recording
from folkwidgets.widgets import reading
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.words import _

FORMAT = 3
STAMPED = "#version"
"""Among the parts' keys in a room's store, the version that they answer."""


class Work:
    in_room = False
    """Whether the throws are a room's. See in_room.py."""
    made_up = False
    """Whether the throws are the lesson's example, which nobody threw."""

    def __init__(self, lesson: Lesson, seed: int | None = None) -> None:
        self.lesson = lesson
        self.seed = checked_seed(seed)
        self.name = ""
        self.together = False
        """Whether this one screen is the whole class's."""
        self.recording: Recording = lesson.recordings[0]
        self.groups = [Group()]
        """Real throws only. The first group is this pupil's."""
        self.left_out = False
        """Whether the first group is out of the pool: a room's teacher took it out, or a homework link has it too."""
        self.from_class = False
        """Whether a homework link gave the other groups."""
        self.last_code: CodeMark | None = None
        """The last code that was made of our own counts."""
        self.parts: dict[str, Any] = {}
        """What each part keeps, by its key."""
        self.earlier = Earlier()

    @classmethod
    def example(cls, lesson: Lesson) -> "Work":
        """With the lesson's made-up class, for the teacher's key."""
        work = cls(lesson, seed=1)
        work.groups, work.made_up = [Group(counts=Counter(lesson.example))], True
        return work

    @property
    def own(self) -> Counter[str]:
        return recordings.pooled(self.groups[:1], self.recording.keys)

    @property
    def pooled(self) -> Counter[str]:
        return recordings.pooled((self.groups[group] for group in self.counted()), self.recording.keys)

    def counted(self) -> range:
        """The groups whose throws are pooled."""
        return range(int(self.left_out), len(self.groups))

    def group_name(self, group: int) -> str:
        return self.group_names()[group]

    def group_names(self) -> Sequence[str]:
        return group_names.distinct([group.name for group in self.groups], first_is_ours=not self.together)

    def rename_group(self, group: int, name: str) -> None:
        taken = {group_names.identity(other) for n, other in enumerate(self.group_names()) if n != group}
        if group_names.identity(name) in taken:
            raise BadFile(_("Another group is already called “{name}”.", name=name))
        self.groups[group].name = name

    def remove_groups(self, places: Collection[int]) -> None:
        """The others keep their names. A pupil's own group, or the only one, is emptied."""
        names, self.left_out = self.group_names(), self.left_out and 0 not in places
        kept = [n for n in range(len(self.groups)) if n not in places or not (n or self.together)]
        self.groups = [Group() if n in places else self.groups[n] for n in kept] or [Group()]
        for place, n in enumerate(kept):
            if place != n and not self.groups[place].name:
                self.groups[place].name = names[n]

    def tapped(self) -> Counter[str]:
        """Our own counts that no table gave."""
        return self.groups[0].tapped(self.recording.keys)

    def take_table(self, counts: Counter[str], keep_tapped: bool, keep_read: bool) -> None:
        """Give our own group a table's counts."""
        self.groups[0].take(counts, self.recording.keys, keep_tapped, keep_read)

    def count(self, group: int, counts: Mapping[str, int], added: bool = False, token: str | None = None) -> None:
        """Set some of a group's counts, or add to them."""
        had = self.groups[group].counts
        for key, count in counts.items():
            had[key] = min(max(count + had[key] * added, 0), MOST_COUNTED)

    def add_groups(self, groups: Sequence[Group]) -> None:
        if len(self.groups) + len(groups) > MOST_GROUPS:
            raise BadFile(_("A class has at most {most} groups.", most=MOST_GROUPS))
        self.groups += groups

    def rng(self, purpose: str) -> Random:
        return Random(f"{self.seed} {purpose}")

    def is_open(self, step: str) -> bool:
        return not self.why_shut(step)

    def why_shut(self, step: str) -> str:
        """Nothing that could give the answer away is shown until the predictions are locked."""
        if waiting := self.waits_for(step):
            number = self.lesson.step_numbers[waiting]
            return _("This opens when you have locked your prediction, in step {number}.", number=number)
        return ""

    def waits_for(self, step: str) -> str:
        """The first earlier step whose prediction is not locked, if there is one."""
        locks = self.lesson.locks(step).items()
        return next((earlier for earlier, parts in locks if any(part.done(self) is False for part in parts)), "")

    def for_browser(self) -> dict[str, Any]:
        return self.as_data()

    def written_elsewhere(self, key: str) -> bool:
        """Whether a part was answered in words that only another device has."""
        return False

    def progress(self, step: str) -> tuple[int, int]:
        """How many of a step's tasks are done, and how many it has."""
        parts = self.lesson.steps.get(step, ())
        tasks = [done or self.written_elsewhere(part.key) for part in parts if (done := part.done(self)) is not None]
        return sum(tasks), len(tasks)

    def as_data(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "lesson": self.lesson.number,
            **self.earlier.as_data(self),
            "seed": self.seed,
            "name": self.name,
            "together": self.together,
            "recording": self.recording.kind,
            "groups": [_group_as_data(group) for group in self.groups],
            **({"left_out": True} if self.left_out else {}),
            **({"from_class": True} if self.from_class else {}),
            **({"last_code": list(self.last_code)} if self.last_code else {}),
            "parts": json.loads(json.dumps(self.parts)),
        }

    @classmethod
    def from_data(cls, lesson: Lesson, data: Mapping[str, Any]) -> "Work":
        """Whole, or BadFile. What is right is marked afresh from the attempts."""
        number = lesson_of(data)
        if number != lesson.number:
            raise BadFile(_("This is work on lesson {number}. Open it on that lesson's page.", number=number[:20]))
        try:
            work = cls(lesson, reading.whole(data.get("seed"), 0, LARGEST_SEED))
            work.name, work.together = cleaned(reading.text(data.get("name"))), data.get("together") is True
            # Formats 1 and 2 did not say which version they answer.
            version = reading.text(data.get("version")) if data["format"] >= 3 else lesson.version
            work._read_throws(data, version)
            work.left_out = data.get("left_out") is True
            work.from_class, work.last_code = data.get("from_class") is True, _code(data.get("last_code"))
            kept = reading.mapping(data.get("parts"))
            kept = work.earlier.sort(work, kept, data) if data["format"] >= 3 else kept
            for part in lesson.parts:
                try:
                    work.parts |= {part.key: part.checked(kept[part.key])} if part.key in kept else {}
                except Unreadable:
                    if part.asks or version == lesson.version:  # Another version's picture may have had other dials.
                        raise
            for part in lesson.parts:
                part.migrate(work)
            work.earlier.note_answers(work)
        except (Unreadable, KeyError) as error:
            raise BadFile(_("This work has been edited into something that the lesson cannot read.")) from error
        return work

    def _read_throws(self, data: Mapping[str, Any], version: str) -> None:
        kinds, kind = {each.kind: each for each in self.lesson.recordings}, reading.text(data.get("recording"))
        keys = {key for recording in self.lesson.recordings for key in recording.keys}
        self.recording = kinds.get(kind, self.recording)
        self.groups = [_group(group) for group in reading.items(data.get("groups"), MOST_GROUPS)] or [Group()]
        if kind in kinds and all(keys.issuperset([*group.counts, *group.read]) for group in self.groups):
            return
        if version == self.lesson.version:
            raise Unreadable
        # All of them: the counts of the outcomes that are left would pass for a whole sample.
        self.earlier.set_throws_aside(version, (group.counts for group in self.groups))
        self.groups = [Group(group.name) for group in self.groups]

    def read_stored(self, stored: Mapping[str, Any]) -> None:
        """In place of our answers, those that a room stored. One odd answer must not hide the others."""
        self.parts, self.earlier = {}, Earlier()
        kept = {key: value for key, value in stored.items() if key != STAMPED}
        if STAMPED in stored:
            try:
                kept = self.earlier.sort(self, kept, reading.mapping(stored[STAMPED]))
            except Unreadable:
                return
        for part in self.lesson.parts:
            with suppress(Unreadable, KeyError):
                self.parts[part.key] = part.checked(kept[part.key])
        self.earlier.note_answers(self)


def not_work() -> str:
    return _("This file is not work downloaded from a lesson.")


def lesson_of(data: Mapping[str, Any]) -> str:
    version, number = data.get("format"), data.get("lesson")
    if type(version) is not int or not isinstance(number, str):
        raise BadFile(not_work())
    if version > FORMAT:
        raise BadFile(_("This work was saved by a newer version of Folkwidgets. Update to open it."))
    return cleaned(number)


def _group_as_data(group: Group) -> dict[str, Any]:
    from_table = {"read": dict(+group.read), "table": group.table} if +group.read or group.table else {}
    from_code = {"code": list(group.code)} if group.code else {}
    return {"name": group.name, "counts": dict(+group.counts), **from_table, **from_code}


def _group(data: object) -> Group:
    group = reading.mapping(data)
    counts, read = _counts(group.get("counts")), _counts(group.get("read", {}))
    table = reading.whole(group.get("table", 0), 0, LARGEST_SEED)
    return Group(cleaned(reading.text(group.get("name"))), counts, read, table, _code(group.get("code")))


def _code(data: object) -> CodeMark | None:
    if data is None:
        return None
    if len(numbers := [reading.whole(each, 0, 2**32) for each in reading.items(data, 3)]) != 3:
        raise Unreadable
    return CodeMark(*numbers)


def _counts(data: object) -> Counter[str]:
    return Counter({key: reading.whole(n, 0, MOST_COUNTED) for key, n in reading.mapping(data).items()})
