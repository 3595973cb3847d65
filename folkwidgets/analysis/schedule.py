"""Who meets whom in a tournament, in which seats and on which seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, cycle
from math import comb
from random import Random

from folkwidgets.rules.options import refuse, whole

MOST_GAMES = 1_000_000
USUAL_GAMES = 1000
_MOST_UNASKED = 12_000

Group = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Fixture:
    number: int
    seats: Group
    """The entrants, in seat order."""
    seed: int
    """For the throws."""
    own_seeds: tuple[int, ...]
    """For each seat's strategy."""


def how_many(entrants: int, seats: int, games: int | None, games_per_pair: int | None, paired: bool) -> int:
    groups = comb(entrants, seats)
    if games_per_pair is None:
        if games is not None:
            return whole("games", games, 1, MOST_GAMES)
        one_round = groups * seats
        return min(-(-USUAL_GAMES // one_round) * one_round, _MOST_UNASKED)
    if games is not None:
        raise ValueError("Give games or games_per_pair, not both.")
    each = whole("games_per_pair", games_per_pair, 1)
    if each % seats:
        why = "each seed is played from every seat" if paired else "the seats go round"
        refuse("games_per_pair", f"a multiple of {seats}, since {why}", each)
    if each * groups > MOST_GAMES:
        raise ValueError(f"{each} games for each of {groups:,} groups is over the limit of {MOST_GAMES:,} games.")
    return each * groups


def groups_in_order(names: Sequence[str], seats: int, spread: bool) -> list[Group]:
    """Every group once. With `spread`, all the entrants get games from the first, and at much the same rate."""
    if not spread or seats == 1:
        return list(combinations(names, seats))
    if seats == 2:
        return list(_round_robin(names))
    count = len(names)
    first = [sorted((at + n) % count for n in range(seats)) for at in range(0, count, seats)]
    rest = list(combinations(names, seats))
    Random(0).shuffle(rest)
    return list(dict.fromkeys([*(tuple(names[n] for n in group) for group in first), *rest]))


def _round_robin(names: Sequence[str]) -> Iterator[Group]:
    """The circle method: one stays put while the others move round. With an odd number, each sits out in turn."""
    circle: list[str | None] = [*names, *[None] * (len(names) % 2)]
    for _round in range(len(circle) - 1):
        for n in range(len(circle) // 2):
            if (one := circle[n]) is not None and (other := circle[-1 - n]) is not None:
                yield one, other
        circle.insert(1, circle.pop())


def fixtures(groups: Sequence[Group], games: int, first_seed: int, paired: bool) -> Iterator[Fixture]:
    """Each group plays once from every seat. Paired, those games share their seeds, which stay with the seats."""
    seats = len(groups[0])
    turns = (group for group in cycle(groups) for _seat in range(seats))
    for game, group in zip(range(games), turns, strict=False):
        seated = [(seat - game) % seats for seat in range(seats)]
        seed = first_seed + (game // seats if paired else game)
        own = tuple(seats * seed + n for n in (range(seats) if paired else seated))
        yield Fixture(game + 1, tuple(group[n] for n in seated), seed, own)
