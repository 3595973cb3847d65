"""A quick guess at who will win Cul-de-Chouette, for three players or more."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

from folkwidgets.rules.chouette import RAISE, RAISE_LOST, ChouetteState


class Weights(NamedTuple):
    keenness: float
    """How much a lead counts. It counts for more as the end nears."""
    last_turn: float
    """Points added to the way still to go, since one turn can always upset a lead."""
    throw: float
    """What waiting a whole round for the dice costs, in points."""
    frailty: float
    """The chance of going out from 0."""
    cushion: float
    """The points that divide that chance by e."""
    unspent: float
    """What a raise still to come is worth, in points, to a seat that is far enough behind."""


# Printed by `python -m tools.fit_chouette`.
FITTED = Weights(keenness=0.3, last_turn=26.0, throw=14.4, frailty=0.25, cushion=11.5, unspent=2.94)
_RAISE_WINS = 0.55


def estimate(throw: ChouetteState, weights: Weights = FITTED) -> list[float]:
    """Each seat's chance as the dice are about to be thrown."""
    if throw.rival is None:
        return _shares(throw, throw.scores, weights)
    won, lost = list(throw.scores), list(throw.scores)
    won[throw.turn] += RAISE
    won[throw.rival] -= RAISE
    lost[throw.turn] -= RAISE_LOST
    both = zip(_shares(throw, won, weights), _shares(throw, lost, weights), strict=True)
    return [_RAISE_WINS * one + (1 - _RAISE_WINS) * other for one, other in both]


def _shares(throw: ChouetteState, scores: Sequence[int], weights: Weights) -> list[float]:
    seats, excludes, top = throw.still_in, throw.options.negative == "exclude", max(scores)
    keenness = weights.keenness / sqrt(max(throw.options.target - top, 0) + weights.last_turn)
    strengths = [0.0] * throw.players
    for waits, seat in enumerate(seats):
        score = max(scores[seat], 0)
        stays = (scores[seat] >= 0) * (1 - weights.frailty * exp(-score / weights.cushion)) if excludes else 1
        # The thrower's chance to raise has gone by for this turn.
        to_come = min((top - score) / RAISE, 1) if waits and seat not in throw.have_raised else 0
        worth = score + weights.unspent * to_come - weights.throw * waits / len(seats)
        strengths[seat] = stays * exp(keenness * worth)
    total = sum(strengths)
    return [strength / total for strength in strengths]
