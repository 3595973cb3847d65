"""A whole game with no screen."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeVar, overload

from folkwidgets.analysis.chance import draw, seeded
from folkwidgets.analysis.history import Row, history_of
from folkwidgets.analysis.players import Bot, Player, Strategy, as_strategy
from folkwidgets.game_list import game_of
from folkwidgets.rules import CHANCE, IllegalAction, State
from folkwidgets.rules.core import Action
from folkwidgets.rules.options import flag, is_list, refuse

S = TypeVar("S", bound=State)

MOST_ACTIONS = 100_000


class Endless(ValueError):
    """A game that is not over after MOST_ACTIONS."""


@overload
def play_out(start: S, strategies: Sequence[Bot], seed: int | None = None, *, history: Literal[False] = False) -> S: ...
@overload
def play_out(start: S, strategies: Sequence[Bot], seed: int | None = None, *, history: Literal[True]) -> list[Row]: ...
def play_out(start: S, strategies: Sequence[Bot], seed: int | None = None, *, history: bool = False) -> S | list[Row]:
    """The final state of a game played from `start`, with a strategy or a function of the state for each seat.

    The seed decides the throws, races and tosses. A strategy of your own has the steady player's reflexes and hand.
    A game that is not over after 100,000 actions raises ValueError. With `history`, the result is a dict for each
    action instead.

    >>> from folkwidgets.analysis import player
    >>> from folkwidgets.rules import nyout
    >>> play_out(nyout.start(), [player("steady", 1), player("easy", 1)], seed=1).winner in (0, 1)
    True
    """
    if flag("history", history):
        played = list(steps(start, strategies, seed))
        return history_of([start, *(state for _action, state in played)], [action for action, _state in played])
    end = start
    for _action, end in steps(start, strategies, seed):  # noqa: B007
        pass
    return end


def steps(
    start: S, strategies: Sequence[Bot], seed: int | None, choice: Callable[[State, Strategy], Action] | None = None
) -> Iterator[tuple[Action, S]]:
    """Each action, and the state that follows it. `choice` asks a strategy, and checks its answer."""
    game = game_of(start, "play_out needs a state")
    timed, attempt, choice = game.timed, game.attempt, choice or _choice
    if not is_list(strategies) or len(strategies) != start.players:
        refuse("strategies", f"a list of {start.players}, one for each seat", strategies)
    seated = [as_strategy(each) for each in strategies]
    for strategy in seated:
        if isinstance(strategy, type) or not callable(getattr(strategy, "choose", None)):
            may_be = "a function of the state, or an object with a choose(state) method, such as player('easy')"
            refuse("each of strategies", may_be, strategy)
    levels = [strategy.level if isinstance(strategy, Player) else "steady" for strategy in seated]
    # Throws have their own sequence, so that two strategies can be compared on the same luck.
    throws, nerves = seeded(seed, "throws"), seeded(seed, "nerves")
    state, played = start, 0
    while (actor := state.actor) is not None:
        if (played := played + 1) > MOST_ACTIONS:
            why = game.why_endless(state) or "With these options, these strategies may never finish it."
            raise Endless(f"The game is not over after {MOST_ACTIONS:,} actions. {why}")
        if actor is CHANCE:
            action = draw(state.chances(), throws)
            yield action, (state := state.apply(action))
        elif isinstance(actor, int):
            chosen = choice(state, seated[actor])
            action = state.parse(attempt(state, chosen, levels[actor], nerves)) if attempt else chosen
            yield action, (state := state._after(action))
        elif timed is None:
            raise TypeError(f"It is for {actor.name} to act, and the game {game.name!r} has no `timed` to say how.")
        else:
            for each in timed(state, levels, nerves):
                if state.actor is actor:
                    action = state.parse(each)
                    yield action, (state := state._after(action))


def _choice(state: State, strategy: Strategy) -> Action:
    chosen = strategy.choose(state)
    try:
        return state.parse(chosen)
    except IllegalAction as error:
        raise IllegalAction(f"The strategy in seat {state.actor} chose wrongly: {error}") from None
