"""Cul-de-Chouette at a shared table. Each device times its own player and reports; nothing counts until all have."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from folkwidgets.games.chouette.calling import Verdict, Window
from folkwidgets.games.chouette.calls import people
from folkwidgets.games.chouette.inputs import Inputs
from folkwidgets.rules.chouette import Combination, Phase
from folkwidgets.rules.core import Action, action
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Message


@dataclass
class Reports(Inputs):
    by_seat: dict[int, Any] = field(default_factory=dict)
    """A shout and its time in a race, a number in the chant, or None for silence.

    They are in the order of their arrival, which decides a race with no clock.
    """
    _shown: set[int] = field(default_factory=set)
    _decided: list[Action] = field(default_factory=list)

    @property
    def mine(self) -> int | None:
        return self.controller.record.mine

    def _announce(self, word: str, *details: object) -> None:
        self.controller.record.announce(word, *details)

    def clear(self) -> None:
        self.by_seat, self._shown = {}, set()

    def follow(self, word: str, *details: Any) -> None:
        match word:
            case "shown":
                self._shown.add(details[0])
            case "report":
                self.by_seat[details[0]] = details[1]
            case "guess":
                self.guesses.faces[details[0]] = details[1]
            case "sirop":
                self.clear()
                self.calls.hold_sirop(Action(details[0]))
            case "heard" if window := self.calls.window:
                for seat, made, ms in details[0]:
                    self.calls.hear(window, seat, Combination(made), ms)
                if window.open:
                    self._decided = window.decide(None)
                    self.calls.explain(window)
                    self.clear()
                    self.controller.moved_on()
            case "stops":
                self.chant.explain(dict(details[0]))

    # Who must report.

    def reporters(self) -> list[int]:
        state = self.controller.state
        if self.calls.open_window:
            return people(self.controller, state.still_in)
        return people(self.controller, state.still_in[1:]) if state.phase in (Phase.CHANT, Phase.GUESS) else []

    def silent(self) -> list[int]:
        answered = self.guesses.faces if self.controller.state.phase is Phase.GUESS else self.by_seat
        return [seat for seat in self.reporters() if seat not in answered]

    def _report(self, what: object) -> None:
        if self.mine in self.silent():
            self._announce("report", self.mine, what)

    def _show_task(self) -> None:
        if self.mine in self.silent() and self.mine not in self._shown:
            self._announce("shown", self.mine)

    def arrive(self) -> None:
        if self.mine in self._shown:
            self._report(None)

    def advance(self) -> None:
        if not self.reporters() or self.silent():
            return
        if window := self.calls.open_window:
            self.close(window)
        elif self.controller.state.phase is Phase.CHANT:
            self.end_chant(self._stops())

    # The calling window.

    def has_called(self, seat: int) -> bool:
        return self.calls.has_called(seat) or (self.calls.open_window is not None and seat in self.by_seat)

    def hold_sirop(self, throw: Action) -> None:
        self._announce("sirop", throw)

    def race(self, window: Window, message: Message) -> None:
        heard = self.calls.read(window.state, message.get("calls"))
        if any(seat != self.mine for seat, _made, _ms in heard):
            raise Unreadable
        if heard or message.get("closed") is True:
            self._report(heard[0][1:] if heard else None)
        else:
            self._show_task()

    def go_on(self, window: Window, _message: Message) -> None:
        self._report(None)

    def close(self, window: Window) -> None:
        reported = [(seat, *call) for seat, call in self.by_seat.items() if call and seat in self.reporters()]
        self._announce("heard", [*reported, *self.calls.of_computers(window)])
        self.calls.play(self._decided)

    def shout(self, seat: int, made: Combination, _message: Message) -> None:
        if not self.calls.open_window:
            self._announce("heard", [[seat, made, 0]])
            if self.calls.window and self.calls.window.calls[seat].verdict is Verdict.RIGHT:
                self.controller.play(action("call", seat))
        elif not self.controller.timed:
            self._report([made, 0])

    # The sirop.

    def guess(self, seat: int, face: int, _message: Message) -> None:
        self._announce("guess", seat, face)

    # The chant.

    def _stops(self) -> dict[int, int]:
        reported = {seat: number for seat, number in self.by_seat.items() if number and seat in self.reporters()}
        return reported | self.chant.computer_stops()

    def sing(self, message: Message) -> None:
        """Each device counts at its own pace. Once a lower number has been taken, there is nothing left to stop."""
        if not self.reporters():
            return super().sing(message)
        self._show_task()
        if self.chant.count < min([self.controller.state.chant_end, *self._stops().values()]):
            self.chant.count += 1
        else:
            self._report(None)
        return None

    def stop(self, seat: int, message: Message) -> None:
        self._report(self.chant.read_stop(message))

    def hand_in_stops(self, _message: Message | None = None) -> None:
        if not self.reporters():
            super().hand_in_stops()
        elif self.chant.accepts_typed() and self.mine is not None:
            self._report(self.chant.typed.get(self.mine))

    def end_chant(self, stops: Mapping[int, int]) -> None:
        self._announce("stops", list(stops.items()))
        self.chant.end(stops)
