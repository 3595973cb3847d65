"""Examples and sequence counts (perft) from an independent implementation of the rules."""

import json
from collections import Counter
from functools import reduce
from pathlib import Path

import pytest

from folkwidgets.rules import State, chouette, nyout, osselets

GAMES = {"nyout": nyout, "chouette": chouette, "osselets": osselets}


def cases(kind):
    for name, game in GAMES.items():
        text = (Path(__file__).parent / "cases" / f"{name}.json").read_text(encoding="utf-8")
        for case in json.loads(text)[kind]:
            yield pytest.param(game, case, id=f"{name}: {case.get('what', case['options'])}")


def observed(state, name):
    if name == "actions":
        return sorted(map(str, state.actions()))
    value = getattr(state, name)
    return list(value) if isinstance(value, tuple) else value


@pytest.mark.parametrize(("game", "case"), list(cases("examples")))
def test_example(game, case):
    first = nyout.position(case["pieces"], **case["options"]) if game is nyout else game.start(**case["options"])
    state = reduce(State.apply, case["actions"], first)
    assert {name: observed(state, name) for name in case["expect"]} == case["expect"]


@pytest.mark.parametrize(("game", "case"), list(cases("sequences")))
def test_sequence_counts(game, case):
    ways = Counter([game.start(**case["options"])])
    counts = []
    while True:
        counts.append(sum(count * len(state.actions()) for state, count in ways.items()))
        if len(counts) == len(case["counts"]):
            break
        before, ways = ways, Counter()
        for state, count in before.items():
            for action in state.actions():
                ways[state.apply(action)] += count
    assert counts == case["counts"]
