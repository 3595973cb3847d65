"""Prints the weights of `chouette_estimate`, fitted to seeded games between three to six steady players."""

from collections.abc import Sequence
from math import log

from folkwidgets.analysis.chance import pick, seeded
from folkwidgets.analysis.players import player
from folkwidgets.analysis.whole_games import play_out
from folkwidgets.games.chouette.estimate import Weights, estimate
from folkwidgets.rules import chouette
from folkwidgets.rules.chouette import ChouetteState, Phase

_GAMES = 8000
_FIRST_GUESS = Weights(keenness=0.3, last_turn=10, throw=15, frailty=0.3, cushion=10, unspent=5)

Ending = tuple[ChouetteState, int]
"""A position with the dice about to be thrown, and the seat that went on to win."""


def endings(games: int) -> list[Ending]:
    """Each game starts from scores of its own, so that no two endings share their luck."""
    rng, found = seeded(0, "positions"), []
    for game in range(games):
        players, top = pick((3, 3, 4, 5, 6), rng), pick(range(10, 101), rng)
        scores = [pick(range(top), rng) for _ in range(players)]
        state = chouette.start(players=players, scores=scores, negative=pick(("exclude", "floor"), rng))
        steady = player("steady", game)
        if state.phase is Phase.RAISE:
            state = state.apply(steady.choose(state))
        winner = play_out(state, [steady] * players, game).winner
        assert winner is not None
        found.append((state, winner))
    return found


def surprise(weights: Weights, seen: Sequence[Ending]) -> float:
    return -sum(log(max(estimate(state, weights)[winner], 1e-9)) for state, winner in seen) / len(seen)


def fit(seen: Sequence[Ending]) -> Weights:
    """The weights under which these winners were likeliest: each is scaled in turn, by smaller and smaller steps."""
    best, least = _FIRST_GUESS, surprise(_FIRST_GUESS, seen)
    for step in (1.5, 1.2, 1.2, 1.1, 1.1, 1.04, 1.04):
        for name in Weights._fields:
            for factor in (step, 1 / step):
                for _ in range(4):
                    tried = best._replace(**{name: float(f"{getattr(best, name) * factor:.3g}")})
                    if tried.frailty >= 1 or (found := surprise(tried, seen)) >= least:
                        break
                    best, least = tried, found
    return best


if __name__ == "__main__":
    print("FITTED =", fit(endings(_GAMES)))
