"""The calls at the Chouette table: the last throw's window, the computers' shouts, and the seconds that seats owe."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from folkwidgets.games.chouette import words
from folkwidgets.games.chouette.calling import Verdict, Window, shouts
from folkwidgets.games.chouette.dice import TableDice
from folkwidgets.games.chouette.reflexes import reflexes, window_factor
from folkwidgets.play.seats import PERSON
from folkwidgets.rules.chouette import RACES, ChouetteState, Combination, Phase, combination
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.widgets import reading
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.words import _

Heard = tuple[int, Combination, int]
"""A seat, its shout, and the milliseconds since the dice landed."""


def people(controller: Controller[ChouetteState], seats: list[int]) -> list[int]:
    return [seat for seat in seats if controller.kinds[seat] == PERSON]


class Calls:
    def __init__(self, controller: Controller[ChouetteState], dice: TableDice) -> None:
        self._controller, self._dice = controller, dice
        self.owed: Counter[int] = Counter()
        self.window: Window | None = None
        self.failed_sirop: Action | None = None
        """A die that has landed, and is played when its window closes."""
        self._heard: list[Heard] = []

    @property
    def open_window(self) -> Window | None:
        return self.window if self.window and self.window.open else None

    @property
    def window_ms(self) -> int:
        controller = self._controller
        longer = controller.slowness * window_factor(map(controller.level, controller.computers))
        return round(1000 * float(controller.manner["window"]) * longer)

    def current_window(self) -> Window:
        """A position that was set from code has had no throw here, so it gets a closed one."""
        self.window = self.window or Window(
            self._controller.state, self.owed, combination(self._dice.faces), open=False
        )
        return self.window

    def has_called(self, seat: int) -> bool:
        return self.window is not None and seat in self.window.calls

    def played(self, before: ChouetteState, action: Action) -> None:
        state, thrown = self._controller.state, action.verb in ("dice", "die")
        if self._gives_away(before, action):
            self._controller.settle()
        if thrown and action != self.failed_sirop:
            self._land(before, action, state)
        if self.window and state.phase is not Phase.RACE and not (thrown and state.dice):
            self.window.open = False
        self.failed_sirop = None

    def hold_sirop(self, throw: Action) -> None:
        """The rules settle a failed sirop at once, but that would do the noticing. It waits for its window."""
        controller, state = self._controller, self._controller.state
        self.failed_sirop = throw
        if self._gives_away(state, throw):
            controller.settle()
        self._land(state, throw, state.apply(throw))
        controller.log.tell([words.sirop_gives(self._dice.faces)])
        controller.moved_on()

    def _gives_away(self, before: ChouetteState, action: Action) -> bool:
        """Whether the page now shows what people had to notice, guess or remember. The same dice would fall again."""
        controller = self._controller
        if controller.referee or not people(controller, before.still_in):
            return False
        if before.phase is Phase.CHOICE and action == PASS:
            missed = controller.kinds[before.turn] == PERSON and combination(before.dice) is not Combination.NOTHING
            return missed and not (controller.timed and self.has_called(before.turn))  # That call stays used up.
        return before.phase in (Phase.RACE, Phase.SIROP, Phase.CHANT)

    def _land(self, before: ChouetteState, throw: Action, landed: ChouetteState) -> None:
        controller = self._controller
        self._dice.land(before, throw)
        made = combination(landed.dice) if landed.dice else Combination.NOTHING
        unheard = controller.referee or controller.live
        self.window, self._heard = None if unheard else Window(before, self.owed, made, timed=controller.timed), []

    def read(self, state: ChouetteState, calls: object) -> list[Heard]:
        seats = people(self._controller, state.still_in)
        possible = {f"shout {seat} {made}": (seat, made) for seat in seats for made in shouts(state, seat)}
        pairs = [reading.items(call, 2) for call in reading.items(calls, state.players)]
        if any(len(call) != 2 or not isinstance(call[0], str) or call[0] not in possible for call in pairs):
            raise Unreadable
        return [(*possible[command], reading.milliseconds(ms)) for command, ms in pairs]

    def hear(self, window: Window, seat: int, made: Combination, ms: int) -> bool:
        """Whether it is a right call."""
        controller, call = self._controller, window.hear(seat, made, ms)
        if call and controller.kinds[seat] == PERSON:
            self._heard.append((seat, made, ms))
        if call and call.verdict is not Verdict.RIGHT:
            values = {"name": controller.names[seat], "shout": words.shout(made, words.for_school(controller.manner))}
            early = _("{name} shouts before the dice land, and owes a second in the next race.", **values)
            wrong = _("{name} shouts « {shout} » wrongly, and owes a second in the next race.", **values)
            controller.log.tell([early if call.verdict is Verdict.EARLY else wrong])
        return call is not None and call.verdict is Verdict.RIGHT

    def reaction(self, seat: int, made: Combination) -> int | None:
        """How long a computer takes to notice, if it does."""
        controller = self._controller
        ms = reflexes(controller.level(seat)).reaction(made, controller.match.rng(f"reaction {seat}", self._dice.falls))
        return None if ms is None else round(ms * controller.slowness)

    def of_computers(self, window: Window, now: int | None = None) -> Iterator[Heard]:
        """What the computers have shouted by `now`, or in the whole window."""
        controller, made = self._controller, window.made
        for seat in controller.computers:
            if seat in window.state.still_in and made in shouts(window.state, seat):
                ms = self.reaction(seat, made)
                # A race needs no thought. A thrower who is still thinking can shout once the window has closed.
                if ms is None or not (made in RACES or controller.choice() == action("call", seat)):
                    continue
                if not controller.timed or ms <= (self.window_ms if now is None else now):
                    yield seat, made, ms

    def decide(self, window: Window, now: int | None = None) -> None:
        """Play what the calls so far settle. With no `now`, time is up."""
        for call in list(self.of_computers(window, now)):
            self.hear(window, *call)
        decided = window.decide(now)
        if not window.open:
            self.explain(window)
            self.play(decided)

    def explain(self, window: Window) -> None:
        controller = self._controller
        notes = words.race_notes(window, controller.names, controller.computers)
        controller.log.tell(notes)
        if not notes:
            controller.log.tell_aside(words.race_asides(window, controller.computers))

    def play(self, decided: list[Action]) -> None:
        controller = self._controller
        for each in decided:
            if each in controller.state.actions():
                controller.play(each)
        if self.failed_sirop:
            controller.play(self.failed_sirop)
        if controller.timed:
            controller.settle()
        controller.moved_on()

    def kept(self) -> dict[str, Any]:
        owed = window.handicaps if (window := self.open_window) else self.owed
        return {
            "owed": [owed[seat] for seat in range(self._controller.state.players)],
            "fall": self._dice.falls,
            "calling": window is not None,
            "calls": [[f"shout {seat} {made}", ms] for seat, made, ms in self._heard],
        }

    def resume(self, table: Mapping[str, Any]) -> None:
        """Take up what was `kept`. A timed window that was cut off closes."""
        controller, state, window, heard = self._controller, self._controller.state, self.window, []
        same_throw = table.get("fall") == self._dice.falls
        calling = (same_throw and table.get("calling") is True) or state.phase is Phase.RACE
        with suppress(Unreadable):
            owed = reading.items(table.get("owed"), state.players)
            self.owed = Counter({seat: reading.whole(each, 0, 9999) for seat, each in enumerate(owed)})
            if window and same_throw:
                heard = self.read(window.state, table.get("calls"))
        if window is None:
            return
        still_open = window.open and (calling or self.failed_sirop is not None)
        # A closed window's wrong calls are in `owed` already.
        owing = self.owed if still_open else Counter()
        window = self.window = Window(window.state, owing, window.made, timed=controller.timed)
        undone = not still_open and state.phase is Phase.CHOICE  # Then a right call is there to be made again.
        for seat, made, ms in heard:
            if not (undone and made is window.made and ms >= 0):
                self.hear(window, seat, made, ms)
        window.open, window.owed = still_open, self.owed
        if still_open and controller.timed:
            self.decide(window)
