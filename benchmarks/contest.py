"""What a contest costs beyond its games: `python -m benchmarks.contest [GAMES_PER_PAIR]`, by default 20.

After every 100 games of the contest, the same games are played with `play_out`, so both meet the same load.
Times are the whole process's, with the thread that watches the clock.
"""

import sys
from collections.abc import Callable
from itertools import islice
from random import Random
from time import process_time

from folkwidgets.analysis import play_out, schedule, tournament
from folkwidgets.analysis.standings import Standings
from folkwidgets.rules import nyout

BOTS, BATCH, TARGET = 40, 100, 1.2


def simple_bot(number: int) -> Callable[[nyout.NyoutState], str]:
    """It has its own taste for captures, ties and going home."""
    rng = Random(number)
    capture, tie, home = (rng.uniform(-1, 2) for _ in range(3))

    def bot(state: nyout.NyoutState) -> str:
        own = [move for move in state.moves() if move.side == state.side]
        if not own:
            return state.actions()[0]
        return max(own, key=lambda move: capture * move.captures + tie * move.carried + home * (move.to == "home"))

    return bot


def main(games_per_pair: int) -> int:
    start, bots = nyout.start(), {f"bot {n}": simple_bot(n) for n in range(BOTS)}
    groups = schedule.groups_in_order(list(bots), 2, spread=True)
    games = len(groups) * games_per_pair
    fixtures = schedule.fixtures(groups, games, 0, paired=True)
    bare, wins = 0.0, dict.fromkeys(bots, 0)

    def play_bare(standings: Standings) -> None:
        nonlocal bare
        if standings.games % BATCH == 0 or standings.finished:
            batch = list(islice(fixtures, BATCH))
            begun = process_time()
            ends = [play_out(start, [bots[name] for name in each.seats], each.seed) for each in batch]
            bare += process_time() - begun
            for each, end in zip(batch, ends, strict=True):
                wins[each.seats[end.winner or 0]] += 1

    begun = process_time()
    standings = tournament(start, bots, seed=0, games_per_pair=games_per_pair, forfeits=True, progress=play_bare)
    contest = process_time() - begun - bare
    if standings.wins != wins:
        sys.exit("The contest and the bare games had different winners.")
    print(f"{games:,} games: the contest took {contest:.1f} s, and the bare games {bare:.1f} s")
    print(f"A bare game takes {1000 * bare / games:.1f} ms. Ratio {contest / bare:.3f}, target {TARGET}")
    return int(contest / bare > TARGET)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 20))
