"""A pupil's work in a room: the throws are the class's, in the store, and the teacher opens the steps."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.pool import Pooled, group_name
from folkwidgets.classroom.rooms import Room, find_place
from folkwidgets.classroom.store import Store
from folkwidgets.lessons import lesson_list
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.work import FORMAT, STAMPED, Work
from folkwidgets.play.match import LARGEST_SEED
from folkwidgets.tallies.recordings import Group
from folkwidgets.words import _
from folkwidgets.words.aliases import alias_name

WRITTEN = "…"
"""All that the store learns of an answer in a pupil's own words, which could hold a name."""


def work_in_room(lesson: Lesson, place_id: int) -> "RoomWork | None":
    store = Store()
    place = find_place(store, place_id)
    return None if place is None else RoomWork(lesson, Room(store, place.room), place.id)


class RoomWork(Work):
    in_room = True

    def __init__(self, lesson: Lesson, room: Room, place: int) -> None:
        self.room, self.place, self._settings = room, place, room.settings
        self.key = f"{self._settings.code} {place}"
        """Tells this place from any other that the same browser has had."""
        super().__init__(lesson, Random(self.key).randrange(LARGEST_SEED))
        if found := find_place(room.store, place):  # So that the teacher can tell whose a download is.
            self.name = alias_name(found.alias)
        self._pool = Pooled(room, lesson_list.stem(lesson.number))
        self._numbers = [0]
        self.just_opened = self._settings.step or None
        """The step to announce. A page that opens in mid-lesson starts at the top, far from the class."""
        self._stored = room.work(self._pool.activity, place).get(place, {})
        self._read()
        self.read_stored(self._stored)
        self._written = {
            part.key for part in lesson.parts if part.own_words and self.parts.pop(part.key, "") == WRITTEN
        }
        self.earlier.aside = [each for each in self.earlier.aside if each.kept != WRITTEN]
        self._aside_in_store = list(self.earlier.aside)
        """What a browser has set aside may be in the pupil's own words, so the store gets back only its own."""
        for part in lesson.parts:
            part.migrate(self)

    def behind(self) -> bool:
        with suppress(Refused):  # The page's frame takes a pupil away from a room that is gone.
            return self.room.settings.revision != self._settings.revision
        return False

    def refresh(self) -> None:
        if self.behind():
            was, self._settings = self._settings.step, self.room.settings
            if was != self._settings.step:
                self.just_opened = self._settings.step
            self._read()

    def _read(self) -> None:
        place, counts, left_out = find_place(self.room.store, self.place), self._pool.counts(), self._pool.left_out()
        ours = place.group if place and place.group else 0
        self._numbers = [ours, *(number for number in counts if number != ours and number not in left_out)]
        self.left_out = ours in left_out
        self.groups = [Group(counts=counts.get(number, Counter())) for number in self._numbers]
        kinds = {each.kind: each for each in self.lesson.recordings}
        self.recording = kinds.get(self._settings.recording, self.lesson.recordings[0])

    def called_to(self) -> int | None:
        """The step that was just opened, or the prediction that a latecomer has to lock first."""
        if self.just_opened is None or not (step := self.lesson.step_at(self.just_opened)):
            return None
        return self.lesson.step_numbers[self.waits_for(step) or step] - 1

    def group_names(self) -> Sequence[str]:
        return [group_name(number) for number in self._numbers]

    def tapped(self) -> Counter[str]:
        return self._pool.group(self._numbers[0]).tapped(self.recording.keys)

    def take_table(self, counts: Counter[str], keep_tapped: bool, keep_read: bool) -> None:
        self._pool.take_table(self.place, counts, self.recording.keys, keep_tapped, keep_read)
        self.refresh()

    def count(self, group: int, counts: Mapping[str, int], added: bool = False, token: str | None = None) -> None:
        self._pool.enter(self.place, counts, token, absolute=not added)
        self.refresh()

    def why_shut(self, step: str) -> str:
        if self._settings.step is not None and self.lesson.step_numbers.get(step, 0) - 1 > self._settings.step:
            return _("Your teacher will open this step.")
        return super().why_shut(step)

    def take_up(self, other: Work) -> None:
        """The answers that a browser or a file kept. A prediction that the room has locked stays as it is."""
        locked = [part.key for part in self.lesson.parts if part.predicts and part.done(self)]
        self.name = other.name or self.name
        self.earlier.take_up(other.earlier)
        for part in self.lesson.parts:
            if part.key in other.parts and part.key not in locked:
                part.take_up(self, other.parts[part.key])

    def for_browser(self) -> dict[str, Any]:
        return {name: kept for name, kept in self.as_data().items() if name != "left_out"} | {"groups": []}

    def written_elsewhere(self, key: str) -> bool:
        return key not in self.parts and key in self._written

    def hand_in_progress(self) -> None:
        """Let the teacher see how far this pupil has got."""
        shown = {
            part.key: (WRITTEN if part.done(self) else "") if part.own_words else part.for_room(self)
            for part in self.lesson.parts
            if part.key in self.parts and not part.illustrates
        }
        shown = {key: kept for key, kept in shown.items() if kept is not None}
        shown |= {key: WRITTEN for key in self._written if self.written_elsewhere(key)}
        if shown or self._aside_in_store:
            shown[STAMPED] = {"format": FORMAT, **self.earlier.as_data(self, self._aside_in_store)}
        if shown != self._stored:
            self.room.keep_work(self.place, self._pool.activity, shown)
            self._stored = shown
