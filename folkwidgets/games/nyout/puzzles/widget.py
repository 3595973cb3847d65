"""The puzzles' page: one position at a time, to solve or to play on from."""

import json
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from folkwidgets.games.nyout import GAME
from folkwidgets.games.nyout.position_code import WISH, code_of, position_in
from folkwidgets.games.nyout.puzzles import collection, panels
from folkwidgets.games.nyout.puzzles.collection import GRADES, IDEAS, Puzzle
from folkwidgets.games.nyout.puzzles.results import Results
from folkwidgets.games.nyout.view import NyoutView
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import Match
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, checked_manner
from folkwidgets.rules import nyout
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.widgets import elements
from folkwidgets.widgets.browser_storage import Kept
from folkwidgets.widgets.canvas import Canvas, Memory
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.game import layout
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.flow import Listener
from folkwidgets.widgets.scene import Child, Message, Node, el
from folkwidgets.widgets.widget import Widget
from folkwidgets.words import _, coach

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_KEPT_FORMAT = 1
_LONGEST_KEPT = 4000
_DAILY = "daily"
_RIVAL = "steady"
"""The best player that needs no NumPy."""


class _Sitting(Listener[NyoutState]):
    """The position on show, and what has been done with it."""

    def __init__(self) -> None:
        self.canvas = Canvas(self._draw, Memory("puzzles", self._kept, self._recall, [WISH, _DAILY]), links=True)
        match = Match(nyout.start(pieces=3), 0)
        self._controller = Controller(Save(match, ["", ""], [PERSON, _RIVAL], checked_manner(GAME, {})), self.canvas)
        self.view = NyoutView(self._controller)
        self._controller.listeners.append(self)
        self._controller.begin(match)
        # A page may be built long before it is opened, so the day's puzzle waits for the browser.
        self._opened = False
        self._puzzle: Puzzle | None = None
        self._idea: str | None = None
        self._grade: int | None = None
        self._tried = self._about = self._problem = ""

    @property
    def _results(self) -> Results:
        return Results(self._controller.progress)

    def _set_out(self, state: NyoutState, seat: int = 0) -> None:
        controller = self._controller
        sides = state.options.sides
        kinds = [PERSON if each % sides == seat % sides else _RIVAL for each in range(state.players)]
        controller.seat([""] * state.players, kinds, controller.manner)
        controller.begin(Match(state))
        controller.moved_on()
        self._opened, self._problem = True, ""

    def _open(self, puzzle: Puzzle) -> None:
        self._puzzle, self._tried = puzzle, ""
        self._set_out(puzzle.state)

    def _play_from(self, state: NyoutState, seat: int, about: str = "") -> None:
        self._puzzle, self._about = None, about
        self._set_out(state, seat)

    def _open_code(self, code: str, seat: int | None = None) -> None:
        state = position_in(code)
        if seat is None and (puzzle := collection.read().get(code_of(state))):
            return self._open(puzzle)
        about = _("This position is not a puzzle, so there is no exact answer here. You can play on from it.")
        if seat is None:
            return self._play_from(state, state.turn, about if state.winner is None else "")
        return self._play_from(state, seat)

    def played(self, before: NyoutState, action: Action) -> None:
        if self._puzzle and not self._tried:
            self._tried = action
            self._results.note(self._puzzle, action == self._puzzle.best)

    # What the browser keeps, and what a link asks for.

    def _kept(self) -> Kept:
        kept: Kept = {"format": _KEPT_FORMAT, "day": date.today().isoformat(), "idea": self._idea, "grade": self._grade}
        if self._puzzle:
            kept["position"] = self._puzzle.id
        else:
            kept |= {"position": code_of(self._controller.state), "seat": self._controller.kinds.index(PERSON)}
        return {name: value for name, value in kept.items() if value is not None}

    def _recall(self, data: bytes | None, wish: object) -> None:
        self._daily()
        with suppress(ValueError, TypeError, KeyError, RecursionError, BadFile):
            kept: dict[str, Any] = json.loads((data or b"")[:_LONGEST_KEPT])
            if kept["format"] == _KEPT_FORMAT:
                self._idea = next((idea for idea in IDEAS if idea == kept.get("idea")), None)
                self._grade = next((grade for grade in GRADES if grade == kept.get("grade")), None)
                if kept["day"] == date.today().isoformat() and wish != _DAILY:
                    seat = next((seat for seat in range(3) if seat == kept.get("seat")), None)
                    self._open_code(str(kept["position"]), seat)
        if isinstance(wish, str) and wish.startswith(WISH):
            try:
                self._open_code(wish.removeprefix(WISH))
            except BadFile as problem:
                self._problem = str(problem)

    # The buttons.

    def _daily(self, _message: Message | None = None) -> None:
        self._open(collection.of_the_day(date.today()))

    def _next(self, _message: Message) -> None:
        self._open(self._results.next_of(collection.group(self._idea, self._grade), self._puzzle))

    def _choose(self, idea: str | None, grade: int | None, message: Message) -> None:
        self._idea, self._grade = idea, grade
        self._next(message)

    def _show(self, move: str, _message: Message) -> None:
        self._set_out(self._controller.match.states[0])
        self._controller.play(move)

    def _dismiss(self, _message: Message) -> None:
        self._problem = ""

    # The scene.

    def _draw(self) -> Node:
        controller, view = self._controller, self.view
        if not self._opened:
            return self._frame(elements.say(0, _("Setting the table…"), "", ""), self._board(False), ())
        if self._puzzle:
            return self._answered(self._puzzle) if self._tried else self._asked(self._puzzle)
        state, (headline, hint) = controller.state, view.prompt()
        controller.log.shown()
        news = controller.log.news if controller.match.record else self._about
        say = elements.say(state.side if state.winner is None else state.winner, headline, news, hint)
        table, beside = view.areas()
        tools = self._tools(state, button(".quiet", _("Next puzzle"), data_do="next", on=self._next))
        return self._frame(say, table, [beside, tools, layout.computer_clock(controller)])

    def _board(self, named: bool) -> Node:
        return self.view.board.draw(self._controller.names, named=named)

    def _asked(self, puzzle: Puzzle) -> Node:
        board, state = self.view.board, puzzle.state
        task = _("You threw {throw}. Find the best move.", throw=state.throws[0])
        say = elements.say(0, task, self._label(puzzle), board.hint())
        tools = self._tools(state, button(".quiet", _("Skip this puzzle"), data_do="next", on=self._next))
        side = [board.tray(), board.yards(self._controller.names), tools]
        return self._frame(say, [self._board(False), self.view.sharing.draw()], side)

    def _answered(self, puzzle: Puzzle) -> Node:
        controller, right = self._controller, self._tried == puzzle.best
        shown = next(move for move in puzzle.state.moves() if move == controller.match.record[0])
        tried, best = (coach.chance(puzzle.worths[move], 1) for move in (self._tried, puzzle.best))
        verdict = _("You found the best move!") if right else _("There is a better move.")
        gap = "" if right else _("Yours gives {tried}, and the best gives {best}.", tried=tried, best=best)
        steps = el(
            ".steps",
            button(".main", _("Next puzzle"), data_do="next", data_focus=True, on=self._next),
            None if right else button(".plain", _("Try again"), data_do="retry", on=lambda _m: self._open(puzzle)),
        )
        play_on = button(
            ".quiet", _("Play on from here"), data_do="play-on", on=lambda _m: self._play_from(controller.state, 0)
        )
        return self._frame(
            elements.say(0, verdict, self._label(puzzle), gap),
            [self._board(True), self.view.sharing.draw(), panels.trail(shown)],
            [steps, panels.worths(puzzle, self._tried, shown, self._show), self._tools(puzzle.state, play_on)],
            verdict="right" if right else "wrong",
        )

    def _label(self, puzzle: Puzzle) -> str:
        """The idea would give the answer away, so it waits for a try."""
        results = self._results
        solved = _("Solved at the first try") if results.at_first_try(puzzle) else _("Solved at a later try")
        labels = (
            _("Puzzle of the day") if puzzle == collection.of_the_day(date.today()) else "",
            panels.grade_name(puzzle.grade),
            panels.idea_name(puzzle.idea) if self._tried or self._idea == puzzle.idea else "",
            solved if results.solved(puzzle) else "",
        )
        return " · ".join(filter(None, labels))

    def _tools(self, state: NyoutState, first: Node) -> Node:
        is_daily = self._puzzle == collection.of_the_day(date.today())
        daily = None if is_daily else button(".quiet", _("Puzzle of the day"), data_do="daily", on=self._daily)
        return el(".puzzle-tools", first, self.view.sharing.button(state, _("Share this position")), daily)

    def _frame(self, say: Node, table: Child, side: Child, verdict: str | None = None) -> Node:
        start = self._controller.match.states[0]
        dismiss = button(".plain", _("OK"), data_do="dismiss", on=self._dismiss)
        more = panels.chooser(self._results, self._idea, self._grade, self._choose) if self._opened else None
        say.attributes["data-reveal"] = code_of(start)
        return el(
            ".game.nyout.puzzle",
            say,
            elements.sound_switch(),
            el(".table", table, data_play=True),
            el(".side", el(".puzzle-work", side, data_play=True, key=f"{code_of(start)} {verdict}"), more),
            el(".notice", el("p", self._problem, role="alert"), dismiss) if self._problem else None,
            data_verdict=verdict,
        )


class Puzzles(Widget):
    """Nyout puzzles with exact answers. It opens on the puzzle of the day, or on what the page's link asks for."""

    def __init__(self, **traits: Any) -> None:
        self._sitting = _Sitting()
        styles = GAME.styles + Path(__file__).with_name("styles.css").read_text(encoding="utf-8")
        sprites = [*GAME.drawings, *GAME.sprites, *elements.EMBLEMS[:3]]
        super().__init__(self._sitting.canvas, sprites, styles, **traits)

    def __repr__(self) -> str:
        return self._sitting.view.described()

    def _plot(self, ax: "Axes") -> None:
        self._sitting.view.plot(ax)
