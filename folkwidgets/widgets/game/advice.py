"""What the coach knows of a position, and the review of a game. Jobs work it out, so it holds no widget or words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from folkwidgets.analysis.best import action_chances, best_action, win_chances
from folkwidgets.analysis.reviewing import LUCK, review
from folkwidgets.play.match import S
from folkwidgets.rules import State
from folkwidgets.rules.core import Action
from folkwidgets.widgets import background

WORTH_A_RETRY = 0.001
_AS_GOOD_AS_WON = 0.99


@dataclass(frozen=True)
class Advice:
    state: Any
    side: int
    chance: float
    exact: bool
    choices: dict[Action, float]
    """The actor's chance after each action, the best first."""

    @property
    def best(self) -> Action | None:
        return next(iter(self.choices), None)

    def among(self, choices: dict[Action, float]) -> "Advice":
        return replace(self, choices=choices, chance=next(iter(choices.values()), self.chance))


Adviser = Callable[[S, int, bool], Advice]


def advise(state: State, side: int, choosing: bool) -> Advice:
    chances = win_chances(state)
    choices = ranked(action_chances(state), best_action(state)) if choosing else {}
    return Advice(state, side, chances[side], chances.exact, {}).among(choices)


def ranked(after: dict[Action, float], best: Action) -> dict[Action, float]:
    return {each: after[each] for each in sorted(after, key=lambda each: (each != best, -after[each]))}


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


def story_of(states: Sequence[S], record: list[Action], people: list[int], advise: Adviser[S]) -> Story:
    found = review(states[0], record, lambda done, total: background.report(done / total), background.cancelled)
    sides = len(found.luck)
    own = [-sum(each.loss for each in found.mistakes if each.seat % sides == side) for side in range(sides)]
    others = [both - theirs for both, theirs in zip(found.choices, own, strict=True)]
    slips = [
        Slip(each.index, each.played, each.loss, advise(states[each.index], each.seat % sides, True))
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
