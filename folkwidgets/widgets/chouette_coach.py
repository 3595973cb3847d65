"""The coach at Cul-de-Chouette, where it must never do the noticing."""

from folkwidgets.play.seats import PERSON
from folkwidgets.rules.chouette import ChouetteState, Phase
from folkwidgets.rules.core import PASS, Action
from folkwidgets.widgets.advice import Advice
from folkwidgets.widgets.chouette_flow import ChouetteFlow
from folkwidgets.words import _
from folkwidgets.words import coach as words


class ChouetteCoach(ChouetteFlow):
    def _quiet(self) -> str:
        state = self._now
        not_ours = state.phase is Phase.CHOICE and self._kinds[state.turn] != PERSON
        if self._calling or not_ours or state.phase in (Phase.RACE, Phase.CHANT):
            return _("The coach keeps quiet: noticing is your job.")
        return ""

    def _must_ask(self) -> bool:
        return self._now.phase is Phase.CHOICE

    def _question(self) -> ChouetteState:
        """Guesses are played as the die is rolled, so a person's may wait behind a computer's."""
        state = self._now
        while state.phase is Phase.GUESS and self._kinds[state.still_in[1 + len(state.guesses)]] != PERSON:
            state = state.apply(PASS)
        return self._now if state.phase is Phase.SIROP else state

    def _choice_name(self, state: ChouetteState, action: Action) -> str:
        return words.chouette_choice(state, action, self._names, self._school)

    def _reason(self, advice: Advice, action: Action) -> str:
        return words.chouette_reason(advice.state, action)

    def _tried_on_table(self) -> bool:
        return self._now.phase is Phase.CHOICE
