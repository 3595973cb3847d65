"""Cul-de-Chouette's calling window: who shouted what and when, turned into the rules' actions."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from folkwidgets.rules.chouette import RACES, TIMEOUT, ChouetteState, Combination
from folkwidgets.rules.core import Action, action

PENALTY_MS = 1000


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    EARLY = "early"


@dataclass(frozen=True)
class Call:
    seat: int
    shout: Combination
    verdict: Verdict
    ms: int
    """The reaction time, with any seconds that the seat owed."""


def shouts(state: ChouetteState, seat: int) -> tuple[Combination, ...]:
    """What this seat could ever have to shout on this throw, whatever the dice show."""
    return (*RACES, Combination.CHOUETTE, Combination.SLOUBI) if seat == state.turn else RACES


@dataclass
class Window:
    """The calls on one throw. Each seat has one."""

    state: ChouetteState
    owed: Counter[int]
    """Seconds that each seat adds to its next race. This window collects or adds to them."""
    made: Combination
    """What there is to call. After a failed sirop that is nothing, whatever the dice show."""
    calls: dict[int, Call] = field(default_factory=dict)
    open: bool = True
    timed: bool = True
    """With no clock, calls that take the same time stay in the order in which they were heard."""

    def __post_init__(self) -> None:
        self.handicaps = Counter(self.owed)

    def hear(self, seat: int, shout: Combination, ms: int) -> Call | None:
        """None if the seat has used its call."""
        if seat in self.calls:
            return None
        verdict = Verdict.EARLY if ms < 0 else Verdict.RIGHT if shout is self.made else Verdict.WRONG
        self.calls[seat] = Call(seat, shout, verdict, ms + PENALTY_MS * self.handicaps[seat] * self._is_race)
        if verdict is not Verdict.RIGHT:
            self.owed[seat] += 1
        return self.calls[seat]

    @property
    def _is_race(self) -> bool:
        return self.made in RACES

    @property
    def _needed(self) -> int:
        return len(self.state.still_in) - 1 if self.made is Combination.GRELOTTINE else 1

    def _ranked(self) -> list[Call]:
        """The right calls, the quickest first."""
        order = self.state.still_in if self.timed else list(self.calls)
        right = [call for call in self.calls.values() if call.verdict is Verdict.RIGHT]
        return sorted(right, key=lambda call: (call.ms, order.index(call.seat)))

    def split(self) -> tuple[list[Call], list[Call]]:
        """The right calls that were quick enough to count, and those that were not."""
        ranked = self._ranked()
        return ranked[: self._needed], ranked[self._needed :]

    def decide(self, now: int | None) -> list[Action]:
        """The actions that settle the throw, once no later call could change them. `now` is None when time is up."""
        seats, right, needed = self.state.still_in, self._ranked(), self._needed
        if now is not None:
            to_come = [now + PENALTY_MS * self.handicaps[seat] for seat in seats if seat not in self.calls]
            right = [call for call in right if not self._is_race or all(call.ms < ms for ms in to_come)]
        actions = [action("call", call.seat) for call in right[:needed]]
        if len(actions) < needed and now is not None:
            return []
        self.open = False
        if self._is_race:
            self.owed -= self.handicaps
        return [*actions, TIMEOUT] if len(actions) < needed and self._is_race else actions
