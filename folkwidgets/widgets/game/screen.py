"""What every whole game has round its table: whose turn it is, a log, tools, and a result."""

from folkwidgets.widgets.background import POLL_MS
from folkwidgets.widgets.elements import button, emblem, say
from folkwidgets.widgets.game.base import S
from folkwidgets.widgets.game.opening import Starting
from folkwidgets.widgets.scene import Child, Handler, Message, Node, el, pressed
from folkwidgets.words import _

COMPUTER_MS = 900
"""The pause before each thing that a computer does, counted from when the last throw landed."""


class Game(Starting[S]):
    # What each game says and shows.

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

    # What coach.py and review.py add.

    def _coach_switch(self) -> Node | None:
        return None

    def _panel(self) -> Node | None:
        return None

    def _menu_extra(self) -> Node | None:
        return None

    def _review_button(self) -> Node | None:
        return None

    def _result_shown(self) -> bool:
        return self._result() is not None

    # The tools.

    def _toggle_log(self, _message: Message) -> None:
        self._log_open = not self._log_open

    def _hear_undo(self, _message: Message) -> None:
        if not self.undo():
            self._notice = _("There is no second try at something timed, so undo stops here.")

    def _replays(self, count: int) -> Handler:
        return lambda _message: self._replay(count)

    def _log_switch(self) -> Node:
        shown = pressed(self._log_open)
        return button(".quiet.log-switch", _("Log"), data_do="log", aria_expanded=shown, on=self._toggle_log)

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
            button(".quiet", _("Redo"), data_do="redo", on=lambda _m: self.redo(), disabled=not self._can_redo),
            self._log_switch(),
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
        if self._confirmation:
            return self._draw_confirmation(self._confirmation)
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
