"""Best play in Nyout: the solve, strength, pace and calibration. `python -m benchmarks.nyout_best [PART ...]`."""

import sys
from time import perf_counter, process_time
from typing import Any

import numpy as np

from benchmarks.nyout_error import no_tables
from folkwidgets.analysis import play_out, player
from folkwidgets.analysis.simulation import wilson
from folkwidgets.games.nyout.best import chances, choices
from folkwidgets.games.nyout.solving import solved
from folkwidgets.games.nyout.solving.sides import Sides
from folkwidgets.rules import nyout
from tools.nyout.fit import self_play

OTHER_RULES = {"korean": {"preset": "korean"}, "3 players": {"players": 3}, "own pieces": {"move_opponent": False}}
UNFITTED = 1_000_000
"""Seeds from here on played no part in fitting."""


class Best:
    def choose(self, state: Any) -> str:
        if len(actions := state.actions()) == 1:
            return actions[0]
        after = choices(state)[0]
        return max(after, key=after.__getitem__)


def solves() -> None:
    for options in ({}, {"finish": "pass"}, {"flat": 0.01}, {"flat": 0.99}):
        began = perf_counter()
        sides = Sides(nyout.start(pieces=2, **options).options)
        solved.solve(sides)
        print(f"2 pieces {options!s:20} {sides.positions():,} positions in {perf_counter() - began:.1f} s", flush=True)


def match(name: str, options: dict[str, Any], games: int) -> None:
    """Against steady players in every other seat. Seats rotate, and game n has seed n."""
    start, won = nyout.start(**options), 0
    for game in range(games):
        seat = game % start.players
        table = [Best() if each == seat else player("steady", 3 * game + each) for each in range(start.players)]
        won += play_out(start, table, game).winner == seat
    low, high = wilson(won, games)
    print(f"{name:10} wins {won / games:.1%} of {games} against steady ({low:.1%} to {high:.1%})", flush=True)


def estimates(name: str, options: dict[str, Any], games: int) -> None:
    """Over self-play: the processor time of `chances`, and the gap between what it says and who wins."""
    start = nyout.start(**options)
    chances(nyout.start(**options, pieces=2))  # The table's solve is timed apart.
    steady, times, baseline, said, won = player("steady", 0), [], [], [], []
    for game in range(games):
        states = self_play(start, UNFITTED + game)
        for state in states[game % 5 : -1 : 5]:
            began = process_time()
            shares, exact = chances(state)
            times.append(process_time() - began)
            if not state.to_throw:
                began = process_time()
                steady.choose(state)
                baseline.append(process_time() - began)
            if not exact:
                said += shares
                won += [side == states[-1].winner for side in range(len(shares))]
    tenths = (np.array(said) * 10).astype(int)
    gap = np.abs(np.bincount(tenths, np.array(said) - won)).sum() / len(said)
    print(
        f"{name:10} {1000 * np.mean(times):.1f} ms ({np.mean(times) / np.mean(baseline):.1f} x a steady choice), "
        f"at worst {1000 * max(times):.0f} ms; calibration gap {gap:.3f} over {games} games",
        flush=True,
    )


def main(parts: tuple[str, ...] = ()) -> None:
    """The parts are solve, default, others and estimates. With none named, all run."""
    with no_tables():
        run(parts)


def run(parts: tuple[str, ...]) -> None:
    if "solve" in parts or not parts:
        solves()
    if "default" in parts or not parts:
        match("default", {}, 2000)
    if "others" in parts or not parts:
        for name, options in OTHER_RULES.items():
            match(name, options, 1000 if options.get("players") == 3 else 2000)
    if "estimates" in parts or not parts:
        for name, options in {"default": {}, **OTHER_RULES}.items():
            estimates(name, options, 150)


if __name__ == "__main__":
    main(tuple(sys.argv[1:]))
