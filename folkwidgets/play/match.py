"""One game from its start: the record of actions, and the seed that its throws come from."""

import secrets
from random import Random
from typing import Generic, TypeVar

from folkwidgets.analysis.chance import draw
from folkwidgets.rules import CHANCE, IllegalAction, State
from folkwidgets.rules.core import Action
from folkwidgets.rules.options import whole

S = TypeVar("S", bound=State)

# A seed must survive JSON in a browser, whose integers are exact to 53 bits.
LARGEST_SEED = 2**53 - 1


def checked_seed(seed: int | None) -> int:
    return secrets.randbelow(LARGEST_SEED) if seed is None else whole("seed", seed, 0, LARGEST_SEED)


class Match(Generic[S]):
    def __init__(self, start: S, seed: int | None = None) -> None:
        self.seed = checked_seed(seed)
        self.states = [start]
        self.record: list[Action] = []
        self.throws = 0

    @property
    def state(self) -> S:
        return self.states[-1]

    def play(self, action: str) -> Action:
        """Play any legal action. "throw" lets the seed choose when chance is to act."""
        state = self.state
        played = state.parse(self.next_throw() if action == "throw" else action)
        self.states.append(state.apply(played))
        self.record.append(played)
        self.throws += state.actor is CHANCE
        return played

    def next_throw(self) -> Action:
        """Throw n comes from the seed and n alone, so nothing done in between can change it."""
        if self.state.actor is not CHANCE:
            raise IllegalAction("There is nothing to throw now.")
        return draw(self.state.chances(), self.rng("throw", self.throws))

    def rng(self, purpose: str, n: int) -> Random:
        return Random(f"{self.seed} {purpose} {n}")

    def next_seed(self) -> int:
        """For the game after this one, so that a seeded notebook stays seeded without repeating its throws."""
        return int(self.rng("again", len(self.record)).random() * LARGEST_SEED)
