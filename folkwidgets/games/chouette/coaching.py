"""The coach at Cul-de-Chouette, where it must never do the noticing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from folkwidgets.games.chouette import words
from folkwidgets.play.seats import PERSON
from folkwidgets.rules.chouette import FACES, RAISE_LOST, ChouetteState, Combination, Phase, combination, sirop_succeeds
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.widgets.game.advice import Advice
from folkwidgets.widgets.game.coaching import Coaching
from folkwidgets.words import _, listed, ngettext
from folkwidgets.words.coach import EVEN

if TYPE_CHECKING:
    from folkwidgets.games.chouette.view import ChouetteView


class ChouetteCoaching(Coaching[ChouetteState]):
    view: "ChouetteView"

    @property
    def _call_used(self) -> bool:
        state = self.controller.state
        return state.phase is Phase.CHOICE and self.view.flow.calls.has_called(state.turn)

    def quiet(self) -> str:
        state = self.controller.state
        not_ours = state.phase is Phase.CHOICE and self.controller.kinds[state.turn] != PERSON
        if self.view.flow.calling or not_ours or state.phase in (Phase.RACE, Phase.CHANT):
            return _("The coach keeps quiet: noticing is your job.")
        if self._call_used and not words.may_sirop(state):
            return words.choice_hint(state, may_shout=False)
        return ""

    def before_asking(self) -> str:
        return _("Look at the dice first.") if self.controller.state.phase is Phase.CHOICE else ""

    def without_chances(self) -> str:
        return _("Three dice alike: shout « Sloubi ! » The chances stay hidden with the scores.")

    def position(self) -> ChouetteState:
        """Guesses are played as the die is rolled, so a person's may wait behind a computer's."""
        state, kinds = self.controller.state, self.controller.kinds
        while state.phase is Phase.GUESS and kinds[state.still_in[1 + len(state.guesses)]] != PERSON:
            state = state.apply(PASS)
        return self.controller.state if state.phase is Phase.SIROP else state

    def playable(self, advice: Advice) -> Advice:
        if not self._call_used:
            return advice
        return advice.among({each: chance for each, chance in advice.choices.items() if each.verb != "call"})

    def choice_name(self, state: ChouetteState, choice: Action) -> str:
        return choice_name(state, choice, self.controller.names, words.for_school(self.controller.manner))

    def reason(self, advice: Advice, choice: Action) -> str:
        if choice == PASS and self._call_used:
            return _("Your call is used up, and a sirop is not worth its risk.")
        return reason(advice.state, choice)

    def tried_on_table(self, state: ChouetteState) -> bool:
        return state.phase is Phase.CHOICE

    def hand(self, share: float) -> tuple[str, str]:
        if abs(share) < EVEN:
            return _("Reflexes"), _("The races were about even.")
        return _("Reflexes"), _("Quick eyes helped.") if share > 0 else _("The races went badly.")


def choice_name(state: ChouetteState, choice: Action, names: Sequence[str], school: bool) -> str:
    match choice.verb:
        case "call":
            return _("Shout « {shout} »", shout=words.shout(combination(state.dice), school))
        case "sirop":
            return _("Roll the {face} again", face=choice.numbers[0])
        case "guess":
            return _("Guess {face}", face=choice.numbers[0])
        case "raise":
            return _("Challenge {name} for 15", name=names[choice.numbers[0]])
    return {Phase.RAISE: _("Throw with no challenge"), Phase.GUESS: _("Make no guess")}.get(state.phase, _("Pass"))


def _good_faces(state: ChouetteState, sirop: Action) -> list[int]:
    rolling = state.apply(sirop)
    return [face for face in FACES if sirop_succeeds(state.dice, rolling.rolled(face))]


def reason(state: ChouetteState, choice: Action) -> str:
    match choice.verb:
        case "call" if combination(state.dice) is Combination.CHOUETTE:
            pair = sorted(state.dice)[1]
            return _("The pair of {face} is sure to score {face} × {face} = {points}.", face=pair, points=pair**2)
        case "call":
            return _("Three dice alike score only if you shout.")
        case "sirop":
            faces = _good_faces(state, choice)
            odds = ngettext(
                "Only a {faces} works: {n} chance in 6.",
                "The faces {faces} work: {n} chances in 6.",
                len(faces),
                faces=listed(faces),
            )
            return f"{odds} {_('If it fails, you could be out.')}" if _risks_going_out(state, choice) else odds
        case "guess":
            points = (sum(state.rolled(choice.numbers[0])) + 1) // 2
            return _("A guess is free, and every face is as likely. This one would win you {points}.", points=points)
        case "raise" if state.options.negative == "exclude" and state.scores[state.turn] < RAISE_LOST:
            return _("You are far behind: it could move 15 points to you. But if it fails, losing 5 can put you out.")
        case "raise":
            return _("You are behind: it could move 15 points from your rival to you, and risks only 5.")
    if state.phase is Phase.RAISE:
        return _("You may challenge only once, and now is not the best time.")
    if action("call", state.turn) in state.actions():
        return _why_not_call(state)
    sirops = [each for each in state.actions() if each.verb == "sirop"]
    if choice == PASS and sirops:
        fails = 6 - max(len(_good_faces(state, sirop)) for sirop in sirops)
        return _("Even the safest sirop fails {fails} times in 6, and then costs the sum of the dice.", fails=fails)
    return _("The coach finds nothing better.")


def _why_not_call(state: ChouetteState) -> str:
    """A few points can open a raise to a rival, or close one's own."""
    seat = state.turn
    called, passed = state.apply(action("call", seat)), state.apply(PASS)
    if called.phase is not Phase.CHANT and called.actor is not None and passed.actor is not None:
        rivals = [rival for rival in state.still_in if rival != seat]
        if any(seat in _may_raise(called, rival) - _may_raise(passed, rival) for rival in rivals):
            return _("Shouting would score, but then a rival could challenge you.")
        if _may_raise(passed, seat) and not _may_raise(called, seat):
            return _("Shouting would score, but you would no longer be far enough behind to challenge.")
    return _("Shouting would score, but here the coach finds that it would not help you win.")


def _may_raise(state: ChouetteState, seat: int) -> set[int]:
    """Against whom, if it were this seat's turn."""
    raises = replace(state, turn=seat, phase=Phase.RAISE).actions()
    return {each.numbers[0] for each in raises if each != PASS}


def _risks_going_out(state: ChouetteState, sirop: Action) -> bool:
    rolling, good = state.apply(sirop), _good_faces(state, sirop)
    worst = max(sum(rolling.rolled(face)) for face in FACES if face not in good)
    stake = worst + RAISE_LOST * (state.rival is not None)
    return state.options.negative == "exclude" and state.scores[state.turn] < stake
