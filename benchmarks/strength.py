"""How often the steady player wins, and how long it takes to choose: `python -m benchmarks.strength`."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

from folkwidgets.analysis import Strategy, play_out, player, tournament
from folkwidgets.analysis.chance import draw, seeded
from folkwidgets.analysis.simulation import wilson
from folkwidgets.games.nyout.players import at_random
from folkwidgets.rules import CHANCE, State, chouette, nyout, osselets

GAMES = 2000

Maker = Callable[[int], Strategy]
easy, steady = partial(player, "easy"), partial(player, "steady")


class OwnAtRandom:
    """Moves its own Nyout pieces at random."""

    def __init__(self, seed: int) -> None:
        self.rng = seeded(seed, "at random")

    def choose(self, state: Any) -> str:
        return at_random(state, self.rng)


MATCHES = [
    ("Nyout", nyout.start(), "steady against random", steady, OwnAtRandom),
    ("Nyout", nyout.start(), "steady against easy", steady, easy),
    ("Nyout", nyout.start(), "easy against random", easy, OwnAtRandom),
    ("Nyout, korean", nyout.start(preset="korean"), "steady against random", steady, OwnAtRandom),
    ("Nyout, korean", nyout.start(preset="korean"), "steady against easy", steady, easy),
    ("Chouette", chouette.start(), "steady against easy", steady, easy),
    ("Chouette, floor", chouette.start(negative="floor"), "steady against easy", steady, easy),
    ("Osselets, 4 stages", osselets.start(goal=4), "steady against easy", steady, easy),
]


def wins(start: State, one: Maker, other: Maker, games: int) -> int:
    """How many of these two-player games `one` wins. Seats alternate, and game n has seed n."""
    return tournament(start, {"one": one, "other": other}, games, seed=0).wins["one"]


def second_seat_plays(games: int) -> int:
    """In how many 4-stage games of osselets the steady player loses a turn before it can finish."""

    class Waiting:
        played = False

        def choose(self, state: Any) -> str:
            self.played = True
            return steady(0).choose(state)

    rivals = [Waiting() for _ in range(games)]
    for game, rival in enumerate(rivals):
        play_out(osselets.start(goal=4), [steady(game), rival], game)
    return sum(rival.played for rival in rivals)


def report(name: str, what: str, count: int) -> None:
    low, high = wilson(count, GAMES)
    print(f"{name:20} {what:22} {count / GAMES:.1%} of {GAMES} ({low:.1%} to {high:.1%})", flush=True)


def pace(name: str, start: State) -> None:
    """A new steady player for each choice, as on screen. The baseline is the rules applying the chosen move."""
    rng, choosing, applying, moves = seeded(0, "pace"), 0.0, 0.0, 5000
    state = start
    for move in range(moves):
        while state.actor in (CHANCE, None):
            state = start if state.actor is None else state.apply(draw(state.chances(), rng))
        began = perf_counter()
        chosen = steady(move).choose(state)
        chose = perf_counter()
        state = state.apply(chosen)
        choosing, applying = choosing + chose - began, applying + perf_counter() - chose
    print(f"{name:20} {1000 * choosing / moves:.2f} ms a choice ({choosing / applying:.1f} x applying it)")


def main() -> None:
    for name, start, who, one, other in MATCHES:
        report(name, who, wins(start, one, other, GAMES))
    report("Osselets, 4 stages", "steady loses a turn", second_seat_plays(GAMES))
    pace("Nyout", nyout.start())
    pace("Nyout, korean", nyout.start(preset="korean"))


if __name__ == "__main__":
    main()
