"""How a turn of Cul-de-Chouette goes at one screen: the throw, the calling window, the sirop and the chant."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from folkwidgets.games.chouette import words
from folkwidgets.games.chouette.calling import Verdict, Window, shouts
from folkwidgets.games.chouette.reflexes import reflexes
from folkwidgets.play.seats import PERSON
from folkwidgets.rules import chouette
from folkwidgets.rules.chouette import RACES, TIMEOUT, ChouetteState, Combination, Phase
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.widgets import reading
from folkwidgets.widgets.game.review import Reviewed
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Message
from folkwidgets.words import _

Heard = tuple[int, Combination, int]
"""A seat, its shout, and the milliseconds since the dice landed."""

HIGHEST_STOP = 999


class ChouetteFlow(Reviewed[ChouetteState]):
    _name = "chouette"
    _start = staticmethod(chouette.start)
    _taken_back: tuple[ChouetteState, dict[int, int]] | None = None
    """A sirop that was undone before its die, with its guesses, which were no actions yet."""

    @property
    def _school(self) -> bool:
        return bool((self._draft.values if self._draft else self._manner)["wording"] == "school")

    @property
    def _unfinished(self) -> bool:
        """Scores carried over from paper are a game too, though no move has been played here."""
        return super()._unfinished or (self._under_way and any(self._now.scores) and not self._result_shown())

    def _begun(self) -> None:
        super()._begun()
        self._owed: Counter[int] = Counter()
        self._window: Window | None = None
        self._heard: list[Heard] = []
        self._guesses: dict[int, int] = {}
        self._dice: tuple[int, ...] = self._now.dice or (1, 3, 6)
        self._falls = [0, 0, 0]
        self._changes: Counter[int] = Counter()
        self._count = 0
        self._numbers: dict[int, int] = {}
        self._mistyped: dict[int, str] = {}
        self._warned = False
        """The referee has been told that a stop is past the end of the count."""
        self._stopped: Action | None = None
        self._refusal = ""
        self._failed_sirop: Action | None = None
        self._entered: list[int] = []
        self._peeking = False
        self._rolling = False
        """The die was asked for, and waits for the strongest player's guess."""

    def _played(self, before: ChouetteState, action: Action) -> None:
        state = self._now
        if self._hides(before) and not self._hides(state):
            self._log.fold()
        super()._played(before, action)
        self._refusal, self._count, self._numbers, self._entered, self._peeking = "", 0, {}, [], False
        self._rolling, self._warned, self._mistyped = False, False, {}
        if self._gives_away(before, action):
            self._settle()
        self._stopped = action if action.verb == "stop" else None
        self._changes = Counter(
            {seat: now - was for seat, (was, now) in enumerate(zip(before.scores, state.scores, strict=True))}
        )
        if action.verb in ("dice", "die") and action != self._failed_sirop:
            self._land(before, action, state)
        if self._window and state.phase is not Phase.RACE and not (action.verb in ("dice", "die") and state.dice):
            self._window.open = False
        self._failed_sirop = None
        if state.phase is not Phase.GUESS:
            self._guesses = {}
        elif action.verb == "sirop":
            self._guesses = self._undone_guesses()
            if self._taken_back and self._taken_back[0] == state and not self._live:
                self._guesses, self._taken_back = self._taken_back[1], None

    def _gives_away(self, before: ChouetteState, action: Action) -> bool:
        """Whether the page now shows what people had to notice, guess or remember. The same dice would fall again."""
        if self._referee or not self._people(before.still_in):
            return False
        if before.phase is Phase.CHOICE and action == PASS:
            missed = self._kinds[before.turn] == PERSON and chouette.combination(before.dice) is not Combination.NOTHING
            return missed and not (self._timed and self._has_called(before.turn))  # That call stays used up.
        return before.phase in (Phase.RACE, Phase.SIROP, Phase.CHANT)

    def _hear_undo(self, _message: Message) -> None:
        sirop = (self._now, self._guesses) if self._now.phase is Phase.GUESS else None
        if not self.undo():
            self._notice = _("There is no second try at a call, a guess or the chant, so undo stops here.")
        elif sirop:
            self._taken_back = sirop

    def _land(self, before: ChouetteState, throw: Action, landed: ChouetteState) -> None:
        self._dice, self._heard = words.final_dice(before, throw), []
        for die in range(3) if before.sirop is None else [before.sirop]:
            self._falls[die] += 1
        made = chouette.combination(landed.dice) if landed.dice else Combination.NOTHING
        self._window = None if self._referee or self._live else Window(before, self._owed, made, timed=self._timed)

    def _told(self, before: ChouetteState, action: Action) -> list[str]:
        told = words.told(before, action, self._now, self._names, self._school)
        return told[1:] if action == self._failed_sirop else told  # Its dice were told as they landed.

    @property
    def _calling(self) -> bool:
        return self._window is not None and self._window.open

    @property
    def _window_ms(self) -> int:
        return round(1000 * float(self._manner["window"]) * self._slowness)

    def _hurried(self) -> bool:
        return self._timed and (self._calling or self._now.phase is Phase.CHANT)

    def _hides(self, state: ChouetteState) -> bool:
        return words.scores_hidden(state)

    def _people(self, seats: list[int]) -> list[int]:
        return [seat for seat in seats if self._kinds[seat] == PERSON]

    def _chooses(self, state: ChouetteState) -> bool:
        if state.phase is Phase.RACE:
            return not state.called and not self._timed
        if state.phase is Phase.GUESS:
            return not state.guesses and bool(self._people(state.still_in[1:]))
        return state.phase is not Phase.SIROP and super()._chooses(state)

    # The throw.

    def _before_throwing(self) -> bool:
        """Throwing passes on a raise, and plays the guesses in C8's order. False if a guess is still to come."""
        if self._now.phase is Phase.RAISE:
            self._play(PASS)
        while self._now.phase is Phase.GUESS:
            seat = self._now.still_in[1 + len(self._now.guesses)]
            guessed = action("guess", self._guesses[seat]) if self._guesses.get(seat) else PASS
            if not (guess := guessed if self._kinds[seat] == PERSON else self._choice()):
                self._rolling = True
                return False
            self._play(guess)
        return True

    def _throw(self, _message: Message | None = None) -> None:
        if not self._before_throwing():
            return
        throw = self._match.next_throw()
        if self._now.apply(throw).dice:
            self._play(throw)
        else:
            self._hold_sirop(throw)

    def _hold_sirop(self, throw: Action) -> None:
        """The rules settle a failed sirop at once, but that would do the noticing. It waits for its window."""
        self._failed_sirop = throw
        if self._gives_away(self._now, throw):
            self._settle()
        self._land(self._now, throw, self._now.apply(throw))
        self._log.tell([words.sirop_gives(self._dice)])
        self._moved_on()

    def _enter(self, face: int, _message: Message) -> None:
        """One real die."""
        entered = self._entered = [*self._entered, face]
        if self._now.sirop is not None or len(entered) == 3:
            self._before_throwing()
            self._play(action("dice" if self._now.sirop is None else "die", *entered))

    def _erase(self, _message: Message) -> None:
        self._entered = self._entered[:-1]

    def _guess(self, seat: int, face: int, _message: Message) -> None:
        if self._guesses.pop(seat, None) != face:
            self._guesses[seat] = face
        self._match.undone = []  # Redo would play the old guess.

    def _undone_guesses(self) -> dict[int, int]:
        """People's guesses that an undo took back with the die. They still stand."""
        state = self._now
        waiting = zip(state.still_in[1 + len(state.guesses) :], [] if self._live else self._match.undone, strict=False)
        return {seat: made.numbers[0] for seat, made in waiting if made != PASS and self._kinds[seat] == PERSON}

    def _sirop(self, face: int, _message: Message) -> None:
        if (sirop := action("sirop", face)) in self._now.actions():
            self._play(sirop)
        else:
            self._refusal = words.no_sirop(self._now)

    # The calling window.

    def _read_calls(self, state: ChouetteState, calls: object) -> list[Heard]:
        people = self._people(state.still_in)
        possible = {f"shout {seat} {made}": (seat, made) for seat in people for made in shouts(state, seat)}
        pairs = [reading.items(call, 2) for call in reading.items(calls, state.players)]
        if any(len(call) != 2 or not isinstance(call[0], str) or call[0] not in possible for call in pairs):
            raise Unreadable
        return [(*possible[command], reading.milliseconds(ms)) for command, ms in pairs]

    def _hear_race(self, window: Window, message: Message) -> None:
        heard = self._read_calls(window.state, message.get("calls"))
        now = None if message.get("closed") is True else reading.milliseconds(message.get("now"))
        for call in heard:
            self._hear(window, *call)
        self._decide(window, now)

    def _hear(self, window: Window, seat: int, made: Combination, ms: int) -> bool:
        call = window.hear(seat, made, ms)
        if call and self._kinds[seat] == PERSON:
            self._heard.append((seat, made, ms))
        if call and call.verdict is not Verdict.RIGHT:
            values = {"name": self._names[seat], "shout": words.shout(made, self._school)}
            early = _("{name} shouts before the dice land, and owes a second in the next race.", **values)
            wrong = _("{name} shouts « {shout} » wrongly, and owes a second in the next race.", **values)
            self._log.tell([early if call.verdict is Verdict.EARLY else wrong])
        return call is not None and call.verdict is Verdict.RIGHT

    def _decide(self, window: Window, now: int | None = None) -> None:
        """Play what the calls so far settle. With no `now`, time is up."""
        for seat, made, ms in list(self._computer_calls(window)):
            if not self._timed or ms <= (self._window_ms if now is None else now):
                self._hear(window, seat, made, ms)
        decided = window.decide(now)
        if not window.open:
            self._explain_race(window)
            self._settle_window(decided)

    def _explain_race(self, window: Window) -> None:
        self._log.tell(words.race_notes(window, self._names, self._computers))

    def _settle_window(self, decided: list[Action]) -> None:
        for each in decided:
            if each in self._now.actions():
                self._play(each)
        if self._failed_sirop:
            self._play(self._failed_sirop)
        if self._timed:
            self._settle()
        self._moved_on()

    def _go_on(self, window: Window, _message: Message) -> None:
        self._decide(window)

    def _has_called(self, seat: int) -> bool:
        return self._window is not None and seat in self._window.calls

    def _ticks(self) -> bool:
        """Whether the browser must report the time while nobody shouts."""
        return bool(self._computers)

    def _shout(self, seat: int, made: Combination, _message: Message) -> None:
        """A shout with no clock: in the untimed form, or the thrower's once the window has closed."""
        if self._calling and self._timed:
            raise Unreadable
        window = self._window = self._window or Window(
            self._now, self._owed, chouette.combination(self._dice), open=False
        )
        right = self._hear(window, seat, made, 0)
        if not right or made in RACES:  # Its verdict is on show.
            self._settle()
        if not window.open:
            if right:
                self._play(action("call", seat))
        elif (right and made not in RACES) or set(self._people(self._now.still_in)) <= set(window.calls):
            self._decide(window)

    def _slapped_last(self, last: int, _message: Message) -> None:
        for seat in self._now.still_in:
            if seat != last and seat not in self._now.called:
                self._play(action("call", seat))

    # The chant.

    def _sing(self, _message: Message) -> None:
        """The browser asks for each number in turn, so it never learns where the count will end."""
        stops = {seat: number for seat, number in self._computer_stops() if number <= self._count}
        if stops or self._count == self._now.chant_end:
            self._end_chant(stops)
        else:
            self._count += 1

    def _stop(self, seat: int, message: Message) -> None:
        self._end_chant({seat: reading.whole(message.get("mark", self._count), 1, self._count)})

    def _type_number(self, seat: int, message: Message) -> None:
        typed = reading.fields(message.get("form", {})).get("number", "").strip()
        self._numbers.pop(seat, None)
        self._mistyped.pop(seat, None)
        if typed in map(str, range(1, HIGHEST_STOP + 1)):
            self._numbers[seat] = int(typed)
        elif typed:
            self._mistyped[seat] = typed[:20]
        self._refusal = _("Type a whole number from 1 up, or nothing.") if self._mistyped else ""
        self._warned = False

    def _hear_numbers(self, _message: Message | None = None) -> None:
        if self._mistyped:
            return
        # On screen nobody is warned: where the count ends would give the top score away.
        if self._referee and (highest := max(self._numbers.values(), default=0)) > self._now.chant_end:
            self._refusal, self._warned = words.past_the_end(highest), True
        else:
            self._score_numbers()

    def _score_numbers(self, _message: Message | None = None) -> None:
        self._end_chant(self._numbers | dict(self._computer_stops()))

    def _end_chant(self, stops: Mapping[int, int]) -> None:
        """The lowest number is first, and a tie goes round the table."""
        state = self._now
        reached = [seat for seat in state.still_in if seat in stops and stops[seat] <= state.chant_end]
        first = min(reached, key=stops.__getitem__, default=None)
        self._explain_chant(stops)
        self._play(TIMEOUT if first is None else action("stop", first, stops[first]))
        if self._timed:
            self._settle()

    def _explain_chant(self, stops: Mapping[int, int]) -> None:
        self._log.tell(words.chant_notes(self._now, stops, self._names))

    def _peek(self, _message: Message) -> None:
        self._peeking = not self._peeking

    # The computer.

    def _reaction(self, seat: int, made: Combination) -> int | None:
        ms = reflexes(self._level(seat)).reaction(made, self._match.rng(f"reaction {seat}", sum(self._falls)))
        return None if ms is None else round(ms * self._slowness)

    def _computer_calls(self, window: Window) -> Iterator[Heard]:
        made = window.made
        for seat in self._computers:
            if seat in window.state.still_in and made in shouts(window.state, seat):
                ms = self._reaction(seat, made)
                # A race needs no thought. A thrower who is still thinking can shout once the window has closed.
                if ms is not None and (made in RACES or self._choice() == action("call", seat)):
                    yield seat, made, ms

    def _computer_stops(self) -> Iterator[tuple[int, int]]:
        for seat in self._computers:
            rng = self._match.rng(f"stop {seat}", sum(self._falls))
            if (number := reflexes(self._level(seat)).stop(self._now, seat, rng)) is not None:
                yield seat, number

    def _computer_is_next(self) -> bool:
        state = self._now
        if self._calling:
            return not self._timed and not self._people(state.still_in)
        if state.phase is Phase.CHANT:
            return not self._timed and not self._people(state.still_in[1:])
        if state.phase is Phase.GUESS:
            return self._rolling or not self._people(state.still_in)
        return state.phase is not Phase.RACE and super()._computer_is_next()

    def _computer_acts(self) -> None:
        state = self._now
        if self._window and self._window.open:
            self._decide(self._window)
        elif state.phase is Phase.CHANT:
            self._hear_numbers()
        elif state.phase is Phase.CHOICE:
            made = chouette.combination(state.dice)
            unnoticed = made is not Combination.NOTHING and self._reaction(state.turn, made) is None
            if choice := PASS if unnoticed else self._choice():
                self._play(choice)
        elif state.phase is Phase.RAISE:
            super()._computer_acts()
        else:
            self._throw()

    # What a reload must not forget.

    def _table(self) -> dict[str, Any]:
        owed = self._window.handicaps if self._window and self._window.open else self._owed
        return {
            "owed": [owed[seat] for seat in range(self._now.players)],
            "fall": sum(self._falls),
            "calling": self._calling,
            "calls": [[f"shout {seat} {made}", ms] for seat, made, ms in self._heard],
            "count": self._count,
        } | {name: entries for name, entries in self._entries().items() if any(entries)}

    def _entries(self) -> dict[str, list[int]]:
        """What people have put in that is not played yet. A seat with no guess or stop has 0."""
        seats = range(self._now.players)
        return {
            "guesses": [self._guesses.get(seat, 0) for seat in seats],
            "stops": [self._numbers.get(seat, 0) for seat in seats],
            "entered": list(self._entered),
        }

    def _table_after_undo(self) -> dict[str, Any]:
        entries = self._entries()
        return {name: value for name, value in self._table().items() if name not in entries}

    def _read_by_seat(self, entries: object, highest: int) -> dict[int, int]:
        state = self._now
        numbers = [reading.whole(each, 0, highest) for each in reading.items(entries, state.players)]
        return {seat: each for seat, each in enumerate(numbers) if each and seat in self._people(state.still_in[1:])}

    def _resume_entries(self, table: Mapping[str, Any]) -> None:
        phase = self._now.phase
        with suppress(Unreadable):
            if phase is Phase.GUESS:
                self._guesses = self._undone_guesses() or self._read_by_seat(table.get("guesses"), 6)
            elif phase is Phase.CHANT and not self._timed:
                self._numbers = self._read_by_seat(table.get("stops"), HIGHEST_STOP)
            elif phase in (Phase.RAISE, Phase.THROW) and self._referee:
                self._entered = [reading.whole(face, 1, 6) for face in reading.items(table.get("entered"), 2)]

    def _resume(self, table: Mapping[str, Any]) -> None:
        self._resume_entries(table)
        if table.get("calling") is True and self._now.phase is Phase.SIROP and not self._referee:
            self._throw()
        window, heard = self._window, []
        same_throw = table.get("fall") == sum(self._falls)
        calling = (same_throw and table.get("calling") is True) or self._now.phase is Phase.RACE
        with suppress(Unreadable):
            owed = reading.items(table.get("owed"), self._now.players)
            self._owed = Counter({seat: reading.whole(each, 0, 9999) for seat, each in enumerate(owed)})
            if same_throw and self._now.phase is Phase.CHANT:
                self._count = reading.whole(table.get("count"), 0, self._now.chant_end)
            if window and same_throw:
                heard = self._read_calls(window.state, table.get("calls"))
        if window is None:
            return
        still_open = window.open and (calling or self._failed_sirop is not None)
        # A closed window's wrong calls are in `owed` already.
        owing = self._owed if still_open else Counter()
        window = self._window = Window(window.state, owing, window.made, timed=self._timed)
        undone = not still_open and self._now.phase is Phase.CHOICE  # Then a right call is there to be made again.
        for seat, made, ms in heard:
            if not (undone and made is window.made and ms >= 0):
                self._hear(window, seat, made, ms)
        window.open, window.owed = still_open, self._owed
        if still_open and self._timed:
            self._decide(window)
