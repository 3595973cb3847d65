"""A whole game with no screen."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from folkwidgets.analysis.chance import draw, seeded
from folkwidgets.analysis.players import Player, Strategy
from folkwidgets.games.chouette.reflexes import Reflexes, reflexes
from folkwidgets.games.osselets.skill import skill
from folkwidgets.rules import CHANCE, HAND, TABLE, IllegalAction, State
from folkwidgets.rules.chouette import TIMEOUT, ChouetteState, Phase, combination
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.rules.options import is_list, refuse
from folkwidgets.rules.osselets import OsseletsState

S = TypeVar("S", bound=State)

MOST_ACTIONS = 100_000
_WINDOW_MS = 3000


def play_out(start: S, strategies: Sequence[Strategy], seed: int | None = None) -> S:
    """The final state of a game played from `start`, with one strategy for each seat.

    The seed decides the throws, races and tosses. A strategy of your own has the steady player's reflexes and hand.
    A game that is not over after 100,000 actions raises ValueError.
    """
    if not is_list(strategies) or len(strategies) != start.players:
        refuse("strategies", f"a list of {start.players}, one for each seat", strategies)
    for strategy in strategies:
        if isinstance(strategy, type) or not callable(getattr(strategy, "choose", None)):
            refuse("each of strategies", "an object with a choose(state) method, such as player('easy')", strategy)
    levels = [strategy.level if isinstance(strategy, Player) else "steady" for strategy in strategies]
    table = [reflexes(level) for level in levels]
    # Throws have their own sequence, so that two strategies can be compared on the same luck.
    throws, nerves = seeded(seed, "throws"), seeded(seed, "nerves")
    state, played = start, 0
    while (actor := state.actor) is not None:
        if (played := played + 1) > MOST_ACTIONS:
            raise ValueError(f"The game is not over after {MOST_ACTIONS:,} actions. {_why_endless(state)}")
        if actor is CHANCE:
            state = state.apply(draw(state.chances(), throws))
        elif actor is HAND and isinstance(state, OsseletsState):
            state = state.apply(skill(levels[state.turn]).toss(state, nerves))
        elif actor is TABLE and isinstance(state, ChouetteState):
            for each in (_race if state.phase is Phase.RACE else _chant)(state, table, nerves):
                if state.actor is TABLE:
                    state = state.apply(each)
        elif isinstance(actor, int):
            chosen = _choice(state, strategies[actor])
            state = state.apply(PASS if _unnoticed(state, chosen, table[actor], nerves) else chosen)
    return state


def _why_endless(state: State) -> str:
    if isinstance(state, NyoutState) and len(state.throws) > MOST_ACTIONS // 100:
        return "With bank, flat is so near 0 or 1 that nearly every throw earns another, and no piece moves."
    return "With these options, these strategies may never finish it."


def _choice(state: State, strategy: Strategy) -> Action:
    chosen = strategy.choose(state)
    try:
        return state.parse(chosen)
    except IllegalAction as error:
        raise IllegalAction(f"The strategy in seat {state.actor} chose wrongly: {error}") from None


def _unnoticed(state: State, chosen: Action, thrower: Reflexes, rng: Random) -> bool:
    if not isinstance(state, ChouetteState) or chosen.verb != "call":
        return False
    return thrower.reaction(combination(state.dice), rng) is None


def _race(state: ChouetteState, table: Sequence[Reflexes], rng: Random) -> list[Action]:
    """The calls in order of time, then the timeout. A tie goes to the thrower, then round the table."""
    made = combination(state.dice)
    times = {seat: table[seat].reaction(made, rng) for seat in state.still_in if seat not in state.called}
    heard = {seat: ms for seat, ms in times.items() if ms is not None and ms <= _WINDOW_MS}
    return [*(action("call", seat) for seat in sorted(heard, key=heard.__getitem__)), TIMEOUT]


def _chant(state: ChouetteState, table: Sequence[Reflexes], rng: Random) -> list[Action]:
    aims = {seat: table[seat].stop(state, seat, rng) for seat in state.still_in[1:]}
    reached = {seat: number for seat, number in aims.items() if number is not None and number <= state.chant_end}
    first = min(reached, key=reached.__getitem__, default=None)
    return [TIMEOUT if first is None else action("stop", first, reached[first])]
