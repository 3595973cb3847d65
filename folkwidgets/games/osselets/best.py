"""Best play in osselets, under the skill model.

Any failure leads to the same place: the next player casts, and this one starts the stage again. So the way to win is
to make each stage as likely as it can be, whatever the others do. Whoever then loses the fewest turns comes first.
"""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from folkwidgets.analysis.best import TIE, check_choice
from folkwidgets.analysis.throws import handful
from folkwidgets.games.osselets.skill import Skill, skill
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action, round_the_table
from folkwidgets.rules.osselets import DONE, FACES, MISSED, SHEEP_ODDS, STAGES, Options, OsseletsState, Stage

_ENDLESS = 8
"""With more tries left than this, running out is less likely than one in a hundred million."""
_MOST_TURNS = 200
"""The clumsiest hand, with one try and the worst bones, loses about 50 turns in a whole game."""


def chances(state: OsseletsState, **people: Any) -> tuple[tuple[float, ...], bool]:
    """Each seat's chance to come first, and whether that is already settled."""
    hands = _hands(state, people)
    if state.ranking or state.players == 1:
        first = state.ranking[0] if state.ranking else 0
        return tuple(float(seat == first) for seat in range(state.players)), True
    clears = clearing(state, hands[state.turn])
    cleared, failed = _firsts(state, hands, True), _firsts(state, hands, False)
    return tuple(clears * one + (1 - clears) * other for one, other in zip(cleared, failed, strict=True)), False


def choices(state: OsseletsState, **people: Any) -> tuple[dict[Action, float], bool]:
    after = {action: chances(state.apply(action), **people) for action in state.actions()}
    return {action: each[state.turn] for action, (each, _) in after.items()}, all(exact for _, exact in after.values())


def best(state: OsseletsState, **people: Any) -> Action:
    """The likeliest way to clear the stage. Among equals, the shortest."""
    hand = _hands(state, people)[state.turn]
    clears = {action: clearing(state.apply(action), hand) for action in state.actions()}
    most = max(clears.values())
    return min((action for action in clears if clears[action] >= most - TIE), key=lambda each: _tosses(state, each))


def fewest_tosses(state: OsseletsState) -> list[Action]:
    """The choices, from the mother on, that clear this stage in the fewest tosses if none fails.

    >>> from folkwidgets.rules import osselets
    >>> fewest_tosses(osselets.start(stages=[3, 0]).apply("cast dos dos i dos dos"))
    ['mother 2', 'sweep 0 1 3 4']
    """
    if not isinstance(state, OsseletsState):
        raise TypeError(f"fewest_tosses takes a state of osselets, not {type(state).__name__}.")
    check_choice(state)
    plan = []
    while state.bones:
        plan.append(_shortest(state))
        state = _surely(state, plan[-1])
    return plan


def clearing(state: OsseletsState, hand: Skill) -> float:
    """The chance of clearing the stage without losing the turn."""
    if not state.bones:
        return _from_the_cast(state.stage, state.options, hand)
    if state.mother is None:
        return max(clearing(state.apply(mother), hand) for mother in state.actions())
    if state.task is None:
        return _from_the_ground(_plain(state), hand)
    toss, done, missed = hand.chances(state), state.apply(DONE), state.apply(MISSED)
    onward = clearing(done, hand) if done.bones else 1.0
    if missed == replace(state, task=None):  # Nothing has changed, so the same work is tried until it ends.
        return float(toss[DONE] / (1 - toss[MISSED])) * onward
    return float(toss[DONE]) * onward + (float(toss[MISSED]) * clearing(missed, hand) if missed.bones else 0.0)


def _hands(state: OsseletsState, people: dict[str, Any]) -> tuple[Skill, ...]:
    hands = check.settle(people, {"hands": "steady"})["hands"]
    levels = hands if check.is_list(hands) else [hands] * state.players
    if len(levels) != state.players:
        check.refuse("hands", f"a level, or a list of {state.players}, one for each seat", hands)
    return tuple(map(skill, levels))


