"""Thousands of games at once on a solved table, for fitting the network and for the findings."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from folkwidgets.games.nyout.solving import tables
from folkwidgets.games.nyout.solving.sides import THROWS, WON, Numbers, Sides
from folkwidgets.rules import nyout
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import NyoutState

Chances = NDArray[np.float64]

_SLIPS = 0, 0, 0.005, 0.02, 0.06, 0.3
"""How far each player of `mixed_play` misjudges a move, from perfect to all but random."""


class Choices(NamedTuple):
    """The moves of many decisions, by `[decision, slot]`. The thrower's own pieces have the first slots."""

    legal: NDArray[np.bool_]
    pairs: Numbers
    """The next `[thrower, other]`."""
    again: NDArray[np.bool_]
    worths: Chances
    """The mover's chance afterwards, or minus infinity."""


class Round(NamedTuple):
    """One throw and move in each game that is not over."""

    games: Numbers
    seats: Numbers
    decisions: Numbers
    """Rows of thrower, other and throw."""
    losses: Chances


class Solution(NamedTuple):
    sides: Sides
    table: tables.SolvedTable

    @classmethod
    def found(cls) -> "Solution":
        """The default game's, from the data folder."""
        options = nyout.start().options
        found = tables.open_table(options)
        if not found or found[0].options != options:
            raise SystemExit("This needs the 4-piece table. Make it with `folkwidgets solve nyout --pieces 4`.")
        return cls(*found)

    def chance(self, state: NyoutState, side: int) -> float:
        """With the throw to come, or the game over."""
        if state.winner is not None:
            return float(state.winner == side)
        thrower = float(self.table[self.sides.locate(state)])
        return thrower if side == state.side else 1 - thrower

    def after_each(self, state: NyoutState) -> dict[Action, float]:
        return {action: self.chance(state._after(action), state.side) for action in state.actions()}

    def choices(self, decisions: Numbers) -> Choices:
        thrower, other, throw = decisions.T
        legal, mine, theirs, again = self.sides.successors(thrower, other, throw)
        pairs = np.stack([np.where(again, mine, theirs), np.where(again, theirs, mine)], axis=2)
        worths, values = np.full(legal.shape, -np.inf), self.table[*pairs[legal].T]
        worths[legal] = np.where(again[legal], values, 1 - values)
        return Choices(legal, pairs, again, worths)

    def play(
        self, count: int, rng: np.random.Generator, judge: Callable[[Chances, Numbers, Numbers], Chances] | None = None
    ) -> Iterator[Round]:
        """Seat 0 starts. A seat takes the move that `judge(worths, games, seats)` rates highest, or else the best."""
        opening = self.sides.locate(nyout.start(pieces=self.sides.options.pieces))
        games, seats, pairs = np.arange(count), np.zeros(count, np.intp), np.tile(opening, (count, 1))
        while len(games):
            decisions = np.column_stack([pairs, rng.choice(THROWS, len(games), p=self.sides.odds)])
            _, after, again, worths = self.choices(decisions)
            taken = np.arange(len(games)), (judge(worths, games, seats) if judge else worths).argmax(axis=1)
            yield Round(games, seats, decisions, worths.max(axis=1) - worths[taken])
            going = after[taken].min(axis=1) != WON
            games, seats, pairs = games[going], (seats ^ ~again[taken])[going], after[taken][going]

    def mixed_play(self, count: int, rng: np.random.Generator) -> Numbers:
        """The decisions of games between players of every strength, shuffled."""
        slips = rng.choice(_SLIPS, (count, 2, 1))

        def judge(worths: Chances, games: Numbers, seats: Numbers) -> Chances:
            return np.asarray(worths + slips[games, seats] * rng.uniform(-1, 1, worths.shape))

        decisions = np.vstack([each.decisions for each in self.play(count, rng, judge)])
        return decisions[rng.permutation(len(decisions))]
