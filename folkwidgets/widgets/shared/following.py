"""Each device's kernel has its own copy of the game, and every copy follows one list of events in the store.

A click takes the store's write lock, catches up, and only then acts. So two devices at once leave one legal game.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.tables import SharedTable
from folkwidgets.classroom.visit import Visit
from folkwidgets.play import saves
from folkwidgets.play.match import Match
from folkwidgets.play.seats import PERSON, SLOWNESS
from folkwidgets.widgets.game.base import S
from folkwidgets.widgets.game.screen import Game
from folkwidgets.widgets.scene import Handler, Message
from folkwidgets.widgets.shared.outcome import Outcome
from folkwidgets.widgets.watching import Watch
from folkwidgets.words import _

LOOK_SECONDS = 0.05
STAND_IN = "steady"


class Following(Game[S]):
    def __init__(self, table: SharedTable, visit: Visit) -> None:
        self._shared, self._visit, self._code = table, visit, table.code
        self._opening = saves.read(table.opening)
        self._forget_table()
        cast(Any, super()).__init__(setup=False)
        with self._changing():
            self._rebuild()
            self._unseat_removed()
            self._together(self._rename)
            self._together(self._arrive)
        self._watch = Watch(self._look, LOOK_SECONDS)

    def close(self) -> None:
        if hasattr(self, "_watch"):
            self._watch.stop()
            with self._lock:
                self._shared.store.close()
        super().close()

    # What each game adds.

    def _arrive(self) -> None:
        """A new page has opened. If its seat was in the middle of a timed task, that is lost."""

    def _advance(self) -> None:
        """Go on, if everyone who had to report has done so."""

    def _result_shown(self) -> bool:
        return self._now.actor is None

    def _awaited(self) -> list[int]:
        """The people for whom the game is waiting."""
        state = self._now
        return [] if state.actor is None or self._computer_is_next() else [state.turn]

    # The events.

    def _forget_table(self) -> None:
        self._known = 0
        self._started = False
        self._mine: int | None = None
        self._seated: set[int] = set()
        self._needs: dict[int, str] = {}
        self._aliases: dict[int, int] = {}
        self._outcome: Outcome | None = None

    def _rebuild(self) -> None:
        opening = self._opening
        self._forget_table()
        self._seat(opening.names, opening.kinds, opening.manner)
        self._begin(Match(opening.match.state, opening.match.seed))
        self._moved_on()
        self._catch_up(from_the_start=True)

    def _look(self) -> None:
        with self._lock:
            if self.comm is not None and (self._shared.events(self._known) or self._shared.shut_out_seats()):
                with self._changing():
                    self._catch_up()
                    self._unseat_removed()

    def _rename(self) -> None:
        """A tablet that has passed to another pupil does not play under the last one's name."""
        pupil = self._shared.pupil(self._visit.device)
        if pupil and self._mine is not None and self._aliases.get(self._mine) != pupil[1]:
            self._shared.take(self._mine, self._visit.device)
            self._catch_up()

    def _unseat_removed(self) -> None:
        """Whichever page first sees that the teacher has removed a device takes its seat away."""

        def unseat() -> None:
            for seat in self._shared.shut_out_seats():
                self._shared.quit(seat)
            self._catch_up()

        if self._shared.shut_out_seats():
            self._together(unseat)
            self._show()

    def _catch_up(self, from_the_start: bool = False) -> bool:
        events = self._shared.events(self._known)
        for event in events:
            if from_the_start:
                self._log.shown()
            self._known += 1
            self._follow_event(*event)
        if events:
            self._mine = self._shared.seat_of(self._visit.device)
        return bool(events)

    def _propose(self, *event: object) -> None:
        self._shared.record(list(event))
        self._catch_up()

    def _follow_event(self, word: str, *details: Any) -> None:
        match word:
            case "play":
                super()._play(details[0])
                if self._result_shown():
                    self._keep_outcome()
            case "sit":
                self._seated.add(details[0])
                self._kinds[details[0]] = PERSON
                self._name_seat(*details)
            case "leave":
                self._seated.discard(details[0])
                self._kinds[details[0]] = STAND_IN
            case "quit" if self._started:
                self._follow_event("leave", *details)
                self._needs.pop(details[0], None)
            case "free" | "quit":
                self._seated.discard(details[0])
                self._name_seat(details[0])
                self._needs.pop(details[0], None)
                self._manner["timing"] = self._slowest()
                self._moved_on()
            case "needs":
                self._needs[details[0]] = details[1]
                if not self._started:
                    self._manner["timing"] = self._slowest()
            case "start":
                self._manner["timing"] = self._slowest()
                self._moved_on()
                self._begin(Match(self._match.states[0], self._match.next_seed()))
                self._started = True
                if self._outcome:
                    self._log.tell([_("Last game: {result}", result=self._outcome.headline)])
            case "lobby":
                self._started = False
                self._moved_on()

    def _keep_outcome(self) -> None:
        # As an onlooker reads it, since "you" may be someone else by the time that it is read.
        mine, self._mine = self._mine, None
        self._outcome = Outcome(self._prompt()[0], self._standings())
        self._mine = mine

    def _name_seat(self, seat: int, alias: int | None = None) -> None:
        """A pupil keeps the name that the room gave."""
        if alias is None:
            self._aliases.pop(seat, None)
        else:
            self._aliases[seat] = alias

    def _slowest(self) -> str:
        """If one seat needs the slow or the untimed form, the table uses it."""
        return max([self._opening.manner["timing"], *self._needs.values()], key=list(SLOWNESS).index)

    # Acting.

    def _may(self, seat: int) -> bool:
        return seat == self._mine and super()._may(seat)

    def _play(self, action: str) -> None:
        self._propose("play", self._now.parse(self._match.next_throw() if action == "throw" else action))

    def _start_again(self, _message: Message) -> None:
        self._propose("start")

    def _answer(self, handler: Handler, message: Message) -> None:
        def answer(_message: Message) -> None:
            self._unseat_removed()
            self._together(partial(self._if_still_offered, message))

        super()._answer(answer, message)

    def _if_still_offered(self, message: Message) -> None:
        if message["move"] == self._move and (handler := self._commands.get(message["action"])):
            handler(message)

    def _together(self, act: Callable[[], None]) -> None:
        """Nothing that it does is shown until it is in the store."""
        committed = None
        try:
            with self._shared.store.writing():
                if self._catch_up():
                    self._show()
                committed = self._known
                act()
                self._advance()
        except Exception as error:
            if committed is not None and committed != self._known:
                self._rebuild()
            if not isinstance(error, Refused):
                raise
            self._notice = str(error)
