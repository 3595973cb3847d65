"""One toss of the mother on screen: what was touched and when the hand closed, turned into the rules' actions."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from folkwidgets.rules.core import Action
from folkwidgets.rules.osselets import DONE, DROPPED, GATHER, MISSED, OsseletsState

FLIGHT_MS = 2200
_WINDOW_MS = 760
# Each bone after the first fills the hand, and bones that were gathered fill it less.
_FULLER_MS, _FULLER_GATHERED_MS = 150, 100


class Slip(StrEnum):
    EARLY = "early"
    LATE = "late"
    TOUCH = "touch"


class Toss(NamedTuple):
    actions: tuple[Action, ...]
    slip: Slip | None


def flight(slowness: float) -> int:
    return round(FLIGHT_MS * slowness)


def windows(state: OsseletsState, slowness: float) -> list[int]:
    """How long the catch may be made, around the end of the flight, with 0 to 4 things touched."""
    fuller = _FULLER_GATHERED_MS if state.gathered else _FULLER_MS
    return [round((_WINDOW_MS - fuller * max(touched - 1, 0)) * slowness) for touched in range(5)]


def tasks_for(state: OsseletsState, touched: Collection[int | str]) -> list[Action]:
    """What touching just these does. In the ritournelle a bone may be turned to more than one face."""
    return [task for task in state.actions() if set(touched) == set(task.numbers or [GATHER])]


def purpose(state: OsseletsState, touched: Sequence[int | str]) -> tuple[Action, bool]:
    """What the toss was for, and whether it was done. The first thing touched says which."""
    if done := tasks_for(state, touched):
        return done[0], True
    tasks = state.actions()
    first = touched[0] if touched else None
    if first == GATHER and GATHER in tasks:
        return GATHER, False
    meant = [task for task in tasks if first in task.numbers] or [task for task in tasks if task.verb == "turn"]
    return max(meant or tasks, key=lambda task: len(set(task.numbers) & set(touched))), False


def judge(state: OsseletsState, touched: Sequence[int | str], caught: int | None, slowness: float) -> Toss:
    task, done = purpose(state, touched)
    window = windows(state, slowness)[min(len(touched), 4)]
    if caught is None or abs(caught - flight(slowness)) > window / 2:
        return Toss((task, DROPPED), Slip.EARLY if caught is not None and caught < flight(slowness) else Slip.LATE)
    if not touched:
        return Toss((), None)  # Tossing her for practice is no attempt at anything.
    return Toss((task, DONE), None) if done else Toss((task, MISSED), Slip.TOUCH)
