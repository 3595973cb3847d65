"""The chant after a Sloubi: the count as it is sung, or the stops that people type when there is no clock."""

from collections.abc import Callable, Mapping
from functools import partial

from folkwidgets.games.chouette import words
from folkwidgets.games.chouette.dice import TableDice
from folkwidgets.games.chouette.reflexes import reflexes
from folkwidgets.rules.chouette import TIMEOUT, ChouetteState, Phase
from folkwidgets.rules.core import action
from folkwidgets.widgets import reading
from folkwidgets.widgets.elements import button, key_cap
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.scene import Handler, Message, Node, el, pressed
from folkwidgets.words import _

HIGHEST_STOP = 999
READY_MS = 1500


class Chant:
    def __init__(self, controller: Controller[ChouetteState], dice: TableDice) -> None:
        self._controller, self._dice = controller, dice
        self.clear()

    def clear(self) -> None:
        self.count = 0
        self.typed: dict[int, int] = {}
        self._mistyped: dict[int, str] = {}
        self._peeking = False
        self._warned = False
        """The referee has been told that a stop is past the end of the count."""

    @property
    def refusal(self) -> str:
        if self._mistyped:
            return _("Type a whole number from 1 up, or nothing.")
        return words.past_the_end(max(self.typed.values())) if self._warned else ""

    def accepts_typed(self) -> bool:
        # On screen nobody is warned: where the count ends would give the top score away.
        if self._controller.referee and not self._mistyped:
            self._warned = max(self.typed.values(), default=0) > self._controller.state.chant_end
        return not self.refusal

    def computer_stops(self) -> dict[int, int]:
        controller, stops = self._controller, {}
        for seat in controller.computers:
            rng = controller.match.rng(f"stop {seat}", self._dice.falls)
            if (number := reflexes(controller.level(seat)).stop(controller.state, seat, rng)) is not None:
                stops[seat] = number
        return stops

    def explain(self, stops: Mapping[int, int]) -> None:
        self._controller.log.tell(words.chant_notes(self._controller.state, stops, self._controller.names))

    def end(self, stops: Mapping[int, int]) -> None:
        """The lowest number is first, and a tie goes round the table."""
        controller, state = self._controller, self._controller.state
        reached = [seat for seat in state.still_in if seat in stops and stops[seat] <= state.chant_end]
        first = min(reached, key=stops.__getitem__, default=None)
        controller.play(TIMEOUT if first is None else action("stop", first, stops[first]))
        if controller.timed:
            controller.settle()

    def read_stop(self, message: Message) -> int:
        return reading.whole(message.get("mark", self.count), 1, self.count)

    def _type(self, seat: int, message: Message) -> None:
        typed = reading.fields(message.get("form", {})).get("number", "").strip()
        self.typed.pop(seat, None)
        self._mistyped.pop(seat, None)
        if typed in map(str, range(1, HIGHEST_STOP + 1)):
            self.typed[seat] = int(typed)
        elif typed:
            self._mistyped[seat] = typed[:20]
        self._warned = False

    def _peek(self, _message: Message) -> None:
        self._peeking = not self._peeking

    def draw(self, sing: Handler) -> Node:
        beat = 1000 * self._controller.manner["pace"] if self.count else READY_MS
        return el(
            "p.chant",
            el("span", "Sloubi" if self.count else _("Ready…")),
            el("b", str(self.count or ""), aria_live="assertive"),
            data_do=f"sing {self.count}",
            data_mark=self.count,
            data_round=self.count,
            data_after=round(beat * self._controller.slowness),
            on=sing,
            key="chant",
        )

    def referee_buttons(self, score: Handler) -> list[Node]:
        end = self._controller.state.chant_end
        peek = _("Count to {end}", end=end) if self._peeking else _("For the singer's eyes")
        return [
            button(".plain", peek, data_do="peek", aria_pressed=pressed(self._peeking), on=self._peek),
            button(".plain", _("Score it anyway"), data_do="anyway", hidden=not self._warned, on=score),
        ]

    def stop_button(self, seat: int, key: str, stop: Callable[[int, Message], None]) -> Node:
        state = self._controller.state
        idle = state.phase is not Phase.CHANT or seat not in state.still_in[1:]
        if not self._controller.timed:
            value = self.typed.get(seat) or self._mistyped.get(seat)
            box = el("input", name="number", type="number", inputmode="numeric", min=1, max=HIGHEST_STOP, value=value)
            label, hear = el("label", _("Stop at"), None if idle else box), partial(self._type, seat)
            return el(
                "form.number", label, data_do=f"number {seat}", novalidate=True, hidden=idle, on=hear, key="typed"
            )
        return button(
            ".shout.stop",
            el("span", _("Stop!")),
            key_cap(key),
            data_do=f"stop {seat}",
            data_press=True,
            data_key=key,
            hidden=idle,
            on=partial(stop, seat),
        )
