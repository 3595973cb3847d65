"""What every whole game has round its table: a set-up, whose turn it is, a log, tools, and a result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any, ClassVar

from folkwidgets.play import saves
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import Match
from folkwidgets.play.names import checked_names
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, Kind, checked_kinds, checked_manner
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action
from folkwidgets.widgets import reading
from folkwidgets.widgets.errand import POLL_MS
from folkwidgets.widgets.memory import Kept
from folkwidgets.widgets.parts import EMBLEMS, button, chooser, emblem, say
from folkwidgets.widgets.scene import Child, Handler, Message, Node, el, picture, pressed
from folkwidgets.widgets.setup import Draft, Question
from folkwidgets.widgets.sitting import Sitting
from folkwidgets.widgets.table import S
from folkwidgets.words import _

COMPUTER_MS = 900
"""The pause before each thing that a computer does, counted from when the last throw landed."""


class Game(Sitting[S]):
    _drawings: ClassVar[list[str]]
    _preselected: ClassVar[Mapping[str, Any]] = {}
    """Where the set-up suggests something other than the rules' default."""
    _start: Callable[..., S]
    _wishes = ("computer",)

    def __init__(
        self,
        options: Mapping[str, Any],
        manner: Mapping[str, Any],
        names: Sequence[str] | None,
        seats: Sequence[Kind] | None,
        seed: int | None,
        setup: bool | None,
        remember: bool | str,
    ) -> None:
        """`options` are the rules', and `manner` the settings that change only how the game is shown and timed."""
        traits = {name: options[name] for name in ("layout", "tooltip") if name in options}
        options = {name: value for name, value in options.items() if name not in traits}
        for listed in (names, seats):
            if check.is_list(listed) and listed:
                options = {"players": len(listed), **options}
        start, manner = self._start(**options), checked_manner(self._name, manner)
        typed, kinds = checked_names(names, start.players), checked_kinds(seats, start.players, manner["mode"])
        self._seat(typed, kinds, manner)
        self._log_open = False
        self._draft: Draft | None = None
        self._match = Match(start, seed)
        self._under_way = not check.flag("setup", not options and seed is None if setup is None else setup)
        if not self._under_way:
            suggested = {name: value for name, value in self._preselected.items() if name not in options}
            self._draft = Draft(self._questions, self._drafted() | suggested, typed, kinds)
        if not isinstance(remember, str) and check.flag("remember", remember):
            traits["remember_as"] = self._name
        elif remember:
            traits["remember_as"] = f"{self._name} {remember}"
        sprites = [*self._drawings, *EMBLEMS, f"cover-{self._name}"]
        super().__init__(Save(self._match, typed, kinds, dict(manner)), sprites, **traits)

    # What each game says and shows.

    def _title(self) -> tuple[str, str]:
        """The game's name, and its idea in a line."""
        raise NotImplementedError

    def _questions(self) -> list[Question]:
        """The first asks for the number of players."""
        raise NotImplementedError

    def _prompt(self) -> tuple[str, str]:
        """Whose turn it is, and what to do."""
        raise NotImplementedError

    def _areas(self) -> tuple[Child, Child]:
        """The table, and what stands beside it."""
        raise NotImplementedError

    def _standings(self) -> list[tuple[int, str, str]]:
        """An emblem, a name and a figure for each side, the winner first."""
        raise NotImplementedError

    def _spoken(self) -> str:
        """What the eye takes in at a glance, for a screen reader to add."""
        return ""

    def _side_of(self, seat: int, players: int) -> int:
        return seat

    # What coach.py and review.py add.

    def _coach_switch(self) -> Node | None:
        return None

    def _panel(self) -> Node | None:
        return None

    def _menu_extra(self) -> Node | None:
        return None

    def _review_button(self) -> Node | None:
        return None

    # The set-up.

    def _begun(self) -> None:
        super()._begun()
        if self._under_way:
            self._draft = None

    def _played(self, before: S, action: Action) -> None:
        self._draft, self._under_way = None, True
        super()._played(before, action)

    def _drafted(self) -> dict[str, Any]:
        """This game's options and settings, as the set-up shows them."""
        return asdict(self._now.options) | self._manner

    def _set_up(self, _message: Message) -> None:
        self._end_replay()
        self._draft, self._notice = Draft(self._questions, self._drafted(), self._typed, self._kinds), ""
        self._moved_on()

    def _go_back(self, _message: Message) -> None:
        self._draft, self._notice = None, ""
        self._moved_on()

    def _start_drafted(self, draft: Draft, message: Message, against_computer: bool = False) -> None:
        draft.read(message)
        if draft.problem:
            return
        if against_computer:
            draft.seat_a_computer()
        start = self._start(**{name: value for name, value in draft.values.items() if name not in self._manner})
        self._seat(draft.names, draft.kinds, {name: draft.values[name] for name in self._manner})
        seed = self._match.next_seed() if self._match.record else self._match.seed
        self._under_way = True
        self._moved_on()
        self._begin(Match(start, seed))

    # The browser's memory, and files.

    def _open(self, data: bytes) -> None:
        super()._open(data)
        self._draft, self._under_way = None, True

    def _kept(self) -> Kept | None:
        try:
            return self._save().as_data() if self._under_way else None
        except BadFile:
            return None

    def _recall(self, kept: bytes | None, wish: object) -> None:
        if kept is not None:
            try:
                self._open(kept)
            except BadFile as problem:
                self._notice = _("The game kept in this browser could not be opened. {why}", why=problem)
        unfinished = bool(self._match.record) and self._now.actor is not None
        if wish != "computer" or (unfinished and self._computers):
            return
        if not self._draft:
            self._set_up({})
        if unfinished:
            self._notice = _("Your last game is not finished. Go back to it, or start another.")
        elif self._draft:
            self._start_drafted(self._draft, {}, against_computer=True)

    def _hear_file(self, message: Message) -> None:
        try:
            self._open(reading.upload(message, saves.LARGEST))
        except BadFile as problem:
            self._notice = str(problem)

    def _hand_over(self, _message: Message) -> None:
        name = f"{self._name}-{datetime.now():%Y-%m-%d-%H%M}.json"
        try:
            self._download(name, "application/json", self._save().as_bytes())
        except BadFile as problem:
            self._notice = str(problem)

    # The tools.

    def _toggle_log(self, _message: Message) -> None:
        self._log_open = not self._log_open

    def _hear_undo(self, _message: Message) -> None:
        if not self.undo():
            self._notice = _("There is no second try at something timed, so undo stops here.")

    def _dismiss(self, _message: Message) -> None:
        self._notice = ""

    def _replays(self, count: int) -> Handler:
        return lambda _message: self._replay(count)

    def _file_chooser(self, selector: str) -> Node:
        return chooser(selector, _("Open a saved game"), saves.LARGEST, self._hear_file, data_do="open")

    def _tools(self) -> Node:
        match, locked = self._match, self._locked
        can_undo = self._undo_to() is not None or (match.settled > 0 and not locked)
        menu = [
            self._menu_extra(),
            button(".quiet", _("New game"), data_do="setup", on=self._set_up),
            button(".quiet", _("Replay"), data_do="replay", on=self._replays(0), disabled=not match.record),
            button(".quiet", _("Save to a file"), data_do="save", on=self._hand_over),
            self._file_chooser(".quiet"),
        ]
        return el(
            ".tools",
            button(".quiet", _("Undo"), data_do="undo", on=self._hear_undo, disabled=not can_undo),
            button(".quiet", _("Redo"), data_do="redo", on=lambda _m: self.redo(), disabled=locked or not match.undone),
            button(
                ".quiet.log-switch", _("Log"), data_do="log", aria_expanded=pressed(self._log_open), on=self._toggle_log
            ),
            self._coach_switch(),
            el("details.menu", el("summary.quiet", _("Game")), el("fieldset", menu, disabled=locked), data_menu=True),
            key="tools",
        )

    def _replay_tools(self, total: int) -> Node:
        at = len(self._match.record)
        steps = [
            ("first", "«", _("To the start"), 0),
            ("previous", "‹", _("One step back"), max(at - 1, 0)),
            ("next", "›", _("One step on"), min(at + 1, total)),
            ("last", "»", _("To the end"), total),
        ]
        buttons = (
            button(
                ".plain.step",
                sign,
                aria_label=label,
                data_do=name,
                data_focus=name == ("next" if at < total else "previous"),
                data_key={"previous": "ARROWLEFT", "next": "ARROWRIGHT"}.get(name),
                disabled=count == at,
                on=self._replays(count),
            )
            for name, sign, label, count in steps
        )
        done = button(".plain", _("End replay"), data_do="live", on=lambda _message: self._end_replay())
        return el(".tools", buttons, done, key="replay")

    # The scene.

    def _draw(self) -> Node:
        if self._draft:
            return self._draw_setup(self._draft)
        state, live = self._now, self._live
        (headline, hint), (table, side) = self._prompt(), self._areas()
        if live:
            hint = _("Replay: step {at} of {all}", at=len(self._match.record), all=len(live.match.record))
        elif self._thinking and self._computer_is_next():
            hint = _("The computer is thinking…")
        self._log.shown()
        shown = self._side_of(state.turn, state.players) if state.winner is None else state.winner
        hidden = el("p", _("The log is hidden until the chant is over."), key="hidden")
        log: Child = hidden if self._hides(state) else self._log.draw()
        return el(
            f".game.{self._name}",
            say(shown, headline, self._log.news, hint, self._spoken()),
            el(".table", table, None if live else self._result(), data_play=True),
            el(".side", side, data_play=True),
            self._panel(),
            el("section.log", log, aria_label=_("Log"), tabindex="0", data_open=self._log_open),
            self._replay_tools(len(live.match.record)) if live else self._tools(),
            self._draw_notice(),
            self._computer_clock(),
            key="game",
        )

    def _computer_clock(self) -> Node | None:
        """The browser keeps the computer's pace too, so the kernel never sleeps and a closed page plays nothing."""
        if self._live or not self._computer_is_next():
            return None
        return el(
            "span.spoken",
            data_do="computer",
            data_round=f"{self._move} {self._polls}" if self._thinking else self._move,
            data_after=POLL_MS if self._thinking else round(COMPUTER_MS * self._slowness),
            on=lambda _message: self._computer_acts(),
        )

    def _draw_notice(self) -> Node | None:
        if not self._notice:
            return None
        close = button(".plain", _("OK"), data_do="dismiss", on=self._dismiss)
        return el(".notice", el("p", self._notice, role="alert"), close)

    def _result(self) -> Node | None:
        if self._now.actor is not None:
            return None
        again = button(".main", _("Play again"), data_do="again", data_focus=True, on=self._start_again)
        return self._result_card(
            self._prompt()[0], again, button(".plain", _("New game"), data_do="setup", on=self._set_up)
        )

    def _result_card(self, headline: str, *choices: Node) -> Node:
        standings = self._standings()
        rows = (el("li", emblem(side), el("span", name), el("b", figure)) for side, name, figure in standings)
        return el(
            "section.result",
            emblem(standings[0][0]),
            el("h3", headline),
            el("ol", rows),
            el(".row", choices, self._review_button()),
            aria_label=_("Result"),
            key="result",
        )

    def _draw_setup(self, draft: Draft) -> Node:
        title, idea = self._title()
        start = el(
            "button.main", _("Start"), data_do="start", data_focus=True, on=lambda m: self._start_drafted(draft, m)
        )
        alone = button(
            ".plain",
            _("Play the computer"),
            data_do="against",
            hidden=any(kind != PERSON for kind in draft.kinds),
            on=lambda message: self._start_drafted(draft, message, against_computer=True),
        )
        back = button(".plain", _("Back to the game"), data_do="back", on=self._go_back) if self._under_way else None
        return el(
            ".setup",
            el("header", picture(".cover", f"cover-{self._name}"), el("h2", title), el("p", idea), self._draw_notice()),
            el(
                "form",
                el(".fields", draft.draw(self._side_of), self._file_chooser(".quiet")),
                el(".row.go", el("p.problem", draft.problem, role="alert"), start, alone, back),
                data_do="draft",
                novalidate=True,
                on=draft.read,
            ),
            key="setup",
        )
