"""Osselets as played in Haiti: five knucklebones and one hand. O1 to O9 are the rulings in docs/play/osselets.md.

>>> from folkwidgets.rules import osselets
>>> osselets.start().apply("cast dos dos i dos s").actor
0
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from math import prod
from typing import Any, NamedTuple, Self

from folkwidgets.rules import options as check
from folkwidgets.rules.core import CHANCE, HAND, Action, Actor, State, action, round_the_table

__all__ = ["start"]

FACES = ("dos", "creux", "i", "s")
SHEEP_ODDS = (Fraction(2, 5), Fraction(2, 5), Fraction(1, 10), Fraction(1, 10))
DONE, MISSED, DROPPED, GATHER = map(action, ("done", "missed", "dropped", "gather"))


class Stage(NamedTuple):
    size: int
    """The most bones in one sweep."""
    face: str | None
    """None in the ritournelle, where the four bones show four different faces."""

    def __str__(self) -> str:
        return f"{self.size}-{self.face}" if self.face else "ritournelle"


STAGES = (*(Stage(size, face) for face in FACES for size in (1, 2, 3, 4)), Stage(4, None))

_DEFAULTS = {"players": 2, "goal": len(STAGES), "tries": None, "gather": True, "odds": None, "stages": None, "turn": 0}
_CASTS = tuple(action("cast", *faces) for faces in product(FACES, repeat=5))


@lru_cache(maxsize=16)
def _cast_chances(odds: tuple[Fraction, ...]) -> Mapping[Action, Fraction]:
    return {cast: prod(each, start=Fraction(1)) for cast, each in zip(_CASTS, product(odds, repeat=5), strict=True)}


@dataclass(frozen=True, slots=True)
class Options:
    players: int
    goal: int
    tries: int | None
    gather: bool
    odds: tuple[Fraction, ...]
    """In the order of FACES."""


@dataclass(frozen=True, slots=True)
class OsseletsState(State):
    options: Options
    stages: tuple[int, ...]
    """How many stages each seat has finished."""
    turn: int
    ranking: tuple[int, ...] = ()
    bones: tuple[str, ...] = ()
    """The faces of the five bones, or nothing before the cast."""
    mother: int | None = None
    swept: frozenset[int] = frozenset()
    gathered: bool = False
    misses: int = 0
    task: Action | None = None
    """What the toss in the air is for."""

    @property
    def players(self) -> int:
        return self.options.players

    @property
    def stage(self) -> Stage:
        """The stage being played, or the last one once the game is over."""
        return STAGES[min(self.stages[self.turn], self.options.goal - 1)]

    @property
    def lying(self) -> list[int]:
        """The bones on the ground."""
        return [bone for bone in range(len(self.bones)) if bone != self.mother and bone not in self.swept]

    @property
    def winner(self) -> int | None:
        return self.ranking[0] if len(self.ranking) == self.players else None

    @property
    def actor(self) -> int | Actor | None:
        if self.winner is not None:
            return None
        if not self.bones:
            return CHANCE
        return HAND if self.task else self.turn

    def actions(self) -> tuple[Action, ...]:
        if self.actor is None:
            return ()
        if self.actor is CHANCE:
            return _CASTS
        if self.actor is HAND:
            return (DONE, MISSED, DROPPED)
        if self.mother is None:
            return tuple(action("mother", bone) for bone in self.lying)  # O2
        return (*self._sweeps(), *self._turns(), *([GATHER] if self._may_gather() else []))

    def _sweeps(self) -> Iterator[Action]:
        size, face = self.stage
        lying = self.lying
        if face is None:
            ready = lying if len({self.bones[bone] for bone in lying}) == 4 else []
        else:
            ready = [bone for bone in lying if self.bones[bone] == face]
        # Three then one, or one then three.
        sizes = (1, 3) if size == 3 and len(lying) == 4 else (min(size, len(lying)),)
        return (action("sweep", *bones) for each in sizes for bones in combinations(ready, each))

    def _turns(self) -> Iterator[Action]:
        """Only to a face that is needed (O3)."""
        showing = [self.bones[bone] for bone in self.lying]
        for bone, face in zip(self.lying, showing, strict=True):
            if self.stage.face is None and showing.count(face) > 1:
                yield from (action("turn", bone, missing) for missing in FACES if missing not in showing)
            elif self.stage.face not in (None, face):
                yield action("turn", bone, self.stage.face)

    def _may_gather(self) -> bool:
        """Once a cast, while a sweep of two or more is to come (O6)."""
        return self.options.gather and not self.gathered and min(self.stage.size, len(self.lying)) > 1

    def _chances(self) -> Mapping[Action, Fraction]:
        return _cast_chances(self.options.odds)

    def _after(self, action: Action) -> Self:
        if action.verb == "cast":
            return replace(self, bones=action.words)
        if action.verb == "mother":
            return replace(self, mother=action.numbers[0])
        if self.task is None:
            return replace(self, task=action)  # O1
        if action == DONE:
            return replace(self, task=None, misses=0)._done(self.task)
        tries = self.options.tries
        if action == DROPPED or len(self.task.numbers) > 1 or self.misses + 1 == tries:  # O4, O5
            return self._passed(self.stages, self.ranking)
        return replace(self, task=None, misses=self.misses + 1 if tries else 0)

    def _done(self, task: Action) -> Self:
        if task == GATHER:
            return replace(self, gathered=True)
        if task.verb == "turn":
            turned, face = task.numbers[0], task.words[1]
            return replace(self, bones=tuple(face if bone == turned else was for bone, was in enumerate(self.bones)))
        state = replace(self, swept=self.swept.union(task.numbers))
        return state if state.lying else self._climbed()

    def _climbed(self) -> Self:
        stages = tuple(done + (seat == self.turn) for seat, done in enumerate(self.stages))
        if stages[self.turn] < self.options.goal:
            return type(self)(self.options, stages, self.turn, self.ranking)  # O7
        ranking = (*self.ranking, self.turn)
        rest = [seat for seat in range(self.players) if seat not in ranking]
        if len(rest) <= 1:
            return type(self)(self.options, stages, self.turn, (*ranking, *rest))  # O8
        return self._passed(stages, ranking)

    def _passed(self, stages: tuple[int, ...], ranking: tuple[int, ...]) -> Self:
        turn = next(seat for seat in round_the_table(self.turn + 1, self.players) if seat not in ranking)
        return type(self)(self.options, stages, turn, ranking)

    def _why_not(self, action: Action) -> str:
        if self.actor is CHANCE:
            return "is not a cast of five bones"
        if self.actor is HAND:
            return f"does not say how the toss for {self.task} went"
        if self.mother is None:
            return "does not choose the mother, who comes first"
        lying = ", ".join(f"{bone} on {self.bones[bone]}" for bone in self.lying)
        return f"does not fit {self.stage} with bones {lying}"


def checked_odds(odds: Any) -> tuple[Fraction, ...]:
    """A chance for each face, by name or in the order of FACES. None gives the figures for sheep bones."""
    if odds is None:
        return SHEEP_ODDS
    listed = [odds[face] for face in FACES] if isinstance(odds, Mapping) and set(odds) == set(FACES) else odds
    if not check.is_list(listed) or len(listed) != len(FACES):
        check.refuse("odds", "a chance for each of dos, creux, i and s", odds)
    chances = tuple(check.chance("each of odds", chance) for chance in listed)
    if sum(chances) != 1:
        check.refuse("The sum of odds", "1", sum(chances))
    return chances


def start(**options: Any) -> OsseletsState:
    """A new game. Options: `players`, `goal`, `tries`, `gather`, `odds`, and `stages` and `turn` for a position.

    >>> start(players=1, goal=3).options.goal
    3
    """
    given = check.settle(options, _DEFAULTS)
    chosen = Options(
        players=check.whole("players", given["players"], 1, 8),
        goal=check.whole("goal", given["goal"], 1, len(STAGES)),
        tries=None if given["tries"] is None else check.whole("tries", given["tries"], 1),
        gather=check.flag("gather", given["gather"]),
        odds=checked_odds(given["odds"]),
    )
    stages = check.for_each_seat("stages", given["stages"], chosen.players, chosen.goal - 1)
    return OsseletsState(chosen, stages, check.whole("turn", given["turn"], 0, chosen.players - 1))
