"""What perfect play teaches, as `study` found it in the solved game. Reading it needs no table."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from folkwidgets.rules import nyout
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import NyoutState

FILE = Path(__file__).with_name("findings.json")
FORMAT = 1


class Example(NamedTuple):
    state: NyoutState
    chances: dict[Action, float]
    """The mover's, after each move."""


def stored(state: NyoutState, chances: dict[Action, float]) -> dict[str, Any]:
    """A choice under the default rules, with the mover as side 0."""
    return {
        "pieces": [" ".join(state.places[side]) for side in (state.side, 1 - state.side)],
        "centre_from": state.ways_in[0][0],
        "throw": state.throws[0],
        "chances": {str(move): round(chance, 5) for move, chance in chances.items()},
    }


def example(entry: dict[str, Any]) -> Example:
    position = nyout.position([side.split() for side in entry["pieces"]], centre_from=entry["centre_from"])
    state = position.apply(f"throw {entry['throw']}")
    return Example(state, {move: entry["chances"][move] for move in state.actions()})


def read(path: Path = FILE) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    if found["format"] != FORMAT:
        raise ValueError(f"{path} has format {found['format']}, and this version reads format {FORMAT}.")
    return found
