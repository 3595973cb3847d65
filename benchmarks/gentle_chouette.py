"""A scripted beginner against the gentle level of Cul-de-Chouette: `python -m benchmarks.gentle_chouette`.

The beginner is a model, whose times and mistakes we chose. No person was measured. It plays through the table's own
calling window, so wrong calls are used up and owe their second, as on screen.
"""

import argparse
from dataclasses import dataclass, replace
from random import Random

from folkwidgets.analysis.simulation import wilson
from folkwidgets.games.chouette.calling import shouts
from folkwidgets.games.chouette.flow import ChouetteFlow
from folkwidgets.play.match import Match
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, checked_manner
from folkwidgets.rules import chouette
from folkwidgets.rules.chouette import RACES, ChouetteState, Combination, Phase, combination
from folkwidgets.rules.core import PASS
from folkwidgets.widgets.game.controller import Controller


@dataclass(frozen=True)
class Beginner:
    """It never raises, guesses or tries a sirop."""

    median_ms: int = 3500
    sees_sum: float = 0.6
    sees_alike: float = 0.85
    wrong_button: float = 0.25
    """The chance of another shout than the one that it meant."""
    false_alarm: float = 0.15
    """The chance of a shout when it has seen nothing."""
    stops: float = 0.3
    """The chance of stopping the chant, within two of its own score."""

    def shout(self, state: ChouetteState, seat: int, made: Combination, rng: Random) -> Combination | None:
        buttons = shouts(state, seat)
        if made in buttons and rng.random() < (self.sees_sum if made in RACES else self.sees_alike):
            return rng.choice([each for each in buttons if each != made]) if rng.random() < self.wrong_button else made
        return rng.choice(buttons) if rng.random() < self.false_alarm else None


def wins(beginner: Beginner, level: str, seed: int) -> bool:
    """One game as the set-up offers it. The beginner throws first in every other one."""
    seat, rng = seed % 2, Random(seed)
    match = Match(chouette.start(negative="floor"), seed)
    kinds = [level, PERSON] if seat else [PERSON, level]
    controller = Controller(Save(match, ["", ""], kinds, checked_manner("chouette", {})))
    flow = controller.flow = ChouetteFlow(controller)
    controller.begin(match)
    late = None
    while (state := controller.state).winner is None:
        if window := flow.calls.open_window:
            shout = beginner.shout(window.state, seat, combination(flow.dice.faces), rng)
            ms = round(beginner.median_ms * rng.lognormvariate(0, 0.35))
            late = shout if ms > flow.calls.window_ms else None
            calls = [[f"shout {seat} {shout}", ms]] if shout and not late else []
            flow.inputs.race(window, {"calls": calls, "closed": True})
        elif state.phase is Phase.CHANT:
            tries = seat != state.turn and rng.random() < beginner.stops
            stop = {seat: max(1, state.scores[seat] + rng.randint(-2, 2))} if tries else {}
            flow.inputs.end_chant(stop | flow.chant.computer_stops())
        elif flow.computer_is_next():
            flow.computer_acts()
        elif state.phase is not Phase.CHOICE:
            flow.throw()
        elif late:
            flow.inputs.shout(seat, late, {})
            late = None
        else:
            controller.play(PASS)
    return state.winner == seat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games, usual = parser.parse_args().games, Beginner()
    for name, beginner, level in (
        ("beginner", usual, "gentle"),
        ("beginner", usual, "easy"),
        ("slower, more often wrong", replace(usual, median_ms=4500, wrong_button=0.35), "gentle"),
        ("quicker, less often wrong", replace(usual, median_ms=2500, wrong_button=0.15), "gentle"),
    ):
        won = sum(wins(beginner, level, seed) for seed in range(games))
        low, high = wilson(won, games)
        print(f"{name} against {level}: wins {won / games:.1%} of {games} (95% interval {low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
