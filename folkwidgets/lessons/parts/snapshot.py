"""The class's throws as they stood when an answer was marked, so that the mark can be worked out again."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any, TypeAlias

from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.work import Work
from folkwidgets.play.match import LARGEST_SEED
from folkwidgets.tallies.recordings import MOST_COUNTED, MOST_GROUPS, Group
from folkwidgets.widgets import reading
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.words import _

Snapshot: TypeAlias = dict[str, Any]

WORKING_SECONDS = 120
"""How long a pupil may take to work an answer out from a room's pool, which moves meanwhile."""
MOST_RECENT = 120
NEARLY_ALL = 0.8
"""A pool that has since grown by more than this allows is no longer the class's."""


def taken(work: Work, answers: Collection[str] = ()) -> Snapshot:
    """`answers` are the keys of earlier questions that the mark rests on."""
    # A picture may choose the data. Groups' names are left out: a room stores this, and a name is a pupil's own words.
    keys = [part.key for part in work.lesson.parts if part.illustrates or part.key in answers]
    return {
        "recording": work.recording.kind,
        "groups": [{key: n for key in work.recording.keys if (n := group.counts[key])} for group in work.groups],
        "left_out": 0 not in work.counted(),
        "seed": work.seed,
        "parts": {part.key: kept for part in work.lesson.parts if part.key in keys and (kept := part.for_room(work))},
    }


def checked(kept: object) -> Snapshot:
    """Its shape only. `restored` passes over whatever the lesson does not have."""
    data = reading.mapping(kept)
    return {
        "recording": reading.text(data.get("recording")),
        "groups": [
            {key: reading.whole(n, 0, MOST_COUNTED) for key, n in reading.mapping(group).items()}
            for group in reading.items(data.get("groups"), MOST_GROUPS + 1)  # A room adds a pupil who has no group.
        ],
        "left_out": data.get("left_out") is True,
        "seed": reading.whole(data.get("seed"), 0, LARGEST_SEED),
        "parts": reading.mapping(data.get("parts")),
    }


class _Restored(Work):
    def __init__(self, lesson: Lesson, snapshot: Mapping[str, Any]) -> None:
        super().__init__(lesson, snapshot["seed"])
        self.left_out = snapshot["left_out"]
        for recording in lesson.recordings:
            if recording.kind == snapshot["recording"] and snapshot["groups"]:
                self.recording = recording
                self.groups = [Group(counts=Counter(counts)) for counts in snapshot["groups"]]


def restored(work: Work, snapshot: Snapshot | None) -> Work:
    """The work as it was, to read from. With no snapshot, the work as it is."""
    if snapshot is None:
        return work
    then = _Restored(work.lesson, snapshot)
    for part in work.lesson.parts:
        if part.key in snapshot["parts"]:
            with suppress(Unreadable):
                then.parts[part.key] = part.checked(snapshot["parts"][part.key])
        elif part.key in work.parts and not part.illustrates:
            then.parts[part.key] = work.parts[part.key]
    return then


def in_words(work: Work) -> str:
    """Such as "20 in all (dos: 9; creux: 11)"."""
    if instead := next(filter(None, (part.throws_instead(work) for part in work.lesson.parts)), ""):
        return instead
    pooled = work.pooled
    counts = "; ".join(f"{each.label}: {pooled[each.key]}" for each in work.recording.outcomes if pooled[each.key])
    return _("{total} in all ({counts})", total=pooled.total(), counts=counts) if counts else ""


def note_shown(card: Card, answers: Collection[str] = ()) -> None:
    """Remember the pool that is on a pupil's screen in a room, and when the last one left it."""
    if not card.work.in_room:
        return
    shown, now = card.passing.setdefault("pools", []), taken(card.work, answers)
    if not shown or shown[-1][0]["groups"] != now["groups"]:
        shown[-1:] = [*((last, monotonic()) for last, _left in shown[-1:]), (now, inf)]
        del shown[:-MOST_RECENT]


def lately_shown(card: Card) -> Iterator[Work]:
    """The pools that the pupil may have worked from, latest first."""
    total = card.work.pooled.total()
    for snapshot, left in reversed(card.passing.get("pools", [])):
        if monotonic() - left > WORKING_SECONDS:
            return
        then = restored(card.work, snapshot)
        # One that has shrunk was corrected.
        if then.recording == card.work.recording and NEARLY_ALL * total <= then.pooled.total() < total:
            yield then
