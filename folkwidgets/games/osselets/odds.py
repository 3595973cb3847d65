"""The work that each osselets stage needs, and the chance of getting through it, from the rules and a skill.

The mother is a bone that would have needed turning, and the bones are gathered only where that improves the chance.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import prod
from random import Random
from types import MappingProxyType
from typing import Any

from folkwidgets.analysis import display
from folkwidgets.analysis.distribution import Distribution
from folkwidgets.analysis.throws import handful
from folkwidgets.games.osselets import players as osselets_players
from folkwidgets.games.osselets.skill import Skill
from folkwidgets.games.osselets.skill import skill as skill_at
from folkwidgets.rules import osselets
from folkwidgets.rules.core import action
from folkwidgets.rules.options import chance, whole
from folkwidgets.rules.osselets import DONE, FACES, MISSED, STAGES, OsseletsState
from folkwidgets.words import _, number, percent

_MOST_TRIES = 20


@dataclass(frozen=True, slots=True)
class StageOdds:
    turns: Distribution[int]
    """How many bones must be turned."""
    catches: Distribution[int]
    """The fewest catches that the cast allows: the turns and the sweeps."""
    chance: Fraction
    """Of finishing the stage from one cast. It takes `1 / chance` casts on average."""

    def __repr__(self) -> str:
        means = f"turns.mean()={self.turns.mean()}, catches.mean()={self.catches.mean()}"
        return f"StageOdds({means}, chance={float(self.chance):.4f})"


@dataclass(frozen=True, slots=True)
class Ladder:
    stages: Mapping[str, StageOdds]
    """By name, from "1-dos" to "ritournelle"."""

    @property
    def chance(self) -> Fraction:
        """Of finishing every stage without once passing the bones on."""
        return prod((stage.chance for stage in self.stages.values()), start=Fraction(1))

    @property
    def catches(self) -> Distribution[int]:
        """The catches of a whole game in which no toss fails."""
        totals = {0: Fraction(1)}
        for stage in self.stages.values():
            before, totals = totals, defaultdict(Fraction)
            for more, also in stage.catches.items():
                for so_far, likely in before.items():
                    totals[so_far + more] += likely * also
        return Distribution(dict(sorted(totals.items())))

    def _table(self) -> display.BarTable:
        rows = [
            (name, number(it.turns.mean(), 2), number(it.catches.mean(), 2), percent(it.chance, 1), float(it.chance))
            for name, it in self.stages.items()
        ]
        heads = (_("Stage"), _("Bones to turn"), _("Mean catches"), _("Chance to finish"))
        return display.BarTable(heads, rows, len(rows), _("All in one go: {chance}", chance=percent(self.chance, 2)))

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()


def ladder(skill: str | Skill = "steady", *, catch: object = None, **options: Any) -> Ladder:
    """For an "easy" or "steady" hand, or one that only ever fails by a drop and has this chance to `catch`.

    Takes osselets' options `goal`, `tries`, `gather` and `odds`.

    >>> round(float(ladder(catch="9/10", goal=1).chance), 2)
    0.53
    """
    hand = skill if isinstance(skill, Skill) else skill_at(skill)
    if catch is not None:
        sure = Fraction(1)
        hand = Skill(sure if catch == 1 else chance("catch", catch), sure, sure, sure)
    start = osselets.start(**options)
    rules = start.options
    if rules.tries is not None:
        whole("tries", rules.tries, 1, _MOST_TRIES)
    casts = Distribution(handful(dict(zip(FACES, rules.odds, strict=True)), 5, tuple))
    left = range(start.stages[start.turn], rules.goal)
    return Ladder(MappingProxyType({str(STAGES[stage]): _stage(stage, casts, hand, rules) for stage in left}))


def _stage(stage: int, casts: Distribution[tuple[str, ...]], hand: Skill, rules: osselets.Options) -> StageOdds:
    @cache
    def toss(state: OsseletsState) -> Fraction:
        chances = hand.chances(state)
        if not state.apply(MISSED).bones:  # The miss passes the bones on.
            return chances[DONE]
        spent = 0 if rules.tries is None else chances[MISSED] ** rules.tries
        return chances[DONE] * (1 - spent) / (1 - chances[MISSED])

    def finishing(cast: tuple[str, ...]) -> Fraction:
        ways = (_tosses(stage, cast, gather) for gather in {False, rules.gather})
        # What the bones show no longer matters once the toss is chosen, so most tosses are one and the same.
        alike = ((replace(state, bones=("dos",) * 5, mother=0, swept=frozenset()) for state in way) for way in ways)
        return max(prod(map(toss, way), start=Fraction(1)) for way in alike)

    tasks = casts.map(lambda cast: [state.task.verb for state in _tosses(stage, cast, False) if state.task])
    return StageOdds(tasks.map(lambda verbs: verbs.count("turn")), tasks.map(len), casts.map(finishing).mean())


@cache
def _tosses(stage: int, cast: tuple[str, ...], gather: bool) -> tuple[OsseletsState, ...]:
    """The state during each toss of a stage that goes without a fault."""
    state = osselets.start(players=1, stages=[stage], gather=gather).apply(action("cast", *cast))
    tosses, ties = [], Random(0)
    while state.bones:
        state = state.apply(osselets_players.steady(state, ties))
        if state.task:
            tosses.append(state)
            state = state.apply(DONE)
    return tuple(tosses)
