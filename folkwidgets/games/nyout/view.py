"""Nyout on screen: its board and sticks, its words, and its set-up's questions."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.games.nyout import words
from folkwidgets.games.nyout.board import Board
from folkwidgets.games.nyout.coaching import NyoutAdvice
from folkwidgets.games.nyout.layout import SQUARE, is_korean, layout_for
from folkwidgets.games.nyout.sharing import Sharing
from folkwidgets.rules import CHANCE, nyout
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.rules.stations import HOME
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.game import setup
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.setup import Question, counts, yes_or_no
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Child, Message
from folkwidgets.words import _, pgettext
from folkwidgets.words.language import declared

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from folkwidgets.widgets.game.guide import GuideStep


class NyoutView(View[NyoutState]):
    advice: NyoutAdvice | None

    def __init__(self, controller: Controller[NyoutState]) -> None:
        super().__init__(controller)
        self.board = Board(controller)
        self.sharing = Sharing(controller.canvas)

    def begun(self) -> None:
        self.sharing.close()

    def played(self, before: NyoutState, action: Action) -> None:
        """A computer's move leaves the link on show, since someone may be copying it."""
        if self.controller.may(before.turn):
            self.sharing.close()

    @property
    def preselected(self) -> Mapping[str, Any]:  # type: ignore[override]
        """The rules that the language's speakers know, unless the code has chosen others."""
        preset, options = declared("Nyout-Rules"), self.controller.state.options
        if preset not in nyout.PRESETS or options != nyout.start(players=options.players).options:
            return {}
        return {"preset": preset, **nyout.PRESETS[preset]}

    @property
    def _entering(self) -> bool:
        return self.controller.referee and not self.controller.live and self.controller.state.actor is CHANCE

    @property
    def _named(self) -> bool:
        return bool(self.controller.manner["station_names"])

    def _switch_names(self, _message: Message) -> None:
        """The log is told again, in the other words."""
        controller = self.controller
        controller.manner["station_names"] = not self._named
        controller.restage(controller.match, {})

    def menu_items(self) -> Child:
        label = _("Hide the stations’ names") if self._named else _("Show the stations’ names")
        share = self.sharing.button(self.controller.state, _("Share this position"))
        names = button(".quiet", label, data_do="station-names", on=self._switch_names)
        return [names, share if self.controller.only_in_browser else None]

    def areas(self) -> tuple[Child, Child]:
        board, names = self.board, self.controller.names
        return [board.draw(names, self.advice, self._named), self.sharing.draw()], [
            board.keypad() if self._entering else board.tray(),
            board.yards(names),
        ]

    def plot(self, ax: "Axes") -> None:
        drawing.draw_board(ax, self.controller.state, board=self.controller.manner["board"])

    def told(self, before: NyoutState, action: Action) -> list[str]:
        return words.told(before, action, self.controller.state, self.controller.names, self._named)

    def prompt(self) -> tuple[str, str]:
        hint = _("Throw the sticks, and tap in what fell.") if self._entering else self.board.hint()
        return words.whose_turn(self.controller.state, self.controller.names), hint

    def described(self) -> str:
        return words.described(self.controller.state, self.controller.names)

    def side_of(self, seat: int, players: int) -> int:
        return seat % 2 if players == 4 else seat

    def sides(self) -> list[str]:
        return words.side_names(self.controller.state, self.controller.names)

    def standings(self) -> list[tuple[int, str, str]]:
        state, owners = self.controller.state, self.sides()
        order = sorted(range(len(owners)), key=lambda side: -state.places[side].count(HOME))
        return [(side, owners[side], words.home(state, side)) for side in order]

    def _rules(self, settings: Mapping[str, Any]) -> nyout.Options:
        """The game's own, with those of the set-up's answers that tell Korean rules from others."""
        answers = {name: settings[name] for name in ("bank", "back_do") if name in settings}
        return replace(self.controller.state.options, **answers)

    def title(self, settings: Mapping[str, Any]) -> tuple[str, str]:
        title, idea = super().title(settings)
        return _("윷놀이 (yut nori)") if is_korean(self._rules(settings)) else title, idea

    def cover(self, settings: Mapping[str, Any]) -> str:
        """The usual one shows the round board."""
        square = layout_for(settings["board"], self._rules(settings)) is SQUARE
        return SQUARE.drawing if square else super().cover(settings)

    def questions(self) -> list[Question]:
        korean = {"preset": "korean", **nyout.PRESETS["korean"]}
        usual = {name: getattr(nyout.start().options, name, None) for name in korean} | {"pieces": None}
        return [
            Question("players", _("Players"), [*counts(2, 3), (4, _("4, in two teams"))]),
            setup.mode(_("With real sticks")),
            Question(
                "preset",
                _("Rules"),
                [(None, _("Nyout")), ("korean", _("Korean yut nori"))],
                brings={None: usual, "korean": korean},
            ),
            Question("pieces", _("Pieces for each side"), [(None, _("As usual")), *counts(1, 4)]),
            Question(
                "board",
                _("Board"),
                [(None, _("As the rules go")), ("round", pgettext("a shape", "Round")), ("square", _("Square"))],
                more=True,
            ),
            Question("move_opponent", _("May you move an opponent's piece instead of yours?"), yes_or_no(), more=True),
            Question(
                "shortcuts", _("Shortcuts"), [("optional", _("You choose")), ("forced", _("Always taken"))], more=True
            ),
            Question(
                "finish",
                _("A piece is home when it"),
                [("reach", _("reaches North")), ("pass", _("passes North"))],
                more=True,
                brings={"reach": {"back_do": False}},
            ),
            Question("bank", _("After a 4 or a 5, throw again before moving?"), yes_or_no(), more=True),
            Question(
                "back_do",
                _("Does the marked stick alone mean a step back?"),
                yes_or_no(),
                more=True,
                brings={True: {"finish": "pass"}},
            ),
            Question("stack", _("Most pieces on one station"), counts(1, 4), more=True),
            Question(
                "flat",
                _("Sticks land flat side up"),
                [(Fraction(1, 2), _("half the time")), (Fraction(3, 5), _("6 times in 10, like real ones"))],
                more=True,
                on_screen=True,
            ),
        ]

    def guide_steps(self, settings: Mapping[str, Any]) -> "list[GuideStep]":
        korean = is_korean(self._rules(settings))
        return list(self.controller.game.guide(korean, settings["board"], settings["move_opponent"]))

    def drafted(self) -> dict[str, Any]:
        values = super().drafted()
        preset = "korean" if is_korean(self.controller.state.options) else None
        usual = nyout.start(players=values["players"]).options.pieces
        return values | {"preset": preset, "pieces": None if values["pieces"] == usual else values["pieces"]}
