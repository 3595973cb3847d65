"""The coach at osselets, where like bones make like choices and a stage may be all that is at stake."""

from math import isclose

from folkwidgets.analysis.best import best_action, win_chances
from folkwidgets.games.osselets.best import clearing
from folkwidgets.games.osselets.skill import skill
from folkwidgets.rules.core import Action
from folkwidgets.rules.osselets import GATHER, OsseletsState
from folkwidgets.widgets.game.advice import Advice, advise, ranked
from folkwidgets.widgets.game.coaching import Coaching
from folkwidgets.words import _, ngettext
from folkwidgets.words.coach import EVEN


class StageAdvice(Advice):
    """With no first place at stake, the chances are those of clearing the stage."""


class OsseletsCoaching(Coaching[OsseletsState]):
    @staticmethod
    def advise(state: OsseletsState, side: int, choosing: bool) -> Advice:
        if win_chances(state).exact:
            hand = skill("steady")
            after = {each: clearing(state.apply(each), hand) for each in state.actions()} if choosing else {}
            return StageAdvice(state, state.turn, clearing(state, hand), False, _turning_first(state, after))
        advice = advise(state, side, choosing)
        return advice.among(_turning_first(state, advice.choices))

    def choice_name(self, state: OsseletsState, choice: Action) -> str:
        return choice_name(state, choice)

    def reason(self, advice: Advice, choice: Action) -> str:
        return reason(advice.state, choice)

    def kind_of(self, state: OsseletsState, choice: Action) -> object:
        turned_to = choice.words[1] if choice.verb == "turn" else None
        return choice.verb, tuple(sorted(state.bones[bone] for bone in choice.numbers)), turned_to

    def goal(self, advice: Advice) -> str:
        return _("Chance to clear the stage") if isinstance(advice, StageAdvice) else ""

    def tried_on_table(self, state: OsseletsState) -> bool:
        return state.mother is None

    def hand(self, share: float) -> tuple[str, str]:
        if abs(share) < EVEN:
            return _("Hand"), _("The tosses went as expected.")
        return _("Hand"), _("The tosses went well.") if share > 0 else _("The tosses went badly.")


def _turning_first(state: OsseletsState, after: dict[Action, float]) -> dict[Action, float]:
    """The table says to turn a bone first, so agree when that is as good."""
    if not after:
        return after
    best = best_action(state)
    turns = (each for each in state.actions() if each.verb == "turn" and isclose(after[each], after[best]))
    return ranked({each: after[each] for each in state.actions()}, next(turns, best))


def choice_name(state: OsseletsState, choice: Action) -> str:
    if choice == GATHER:
        return _("Gather the bones")
    face = state.bones[choice.numbers[0]]
    if choice.verb == "mother":
        return _("Take a bone showing {face} for the mother", face=face)
    if choice.verb == "turn":
        return _("Turn a bone from {face} to {to}", face=face, to=choice.words[1])
    return ngettext("Pick up a bone", "Sweep {n} bones", len(choice.numbers))


def reason(state: OsseletsState, choice: Action) -> str:
    if choice == GATHER:
        return _("It costs a toss, but bones that lie together are easier to sweep.")
    if choice.verb == "mother":
        rest = [face for bone, face in enumerate(state.bones) if bone != choice.numbers[0]]
        turns = 4 - (rest.count(state.stage.face) if state.stage.face else len(set(rest)))
        if not turns:
            return _("Then no bone needs turning.")
        return ngettext(
            "The mother needs no turning, so that leaves {n} bone to turn.",
            "The mother needs no turning, so that leaves {n} bones to turn.",
            turns,
        )
    if choice.verb == "turn":
        return _("It must be turned before it can be swept.")
    if len(choice.numbers) == len(state.lying):
        return _("That finishes the stage.")
    return ngettext("It already shows the right face.", "They already show the right face.", len(choice.numbers))