def _plain(state: OsseletsState) -> OsseletsState:
    """One state for all those with the same work left, whichever the seat, the bones and the stage's face."""
    size, face = state.stage
    faces = [state.bones[bone] for bone in state.lying]
    if face is not None:
        faces = [FACES[shown != face] for shown in faces]
    tries, misses = state.options.tries, state.misses
    if tries is None or tries - misses > _ENDLESS:
        tries, misses = None, 0
    return OsseletsState(
        Options(1, len(STAGES), tries, state.options.gather, SHEEP_ODDS),
        stages=(STAGES.index(Stage(size, face and FACES[0])),),
        turn=0,
        bones=(FACES[0], *sorted(faces)),
        mother=0,
        gathered=state.gathered,
        misses=misses,
    )


@lru_cache(maxsize=8192)
def _from_the_ground(plain: OsseletsState, hand: Skill) -> float:
    return max(clearing(plain.apply(task), hand) for task in plain.actions())


@lru_cache(maxsize=16)
def _casts(odds: tuple[Fraction, ...]) -> dict[tuple[str, ...], Fraction]:
    return handful(dict(zip(FACES, odds, strict=True)), 5, tuple)


@lru_cache(maxsize=1024)
def _from_the_cast(stage: Stage, options: Options, hand: Skill) -> float:
    state = OsseletsState(options, (STAGES.index(stage),) * options.players, 0)
    return sum(float(odds) * clearing(replace(state, bones=cast), hand) for cast, odds in _casts(options.odds).items())


@lru_cache(maxsize=1024)
def _lost_turns(done: int, options: Options, hand: Skill) -> tuple[float, ...]:
    """The chance of losing 0, 1, 2... turns on the way from this many stages to the goal."""
    if done == options.goal:
        return (1.0,) + (0.0,) * (_MOST_TURNS - 1)
    clears = _from_the_cast(STAGES[done], options, hand)
    lost = [0.0]
    for later in _lost_turns(done + 1, options, hand):
        lost.append(clears * later + (1 - clears) * lost[-1])
    return tuple(lost[1:])


def _firsts(state: OsseletsState, hands: tuple[Skill, ...], cleared: bool) -> tuple[float, ...]:
    """Each seat's chance once this stage is cleared, or the turn is lost."""
    stages = tuple(done + (cleared and seat == state.turn) for seat, done in enumerate(state.stages))
    return _race(stages, state.turn + (not cleared), state.options, hands)


@lru_cache(maxsize=256)
def _race(stages: tuple[int, ...], turn: int, options: Options, hands: tuple[Skill, ...]) -> tuple[float, ...]:
    lost = [_lost_turns(done, options, hand) for done, hand in zip(stages, hands, strict=True)]
    firsts, unfinished, nobody = [0.0] * len(stages), [1.0] * len(stages), 1.0
    for turns in range(_MOST_TURNS):
        for seat in round_the_table(turn, len(stages)):
            finishes = nobody * lost[seat][turns] / unfinished[seat]
            firsts[seat] += finishes
            unfinished[seat] -= lost[seat][turns]
            nobody -= finishes
            if nobody < TIE:
                return tuple(firsts)
    return tuple(firsts)


def _surely(state: OsseletsState, choice: Action) -> OsseletsState:
    after = state.apply(choice)
    return after.apply(DONE) if after.task else after


def _shortest(state: OsseletsState) -> Action:
    return min(state.actions(), key=lambda choice: _tosses(state, choice))


def _tosses(state: OsseletsState, choice: Action) -> int:
    after = _surely(state, choice)
    return (state.mother is not None) + (_tosses_left(_plain(after)) if after.bones else 0)


@lru_cache(maxsize=4096)
def _tosses_left(plain: OsseletsState) -> int:
    return min(_tosses(plain, choice) for choice in plain.actions())
