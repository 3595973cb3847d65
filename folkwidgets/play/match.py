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
        self.undone: list[Action] = []
        """What redo would play, in order."""
        self.settled = 0
        """How many actions are beyond undo, since a person's timed task is among them."""

    @property
    def state(self) -> S:
        return self.states[-1]

    def play(self, action: str) -> Action:
        """Play any legal action. "throw" lets the seed choose when chance is to act."""
        state = self.state
        played = state.parse(self.next_throw() if action == "throw" else action)
        self.states.append(state._after(played))
        self.record.append(played)
        self.throws += state.actor is CHANCE
        if self.undone:
            self.undone = self.undone[1:] if self.undone[0] == played else []
        return played

    def rewound(self, count: int) -> "Match[S]":
        """The same game after its first `count` actions, with the rest undone."""
        earlier = Match(self.states[0], self.seed)
        earlier.states, earlier.record = self.states[: count + 1], self.record[:count]
        earlier.throws = sum(state.actor is CHANCE for state in earlier.states[:-1])
        earlier.undone, earlier.settled = self.record[count:] + self.undone, min(self.settled, count)
        return earlier

    def next_throw(self) -> Action:
        """Throw n comes from the seed and n alone, so nothing done in between can change it."""
        if self.state.actor is not CHANCE:
            raise IllegalAction("There is nothing to throw now.")
        return draw(self.state.chances(), self.rng("throw", self.throws))

    def rng(self, purpose: str, n: int) -> Random:
        return Random(f"{self.seed} {purpose} {n}")

    def seed_for(self, purpose: str) -> int:
        """The same whenever the game is at this point, however it came back to it."""
        return int(self.rng(purpose, len(self.record)).random() * LARGEST_SEED)

    def next_seed(self) -> int:
        """For the game after this one, so that a seeded notebook stays seeded without repeating its throws."""
        return self.seed_for("again")
