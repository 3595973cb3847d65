"""Many games between strategies, with the seats going round."""

import signal
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from types import FrameType

from folkwidgets.analysis import schedule
from folkwidgets.analysis.entrants import Entrants, maker, named, try_out
from folkwidgets.analysis.referee import Referee
from folkwidgets.analysis.standings import Scorer, Standings
from folkwidgets.analysis.time_limit import TimeLimit
from folkwidgets.rules import State, options
from folkwidgets.rules.options import flag, refuse, whole

USUAL_SECONDS = 1.0
_FEW = 12
"""Up to this many entrants, unpaired, meet in the order given, which published seeds depend on."""
_LONGEST_TRY_OUT = 60.0


def tournament(
    start: State,
    entrants: Entrants,
    games: int | None = None,
    seed: int | None = None,
    *,
    progress: Callable[[Standings], object] | None = None,
    stop: Callable[[], object] | None = None,
    games_per_pair: int | None = None,
    forfeits: bool = False,
    seconds: float | None = None,
    paired: bool | None = None,
) -> Standings:
    """Plays `games` games from `start`, about 1000 unless told, or `games_per_pair` for each pair of entrants.

    An entrant is a level, a function of the state, a strategy, or something that makes a strategy from a seed.
    With `forfeits`, an error, an illegal move or a choice that takes over `seconds` (1 unless told) loses that game.
    `paired` plays each seed from every seat, and is the default with `forfeits` or `games_per_pair`.

    `progress` gets the standings after each game, and `stop` is asked before each. When it says yes, or on Ctrl-C or
    Jupyter's interrupt, the standings so far are returned.

    >>> from folkwidgets.rules import nyout
    >>> bots = {"Ada": lambda state: state.actions()[0], "Bo": lambda state: state.actions()[99]}
    >>> standings = tournament(nyout.start(), bots, games_per_pair=4, forfeits=True)
    >>> standings.wins, standings.forfeits[0].message
    ({'Ada': 4, 'Bo': 0}, 'IndexError: tuple index out of range')
    """
    for name, callback in (("progress", progress), ("stop", stop)):
        if callback is not None and not callable(callback):
            refuse(name, "a function", callback)
    rounds = game_by_game(start, entrants, games, seed, games_per_pair, forfeits, seconds, paired)
    standings = next(rounds)
    try:
        with _noting_interrupts() as interrupts:
            while not standings.finished and not interrupts and not (stop and stop()):
                standings = next(rounds)
                if progress:
                    progress(standings)
    except KeyboardInterrupt:
        pass
    return standings


def game_by_game(
    start: State,
    entrants: Entrants,
    games: int | None,
    seed: int | None,
    games_per_pair: int | None = None,
    forfeits: bool = False,
    seconds: float | None = None,
    paired: bool | None = None,
) -> Iterator[Standings]:
    """The standings before any game, then after each."""
    if not isinstance(start, State) or start.actor is None:
        refuse("start", "a game that is not over, such as nyout.start()", start)
    entered, seats = named(entrants, start.players), start.players
    forfeits = flag("forfeits", forfeits)
    paired = forfeits or games_per_pair is not None if paired is None else flag("paired", paired)
    is_contest = paired or len(entered) > _FEW
    if games is None and games_per_pair is None and not is_contest:
        games = schedule.USUAL_GAMES
    games = schedule.how_many(len(entered), seats, games, games_per_pair, paired)
    first_seed = schedule.MOST_GAMES * (Random().getrandbits(32) if seed is None else whole("seed", seed, 0))
    if seconds is None and forfeits:
        seconds = USUAL_SECONDS
    limit = None if seconds is None else TimeLimit(options.seconds("seconds", seconds))

    makers = {name: maker(name, entrant, limit or TimeLimit(_LONGEST_TRY_OUT)) for name, entrant in entered.items()}
    if limit is None:
        for name, make in makers.items():
            try_out(name, make)
    groups = schedule.groups_in_order(list(entered), seats, is_contest)
    playing = {name for group in groups[: -(-games // seats)] for name in group}
    if idle := [name for name in entered if name not in playing]:
        advice = f"For everyone to meet, ask for games_per_pair={seats} or more."
        warnings.warn(f"With games={games}, there is no game for {', '.join(idle)}. {advice}", stacklevel=3)

    referee = Referee(start, makers, forfeits, limit, seeds_random=paired or forfeits)
    scorer = Scorer(entered, games, paired)
    yield scorer.standings
    for fixture in schedule.fixtures(groups, games, first_seed, paired):
        yield scorer.add(fixture.seats, *referee.play(fixture))


@contextmanager
def _noting_interrupts() -> Iterator[list[int]]:
    """An entrant's bare `except:` would swallow Ctrl-C."""
    interrupts: list[int] = []
    usual = signal.getsignal(signal.SIGINT)
    if usual is not signal.default_int_handler or threading.current_thread() is not threading.main_thread():
        yield interrupts
        return

    def note(number: int, _frame: FrameType | None) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, note)
    try:
        yield interrupts
    finally:
        signal.signal(signal.SIGINT, usual)
