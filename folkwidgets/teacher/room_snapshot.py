"""A room at one moment, as plain values. Two snapshots are equal when there is nothing new to draw."""

from collections import Counter
from dataclasses import dataclass, replace

from folkwidgets.classroom.pool import Pooled, group_name
from folkwidgets.classroom.rooms import Room, Settings
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.part import Part, Quota
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.work import Work
from folkwidgets.tallies.recordings import Group, Recording
from folkwidgets.teacher import activities
from folkwidgets.teacher.roster import Marker, Roster


@dataclass(frozen=True)
class RoomSnapshot:
    room: Room
    settings: Settings
    roster: Roster
    counts: dict[int, Counter[str]]
    left_out: set[int]
    correction: tuple[int, int, dict[str, int], bool | None] | None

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
    def questions(self) -> list[Part]:
        """The predictions and the marked questions. Free writing is never among them."""
        parts = self.lesson.parts if self.lesson else ()
        return [part for part in parts if part.asks and (part.marked or part.poll()) and not part.own_words]

    @property
    def projected(self) -> Part | None:
        return next((part for part in self.questions if part.key == self.settings.question), None)

    @property
    def _quota(self) -> Quota:
        parts = self.lesson.parts if self.lesson else ()
        return next(filter(None, (part.quota() for part in parts)), Quota(0, charts.real))

    @property
    def aim(self) -> int:
        """How many throws a group is asked for."""
        return self._quota.aim

    def counted(self, count: int) -> str:
        """In the lesson's own words: an entry may be a whole journey."""
        return self._quota.counted(count)

    @property
    def groups(self) -> list[int]:
        return sorted({*self.counts, *self.left_out, *filter(None, self.roster.groups)})

    @property
    def throws_are_results(self) -> bool:
        """Whether to show the results is to show the pooled throws, and not the predictions alone."""
        step = self.settings.step
        if step is None:
            return self.work().pooled.total() > 0
        return self.lesson is not None and self.lesson.follows_prediction(step)

    def thrown(self, group: int) -> int:
        return sum(self.counts[group][key] for key in self.recording.keys) if group in self.counts else 0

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


def _recording(lesson: Lesson, kind: str) -> Recording:
    return next((each for each in lesson.recordings if each.kind == kind), lesson.recordings[0])


def earlier_recording(room: Room, activity: str) -> str:
    """That of a lesson which the class has left. Schema 1 did not keep it, so there it is the one most thrown."""
    if pace := room.left_at(activity):
        return pace.recording
    if not (lesson := activities.lessons().get(activity)):
        return ""
    thrown = sum(Pooled(room, activity).counts().values(), Counter[str]())
    return max(lesson.recordings, key=lambda each: sum(thrown[key] for key in each.keys)).kind


def snapshot_of(room: Room, activity: str | None = None, marker: Marker | None = None) -> RoomSnapshot:
    """At what the class is doing, or at an earlier `activity`. A `marker` saves work from one snapshot to the next."""
    settings = room.settings
    if activity and activity != settings.activity:
        settings = settings._replace(activity=activity, recording=earlier_recording(room, activity))
    pooled = Pooled(room, settings.activity)
    snapshot = RoomSnapshot(room, settings, Roster(), pooled.counts(), pooled.left_out(), pooled.last_correction())
    roster = (marker or Marker()).roster(room.roll(settings.activity), snapshot.work() if snapshot.lesson else None)
    return replace(snapshot, roster=roster)
