"""Fit the evaluators, from a fixed seed: `python -m tools.nyout.fit network` or `... race`."""

import argparse
from typing import Any

import numpy as np

from folkwidgets.analysis.chance import draw, seeded
from folkwidgets.games.nyout.best import choices
from folkwidgets.games.nyout.solving import network, race
from folkwidgets.games.nyout.solving.search import Evaluator
from folkwidgets.rules import nyout
from folkwidgets.rules.nyout import NyoutState
from tools.nyout import learning
from tools.nyout.self_play import Solution

SEED = 0

_RACES: list[dict[str, Any]] = [{"move_opponent": False}, {"finish": "pass"}, {"players": 3}, {"preset": "korean"}]
_RACE_GAMES = 200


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


def fit_sharpness(start: NyoutState, games: int = _RACE_GAMES, standing: Evaluator = race.leads) -> float:
    """The factor on each side's standing under which the winners of self-play were likeliest."""
    states, winners = [], []
    for game in range(games):
        played = self_play(start, SEED + game)
        before_throws = [state for state in played[:-1] if state.to_throw]
        states += before_throws
        winners += [played[-1].winner or 0] * len(before_throws)
    leads = standing(states)
    return max(
        (step / 20 for step in range(1, 100)),
        key=lambda sharpness: np.log(race.shares(leads, sharpness)[range(len(states)), winners]).sum(),
    )


def _tell(step: int) -> None:
    if step % 1000 == 0:
        print(f"Step {step:,} of {learning.STEPS:,}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evaluator", choices=("network", "race"))
    if parser.parse_args().evaluator == "network":
        learning.learn(Solution.found(), SEED, progress=_tell).save(network.WEIGHTS)
        print(f"Wrote {network.WEIGHTS}")
    else:
        starts = [nyout.start(**options) for options in _RACES]
        print("_SHARPNESS =", {race.family(start.options): fit_sharpness(start) for start in starts})
        hold = fit_sharpness(
            nyout.start(players=3), standing=lambda states: np.log(network.evaluate(states)) / network.HOLD
        )
        print("HOLD =", hold)


if __name__ == "__main__":
    main()
