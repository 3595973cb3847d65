"""The gentle computer never runs away with a game: it hands the bones over by dropping the mother, and says so."""

from collections.abc import Sequence
from itertools import takewhile

from folkwidgets.games.osselets.skill import skill
from folkwidgets.play.match import Match
from folkwidgets.rules.core import Action
from folkwidgets.rules.osselets import DONE, DROPPED, OsseletsState


def hands_over(states: Sequence[OsseletsState]) -> bool:
    """Whether the toss in the air comes after a stage finished in this turn, or would win in the seat's first turn."""
    state = states[-1]
    seat = state.turn
    if len(state.ranking) + 1 >= state.players:
        return False  # There is nobody to hand them to.
    turn = list(takewhile(lambda each: each.turn == seat, reversed(states)))
    if turn[-1].stages[seat] < state.stages[seat]:
        return True
    return seat in state.apply(DONE).ranking and all(each.turn != seat for each in states[: -len(turn)])


def modelled_toss(match: Match[OsseletsState], level: str) -> Action:
    """How the toss in the air goes for a hand of this level. The seed and the record alone decide it."""
    if level == "gentle" and hands_over(match.states):
        return DROPPED
    return skill(level).toss(match.state, match.rng("hand", len(match.record)))
