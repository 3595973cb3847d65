"""What every whole game has round its table: a set-up, whose turn it is, a log, and a result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, ClassVar

from folkwidgets.play.match import Match
from folkwidgets.play.names import checked_names
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action
from folkwidgets.widgets.logbook import Logbook
from folkwidgets.widgets.parts import EMBLEMS, button, emblem, say
from folkwidgets.widgets.scene import Child, Message, Node, el, picture, pressed
from folkwidgets.widgets.setup import Draft, Question
from folkwidgets.widgets.table import S, Table
from folkwidgets.words import _
from folkwidgets.words.seats import seat_names


class Game(Table[S]):
    _name: ClassVar[str]
    _drawings: ClassVar[list[str]]
    _preselected: ClassVar[Mapping[str, Any]] = {}
    """Where the set-up suggests something other than the rules' default."""
    _start: Callable[..., S]

    def __init__(
        self,
        options: Mapping[str, Any],
        screen: Mapping[str, Any],
        names: Sequence[str] | None,
        seed: int | None,
        setup: bool | None,
    ) -> None:
        """`options` are the rules', and `screen` the settings that change only how the game is shown and timed."""
        traits = {name: options[name] for name in ("layout", "tooltip") if name in options}
        options = {name: value for name, value in options.items() if name not in traits}
        if check.is_list(names) and names:
            options = {"players": len(names), **options}
        start = self._start(**options)
        self._screen = dict(screen)
        self._typed = checked_names(names, start.players)
        self._log_open = False
        self._draft: Draft | None = None
        self._match = Match(start, seed)
        self._under_way = not check.flag("setup", not options and seed is None if setup is None else setup)
        if not self._under_way:
            suggested = {name: value for name, value in self._preselected.items() if name not in options}
            self._draft = Draft(self._questions, self._drafted() | suggested, self._typed)
        super().__init__(self._match, [*self._drawings, *EMBLEMS, f"cover-{self._name}"], **traits)

    # What each game says and shows.

    def _title(self) -> tuple[str, str]:
        """The game's name, and its idea in a line."""
        raise NotImplementedError

    def _questions(self) -> list[Question]:
        """The first asks for the number of players."""
        raise NotImplementedError

    def _told(self, before: S, action: Action) -> list[str]:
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

    def _side_of(self, seat: int, players: int) -> int:
        return seat

    def _hurried(self) -> bool:
        """Whether a clock is running, which leaving the table would stop."""
        return False

    def _secret(self) -> bool:
        """Whether the log would give something away."""
        return False

    # The flow.

    @property
    def _names(self) -> list[str]:
        return seat_names(self._typed)

    def _begun(self) -> None:
        self._log = Logbook()
        self._typed = [*self._typed, *[""] * self._now.players][: self._now.players]
        if self._under_way:
            self._draft = None

    def _played(self, before: S, action: Action) -> None:
        self._draft, self._under_way = None, True
        self._log.tell(self._told(before, action))

    def _drafted(self) -> dict[str, Any]:
        """This game's options and settings, as the set-up shows them."""
        return asdict(self._now.options) | self._screen

    def _set_up(self, _message: Message) -> None:
        self._draft = Draft(self._questions, self._drafted(), self._typed)
        self._moved_on()

    def _go_back(self, _message: Message) -> None:
        self._draft = None
        self._moved_on()

    def _start_drafted(self, draft: Draft, message: Message) -> None:
        draft.read(message)
        if draft.problem:
            return
        start = self._start(**{name: value for name, value in draft.values.items() if name not in self._screen})
        self._screen = {name: draft.values[name] for name in self._screen}
        self._typed = draft.names
        seed = self._match.next_seed() if self._match.record else self._match.seed
        self._under_way = True
        self._moved_on()
        self._begin(Match(start, seed))

    def _toggle_log(self, _message: Message) -> None:
        self._log_open = not self._log_open

    # The scene.

    def _draw(self) -> Node:
        if self._draft:
            return self._draw_setup(self._draft)
        state, (headline, hint), (table, side) = self._now, self._prompt(), self._areas()
        self._log.shown()
        shown = self._side_of(state.turn, state.players) if state.winner is None else state.winner
        log = (
            [el("p", _("The log is hidden until the chant is over."), key="hidden")]
            if self._secret()
            else self._log.draw()
        )
        return el(
            f".game.{self._name}",
            say(shown, headline, self._log.news, hint),
            el(".table", table, self._result(), data_play=True),
            el(".side", side, data_play=True),
            el("section.log", log, aria_label=_("Log"), tabindex="0", data_open=self._log_open),
            el(
                ".tools",
                button(
                    ".quiet.log-switch",
                    _("Log"),
                    data_do="log",
                    aria_expanded=pressed(self._log_open),
                    on=self._toggle_log,
                ),
                button(".quiet", _("New game"), data_do="setup", on=self._set_up, disabled=self._hurried()),
            ),
            key="game",
        )

    def _result(self) -> Node | None:
        if self._now.actor is not None:
            return None
        again = button(".main", _("Play again"), data_do="again", data_focus=True, on=self._start_again)
        return self._result_card(self._prompt()[0], again)

    def _result_card(self, headline: str, *choices: Node) -> Node:
        standings = self._standings()
        rows = (el("li", emblem(side), el("span", name), el("b", figure)) for side, name, figure in standings)
        return el(
            "section.result",
            emblem(standings[0][0]),
            el("h3", headline),
            el("ol", rows),
            el(".row", choices),
            aria_label=_("Result"),
            key="result",
        )

    def _draw_setup(self, draft: Draft) -> Node:
        title, idea = self._title()
        start = el(
            "button.main", _("Start"), data_do="start", data_focus=True, on=lambda m: self._start_drafted(draft, m)
        )
        back = button(".plain", _("Back to the game"), data_do="back", on=self._go_back) if self._under_way else None
        return el(
            ".setup",
            el("header", picture(".cover", f"cover-{self._name}"), el("h2", title), el("p", idea)),
            el(
                "form",
                el(".fields", draft.draw(self._side_of)),
                el(".row.go", el("p.problem", draft.problem, role="alert"), start, back),
                data_do="draft",
                novalidate=True,
                on=draft.read,
            ),
            key="setup",
        )
