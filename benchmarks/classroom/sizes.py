"""The content of a click and its answers over whole games, Jupyter's envelopes aside."""

from random import Random
from statistics import median

from benchmarks.classroom.report import Rows, figure, say
from folkwidgets import Chouette, Nyout, Osselets
from tests.widgets.screen import Screen, act

_GAMES = {
    "Nyout": (Nyout, {}),
    "Chouette, 2 players": (Chouette, {"negative": "floor"}),
    "Chouette, 8 players": (Chouette, {"players": 8}),
    "Osselets": (Osselets, {"goal": 4}),
}


def sizes() -> Rows:
    rows = [["content of a click and its answers", "clicks", "median (bytes)", "largest (bytes)"]]
    for name, (game, options) in _GAMES.items():
        carried = []
        for seed in range(5):
            screen, rng = Screen(game(seed=seed, **options)), Random(seed)
            while screen.widget.state.actor is not None:
                carried.append(act(screen, rng))
        rows.append([name, *map(figure, (len(carried), round(median(carried)), max(carried)))])
        say(f"  {', '.join(rows[-1])}")
    return rows
