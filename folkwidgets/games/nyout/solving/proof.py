"""Hold a table against the rules themselves, with none of the solver's move tables."""

import numpy as np

from folkwidgets.games.nyout.solving.sides import WON, Sides
from folkwidgets.games.nyout.solving.tables import SolvedTable
from folkwidgets.rules.nyout import NyoutState


def largest_gap(sides: Sides, table: SolvedTable, count: int, seed: int = 0) -> float:
    """Over positions drawn evenly, the furthest that one's value is from one throw and the best move after it."""

    def value(state: NyoutState) -> float:
        if state.winner is not None:
            return float(state.winner == 0)
        chance = float(table[sides.locate(state)])
        return 1 - chance if state.side else chance

    def gap(state: NyoutState) -> float:
        thrown = [(float(odds), state.apply(throw)) for throw, odds in state.chances().items()]
        best = sum(odds * np.max([value(each.apply(move)) for move in each.actions()]) for odds, each in thrown)
        return float(abs(best - value(state)))

    rng, largest = np.random.default_rng(seed), 0.0
    while count:
        thrower, other = rng.integers(WON + 1, len(sides), 2).tolist()
        if not sides.occupied[thrower] & sides.occupied[other]:
            # Unlike `max`, this keeps the NaN of a position that the table lacks.
            largest, count = float(np.maximum(largest, gap(sides.state(thrower, other)))), count - 1
    return largest
