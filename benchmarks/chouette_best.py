"""Best play in Cul-de-Chouette and osselets, for speed and strength: `python -m benchmarks.chouette_best`."""

import argparse
from collections.abc import Iterator
from itertools import islice
from statistics import mean
from time import process_time
from typing import Any

from benchmarks.strength import Maker, steady
from folkwidgets.analysis import best_action, play_out, player, win_chances
from folkwidgets.analysis.simulation import wilson
from folkwidgets.games.chouette import solver
from folkwidgets.games.chouette.assumptions import People
from folkwidgets.rules import State, chouette, osselets


class BestChoices:
    """Best play with the steady player's reflexes and hand, so that a match measures the choices alone."""

    def __init__(self, seed: int) -> None:
        self.asked: list[State] = []

    def choose(self, state: Any) -> str:
        self.asked.append(state)
        return best_action(state)


def strongest(seed: int) -> Any:
    return player("strongest", seed)


GAMES = {
    "Chouette": chouette.start(),
    "Chouette, floor": chouette.start(negative="floor"),
    "Chouette, 4 players": chouette.start(players=4),
    "Chouette, 4, floor": chouette.start(players=4, negative="floor"),
    "Osselets, 4 stages": osselets.start(goal=4),
}


def wins(start: State, one: Maker, games: int) -> int:
    """How many games `one` wins against steady players. It takes each seat in turn, and game n has seed n."""
    won = 0
    for game in range(games):
        seats = [(one if seat == game % start.players else steady)(8 * game + seat) for seat in range(start.players)]
        won += play_out(start, seats, game).winner == game % start.players
    return won


def solves() -> None:
    """Each from nothing. The baseline is the rules alone playing 100 games between steady players."""
    began = process_time()
    wins(chouette.start(), steady, 100)
    baseline = process_time() - began
    for options, people in [
        ({}, {}),
        ({"negative": "floor"}, {}),
        ({}, {"races": [0.7, 0.3]}),
        ({"target": 203}, {}),
        ({"target": 203, "negative": "floor"}, {}),
    ]:
        solver._turn.cache_clear()
        began = process_time()
        table = solver.solve(chouette.start(**options).options, People.of(2, people))
        took, first = process_time() - began, table[0, 0, 0, 0, 0]
        print(f"{options | people!s:40} {took:.1f} s ({took / baseline:.0f} x 100 games)", end=", ")
        print(f"{table.nbytes / 1e6:.1f} MB, the first player wins {first:.6f}", flush=True)


def _choices(start: State) -> Iterator[State]:
    for game in range(1000):
        watched = BestChoices(game)
        play_out(start, [watched, *map(steady, range(1, start.players))], game)
        yield from watched.asked


def pace() -> None:
    """Once warm. The baseline is the rules applying the chosen action."""
    larger = {"Chouette, 8 players": chouette.start(players=8), "Osselets, 8 players": osselets.start(players=8)}
    for name, start in (GAMES | larger).items():
        choosing, weighing, applying = [], [], []
        for state in list(islice(_choices(start), 300)):
            began = process_time()
            chosen = best_action(state)
            chose = process_time()
            win_chances(state)
            weighed = process_time()
            state.apply(chosen)
            applying.append(process_time() - weighed)
            choosing.append(chose - began)
            weighing.append(weighed - chose)
        for what, times in (("best_action", choosing), ("win_chances", weighing)):
            print(f"{name:20} {what} {1000 * mean(times):.1f} ms, at most {1000 * max(times):.1f}", end=" ")
            print(f"({mean(times) / mean(applying):.0f} x applying an action)", flush=True)


def strength(games: int) -> None:
    for name, start in GAMES.items():
        for who, one in (("choices alone", BestChoices), ("strongest", strongest)):
            won = wins(start, one, games)
            low, high = wilson(won, games)
            print(f"{name:20} {who:14} {won / games:.1%} of {games} ({low:.1%} to {high:.1%})", flush=True)


def main(games: int = 400) -> None:
    solves()
    pace()
    strength(games)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    main(parser.parse_args().games)
