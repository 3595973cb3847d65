"""Work out what perfect play teaches, from the 4-piece table: `python -m tools.nyout.study`."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from folkwidgets.games.nyout.solving import findings
from folkwidgets.games.nyout.solving.sides import Numbers
from folkwidgets.rules import nyout
from folkwidgets.rules.nyout import Move, NyoutState
from folkwidgets.rules.stations import HOME, RING, START, STATIONS
from tools.nyout.self_play import Chances, Solution

SEED = 0
GAMES, GAMES_WITHOUT_PUSHING = 4000, 40_000

_CLEAR = 0.0001
"""Moves closer than this are as good as each other, given the table's rounding."""
_CLUTTER = 0.015
"""An example gives up this much of its margin for each move fewer to weigh."""
_SHOWN = (
    "tie in reach: yes",
    "tie in reach: no",
    "ring from danger: yes",
    "push off a corner: yes",
    "push onto yourself: yes",
)

Dilemma = tuple[str, list[Move], list[Move]]
"""A kind of choice, the moves that do the thing, and the moves that they are compared with."""


def dilemmas(state: NyoutState, moves: tuple[Move, ...], in_reach: set[str]) -> Iterator[Dilemma]:
    """Seat 0 is to move. `in_reach` are the stations that a rival's piece could land on with one throw."""
    own, pushes = [move for move in moves if move.side == 0], [move for move in moves if move.side == 1]
    captures = any(move.captures for move in own)
    if ties := [move for move in own if move.to != HOME and move.to in state.places[0]]:
        safe = [move for move in ties if move.to not in in_reach]
        others = [move for move in moves if move not in ties]
        yield "tie", ties, others
        yield "tie or capture" if captures else "tie out of reach" if safe else "tie in reach", safe or ties, others
    for corner in ("W", "S"):
        if len(routes := [move for move in own if move.origin == corner]) == 2:
            cross, ring = sorted(routes, key=lambda move: move.path[0] in RING)
            plain = "ring from danger" if cross.to in in_reach else "ring for nothing"
            kind = "ring to capture" if ring.captures else "ring to tie" if ring in ties else plain
            yield "ring", [ring], [cross]
            yield kind, [ring], [cross]
    yield "push", pushes, own
    yield "push off a corner", [move for move in pushes if move.origin in ("W", "S") and not move.captures], own
    yield "push onto yourself", [move for move in pushes if move.captures], own
    yield "push elsewhere", [move for move in pushes if move.origin not in ("W", "S") and not move.captures], own


def _without_pushing(solution: Solution, games: int, rng: np.random.Generator) -> dict[str, float]:
    """A side that takes the table's best move among its own pieces, against perfect play. It starts every other game.

    Its chance is a half less what its moves lose, which has far less noise than a count of its wins.
    """
    pushes = np.arange(solution.sides.own.after.shape[2] + solution.sides.pushed.after.shape[2])
    pushes = pushes >= solution.sides.own.after.shape[2]

    def judge(worths: Chances, games: Numbers, seats: Numbers) -> Chances:
        return np.asarray(worths - 2 * np.outer(seats == games % 2, pushes))

    lost = np.zeros(games)
    for each in solution.play(games, rng, judge):
        lost[each.games] += each.losses
    return {"games": games, "chance": round(0.5 - lost.mean(), 4), "within": round(1.96 * lost.std() / games**0.5, 4)}


def study(solution: Solution, games: int = GAMES, games_without_pushing: int = GAMES_WITHOUT_PUSHING) -> dict[str, Any]:
    rng, sides = np.random.default_rng(SEED), solution.sides
    decisions = np.vstack([each.decisions for each in solution.play(games, rng)])
    margins: dict[str, list[float]] = defaultdict(list)
    examples: dict[str, tuple[float, NyoutState]] = {}
    for (thrower, other, throw), row in zip(decisions.tolist(), solution.choices(decisions).worths, strict=True):
        state = sides.state(thrower, other).apply(f"throw {throw}")
        moves = state.moves()
        worths = dict(zip(moves, row[row >= 0].tolist(), strict=True))
        in_reach = {STATIONS[station] for station in sides.own.lands[other].ravel().tolist() if station < len(STATIONS)}
        best = max(worths.values())
        for kind, these, those in dilemmas(state, moves, in_reach):
            if these and those:
                this, that = (max(map(worths.__getitem__, some)) for some in (these, those))
                margins[kind].append(this - that)
                if 0.35 < best < 0.75 and best in (this, that) and len(moves) > 2:
                    name, merit = f"{kind}: {'yes' if this > that else 'no'}", abs(this - that) - _CLUTTER * len(moves)
                    if name not in examples or merit > examples[name][0]:
                        examples[name] = merit, state
    opening = nyout.position([["2", *[START] * (sides.options.pieces - 1)], [START] * sides.options.pieces])
    shown = {"opening": opening.apply("throw 3")} | {
        name: state for name, (_, state) in sorted(examples.items()) if name in _SHOWN
    }
    return {
        "format": findings.FORMAT,
        "pieces": sides.options.pieces,
        "first": [round(solution.chance(nyout.start(pieces=n + 1), 0), 5) for n in range(sides.options.pieces)],
        "first_throw": [
            round(max(solution.after_each(state).values()), 5)
            for state in map(nyout.start(pieces=sides.options.pieces).apply, nyout.start().actions())
        ],
        "games": games,
        "moves": len(decisions),
        "right": {kind: [sum(each > _CLEAR for each in met), len(met)] for kind, met in sorted(margins.items())},
        "without_pushing": _without_pushing(solution, games_without_pushing, rng),
        "examples": {name: findings.stored(state, solution.after_each(state)) for name, state in shown.items()},
    }


if __name__ == "__main__":
    findings.FILE.write_text(json.dumps(study(Solution.found())) + "\n", encoding="utf-8")
    print(f"Wrote {findings.FILE}")
