"""What docs/teach/rooms.md says that a room holds, in plain values. It imports nothing from the product.

The store keeps sums and differences. Here a count is worked out afresh from what people entered, less what was undone.
"""

from collections import defaultdict
from dataclasses import dataclass, field

OUTCOMES = {
    "lesson-01": {"bones": ["dos", "creux", "i", "s"], "caps": ["top-up", "top-down", "on-edge"]},
    "lesson-02": {"sticks": ["1", "2", "3", "4", "5"]},
}
PREDICT, THROW, POOL, CALCULATE = 1, 2, 3, 5
FIRST_WITH_NO_DEVICE = 101


def group_name(group):
    return f"Group {group if group < FIRST_WITH_NO_DEVICE else chr(ord('A') + group - FIRST_WITH_NO_DEVICE)}"


@dataclass(eq=False)
class Entry:
    group: int
    outcome: str | None
    """None for leaving a group out, or putting it back."""
    number: int
    tapped: bool = False


@dataclass
class Lesson:
    outcomes: dict
    objects: str
    step: int | None
    entries: list = field(default_factory=list)
    undoable: list = field(default_factory=list)

    def count(self, group, outcome):
        count = 0
        for entry in self.entries:
            if (entry.group, entry.outcome) == (group, outcome):
                count = max(count + entry.number, 0) if entry.tapped else entry.number
        return count

    def counts(self, group, objects=None):
        return [self.count(group, outcome) for outcome in self.outcomes[objects or self.objects]]

    def is_out(self, group):
        return bool(self.count(group, None))

    def groups(self):
        """Those that have throws, or are left out."""
        return {entry.group for entry in self.entries if self.count(entry.group, entry.outcome)}

    def pooled(self):
        kept = [self.counts(group) for group in self.groups() if not self.is_out(group)]
        return [sum(counts[n] for counts in kept) for n in range(len(self.outcomes[self.objects]))]

    def by_pupil(self, entry):
        self.entries.append(entry)
        if not entry.tapped or entry.number < 0:
            self.undoable = [old for old in self.undoable if (old.group, old.outcome) != (entry.group, entry.outcome)]

    def by_teacher(self, group, outcome, number):
        if number != self.count(group, outcome):
            self.entries.append(entry := Entry(group, outcome, number))
            self.undoable.append(entry)

    def undo(self):
        self.entries.remove(self.undoable.pop())

    def shows_throws(self):
        return any(self.pooled()) if self.step is None else self.step > PREDICT

    def is_open(self, step):
        return self.step is None or step <= self.step


@dataclass(eq=False)
class Place:
    id: int
    name: str
    device: str | None
    group: int
    removed: bool = False
    predicted: dict = field(default_factory=dict)
    written: set = field(default_factory=set)


class Class:
    def __init__(self, activity, own_pace=False):
        self.id = self.code = None  # The store chooses these.
        self.places, self.lessons, self.label, self.activity, self.own_pace = [], {}, "", None, own_pace
        self.choose(activity)

    @property
    def lesson(self):
        return self.lessons.get(self.activity)

    @property
    def members(self):
        return [place for place in self.places if not place.removed]

    def choose(self, activity):
        if activity == self.activity:
            return
        if outcomes := OUTCOMES.get(activity):
            lesson = self.lessons.setdefault(
                activity, Lesson(outcomes, next(iter(outcomes)), None if self.own_pace else 0)
            )
            self.own_pace = lesson.step is None
        self.activity, self.shown = activity, False

    def open_up_to(self, step):
        if not self.lesson.shows_throws() and (step is None or step > PREDICT):
            self.shown = False
        self.lesson.step, self.own_pace = step, step is None

    def groups(self):
        return sorted({place.group for place in self.members} | self.lesson.groups())

    def place_of(self, device):
        return next((place for place in self.places if place.device == device), None)

    def release(self, place):
        place.device = None
        if not place.predicted:
            self.places.remove(place)

    def hands(self):
        raised = defaultdict(int)
        for place in self.members:
            if self.activity in place.predicted:
                raised[place.predicted[self.activity]] += 1
        return raised

    def next_class(self):
        following = Class(self.activity, self.own_pace)
        if self.lesson:
            following.lesson.objects = self.lesson.objects
        return following
