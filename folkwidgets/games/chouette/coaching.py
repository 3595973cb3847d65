"""The coach at Cul-de-Chouette, where it must never do the noticing."""

from dataclasses import replace

from folkwidgets.games.chouette import words as chouette
from folkwidgets.games.chouette.flow import ChouetteFlow
from folkwidgets.play.seats import PERSON
from folkwidgets.rules.chouette import ChouetteState, Combination, Phase
from folkwidgets.rules.core import PASS, Action
from folkwidgets.widgets.game.advice import Advice
from folkwidgets.widgets.scene import Message
from folkwidgets.words import _
from folkwidgets.words import coach as words


class ChouetteCoach(ChouetteFlow):
    def _quiet(self) -> str:
        state = self._now
        not_ours = state.phase is Phase.CHOICE and self._kinds[state.turn] != PERSON
        if self._calling or not_ours or state.phase in (Phase.RACE, Phase.CHANT):
            return _("The coach keeps quiet: noticing is your job.")
        if self._call_used and not chouette.may_sirop(state):
            return chouette.choice_hint(state, may_shout=False)
        return ""

    @property
    def _call_used(self) -> bool:
        return self._now.phase is Phase.CHOICE and self._has_called(self._now.turn)

    def _shout(self, seat: int, made: Combination, message: Message) -> None:
        self._advice = None  # A wrong call leaves the position as it was, with one choice fewer.
        super()._shout(seat, made, message)

    def _playable(self, advice: Advice) -> Advice:
        if not self._call_used:
            return advice
        choices = {each: chance for each, chance in advice.choices.items() if each.verb != "call"}
        return replace(advice, choices=choices, chance=next(iter(choices.values()), advice.chance))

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
        if action == PASS and self._call_used:
            return _("Your call is used up, and a sirop is not worth its risk.")
        return words.chouette_reason(advice.state, action)

    def _tried_on_table(self) -> bool:
        return self._now.phase is Phase.CHOICE
