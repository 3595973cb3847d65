"""Each device's kernel has its own copy of the game, and every copy follows one list of events in the store.

A click takes the store's write lock, catches up, and only then acts. So two devices at once leave one legal game.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.tables import SharedTable
from folkwidgets.play.match import Match
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, SLOWNESS
from folkwidgets.rules.core import Action
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.flow import Listener
from folkwidgets.widgets.scene import Handler, Message
from folkwidgets.words import _
from folkwidgets.words.aliases import ANIMALS, alias_name

STAND_IN = "steady"


class TableListener(Listener[Any]):
    def followed(self, word: str) -> None:
        """One event has been taken up."""

    def caught_up(self) -> None:
        """The last of some new events has been taken up."""

    def rebuilding(self) -> None:
        """The table is about to be followed again from its first event."""


class TableRecord:
    shared = True

    def __init__(self, table: SharedTable, device: str, opening: Save[Any], controller: Controller[Any]) -> None:
        """Call `open` once the view and the parts that listen are in place."""
        self.table, self.device, self.opening, self.controller = table, device, opening, controller
        self.ask_to_stop: Callable[[], None] = partial(self.announce, "start")
        self._listeners: list[TableListener] = []
        self._forget()

    def _forget(self) -> None:
        self.known = 0
        self.started = False
        self.mine: int | None = None
        self.seated: set[int] = set()
        self.needs: dict[int, str] = {}
        self._aliases: dict[int, int | None] = {}

    def add_listener(self, listener: TableListener) -> None:
        self._listeners.append(listener)
        self.controller.listeners.append(listener)

    def open(self) -> None:
        self._rebuild()
        self._unseat_removed()
        self._under_lock(self._rename)
        self._under_lock(self.controller.flow.arrive)

    # What a controller asks of any record.

    def write(self, action: Action) -> None:
        self.announce("play", action)

    def announce(self, word: str, *details: Any) -> None:
        self.table.record([word, *details])
        self.catch_up()

    def start_again(self) -> None:
        if self.in_play:
            self.ask_to_stop()
        else:
            self.announce("start")

    def may(self, seat: int) -> bool:
        return seat == self.mine and self.controller.kinds[seat] == PERSON

    def names(self, usual: list[str]) -> list[str]:
        """Made up, since no typed name may reach the data folder. A pupil keeps the name that the room gave."""
        animals = ((7 * self.table.id + 3 * n) % ANIMALS for n in range(ANIMALS))
        spare = [alias for alias in animals if alias not in self._aliases.values()]

        def name(seat: int) -> str:
            if self.opening.kinds[seat] != PERSON:
                return usual[seat]
            alias = self._aliases.get(seat)
            animal = alias_name(spare[seat] if alias is None else alias)
            if self.controller.kinds[seat] != PERSON:
                return _("{name} (computer)", name=animal)
            return _("{name} (you)", name=animal) if seat == self.mine else animal

        return [name(seat) for seat in range(len(usual))]

    # How the table stands.

    @property
    def in_play(self) -> bool:
        return self.started and self.controller.state.actor is not None

    @property
    def timed_here(self) -> bool:
        """Whether this device's player is at a timed task, which nothing may cover."""
        return self.controller.flow.hurried() and self.mine in self.controller.flow.awaited()

    @property
    def slowest(self) -> str:
        """If one seat needs the slow or the untimed form, the table uses it."""
        return max([self.opening.manner["timing"], *self.needs.values()], key=list(SLOWNESS).index)

    # Following the events.

    def look(self) -> None:
        """Show what other devices have done."""
        canvas = self.controller.canvas
        with canvas.lock:
            if self.table.events(self.known) or self.table.shut_out_seats():
                with canvas.changing():
                    self.catch_up()
                    self._unseat_removed()

    def catch_up(self, from_the_start: bool = False) -> bool:
        if not (events := self.table.events(self.known)):
            return False
        for event in events:
            if from_the_start:
                self.controller.log.shown()
            self.known += 1
            self._follow(*event)
            for listener in self._listeners:
                listener.followed(event[0])
        self.mine = self.table.seat_of(self.device)
        for listener in self._listeners:
            listener.caught_up()
        return True

    def _rebuild(self) -> None:
        controller, opening = self.controller, self.opening
        self._forget()
        for listener in self._listeners:
            listener.rebuilding()
        controller.seat(opening.names, opening.kinds, opening.manner)
        controller.begin(Match(opening.match.state, opening.match.seed))
        controller.moved_on()
        self.catch_up(from_the_start=True)

    def _follow(self, word: str, *details: Any) -> None:
        controller = self.controller
        match word:
            case "play":
                controller.apply(details[0])
            case "sit":
                self.seated.add(details[0])
                controller.kinds[details[0]] = PERSON
                self._aliases[details[0]] = details[1] if details[1:] else None
            case "leave":
                self.seated.discard(details[0])
                controller.kinds[details[0]] = STAND_IN
            case "quit" if self.started:
                self._follow("leave", *details)
                self.needs.pop(details[0], None)
            case "free" | "quit":
                self.seated.discard(details[0])
                self._aliases.pop(details[0], None)
                self.needs.pop(details[0], None)
                controller.manner["timing"] = self.slowest
                controller.moved_on()
            case "needs":
                self.needs[details[0]] = details[1]
                if not self.started:
                    controller.manner["timing"] = self.slowest
            case "start":
                controller.manner["timing"] = self.slowest
                controller.begin_again()
                self.started = True
            case "lobby":
                self.started = False
                controller.moved_on()
            case _:
                controller.flow.follow_event(word, *details)

    # Writing.

    def seating(self, change: Callable[..., object], *arguments: object) -> Handler:
        """A handler that calls one of the table's methods that seat and unseat, and follows what it wrote."""

        def handler(_message: Message) -> None:
            change(*arguments)
            self.catch_up()

        return handler

    def answer(self, _handler: Handler, message: Message) -> None:
        """The handler is looked up again, since catching up may take its button away."""
        canvas = self.controller.canvas

        def if_still_offered() -> None:
            if message["move"] == canvas.move and (handler := canvas.commands.get(message["action"])):
                handler(message)

        self._unseat_removed()
        self._under_lock(if_still_offered)

    def _rename(self) -> None:
        """A tablet that has passed to another pupil does not play under the last one's name."""
        pupil = self.table.pupil(self.device)
        if pupil and self.mine is not None and self._aliases.get(self.mine) != pupil[1]:
            self.table.take(self.mine, self.device)
            self.catch_up()

    def _unseat_removed(self) -> None:
        """Whichever page first sees that the teacher has removed a device takes its seat away."""

        def unseat() -> None:
            for seat in self.table.shut_out_seats():
                self.table.quit(seat)
            self.catch_up()

        if self.table.shut_out_seats():
            self._under_lock(unseat)
            self.controller.canvas.show()

    def _under_lock(self, act: Callable[[], None]) -> None:
        """Nothing that it does is shown until it is in the store."""
        committed = None
        try:
            with self.table.store.writing():
                if self.catch_up():
                    self.controller.canvas.show()
                committed = self.known
                act()
                if self.started:
                    self.controller.flow.advance()
        except Exception as error:
            if committed is not None and committed != self.known:
                self._rebuild()
            if not isinstance(error, Refused):
                raise
            self.controller.notice = str(error)
