"""Many games between strategies, with the seats going round."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Any, TypeAlias

from folkwidgets.analysis import display
from folkwidgets.analysis.players import Player, Strategy, player
from folkwidgets.analysis.simulation import wilson
from folkwidgets.analysis.whole_games import play_out
from folkwidgets.game_list import game_of
from folkwidgets.rules import State
from folkwidgets.rules.options import is_list, one_of, refuse, whole
from folkwidgets.words import _, ngettext, percent

Entrant: TypeAlias = str | Strategy | Callable[[int], Strategy]
"""A level, a strategy, or something that makes a new strategy for each game from a seed."""
Entrants: TypeAlias = Sequence[Entrant] | Mapping[str, Entrant]

MOST_GAMES = 1_000_000
MOST_ENTRANTS = 12


@dataclass(frozen=True, slots=True)
class Standings:
    wins: Mapping[str, int]
    played: Mapping[str, int]
    games: int
    """How many have been played."""
    planned: int

    @property
    def finished(self) -> bool:
        return self.games == self.planned

    def share(self, name: str) -> float:
        """Of its games, the share that this entrant won."""
        return self.wins[one_of("name", name, self.wins)] / max(self.played[name], 1)

    def interval(self, name: str, confidence: float = 0.95) -> tuple[float, float]:
        return wilson(self.wins[one_of("name", name, self.wins)], self.played[name], confidence)

    def _table(self) -> display.BarTable:
        rows = [
            (name, f"{won}/{self.played[name]}", percent(share, 1), display.between(self.interval(name)), share)
            for name, won in self.wins.items()
            for share in [self.share(name)]
        ]
        return display.BarTable(
            (_("Strategy"), _("Games won"), _("Share"), _("95% interval")), rows, len(rows), so_far(self)
        )

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()


def so_far(standings: Standings) -> str:
    return ngettext(
        "{n} simulated game of {planned}",
        "{n} simulated games of {planned}",
        standings.games,
        planned=standings.planned,
    )


def tournament(
    start: State,
    entrants: Entrants,
    games: int = 1000,
    seed: int | None = None,
    *,
    progress: Callable[[Standings], object] | None = None,
    stop: Callable[[], object] | None = None,
) -> Standings:
    """Plays `games` games from `start`. With more entrants than seats, every group of them meets in turn.

    `progress` gets the standings after each game, and `stop` is asked before each. When it says yes, or on Ctrl-C or
    Jupyter's interrupt, the standings so far are returned.
    """
    for name, callback in (("progress", progress), ("stop", stop)):
        if callback is not None and not callable(callback):
            refuse(name, "a function", callback)
    rounds = game_by_game(start, entrants, games, seed)
    standings = next(rounds)
    try:
        while not standings.finished and not (stop and stop()):
            standings = next(rounds)
            if progress:
                progress(standings)
    except KeyboardInterrupt:
        pass
    return standings


def game_by_game(start: State, entrants: Entrants, games: int, seed: int | None) -> Iterator[Standings]:
    """The standings before any game, then after each."""
    if not isinstance(start, State) or start.actor is None:
        refuse("start", "a game that is not over, such as nyout.start()", start)
    named, seats = _named(entrants, start.players), start.players
    games = whole("games", games, 1, MOST_GAMES)
    first = MOST_GAMES * (Random().getrandbits(32) if seed is None else whole("seed", seed, 0))
    sides = game_of(start).sides(start)
    groups = list(combinations(named, seats))
    standings = Standings(dict.fromkeys(named, 0), dict.fromkeys(named, 0), 0, games)
    for name, entrant in named.items():
        _strategy(name, entrant, 0)
    yield standings
    for game in range(games):
        group = groups[game // seats % len(groups)]
        made = [_strategy(name, named[name], seats * (first + game) + n) for n, name in enumerate(group)]
        seated = [(seat - game) % seats for seat in range(seats)]
        winner = play_out(start, [made[n] for n in seated], first + game).winner
        winners = [group[n] for seat, n in enumerate(seated) if seat % sides == winner]
        wins = {name: count + (name in winners) for name, count in standings.wins.items()}
        played = {name: count + (name in group) for name, count in standings.played.items()}
        standings = replace(standings, wins=wins, played=played, games=game + 1)
        yield standings


def _named(entrants: Entrants, seats: int) -> dict[str, Entrant]:
    if not (is_list(entrants) or isinstance(entrants, Mapping)) or not seats <= len(entrants) <= MOST_ENTRANTS:
        refuse("entrants", f"a list or dict of {seats} to {MOST_ENTRANTS} strategies", entrants)
    pairs = entrants.items() if isinstance(entrants, Mapping) else [(_name(each), each) for each in entrants]
    named: dict[str, Entrant] = {}
    for name, entrant in pairs:
        unique, copy = str(name), 1
        while unique in named:
            unique = f"{name} {(copy := copy + 1)}"
        named[unique] = entrant
    return named


def _name(entrant: Entrant) -> str:
    if isinstance(entrant, str):
        return entrant
    return entrant.level if isinstance(entrant, Player) else getattr(entrant, "__name__", type(entrant).__name__)


def _strategy(name: str, entrant: Any, seed: int) -> Strategy:
    may_be = "a level, an object with a choose(state) method, or a function that makes one from a seed"
    if isinstance(entrant, str):
        return player(entrant, seed)
    made: Strategy = entrant
    if isinstance(entrant, type) or (callable(entrant) and not hasattr(entrant, "choose")):
        try:
            made = entrant(seed)
        except Exception as error:
            raise ValueError(f"{name} must be {may_be}. Given a seed, it failed: {error}") from error
    if not callable(getattr(made, "choose", None)):
        refuse("each of entrants", may_be, entrant)
    return made
