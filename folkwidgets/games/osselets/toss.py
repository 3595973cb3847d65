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
    TOO_FEW = "too few"


class Timing(NamedTuple):
    late: int | None
    """The ms from her return to the catch, negative if it came before. None if the hand never closed."""
    window: int

    @property
    def slip(self) -> Slip | None:
        if self.late is not None and abs(self.late) <= self.window / 2:
            return None
        return Slip.EARLY if self.late is not None and self.late < 0 else Slip.LATE


class Toss(NamedTuple):
    actions: tuple[Action, ...]
    slip: Slip | None
    timing: Timing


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
    window = windows(state, slowness)[min(len(touched), 4)]
    timing = Timing(None if caught is None else caught - flight(slowness), window)
    if not touched:
        return Toss((), timing.slip, timing)  # Practice is no attempt at anything, so even a drop costs nothing.
    task, done = purpose(state, touched)
    if timing.slip:
        return Toss((task, DROPPED), timing.slip, timing)
    if done:
        return Toss((task, DONE), None, timing)
    return Toss((task, MISSED), Slip.TOO_FEW if set(touched) < set(task.numbers) else Slip.TOUCH, timing)


def cut_off(state: OsseletsState, slowness: float) -> Toss:
    """The page was left in mid-air. Bones may have been touched, so this is a drop and not practice."""
    return Toss((purpose(state, [])[0], DROPPED), Slip.LATE, Timing(None, windows(state, slowness)[0]))
