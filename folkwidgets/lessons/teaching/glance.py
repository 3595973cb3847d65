"""A room at one moment, as plain values. Two glances are equal when there is nothing new to draw."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import Room, Settings
from folkwidgets.lessons.asking import Choice, Prediction
from folkwidgets.lessons.counting import Entry
from folkwidgets.lessons.lesson import STEPS, Lesson
from folkwidgets.lessons.teaching import activities
from folkwidgets.lessons.work import Work
from folkwidgets.play.recordings import Group, Recording
from folkwidgets.widgets.canvas import Unreadable
from folkwidgets.words import _, language
from folkwidgets.words.aliases import alias_name, alias_symbol


class Standing(NamedTuple):
    """How far one pupil has got."""

    predictions: Mapping[str, int] = {}
    """The option that was locked, by the part's key."""
    tasks: Mapping[str, tuple[int, int]] = {}
    """Done, and out of how many, by step. Throws are the group's, and are not in it."""

    def finished(self, step: str) -> bool:
        done, tasks = self.tasks.get(step, (0, 0))
        return 0 < tasks == done


class Pupil(NamedTuple):
    place: int
    name: str
    symbol: str
    group: int | None
    present: bool
    held: bool
    removed: bool
    standing: Standing


@dataclass(frozen=True)
class Glance:
    room: Room
    settings: Settings
    pupils: list[Pupil]
    counts: dict[int, Counter[str]]
    left_out: set[int]
    correction: tuple[int, int, dict[str, int], bool | None] | None
    last_seen: float = field(compare=False)

    @property
    def pooled(self) -> Pooled:
        return Pooled(self.room, self.settings.activity)

    @property
    def lesson(self) -> Lesson | None:
        return activities.lessons().get(self.settings.activity)

    @property
    def recording(self) -> Recording:
        assert self.lesson
        return _recording(self.lesson, self.settings.recording)

    @property
    def aim(self) -> int:
        """How many throws a group is asked for."""
        return next((part.aim for part in self.lesson.parts if isinstance(part, Entry)), 0) if self.lesson else 0

    @property
    def members(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if not pupil.removed]

    @property
    def groups(self) -> list[int]:
        return sorted({*self.counts, *self.left_out, *(pupil.group for pupil in self.members if pupil.group)})

    def thrown(self, group: int) -> int:
        return sum(self.counts[group][key] for key in self.recording.keys) if group in self.counts else 0

    def finished(self, step: str) -> tuple[int, int]:
        """How many pupils have done a step, and how many could have."""
        done = [pupil.standing.finished(step) for pupil in self.members if pupil.held or pupil.standing.finished(step)]
        return sum(done), len(done)

    def groups_finished(self) -> tuple[int, int]:
        done = [self.thrown(group) >= self.aim for group in self.groups if group not in self.left_out]
        return sum(done), len(done)

    def work(self) -> Work:
        """The class's throws as a lesson's parts draw them, less the groups that are left out."""
        assert self.lesson
        work = Work(self.lesson, seed=1)
        work.together, work.recording = True, self.recording
        kept = [Group(group_name(group), counts) for group, counts in self.counts.items() if group not in self.left_out]
        work.groups = kept or [Group()]
        return work


def group_name(group: int) -> str:
    return _("Group {number}", number=group)


@cache
def _name(alias: int, _language: str) -> str:
    return alias_name(alias)


def _recording(lesson: Lesson, kind: str) -> Recording:
    return next((each for each in lesson.recordings if each.kind == kind), lesson.recordings[0])


class Reader:
    """Takes glances. Marking is the dear part, so a pupil's standing is kept until their work changes."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, Standing]] = {}

    def glance(self, room: Room, activity: str | None = None) -> Glance:
        """At what the class is doing, or at an earlier `activity`."""
        settings = room.settings
        settings = settings._replace(activity=activity or settings.activity)
        pooled, places = Pooled(room, settings.activity), room.places()
        seen = max((place.seen for place in places), default=0)
        glance = Glance(room, settings, [], pooled.counts(), pooled.left_out(), pooled.last_correction(), seen)
        standings = self._standings(glance, [place.id for place in places]) if glance.lesson else {}
        glance.pupils.extend(
            Pupil(
                *(place.id, _name(place.alias, language()), alias_symbol(place.alias), place.group),
                *(place.present, place.held, bool(place.removed), standings.get(place.id, Standing())),
            )
            for place in places
        )
        return glance

    def _standings(self, glance: Glance, places: list[int]) -> dict[int, Standing]:
        work, kept, known = glance.work(), glance.room.work(glance.settings.activity), {}
        # Which option is right can depend on the class's throws.
        moving = {part.key for part in work.lesson.parts if isinstance(part, Choice) and callable(part.right)}
        throws = work.pooled
        for place in places:
            parts = kept.get(place, {})
            basis = (glance.settings.activity, parts, throws if moving & parts.keys() else None)
            was = self._known.get(place)
            known[place] = was if was and was[0] == basis else (basis, _standing(work, parts))
        self._known = known
        return {place: standing for place, (_basis, standing) in known.items()}


def _standing(work: Work, kept: Mapping[str, Any]) -> Standing:
    work.parts = {}
    for part in work.lesson.parts:
        with suppress(Unreadable, KeyError):  # One odd answer must not hide the class.
            work.parts[part.key] = part.checked(kept[part.key])
    hands = {
        part.key: part.hands(work) for part in work.lesson.parts if isinstance(part, Prediction) and part.done(work)
    }
    return Standing(
        {key: raised.index(max(raised)) for key, raised in hands.items() if any(raised)},
        {step: work.progress(step) for step in STEPS if step != "throw"},
    )
