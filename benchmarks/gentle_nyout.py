"""A scripted beginner against Nyout's two lowest levels: `python -m benchmarks.gentle_nyout`.

The beginner is a model, whose mistakes we chose. No person was measured. With no clock, being slow costs nothing.
"""

import argparse
from dataclasses import dataclass
from random import Random

from folkwidgets.analysis.chance import pick
from folkwidgets.analysis.players import player
from folkwidgets.analysis.simulation import wilson
from folkwidgets.games.nyout.players import at_random
from folkwidgets.play.match import Match
from folkwidgets.rules import CHANCE, nyout
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.rules.stations import HOME


@dataclass(frozen=True)
class Beginner:
    """It never looks for danger, a tie or a shortcut."""

    sees: float = 0.3
    """The chance of noticing a capture or a way home."""
    slips: float = 0.2
    """The chance of playing any legal move, even with a rival's piece."""

    def choose(self, state: NyoutState, rng: Random) -> str:
        if rng.random() < self.slips:
            return pick(state.actions(), rng)
        plain = [move for move in state.moves() if move.side == state.side and (move.captures or move.to == HOME)]
        return pick(plain, rng) if plain and rng.random() < self.sees else at_random(state, rng)


def wins(beginner: Beginner, level: str, start: NyoutState, seed: int) -> bool:
    """The beginner throws first in every other game."""
    seat, rng, match, computer = seed % 2, Random(f"beginner {seed}"), Match(start, seed), player(level, seed)
    while (state := match.state).winner is None:
        if state.actor is CHANCE:
            match.play("throw")
        else:
            match.play(beginner.choose(state, rng) if state.actor == seat else computer.choose(state))
    return state.winner == seat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    games = parser.parse_args().games
    for rules, start in (("Nyout", nyout.start()), ("Korean", nyout.start(preset="korean"))):
        for level in ("gentle", "easy"):
            won = sum(wins(Beginner(), level, start, seed) for seed in range(games))
            low, high = wilson(won, games)
            print(f"{rules} rules, {level}: wins {won / games:.1%} of {games} (95% interval {low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
