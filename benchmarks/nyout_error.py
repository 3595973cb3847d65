"""The shipped Nyout player against solved tables. `python -m benchmarks.nyout_error default|sample|variants`.

`default` and `sample` need the 4-piece table in the data folder, and `variants` needs Numba.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any
from unittest.mock import patch

import numpy as np

from folkwidgets.analysis import best_action, win_chances
from folkwidgets.analysis.chance import draw, seeded
from folkwidgets.games.nyout.solving import findings, network, tables
from folkwidgets.games.nyout.solving.sides import Sides
from folkwidgets.rules import nyout
from folkwidgets.rules.nyout import NyoutState
from tools.nyout import learning
from tools.nyout.self_play import Solution

SAMPLE = Path(__file__).parents[1] / "tests" / "games" / "nyout" / "samples" / "nyout-solved-positions.json"
VARIANTS: list[dict[str, Any]] = [
    {"move_opponent": False},
    {"shortcuts": "forced"},
    {"finish": "pass"},
    {"stack": 1},
    {"stack": 3},
    {"flat": "3/5"},
    {"flat": "2/5"},
    {"flat": "1/5"},
    {"preset": "korean", "bank": False, "back_do": False},
]
UNFITTED = 1_000_000
"""Seeds from here on played no part in fitting."""


@contextmanager
def no_tables() -> Iterator[None]:
    """The player as it is shipped."""
    with TemporaryDirectory() as folder, patch.dict(os.environ, FOLKWIDGETS_DATA=folder):
        tables.forget()
        yield
    tables.forget()


def positions(solution: Solution, count: int, unseen: bool) -> list[tuple[NyoutState, NyoutState]]:
    """From games between players of every strength, positions that need an estimate, before and after their throw."""
    decisions = solution.mixed_play(count, np.random.default_rng(UNFITTED))
    pairs = decisions[:, :2]
    wanted = learning.estimated(solution.sides, pairs) & (solution.choices(decisions).legal.sum(axis=1) > 1)
    if unseen:
        wanted &= learning.held_out(solution.sides, pairs)
    states = [(solution.sides.state(thrower, other), throw) for thrower, other, throw in decisions[wanted][:count]]
    return [(state, state.apply(f"throw {throw}")) for state, throw in states]


def loss(solution: Solution, state: NyoutState, action: Any) -> float:
    after = solution.after_each(state)
    return max(after.values()) - after[action]


def errors(solution: Solution, states: list[tuple[NyoutState, NyoutState]]) -> str:
    missed = [abs(win_chances(state)[0] - solution.chance(state, 0)) for state, _ in states]
    lost = [loss(solution, state, best_action(state)) for _, state in states]
    return f"error {np.mean(missed):.4f} (at worst {max(missed):.3f}), loss {np.mean(lost):.6f} on {len(states)}"


def against_perfect(solution: Solution, games: int) -> None:
    """Whole games through the rules. Seats alternate."""
    lost, times = np.zeros(games), []
    for game in range(games):
        state, rng = nyout.start(), seeded(UNFITTED + game, "against perfect")
        while state.actor is not None:
            if state.to_throw:
                action = draw(state.chances(), rng)
            elif state.side == game % 2 and len(state.actions()) > 1:
                began = process_time()
                action = best_action(state)
                times.append(1000 * (process_time() - began))
                lost[game] += loss(solution, state, action)
            else:
                after = solution.after_each(state)
                action = max(after, key=after.__getitem__)
            state = state.apply(action)
    print(
        f"against perfect play: {0.5 - lost.mean():.2%} ± {1.96 * lost.std() / games**0.5:.2%} over {games} games, "
        f"{len(times) / games:.1f} choices a game, loss {lost.sum() / len(times):.6f}\n"
        f"a choice: {np.mean(times):.1f} ms, 99% within {np.percentile(times, 99):.1f} ms, at worst {max(times):.1f} ms"
    )


def default() -> None:
    solution = Solution.found()
    with no_tables():
        for pieces in (2, 4):  # Loading is paid once, and is not a move's time.
            win_chances(nyout.start(pieces=pieces))
        print("held out:", errors(solution, positions(solution, 2000, unseen=True)), flush=True)
        against_perfect(solution, 300)
    print(f"{network.WEIGHTS.name}: {network.WEIGHTS.stat().st_size:,} bytes")


def sample() -> None:
    """Rewrite the positions with which the tests guard the targets."""
    solution = Solution.found()
    entries = [
        {**findings.stored(thrown, solution.after_each(thrown)), "before": round(solution.chance(state, 0), 5)}
        for state, thrown in positions(solution, 400, unseen=True)
    ]
    played = np.vstack([each.decisions for each in solution.play(2000, np.random.default_rng(UNFITTED))])
    choices = round(int((solution.choices(played).legal.sum(axis=1) > 1).sum()) / 2000 / 2, 1)
    lines = ",\n".join(map(json.dumps, entries))
    head = f'"format": {findings.FORMAT}, "choices_a_game": {choices}'
    SAMPLE.write_text(f'{{{head}, "positions": [\n{lines}\n]}}\n', encoding="utf-8")


def variants() -> None:
    """Both evaluators, against a 3-piece solve of each."""
    from folkwidgets.games.nyout.solving.solver import Solver

    for options in VARIANTS:
        with TemporaryDirectory() as folder, no_tables():
            sides, path = Sides(nyout.start(**options, pieces=3).options), Path(folder, "table")
            solver = Solver(sides, 16)
            solver.begin()
            list(solver.sweeps())
            solver.save(path)
            solution = Solution(sides, tables.SolvedTable(path, sides.options))
            states = positions(solution, 500, unseen=False)
            for name in ("network", "race"):
                with patch.object(network, "suits", lambda _options, name=name: name == "network"):
                    print(f"{options!s:58} {name:8}", errors(solution, states), flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:]:
        {"default": default, "sample": sample, "variants": variants}[part]()
