"""How often a slow beginner beats each level at osselets: `python -m benchmarks.gentle_osselets`.

The beginner is a model. Its figures are assumed, and were not measured on people. Its tosses go through the same judge
as a person's, and the computer's go as they do on screen.
"""

from itertools import groupby
from random import Random
from statistics import mean

from folkwidgets.analysis import player
from folkwidgets.analysis.simulation import wilson
from folkwidgets.games.osselets import toss
from folkwidgets.games.osselets.gentle import modelled_toss
from folkwidgets.play.match import Match
from folkwidgets.play.seats import SLOWNESS
from folkwidgets.rules import CHANCE, HAND, osselets
from folkwidgets.rules.core import Action
from folkwidgets.rules.osselets import OsseletsState

GAMES = 1000

WRONG_BONE = 0.2
"""The share of tosses in which the beginner touches any one bone, and not those that the task needs."""
FIRST_TOUCH_MS, NEXT_TOUCH_MS, BACK_TO_HAND_MS = (800, 200), (300, 100), (400, 100)
CATCH_ERROR_MS = (60, 260)
"""Each is the mean and the standard deviation of a normal distribution."""


def beginner_toss(state: OsseletsState, slowness: float, rng: Random) -> tuple[Action, ...]:
    """Does the work in any order and never gathers. Slow fingers make the catch late."""
    task = Action(player("easy", rng.getrandbits(32)).choose(state))
    touched = [rng.choice(state.lying)] if rng.random() < WRONG_BONE else list(task.numbers)
    moves = [FIRST_TOUCH_MS, *[NEXT_TOUCH_MS] * (len(touched) - 1), BACK_TO_HAND_MS]
    ready = sum(rng.gauss(*move) for move in moves)
    caught = max(ready, toss.flight(slowness) + rng.gauss(*CATCH_ERROR_MS))
    return toss.judge(state, touched, round(caught), slowness).actions


def game(level: str, goal: int, timing: str, seed: int) -> Match[OsseletsState]:
    """The beginner is seat 0 and casts first, as in "Play the computer"."""
    match, rng = Match(osselets.start(goal=goal), seed), Random(f"beginner {seed}")
    while (state := match.state).actor is not None:
        if state.actor is CHANCE:
            match.play("throw")
        elif state.actor is HAND:
            match.play(modelled_toss(match, level))
        elif state.turn == 0 and state.mother is not None:
            for action in beginner_toss(state, SLOWNESS[timing], rng):
                match.play(action)
        else:
            match.play(player(level if state.turn else "easy", match.seed_for("choice")).choose(state))
    return match


def computer_turns(match: Match[OsseletsState]) -> list[int]:
    """How many stages the computer finished in each of its turns."""
    steps = zip(match.states, match.states[1:], strict=False)
    turns = groupby(steps, key=lambda step: step[0].turn)
    return [sum(after.stages[1] - before.stages[1] for before, after in turn) for seat, turn in turns if seat == 1]


def main() -> None:
    print("| level | stages | pace | the beginner wins | computer's turns a game | most stages in one turn |")
    print("| --- | --- | --- | --- | --- | --- |")
    rows = [("gentle", 4, "normal"), ("gentle", 1, "normal"), ("gentle", 4, "slow"), ("easy", 4, "normal")]
    for level, goal, timing in rows:
        matches = (game(level, goal, timing, seed) for seed in range(GAMES))
        results = [(match.state.winner == 0, computer_turns(match)) for match in matches]
        wins = sum(won for won, _ in results)
        low, high = wilson(wins, GAMES)
        turns = mean(len(each) for _, each in results)
        most = max(max(each, default=0) for _, each in results)
        print(f"| {level} | {goal} | {timing} | {wins / GAMES:.0%} ({low:.0%} to {high:.0%}) | {turns:.1f} | {most} |")


if __name__ == "__main__":
    main()
