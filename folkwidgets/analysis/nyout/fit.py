"""Fit the evaluators, from a fixed seed: `python -m folkwidgets.analysis.nyout.fit network` or `... race`."""

import argparse
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkwidgets.analysis.chance import draw, seeded
from folkwidgets.analysis.nyout import network, race, solved
from folkwidgets.analysis.nyout.network import Floats
from folkwidgets.analysis.nyout.sides import THROWS, WON, Numbers, Sides
from folkwidgets.analysis.nyout_best import choices
from folkwidgets.rules import nyout
from folkwidgets.rules.nyout import NyoutState

SEED = 0

_HIDDEN = 128, 32
_GAMES, _ROUNDS, _BATCH = 1024, 2000, 256
_RATE = 0.003
_WANDER = 0.08
"""How often a move is random, so that the network also learns where poor play leads."""
_RACES: list[dict[str, Any]] = [{"move_opponent": False}, {"finish": "pass"}, {"players": 3}, {"preset": "korean"}]
_RACE_GAMES = 200


class _Learner:
    """Fitted value iteration: each position's target is one throw of best play, valued by the network itself."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.sides = Sides(network.RULES)
        self.endings = solved.solve(Sides(nyout.start(pieces=solved.PIECES).options))
        self.features = np.array([network.features(each) for each in self.sides.arrangements], np.float32)
        self.weights: list[Floats] = []
        for wide, narrow in pairwise((2 * self.features.shape[1], *_HIDDEN, 1)):
            self.weights += [rng.normal(0, wide**-0.5, (wide, narrow)).astype(np.float32), np.zeros(narrow, np.float32)]
        self.moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self.weights]

    def inputs(self, thrower: Numbers, other: Numbers) -> Floats:
        return self.features.take(np.stack([thrower, other], axis=1), axis=0).reshape(len(thrower), -1)

    def value(self, thrower: Numbers, other: Numbers) -> Floats:
        values = network.forward(self.weights, self.inputs(thrower, other))[-1][:, 0]
        known = np.maximum(thrower, other) < len(self.endings)
        values[known] = self.endings[thrower[known], other[known]]
        values[thrower == WON], values[other == WON] = 1, 0
        return values

    def look(self, thrower: Numbers, other: Numbers, throw: int) -> tuple[Floats, Numbers]:
        """By `[position, slot]`, each move's worth (-1 for no move) and the pair that it leads to."""
        legal, mine, theirs, again = self.sides.successors(thrower, other, throw)
        pairs = np.stack([np.where(again, mine, theirs), np.where(again, theirs, mine)], axis=2)
        worths, values = np.full(legal.shape, -1, np.float32), self.value(*pairs[legal].T)
        worths[legal] = np.where(again[legal], values, 1 - values)
        return worths, pairs

    def learn(self, thrower: Numbers, other: Numbers, targets: NDArray[Any], rate: float) -> None:
        """One step of Adam on the cross-entropy."""
        outputs = network.forward(self.weights, self.inputs(thrower, other))
        error = (outputs.pop() - targets[:, None].astype(np.float32)) / len(targets)
        slopes: list[NDArray[Any]] = []
        for layer in reversed(range(len(outputs))):
            slopes[:0] = outputs[layer].T @ error, error.sum(axis=0)
            if layer:
                error = error @ self.weights[2 * layer].T * (outputs[layer] > 0)
        for weight, slope, (mean, square) in zip(self.weights, slopes, self.moments, strict=True):
            slope += 1e-12  # Otherwise an unused weight's moments decay into denormal numbers, which are slow.
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-7)


def fit_network(rounds: int = _ROUNDS) -> list[Floats]:
    rng = np.random.default_rng(SEED)
    learner = _Learner(rng)
    sides = learner.sides
    openings = np.array([sides.locate(nyout.start(pieces=pieces)) for pieces in (3, 4, 4, 4)])
    games = rng.choice(openings, _GAMES)
    for done in range(rounds):
        thrower, other = games.T
        worths, pairs = map(np.stack, zip(*(learner.look(thrower, other, throw) for throw in THROWS), strict=True))
        targets = sides.odds @ worths.max(axis=2)
        for batch in rng.permutation(_GAMES).reshape(-1, _BATCH):
            learner.learn(thrower[batch], other[batch], targets[batch], _RATE * (1 - done / rounds) ** 2)
        thrown = rng.choice(len(THROWS), _GAMES, p=sides.odds), np.arange(_GAMES)
        worth = worths[thrown]
        worth = np.where((rng.random((_GAMES, 1)) < _WANDER) & (worth >= 0), rng.random(worth.shape), worth)
        games = pairs[*thrown, worth.argmax(axis=1)]
        over = (games.min(axis=1) == WON) | (games.max(axis=1) < len(learner.endings))
        games[over] = rng.choice(openings, over.sum())
    return learner.weights


def self_play(start: NyoutState, seed: int) -> list[NyoutState]:
    """Every state of one game in which each seat takes its best choice."""
    rng, states = seeded(seed, "self-play"), [start]
    while (state := states[-1]).actor is not None:
        if state.to_throw:
            states.append(state.apply(draw(state.chances(), rng)))
        elif len(actions := state.actions()) == 1:
            states.append(state.apply(actions[0]))
        else:
            after = choices(state)[0]
            states.append(state.apply(max(after, key=after.__getitem__)))
    return states


def fit_sharpness(start: NyoutState, games: int = _RACE_GAMES) -> float:
    """The value under which the winners of self-play were likeliest."""
    states, winners = [], []
    for game in range(games):
        played = self_play(start, SEED + game)
        before_throws = [state for state in played[:-1] if state.to_throw]
        states += before_throws
        winners += [played[-1].winner or 0] * len(before_throws)
    leads = race.leads(states)
    return max(
        (step / 20 for step in range(1, 100)),
        key=lambda sharpness: np.log(race.shares(leads, sharpness)[range(len(states)), winners]).sum(),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evaluator", choices=("network", "race"))
    if parser.parse_args().evaluator == "network":
        np.savez_compressed(network.WEIGHTS, *fit_network(), format=network.FORMAT)
        print(f"Wrote {network.WEIGHTS}")
    else:
        starts = [nyout.start(**options) for options in _RACES]
        print("_SHARPNESS =", {race.family(start.options): fit_sharpness(start) for start in starts})


if __name__ == "__main__":
    main()
