"""How a turn of Cul-de-Chouette goes, from the throw to the calls, the guesses and the chant."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from folkwidgets.games.chouette import words
from folkwidgets.games.chouette.calls import Calls, people
from folkwidgets.games.chouette.chant import HIGHEST_STOP, Chant
from folkwidgets.games.chouette.dice import TableDice
from folkwidgets.games.chouette.guesses import Guesses
from folkwidgets.games.chouette.inputs import Inputs
from folkwidgets.games.chouette.shared import Reports
from folkwidgets.rules.chouette import ChouetteState, Combination, Phase, combination
from folkwidgets.rules.core import PASS, Action
from folkwidgets.widgets import reading
from folkwidgets.widgets.game.flow import Flow
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Message
from folkwidgets.words import _


class ChouetteFlow(Flow[ChouetteState]):
    _taken_back: tuple[ChouetteState, dict[int, int]] | None = None
    """A sirop that was undone before its die, with its guesses, which were no actions yet."""

    def begun(self) -> None:
        controller = self.controller
        self.dice, self.guesses = TableDice(controller), Guesses(controller)
        self.calls, self.chant = Calls(controller, self.dice), Chant(controller, self.dice)
        parts = (controller, self.calls, self.guesses, self.chant)
        self.reports = Reports(*parts) if controller.record.shared else None
        self.inputs = self.reports or Inputs(*parts)

    def played(self, before: ChouetteState, action: Action) -> None:
        self.dice.played()
        self.chant.clear()
        self.calls.played(before, action)
        self.guesses.played(action)
        if self.reports:
            self.reports.clear()
        sirop = action.verb == "sirop" and not self.controller.live
        if sirop and self._taken_back and self._taken_back[0] == self.controller.state:
            self.guesses.faces, self._taken_back = self._taken_back[1], None

    @property
    def calling(self) -> bool:
        return self.calls.open_window is not None

    def hurried(self) -> bool:
        return self.controller.timed and (self.calling or self.controller.state.phase is Phase.CHANT)

    def hides(self, state: ChouetteState) -> bool:
        """On a device of their own, the singer sees the scores."""
        return words.scores_hidden(state) and not (self.reports and self.controller.may(state.turn))

    def at_stake(self) -> bool:
        """Scores carried over from paper are a game too, though no move has been played here."""
        return super().at_stake() or any(self.controller.state.scores)

    def chooses(self, state: ChouetteState) -> bool:
        if state.phase is Phase.RACE:
            return not state.called and not self.controller.timed
        if state.phase is Phase.GUESS:
            return not state.guesses and bool(people(self.controller, state.still_in[1:]))
        return state.phase is not Phase.SIROP and super().chooses(state)

    def undo(self) -> None:
        state, guesses = self.controller.state, self.guesses.faces
        if not self.controller.undo():
            self.controller.notice = _("There is no second try at a call, a guess or the chant, so undo stops here.")
        elif state.phase is Phase.GUESS:
            self._taken_back = (state, guesses)

    # The throw.

    def _before_throwing(self) -> bool:
        """Throwing passes on a raise, and plays the guesses. False if a guess is still to come."""
        if self.controller.state.phase is Phase.RAISE:
            self.controller.play(PASS)
        return self.guesses.play()

    def throw(self, _message: Message | None = None) -> None:
        if not self._before_throwing():
            return
        throw = self.controller.match.next_throw()
        if self.controller.state.apply(throw).dice:
            self.controller.play(throw)
        else:
            self.inputs.hold_sirop(throw)

    def enter(self, face: int, _message: Message) -> None:
        if throw := self.dice.enter(face):
            self._before_throwing()
            self.controller.play(throw)

    # The computer.

    def computer_is_next(self) -> bool:
        controller, state = self.controller, self.controller.state
        if self.calling:  # A shared table has no clock but its people's.
            return (bool(self.reports) or not controller.timed) and not people(controller, state.still_in)
        if state.phase is Phase.CHANT:
            return not controller.timed and not people(controller, state.still_in[1:])
        if state.phase is Phase.GUESS and self.reports:
            return not self.reports.silent() and (self.guesses.rolling or not people(controller, [state.turn]))
        if state.phase is Phase.GUESS:
            return self.guesses.rolling or not people(controller, state.still_in)
        return state.phase is not Phase.RACE and super().computer_is_next()

    def pauses(self) -> int:
        """A beginner is still reading what the last turn scored, which the next throw replaces."""
        controller, state = self.controller, self.controller.state
        between_turns = state.phase in (Phase.RAISE, Phase.THROW) and controller.log.news
        return 3 if between_turns and "gentle" in controller.kinds else 1

    def computer_acts(self) -> None:
        state = self.controller.state
        if window := self.calls.open_window:
            self.inputs.close(window)
        elif state.phase is Phase.CHANT:
            self.inputs.hand_in_stops()
        elif state.phase is Phase.CHOICE:
            made = combination(state.dice)
            unnoticed = made is not Combination.NOTHING and self.calls.reaction(state.turn, made) is None
            if choice := PASS if unnoticed else self.controller.choice():
                self.controller.play(choice)
        elif state.phase is Phase.RAISE:
            super().computer_acts()
        else:
            self.throw()

    # What a reload must not forget.

    def table_after_undo(self) -> dict[str, Any]:
        return self.calls.kept() | {"count": self.chant.count}

    def table(self) -> dict[str, Any]:
        """With what people have put in that is not played yet. A seat with no guess or stop has 0."""
        seats = range(self.controller.state.players)
        entries = {
            "guesses": [self.guesses.faces.get(seat, 0) for seat in seats],
            "stops": [self.chant.typed.get(seat, 0) for seat in seats],
            "entered": list(self.dice.entered),
        }
        return self.table_after_undo() | {name: each for name, each in entries.items() if any(each)}

    def _read_by_seat(self, entries: object, highest: int) -> dict[int, int]:
        state = self.controller.state
        numbers = [reading.whole(each, 0, highest) for each in reading.items(entries, state.players)]
        others = people(self.controller, state.still_in[1:])
        return {seat: each for seat, each in enumerate(numbers) if each and seat in others}

    def resume(self, table: Mapping[str, Any]) -> None:
        controller, state = self.controller, self.controller.state
        with suppress(Unreadable):
            if state.phase is Phase.GUESS:
                self.guesses.faces = self.guesses.undone() or self._read_by_seat(table.get("guesses"), 6)
            elif state.phase is Phase.CHANT and not controller.timed:
                self.chant.typed = self._read_by_seat(table.get("stops"), HIGHEST_STOP)
            elif state.phase is Phase.CHANT and table.get("fall") == self.dice.falls:
                self.chant.count = reading.whole(table.get("count"), 0, state.chant_end)
            elif state.phase in (Phase.RAISE, Phase.THROW) and controller.referee:
                self.dice.entered = [reading.whole(face, 1, 6) for face in reading.items(table.get("entered"), 2)]
        if table.get("calling") is True and state.phase is Phase.SIROP and not controller.referee:
            self.throw()
        self.calls.resume(table)

    # A shared table.

    def follow_event(self, word: str, *details: Any) -> None:
        if self.reports:
            self.reports.follow(word, *details)

    def arrive(self) -> None:
        if self.reports:
            self.reports.arrive()

    def advance(self) -> None:
        if self.reports:
            self.reports.advance()

    def awaited(self) -> list[int]:
        reports = self.reports
        if reports and (reports.silent() or (self.controller.state.phase is Phase.CHANT and not reports.reporters())):
            return reports.silent()
        return super().awaited()
