"""A game under its scene: the match, who sits where, the computer's choices, undo, replay and saves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic

from folkwidgets.analysis.history import Row, history_of
from folkwidgets.analysis.players import player
from folkwidgets.game_list import game_of
from folkwidgets.play import saves
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import Match, S
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, REFEREE, SLOWNESS, UNTIMED, Kind
from folkwidgets.rules import State
from folkwidgets.rules.core import Action
from folkwidgets.widgets.background import Jobs
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.game.flow import Flow, Listener
from folkwidgets.widgets.game.log import Log
from folkwidgets.widgets.game.record import LocalRecord, Record
from folkwidgets.widgets.hosts import host
from folkwidgets.widgets.progress import Progress
from folkwidgets.widgets.scene import Handler, el
from folkwidgets.words import _
from folkwidgets.words.seats import seat_names

if TYPE_CHECKING:
    from folkwidgets.widgets.game.guide import GuideStep

_POLLS = {"choice": "computer", "advice": "advice", "review": "reviewing"}
"""The command with which a page asks after each kind of job."""


def _get_ready(state: State) -> None:
    from folkwidgets.analysis.best import win_chances

    win_chances(state)


def _strongest_choice(state: State, seed: int) -> str:
    return player("strongest", seed).choose(state)


class Controller(Generic[S]):
    def __init__(self, save: Save[S], canvas: Canvas | None = None) -> None:
        """Call `begin` once the parts that listen are in place."""
        self.game = game_of(save.match.state)
        self.canvas = canvas or Canvas(lambda: el("div"))
        self.progress = self.canvas.progress or Progress(self.canvas, lasting="name" in self.canvas.storage)
        self.match = save.match
        self.seat(save.names, save.kinds, save.manner)
        self.record: Record = LocalRecord(self)
        self.flow: Flow[S] = Flow(self)
        self.listeners: list[Listener[S]] = []
        self.told: Callable[[S, Action], list[str]] = lambda _before, action: [action]
        self.on_state: Callable[[S], None] = lambda _state: None
        self.live: Save[S] | None = None
        """The game itself, while a replay is on show."""
        self.guided: GuideStep | None = None
        """The step in hand, on the scratch controller of a guided game."""
        self.under_way = True
        """False until a game that opened on its set-up is started."""
        self.log, self.notice = Log(), ""
        self.jobs, self.polls = Jobs(self._job_ended), 0
        self._awaited: S | None = None
        self.only_in_browser = False
        """Whether the browser keeps the game for a later visit. A room's place lasts only for its class."""
        self._in_file: object = None
        self.from_file = False
        """Whether this game was opened from a file, and not begun here or recalled by the browser."""

    @property
    def state(self) -> S:
        return self.match.state

    @property
    def has_best_play(self) -> bool:
        return self.game.has_best_play

    def moved_on(self) -> None:
        self.canvas.moved_on()

    # The seats.

    def seat(self, typed: Sequence[str], kinds: Sequence[Kind], manner: Mapping[str, Any]) -> None:
        self.typed, self.kinds, self.manner = list(typed), list(kinds), dict(manner)

    @property
    def computers(self) -> list[int]:
        return [seat for seat, kind in enumerate(self.kinds) if kind != PERSON]

    @property
    def names(self) -> list[str]:
        return self.record.names(seat_names(self.typed, self.computers))

    @property
    def referee(self) -> bool:
        return bool(self.manner["mode"] == REFEREE)

    @property
    def timed(self) -> bool:
        return not self.referee and self.manner["timing"] != UNTIMED

    @property
    def slowness(self) -> float:
        return SLOWNESS[self.manner["timing"]]

    def may(self, seat: int) -> bool:
        """Whether someone at this screen acts for a seat."""
        return self.record.may(seat)

    def level(self, seat: int) -> str:
        """Whose hand and reflexes a seat has, where nobody's real ones are timed."""
        kind = self.kinds[seat]
        return kind if isinstance(kind, str) and kind != PERSON else "steady"

    def choice(self) -> str | None:
        """The computer's choice, or None while the strongest player is thinking. Ask again."""
        state, seed = self.state, self.match.seed_for("choice")
        assert isinstance(state.actor, int)
        kind = self.kinds[state.actor]
        if kind != "strongest":
            return (player(kind, seed) if isinstance(kind, str) else kind).choose(state)
        job = self.jobs.start("choice", state, _strongest_choice, state, seed)
        if not (job.done if self.flow.hurried() else job.done_soon()):
            self.polls += 1
            self._awaited = state
            return None
        self._awaited = None
        self.jobs.cancel("choice")
        return str(job.result())

    @property
    def thinking(self) -> bool:
        return self._awaited == self.state and self.jobs.get("choice", self.state) is not None

    def think_ahead(self) -> None:
        """Where a click cannot wait for a job, the strongest player thinks in the pause before its move."""
        state = self.state
        if host().HAS_THREADS or self.live or not self.under_way or "strongest" not in self.kinds:
            return
        start = self.match.states[0]
        self.jobs.start("readiness", start, _get_ready, start)
        if isinstance(state.actor, int) and self.kinds[state.actor] == "strongest":
            self.jobs.start("choice", state, _strongest_choice, state, self.match.seed_for("choice"))

    def _job_ended(self, purpose: str) -> None:
        if purpose in _POLLS and (purpose != "choice" or self.thinking):
            self.canvas.receive({"action": _POLLS[purpose], "move": self.canvas.move}, None)

    # Playing.

    def play(self, action: str) -> None:
        """Write any legal action to the record, or "throw" for a seeded throw."""
        self.record.write(self.state.parse(self.match.next_throw() if action == "throw" else action))

    def plays(self, action: str) -> Handler:
        return lambda _message: self.play(action)

    def apply(self, action: str) -> None:
        """Take up an action that is in the record."""
        self._step(action)
        self.moved_on()
        self.on_state(self.state)

    def _step(self, action: str) -> None:
        before = self.state
        played = self.match.play(action)
        self.notice, self.under_way = "", True
        if self.flow.hides(before) and not self.flow.hides(self.state):
            self.log.fold()
        self.log.tell(self.told(before, played))
        for listener in self._told_of_changes:
            listener.played(before, played)

    @property
    def _told_of_changes(self) -> list[Listener[S]]:
        return [self.flow, *self.listeners]

    def begin(self, match: Match[S]) -> None:
        """Put a game that has no move yet in this one's place."""
        players = match.state.players
        self.seat([*self.typed, *[""] * players][:players], [*self.kinds, *[PERSON] * players][:players], self.manner)
        self._replace({})
        self._reset(match)
        self.on_state(self.state)

    def begin_again(self, start: S | None = None) -> None:
        """A new game with the next seed, from this one's start or from another."""
        self.moved_on()
        self.begin(Match(start or self.match.states[0], self.match.next_seed()))

    def _replace(self, table: Mapping[str, Any], from_file: bool = False) -> None:
        self.live, self.from_file = None, from_file
        self.jobs.cancel()
        for listener in self._told_of_changes:
            listener.replaced(table)

    def _reset(self, match: Match[S]) -> None:
        self.match, self.notice = match, ""
        self.log.clear()
        for listener in self._told_of_changes:
            listener.begun()

    def restage(self, match: Match[S], table: Mapping[str, Any]) -> None:
        """Show a game in progress. The log and each part's own memory are made again by playing it through."""
        self._reset(Match(match.states[0], match.seed))
        for action in match.record:
            self.log.shown()
            self._step(action)
        self.match = match
        self.moved_on()
        self.flow.resume(table)
        self.on_state(self.state)

    def settle(self) -> None:
        """What has been played cannot be taken back: a person's timed task is over, or its answer was shown."""
        self.match.settled = len(self.match.record)

    @property
    def unfinished(self) -> bool:
        return self.under_way and self.flow.at_stake() and not self.flow.result_shown()

    # Undo and redo.

    @property
    def locked(self) -> bool:
        return self.live is None and (self.flow.hurried() or self.flow.hides(self.state))

    @property
    def _may_rewind(self) -> bool:
        """A referee can put any entry right, even one that hid the scores."""
        return self.referee or not self.locked

    @property
    def can_redo(self) -> bool:
        return self._may_rewind and bool(self.match.undone)

    def _stops_at(self, state: S) -> bool:
        return self.flow.chooses(state) and (self.referee or not self.flow.hides(state))

    def undo_to(self) -> int | None:
        """How many actions an undo would leave."""
        match = self.match
        if not self._may_rewind or PERSON not in self.kinds:
            return None
        earlier = range(len(match.record) - 1, match.settled - 1, -1)
        return next((count for count in earlier if self._stops_at(match.states[count])), None)

    def undo(self) -> bool:
        self.end_replay()
        if (count := self.undo_to()) is not None:
            self.restage(self.match.rewound(count), self.flow.table_after_undo())
        return count is not None

    def redo(self) -> bool:
        self.end_replay()
        if not self.can_redo:
            return False
        self.play(self.match.undone[0])
        while self.match.undone and not self._stops_at(self.state):
            self.play(self.match.undone[0])
        return True

    # Replay.

    def replay(self, count: int) -> None:
        """Show the game as it was after `count` actions. Nothing can be played until the replay ends."""
        self.live = self.live or self.save()
        if count == len(self.match.record) + 1:
            self.apply(self.live.match.record[count - 1])  # which moves as it did in the game
        else:
            self.restage(self.live.match.rewound(count), {})

    def end_replay(self) -> None:
        for listener in self._told_of_changes:
            listener.replay_ended()
        if live := self.live:
            self.live = None
            self.restage(live.match, live.table)

    def history(self) -> list[Row]:
        match = self.live.match if self.live else self.match
        return history_of(match.states, match.record)

    # Saves.

    def save(self) -> Save[S]:
        save = self.live or Save(self.match, self.typed, self.kinds, self.manner, self.flow.table())
        others = {name: value for listener in self.listeners for name, value in listener.table().items()}
        return replace(save, table=save.table | others) if others else save

    def note_in_file(self) -> None:
        self._in_file = self.match.seed, list(self.match.record)

    @property
    def is_in_file(self) -> bool:
        """Whether the last file that was saved or opened has every move."""
        return self._in_file is not None and self._in_file == (self.match.seed, list(self.match.record))

    def open(self, data: bytes | str, from_file: bool = True) -> None:
        """A bad file raises BadFile, and the game stays as it is."""
        save = saves.read(data, self.game)
        if (game := game_of(save.match.state)) is not self.game:
            raise BadFile(_("This is a game of {game}. Open it on that game's page.", game=game.short_title))
        self.seat(save.names, save.kinds, save.manner)
        self.under_way = True
        self._replace(save.table, from_file)
        self.restage(save.match, save.table)
