"""What people's shouts, guesses and stops do at one screen, where each counts as soon as it is heard."""

from collections.abc import Mapping
from dataclasses import dataclass

from folkwidgets.games.chouette.calling import Window
from folkwidgets.games.chouette.calls import Calls, people
from folkwidgets.games.chouette.chant import Chant
from folkwidgets.games.chouette.guesses import Guesses
from folkwidgets.rules.chouette import RACES, ChouetteState, Combination
from folkwidgets.rules.core import Action, action
from folkwidgets.widgets import reading
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Message


@dataclass
class Inputs:
    controller: Controller[ChouetteState]
    calls: Calls
    guesses: Guesses
    chant: Chant

    # The calling window.

    def has_called(self, seat: int) -> bool:
        return self.calls.has_called(seat)

    def hold_sirop(self, throw: Action) -> None:
        self.calls.hold_sirop(throw)

    def race(self, window: Window, message: Message) -> None:
        heard = self.calls.read(window.state, message.get("calls"))
        now = None if message.get("closed") is True else reading.milliseconds(message.get("now"))
        for call in heard:
            self.calls.hear(window, *call)
        self.calls.decide(window, now)

    def go_on(self, window: Window, _message: Message) -> None:
        self.close(window)

    def close(self, window: Window) -> None:
        self.calls.decide(window)

    def shout(self, seat: int, made: Combination, _message: Message) -> None:
        """A shout with no clock: in the untimed form, or the thrower's once the window has closed."""
        controller, window = self.controller, self.calls.current_window()
        if window.open and controller.timed:
            raise Unreadable
        right = self.calls.hear(window, seat, made, 0)
        if not right or made in RACES:  # Its verdict is on show.
            controller.settle()
        if controller.guided and not right:
            return  # The step is tried again. Settled, the throw would score beside the wrong call.
        if not window.open:
            if right:
                controller.play(action("call", seat))
        elif (right and made not in RACES) or set(people(controller, controller.state.still_in)) <= set(window.calls):
            self.close(window)

    # The sirop.

    def guess(self, seat: int, face: int, _message: Message) -> None:
        self.guesses.toggle(seat, face)

    # The chant.

    def sing(self, _message: Message) -> None:
        """The browser asks for each number in turn, so it never learns where the count will end."""
        stops = {seat: number for seat, number in self.chant.computer_stops().items() if number <= self.chant.count}
        if stops or self.chant.count == self.controller.state.chant_end:
            self.end_chant(stops)
        else:
            self.chant.count += 1

    def stop(self, seat: int, message: Message) -> None:
        self.end_chant({seat: self.chant.read_stop(message)})

    def hand_in_stops(self, _message: Message | None = None) -> None:
        if self.chant.accepts_typed():
            self.score_stops()

    def score_stops(self, _message: Message | None = None) -> None:
        self.end_chant(self.chant.typed | self.chant.computer_stops())

    def end_chant(self, stops: Mapping[int, int]) -> None:
        self.chant.explain(stops)
        self.chant.end(stops)
