"""A quick guess at who will win Cul-de-Chouette, for three players or more.

The first five constants were fitted to simulated games between three to six steady players.
"""

from collections.abc import Sequence
from math import exp, sqrt

from folkwidgets.rules.chouette import RAISE, RAISE_LOST, ChouetteState

_KEENNESS, _LAST_TURN = 0.28, 9.0
"""How much a lead counts. It counts for more as the end nears, but one turn can always upset it."""
_THROW = 24.0
"""What waiting a whole round for the dice costs, in points."""
_FRAILTY, _CUSHION = 0.35, 9.5
"""The chance of going out from 0, and the points that divide it by e."""
_RAISE_WINS = 0.55


def estimate(throw: ChouetteState) -> list[float]:
    """Each seat's chance as the dice are about to be thrown."""
    if throw.rival is None:
        return _shares(throw, throw.scores)
    won, lost = list(throw.scores), list(throw.scores)
    won[throw.turn] += RAISE
    won[throw.rival] -= RAISE
    lost[throw.turn] -= RAISE_LOST
    both = zip(_shares(throw, won), _shares(throw, lost), strict=True)
    return [_RAISE_WINS * one + (1 - _RAISE_WINS) * other for one, other in both]


def _shares(throw: ChouetteState, scores: Sequence[int]) -> list[float]:
    seats, excludes = throw.still_in, throw.options.negative == "exclude"
    keenness = _KEENNESS / sqrt(max(throw.options.target - max(scores), 0) + _LAST_TURN)
    strengths = [0.0] * throw.players
    for waits, seat in enumerate(seats):
        score = max(scores[seat], 0)
        stays = (scores[seat] >= 0) * (1 - _FRAILTY * exp(-score / _CUSHION)) if excludes else 1
        strengths[seat] = stays * exp(keenness * (score - _THROW * waits / len(seats)))
    total = sum(strengths)
    return [strength / total for strength in strengths]
