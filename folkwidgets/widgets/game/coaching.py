"""What a game tells the coach and the review. As it stands, it suits any game that has best play."""

from collections.abc import Iterable
from typing import Generic

from folkwidgets.play.match import S
from folkwidgets.rules.core import Action
from folkwidgets.widgets.game.advice import Advice, advise
from folkwidgets.widgets.game.view import View
from folkwidgets.words import _


class Coaching(Generic[S]):
    def __init__(self, view: View[S]) -> None:
        self.view, self.controller = view, view.controller

    @staticmethod
    def advise(state: S, side: int, choosing: bool) -> Advice:
        """Static, because it runs as a job, perhaps in another worker."""
        return advise(state, side, choosing)

    # Words.

    def choice_name(self, state: S, choice: Action) -> str:
        return self.view.action_name(choice)

    def reason(self, advice: Advice, choice: Action) -> str:
        return _("The coach finds nothing better.")

    def goal(self, advice: Advice) -> str:
        """The title of the chances, if they are not chances to win."""
        return ""

    def legend(self, advice: Advice) -> str:
        """What the marks mean that the view draws from the advice."""
        return ""

    def hand(self, share: float) -> tuple[str, str]:
        """A title and a sentence for what timed tasks did to a side's chance."""
        return _("Hand"), ""

    # What the coach says in place of advice, if anything.

    def quiet(self) -> str:
        """Why it says nothing now, in words that give nothing away."""
        return ""

    def before_asking(self) -> str:
        """Until a hint is asked for, where even the chance to win would do a player's noticing."""
        return ""

    def without_chances(self) -> str:
        """While the flow hides something that the chances would give away."""
        return _("The coach keeps quiet: noticing is your job.")

    # Choices.

    def position(self) -> S:
        """The state to advise on."""
        return self.controller.state

    def playable(self, advice: Advice) -> Advice:
        """Without what the rules allow but this table no longer does."""
        return advice

    def tried_on_table(self, state: S) -> bool:
        """Whether one tap on the table makes a second try here. The list of choices always does."""
        return True

    def kind_of(self, state: S, choice: Action) -> object:
        """Equal for choices that a player would not tell apart."""
        return choice

    def distinct(self, state: S, choices: Iterable[Action]) -> list[Action]:
        first: dict[object, Action] = {}
        for choice in choices:
            first.setdefault(self.kind_of(state, choice), choice)
        return list(first.values())
