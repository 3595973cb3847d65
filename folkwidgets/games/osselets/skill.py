"""How an osselets toss goes when nobody's hand is timed.

The chances are this project's assumption, chosen to make a good game. They were not measured on people.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from folkwidgets.analysis.chance import draw
from folkwidgets.rules.core import Action, IllegalAction
from folkwidgets.rules.options import one_of
from folkwidgets.rules.osselets import DONE, DROPPED, MISSED, OsseletsState


@dataclass(frozen=True, slots=True)
class Skill:
    catch: Fraction
    """The chance of catching the mother."""
    touch: Fraction
    """Having caught her, the chance that a turn, a gather or the pick-up of one bone was done."""
    reach: Fraction
    """In a sweep, the chance of also taking each further bone."""
    gathered_reach: Fraction
    """The same, once the bones are gathered."""

    def chances(self, state: OsseletsState) -> dict[Action, Fraction]:
        """The chances of done, missed and dropped for the toss in the air."""
        if state.task is None:
            raise IllegalAction("No toss is in the air: a turn, a gather or a sweep must be chosen first.")
        further = max(len(state.task.numbers) - 1, 0)
        done = self.catch * self.touch * (self.gathered_reach if state.gathered else self.reach) ** further
        return {DONE: done, MISSED: self.catch - done, DROPPED: 1 - self.catch}

    def toss(self, state: OsseletsState, rng: Random) -> Action:
        return draw(self.chances(state), rng)


_SKILLS = {
    "gentle": Skill(*(Fraction(percent, 100) for percent in (88, 90, 82, 90))),
    "easy": Skill(*(Fraction(percent, 100) for percent in (92, 90, 88, 95))),
    "steady": Skill(*(Fraction(percent, 100) for percent in (96, 95, 92, 98))),
    "strongest": Skill(*(Fraction(percent, 100) for percent in (97, 96, 93, 98))),
}


def skill(level: str) -> Skill:
    return _SKILLS[one_of("level", level, tuple(_SKILLS))]


def toss(state: OsseletsState, levels: Sequence[str], rng: Random) -> list[Action]:
    return [skill(levels[state.turn]).toss(state, rng)]
