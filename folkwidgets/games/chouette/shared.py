"""Cul-de-Chouette at a shared table. Each device times its own player and reports; nothing counts until all have."""

from collections.abc import Mapping
from typing import Any

from folkwidgets.games.chouette.calling import Verdict, Window
from folkwidgets.games.chouette.flow import Heard
from folkwidgets.games.chouette.widget import Chouette
from folkwidgets.rules.chouette import ChouetteState, Combination, Phase
from folkwidgets.rules.core import Action, action
from folkwidgets.widgets import reading
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.widgets.shared.table import Shared
from folkwidgets.words import _


class SharedChouette(Shared[ChouetteState], Chouette):
    def _begun(self) -> None:
        super()._begun()
        self._open_task()

    def _played(self, before: ChouetteState, action: Action) -> None:
        super()._played(before, action)
        self._open_task()

    def _open_task(self) -> None:
        self._shown: set[int] = set()
        self._reports: dict[int, Any] = {}
        """By seat: a shout and its time in a race, a number in the chant, or None for silence.

        They are in the order of their arrival, which decides a race with no clock.
        """

    def _follow_event(self, word: str, *details: Any) -> None:
        match word:
            case "shown":
                self._shown.add(details[0])
            case "report":
                self._reports[details[0]] = details[1]
            case "guess":
                self._guesses[details[0]] = details[1]
            case "sirop":
                self._open_task()
                super()._hold_sirop(Action(details[0]))
            case "heard" if window := self._window:
                for seat, made, ms in details[0]:
                    self._hear(window, seat, Combination(made), ms)
                if window.open:
                    self._decided = window.decide(None)
                    self._explain_race(window)
                    self._open_task()
                    self._moved_on()
            case "stops":
                super()._explain_chant(dict(details[0]))
            case _:
                super()._follow_event(word, *details)

    def _hides(self, state: ChouetteState) -> bool:
        """The singer sees the scores."""
        return super()._hides(state) and not self._may(state.turn)

    def _near(self) -> int | None:
        return self._mine

    # Who must report.

    def _reporters(self) -> list[int]:
        state = self._now
        if self._calling:
            return self._people(state.still_in)
        return self._people(state.still_in[1:]) if state.phase in (Phase.CHANT, Phase.GUESS) else []

    def _silent(self) -> list[int]:
        answered = self._guesses if self._now.phase is Phase.GUESS else self._reports
        return [seat for seat in self._reporters() if seat not in answered]

    def _awaited(self) -> list[int]:
        sung_alone = self._now.phase is Phase.CHANT and not self._reporters()
        return self._silent() or ([] if sung_alone else super()._awaited())

    def _computer_is_next(self) -> bool:
        state = self._now
        if self._calling:
            return not self._reporters()
        if state.phase is Phase.GUESS:
            return not self._silent() and (self._rolling or not self._people([state.turn]))
        return super()._computer_is_next()

    def _report(self, what: object) -> None:
        if self._mine in self._silent():
            self._propose("report", self._mine, what)

    def _show_task(self) -> None:
        if self._mine in self._silent() and self._mine not in self._shown:
            self._propose("shown", self._mine)

    def _arrive(self) -> None:
        if self._mine in self._shown:
            self._report(None)

    def _advance(self) -> None:
        if not self._started or not self._reporters() or self._silent():
            return
        if self._window and self._window.open:
            self._decide(self._window)
        elif self._now.phase is Phase.CHANT:
            self._end_chant(self._stops())

    # The race.

    def _hold_sirop(self, throw: Action) -> None:
        self._propose("sirop", throw)

    def _ticks(self) -> bool:
        return True  # The first tick says that this device has shown the throw.

    def _has_called(self, seat: int) -> bool:
        return super()._has_called(seat) or (self._calling and seat in self._reports)

    def _hear_race(self, window: Window, message: Message) -> None:
        heard = self._read_calls(window.state, message.get("calls"))
        if any(seat != self._mine for seat, _made, _ms in heard):
            raise Unreadable
        if heard or message.get("closed") is True:
            self._report(heard[0][1:] if heard else None)
        else:
            self._show_task()

    def _go_on(self, window: Window, _message: Message) -> None:
        self._report(None)

    def _shout(self, seat: int, made: Combination, _message: Message) -> None:
        if not self._calling:
            self._propose("heard", [[seat, made, 0]])
            if self._window and self._window.calls[seat].verdict is Verdict.RIGHT:
                self._play(action("call", seat))
        elif not self._timed:
            self._report([made, 0])

    def _decide(self, window: Window, now: int | None = None) -> None:
        people = self._reporters()
        calls: list[Heard] = [
            (seat, call[0], call[1]) for seat, call in self._reports.items() if call and seat in people
        ]
        calls += [call for call in self._computer_calls(window) if not self._timed or call[2] <= self._window_ms]
        self._propose("heard", calls)
        self._settle_window(self._decided)

    # The guesses.

    def _guess(self, seat: int, face: int, _message: Message) -> None:
        self._propose("guess", seat, face)

    # The chant.

    def _stops(self) -> dict[int, int]:
        reported = {seat: number for seat, number in self._reports.items() if number and seat in self._reporters()}
        return reported | dict(self._computer_stops())

    def _explain_chant(self, stops: Mapping[int, int]) -> None:
        self._propose("stops", list(stops.items()))

    def _sing(self, message: Message) -> None:
        """Each device counts at its own pace. Once a lower number has been taken, there is nothing left to stop."""
        if not self._reporters():
            return super()._sing(message)
        self._show_task()
        if self._count < min([self._now.chant_end, *self._stops().values()]):
            self._count += 1
        else:
            self._report(None)
        return None

    def _stop(self, seat: int, message: Message) -> None:
        self._report(reading.whole(message.get("mark", self._count), 1, self._count))

    def _hear_numbers(self, message: Message | None = None) -> None:
        if not self._reporters():
            super()._hear_numbers(message)
        elif not self._refusal and self._mine is not None:
            self._report(self._numbers.get(self._mine))

    # The scene.

    def _prompt(self) -> tuple[str, str]:
        headline, hint = super()._prompt()
        singing = self._now.phase is Phase.CHANT and self._may(self._now.turn)
        return headline, _("Only you can see the scores. The others are trying to stop the count.") if singing else hint

    def _next(self) -> Node:
        state, mine = self._now, self._mine
        if state.phase is Phase.GUESS and mine is not None and mine in self._silent():
            passes = button(
                ".main", "File-sirop", data_do="no guess", data_focus=True, on=lambda m: self._guess(mine, 0, m)
            )
            return el(".row", passes, key="next")
        singing = state.phase is Phase.CHANT and self._timed and (mine == state.turn or not self._reporters())
        return super()._next() if singing or mine in self._awaited() else el(".row", key="next")

    def _stop_button(self, seat: int) -> Node:
        return el("span", hidden=True) if seat in self._reports else super()._stop_button(seat)

    def _note(self, seat: int) -> tuple[str, str | None]:
        if seat == self._mine and self._reports.get(seat):
            return _("Heard!"), None
        return super()._note(seat)
