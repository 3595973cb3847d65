"""What the coach knows of a position, and the review of a game. Errands work it out, so it holds no widget or words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import isclose
from typing import Any

from folkwidgets.analysis.best import action_chances, best_action, win_chances
from folkwidgets.analysis.reviewing import LUCK, review
from folkwidgets.games.nyout.danger import hit_chance, quick_dangers
from folkwidgets.games.osselets.best import clearing
from folkwidgets.games.osselets.skill import skill
from folkwidgets.rules import State
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import Move, NyoutState
from folkwidgets.rules.osselets import OsseletsState
from folkwidgets.rules.stations import HOME
from folkwidgets.widgets.background import Errand

WORTH_A_RETRY = 0.001
_AS_GOOD_AS_WON = 0.99


@dataclass(frozen=True)
class Advice:
    state: Any
    side: int
    chance: float
    exact: bool
    choices: dict[Action, float] = field(default_factory=dict)
    """The actor's chance after each action, the best first."""
    dangers: dict[str, Fraction] = field(default_factory=dict)
    risk: tuple[Fraction, Fraction] = (Fraction(0), Fraction(0))
    """The danger to the piece that the best move takes, where it stands and where it goes."""
    of_stage: bool = False
    """In osselets with no first place at stake, the chances are those of clearing the stage."""

    @property
    def best(self) -> Action | None:
        return next(iter(self.choices), None)


def advise(state: State, side: int, choosing: bool) -> Advice:
    chances = win_chances(state)
    if isinstance(state, OsseletsState) and chances.exact:
        return _for_the_stage(state, choosing)
    choices = _ranked(state, action_chances(state)) if choosing else {}
    chance = next(iter(choices.values()), chances[side])
    if not isinstance(state, NyoutState):
        return Advice(state, side, chance, chances.exact, choices)
    danger, risk = quick_dangers(state, side), (Fraction(0), Fraction(0))
    own: dict[Action, Move] = {move: move for move in state.moves() if move.side == side}
    # A target's danger is that after the move, which changes what a rival can do. The best move comes last.
    for choice in reversed(choices):
        risk = Fraction(0), Fraction(0)
        if (move := own.get(choice)) and move.to != HOME:
            risk = danger.get(move.origin, Fraction(0)), hit_chance(state.apply(move), move.to, side)
            if move.to not in state.places[side]:
                danger[move.to] = risk[1]
    return Advice(state, side, chance, chances.exact, choices, danger, risk)


def _ranked(state: State, after: dict[Action, float]) -> dict[Action, float]:
    best = best_action(state)
    if isinstance(state, OsseletsState):  # The table says to turn a bone first, so agree when that is as good.
        best = next((each for each in after if each.verb == "turn" and isclose(after[each], after[best])), best)
    return {each: after[each] for each in sorted(after, key=lambda each: (each != best, -after[each]))}


def _for_the_stage(state: OsseletsState, choosing: bool) -> Advice:
    hand = skill("steady")
    choices = _ranked(state, {each: clearing(state.apply(each), hand) for each in state.actions()}) if choosing else {}
    return Advice(state, state.turn, clearing(state, hand), False, choices, of_stage=True)


@dataclass(frozen=True)
class Slip:
    step: int
    """How many actions came before it."""
    played: Action
    cost: float
    advice: Advice


@dataclass(frozen=True)
class Story:
    record: list[Action]
    chances: Sequence[Sequence[float]]
    exact: bool
    luck: Sequence[float]
    own_choices: Sequence[float]
    others_choices: Sequence[float]
    hand: Sequence[float]
    slips: list[Slip]
    let_go: dict[int, int]
    """The steps at which a side had as good as won and then lost that by no fault of the throws, with the side."""


def story_of(states: Sequence[State], record: list[Action], people: list[int], errand: Errand["Story"]) -> Story:
    def report(done: int, total: int) -> None:
        errand.progress = done / total

    found = review(states[0], record, report, errand.cancelled)
    sides = len(found.luck)
    own = [-sum(each.loss for each in found.mistakes if each.seat % sides == side) for side in range(sides)]
    others = [both - theirs for both, theirs in zip(found.choices, own, strict=True)]
    slips = [
        Slip(each.index, each.played, each.loss, advise(states[each.index], each.seat % sides, choosing=True))
        for each in found.costliest(people)
        if each.loss >= WORTH_A_RETRY
    ]
    let_go = {
        step: side
        for step, cause in enumerate(found.causes)
        for side, (was, now) in enumerate(zip(found.chances[step], found.chances[step + 1], strict=True))
        if cause != LUCK and was >= _AS_GOOD_AS_WON and now < was - 0.05
    }
    return Story(record, found.chances, found.exact, found.luck, own, others, found.hand, slips, let_go)


def kind_of(state: State, action: Action) -> object:
    """Equal for choices that differ only in which of two like bones they take."""
    if isinstance(state, OsseletsState):
        turned_to = action.words[1] if action.verb == "turn" else None
        return action.verb, tuple(sorted(state.bones[bone] for bone in action.numbers)), turned_to
    return action


def distinct(state: State, actions: Iterable[Action]) -> list[Action]:
    first: dict[object, Action] = {}
    for action in actions:
        first.setdefault(kind_of(state, action), action)
    return list(first.values())
