"""The tables that the static site carries. Other rules are solved in the browser, which takes some seconds."""

from fractions import Fraction
from typing import Any

from folkwidgets.games.nyout.solving import solved
from folkwidgets.rules import nyout

# The usual rules, and each single change to them in the set-up that needs another table.
_CHANGES: list[dict[str, Any]] = [
    {},
    {"shortcuts": "forced"},
    {"finish": "pass"},
    {"stack": 1},
    {"move_opponent": False},
    {"flat": Fraction(3, 5)},
]


def solve() -> None:
    solved._table.cache_clear()
    for change in _CHANGES:
        solved._table(nyout.start(**change).options)
