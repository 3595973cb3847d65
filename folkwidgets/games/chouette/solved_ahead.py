"""The tables that the static site carries. Another target is solved in the browser, which takes some seconds."""

from folkwidgets.games.chouette.assumptions import People
from folkwidgets.games.chouette.solver import table
from folkwidgets.rules import chouette


def solve() -> None:
    table.cache_clear()
    for negative in ("exclude", "floor"):
        table(chouette.start(negative=negative).options, People.of(2, {}))
