"""A whole game under its scene: who sits where, the computer's turns, undo and replay, and saves."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from folkwidgets.analysis.players import player
from folkwidgets.atomic import write_whole
from folkwidgets.play import files, saves
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import Match
from folkwidgets.play.openings import game_of
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, REFEREE, SLOWNESS, UNTIMED, Kind
from folkwidgets.rules import CHANCE
from folkwidgets.rules.core import Action
from folkwidgets.widgets.background import Errands
from folkwidgets.widgets.game.base import S, Table
from folkwidgets.widgets.game.log import Log
from folkwidgets.words import _
from folkwidgets.words.seats import game_name, seat_names


class Sitting(Table[S]):
    _name: ClassVar[str]

    def __init__(self, save: Save[S], sprites: list[str], **traits: Any) -> None:
        self._typed, self._kinds, self._manner = save.names, save.kinds, save.manner
        self._live: Save[S] | None = None
        """The game itself, while a replay is on show."""
        self._notice = ""
        self._errands, self._polls = Errands(), 0
        super().__init__(save.match, sprites, **traits)

    # What each game says.

    def _told(self, before: S, action: Action) -> list[str]:
        raise NotImplementedError

    def _hurried(self) -> bool:
        """Whether a clock is running, which leaving the table would stop."""
        return False

    def _hides(self, state: S) -> bool:
        """Whether the game's past would give something away."""
        return False

    def _table(self) -> dict[str, Any]:
        """What is going on that is no action of the rules, as JSON data."""
        return {}

    def _resume(self, table: Mapping[str, Any]) -> None:
        """Take up a `_table()`, which may have been edited. A timed task that was cut off is lost."""

    def _table_after_undo(self) -> dict[str, Any]:
        """What of `_table()` still holds at an earlier point of the game."""
        return self._table()

    def _reopened(self, table: Mapping[str, Any]) -> None:
        """A save is taking the place of this game."""

    def _chooses(self, state: S) -> bool:
        """Whether a person has a choice here, which is where undo and redo stop."""
        return self._referee or (isinstance(state.actor, int) and self._kinds[state.actor] == PERSON)

    def _computer_is_next(self) -> bool:
        state = self._now
        return state.actor is not None and self._kinds[state.turn] != PERSON

    def _computer_acts(self) -> None:
        if choice := "throw" if self._now.actor is CHANCE else self._choice():
            self._play(choice)

    # The seats.

    @property
    def _computers(self) -> list[int]:
        return [seat for seat, kind in enumerate(self._kinds) if kind != PERSON]

    @property
    def _names(self) -> list[str]:
        return seat_names(self._typed, self._computers)

    @property
    def _referee(self) -> bool:
        return bool(self._manner["mode"] == REFEREE)

    @property
    def _timed(self) -> bool:
        return not self._referee and self._manner["timing"] != UNTIMED

    @property
    def _slowness(self) -> float:
        return SLOWNESS[self._manner["timing"]]

    def _may(self, seat: int) -> bool:
        return self._live is None and self._kinds[seat] == PERSON

    def _level(self, seat: int) -> str:
        """Whose hand and reflexes a seat has, where nobody's real ones are timed."""
        kind = self._kinds[seat]
        return kind if isinstance(kind, str) and kind != PERSON else "steady"

    def _choice(self) -> str | None:
        """None while the strongest player is thinking. Ask again."""
        state = self._now
        assert isinstance(state.actor, int)
        kind = self._kinds[state.actor]
        strategy = player(kind, self._match.seed_for("choice")) if isinstance(kind, str) else kind
        if kind != "strongest":
            return strategy.choose(state)
        errand = self._errands.send("choice", state, lambda _errand: strategy.choose(state))
        if not (errand.done if self._hurried() else errand.done_soon()):
            self._polls += 1
            return None
        self._errands.cancel("choice")
        return errand.result()

    @property
    def _thinking(self) -> bool:
        return self._errands.get("choice", self._now) is not None

    # The flow.

    def play(self, action: str) -> None:
        """Play any legal action, or "throw" for a seeded throw. An illegal one raises IllegalAction."""
        with self._changing():
            self._end_replay()
            self._play(action)

    def _begin(self, match: Match[S]) -> None:
        self._live = None
        self._errands.cancel()
        players = match.state.players
        self._typed = [*self._typed, *[""] * players][:players]
        self._kinds = [*self._kinds, *[PERSON] * players][:players]
        super()._begin(match)

    def _begun(self) -> None:
        self._log = Log()
        self._notice = ""

    def _played(self, before: S, action: Action) -> None:
        self._notice = ""
        self._log.tell(self._told(before, action))

    def _settle(self) -> None:
        """What has been played cannot be taken back: a person's timed task is over, or its answer was shown."""
        self._match.settled = len(self._match.record)

    def _restage(self, match: Match[S], table: Mapping[str, Any]) -> None:
        """Show a game in progress. The log and the scene's own memory are made again by playing it through."""
        self._match = Match(match.states[0], match.seed)
        self._begun()
        for action in match.record:
            self._log.shown()
            self._step(action)
        self._match = match
        self._moved_on()
        self._resume(table)
        self.state = self._now

    def close(self) -> None:
        if hasattr(self, "_errands"):  # Also called on a widget whose arguments were refused.
            self._errands.cancel()
        super().close()

    # Undo and redo.

    @property
    def _locked(self) -> bool:
        return self._live is None and (self._hurried() or self._hides(self._now))

    @property
    def _may_rewind(self) -> bool:
        """A referee can put any entry right, even one that hid the scores."""
        return self._referee or not self._locked

    @property
    def _can_redo(self) -> bool:
        return self._may_rewind and bool(self._match.undone)

    def _stops_at(self, state: S) -> bool:
        return self._chooses(state) and (self._referee or not self._hides(state))

    def _undo_to(self) -> int | None:
        match = self._match
        if not self._may_rewind or PERSON not in self._kinds:
            return None
        earlier = range(len(match.record) - 1, match.settled - 1, -1)
        return next((count for count in earlier if self._stops_at(match.states[count])), None)

    def undo(self) -> bool:
        """Go back to a person's last choice, but never past a timed task. False if there is none to go back to."""
        with self._changing():
            self._end_replay()
            if (count := self._undo_to()) is not None:
                self._restage(self._match.rewound(count), self._table_after_undo())
            return count is not None

    def redo(self) -> bool:
        """Play again what the last `undo` took back. False if there is nothing."""
        with self._changing():
            self._end_replay()
            if not self._can_redo:
                return False
            self._play(self._match.undone[0])
            while self._match.undone and not self._stops_at(self._now):
                self._play(self._match.undone[0])
            return True

    # Replay.

    def _replay(self, count: int) -> None:
        """Show the game as it was after `count` actions. Nothing can be played until the replay ends."""
        self._live = self._live or self._save()
        if count == len(self._match.record) + 1:
            self._play(self._live.match.record[count - 1])  # which moves as it did in the game
        else:
            self._restage(self._live.match.rewound(count), {})

    def _end_replay(self) -> None:
        if live := self._live:
            self._live = None
            self._restage(live.match, live.table)

    # Saves.

    def _save(self) -> Save[S]:
        return self._live or Save(self._match, self._typed, self._kinds, self._manner, self._table())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a JSON file, whole or not at all."""
        with self._lock:
            write_whole(path, self._save().as_bytes())

    def load(self, path: str | os.PathLike[str]) -> None:
        """Open a saved game. A bad file raises a ValueError that names the cause, and the game stays as it is."""
        with self._changing():
            self._open(files.read_at_most(path, saves.LARGEST))

    def _open(self, data: bytes | str) -> None:
        save = saves.read(data)
        if (game := game_of(save.match.state)) != self._name:
            raise BadFile(_("This is a game of {game}. Open it on that game's page.", game=game_name(game)))
        self._seat(save.names, save.kinds, save.manner)
        self._live = None
        self._errands.cancel()
        self._reopened(save.table)
        self._restage(save.match, save.table)

    def _seat(self, names: Sequence[str], kinds: Sequence[Kind], manner: Mapping[str, Any]) -> None:
        self._typed, self._kinds, self._manner = list(names), list(kinds), dict(manner)
