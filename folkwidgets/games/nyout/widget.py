"""Nyout: the board alone, and the whole game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.games.nyout import board, words
from folkwidgets.play.cup import Tally
from folkwidgets.play.match import Match
from folkwidgets.play.seats import Kind
from folkwidgets.rules import CHANCE, nyout
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.rules.stations import HOME
from folkwidgets.widgets import chart as charts
from folkwidgets.widgets import elements
from folkwidgets.widgets.game import setup
from folkwidgets.widgets.game.advice import Advice
from folkwidgets.widgets.game.base import Table
from folkwidgets.widgets.game.review import Reviewed
from folkwidgets.widgets.game.setup import Question, counts, yes_or_no
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, coach
from folkwidgets.words.seats import seat_names

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class NyoutBoard(Table[NyoutState]):
    """Any Nyout state, to look at or play on from. With `chart`, it also counts the throws."""

    def __init__(
        self, state: NyoutState | None = None, *, seed: int | None = None, chart: bool = False, **traits: Any
    ) -> None:
        if state is not None and not isinstance(state, NyoutState):
            check.refuse("state", "a Nyout state, from nyout.start() or nyout.position()", state)
        self._chart = check.flag("chart", chart)
        sprites = [*board.SPRITES, *elements.EMBLEMS[:3], *(charts.SPRITES if chart else [])]
        super().__init__(Match(state or nyout.start(), seed), sprites, **traits)

    @property
    def _names(self) -> list[str]:
        return seat_names([""] * self._now.players)

    def _begun(self) -> None:
        self._board = board.Board(self)
        self._news = ""
        chances = nyout.throw_chances(self._now.options.flat, back_do=False)
        self._tally = Tally({throw.numbers[0]: chance for throw, chance in chances.items()}, lambda throws: throws)

    def _played(self, before: NyoutState, action: Action) -> None:
        self._board.played(before, action)
        self._news = " ".join(words.told(before, action, self._now, self._names))
        if action.verb == "throw":
            self._tally.counts[abs(action.numbers[0])] += 1  # A back-do counts as a 1.

    def __repr__(self) -> str:
        return words.described(self._now, self._names)

    def _hint(self) -> str:
        return self._board.hint()

    def _beside(self) -> list[Node | None]:
        return [self._board.tray(), self._board.yards(self._names)]

    def _draw(self) -> Node:
        state, names = self._now, self._names
        again = elements.button(
            ".quiet", _("Start again"), data_do="again", on=self._start_again, disabled=not self._match.record
        )
        return el(
            ".game.nyout.alone",
            elements.say(
                state.side if state.winner is None else state.winner,
                words.whose_turn(state, names),
                self._news,
                self._hint(),
            ),
            el(".table", self._board.draw(names), data_play=True),
            el(".side", self._beside(), again, data_play=True),
            el(".tally", charts.chart("score", self._tally, self._match.throws)) if self._chart else None,
        )

    def _plot(self, ax: "Axes") -> None:
        drawing.draw_board(ax, self._now)


class Nyout(Reviewed[NyoutState]):
    """A whole game of Nyout, with the options of `nyout.start`. With no arguments it opens on its set-up."""

    _name = "nyout"
    _drawings = board.SPRITES
    _start = staticmethod(nyout.start)

    def __init__(
        self,
        *,
        names: Sequence[str] | None = None,
        seats: Sequence[Kind] | None = None,
        seed: int | None = None,
        setup: bool | None = None,
        remember: bool | str = False,
        coach: bool = False,
        mode: str = "screen",
        **options: Any,
    ) -> None:
        super().__init__(options, {"mode": mode}, names, seats, seed, setup, remember, coach=coach)

    def _title(self) -> tuple[str, str]:
        return "Nyout", _(
            "Throw four sticks and race your pieces round the board. "
            "Take a shortcut, tie two together, or send a rival back to the start."
        )

    def _questions(self) -> list[Question]:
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

    def _drafted(self) -> dict[str, Any]:
        values = super()._drafted()
        preset = "korean" if values["bank"] and values["back_do"] else None
        usual = nyout.start(players=values["players"]).options.pieces
        return values | {"preset": preset, "pieces": None if values["pieces"] == usual else values["pieces"]}

    def _side_of(self, seat: int, players: int) -> int:
        return seat % 2 if players == 4 else seat

    def _begun(self) -> None:
        super()._begun()
        self._board = board.Board(self)

    def _played(self, before: NyoutState, action: Action) -> None:
        super()._played(before, action)
        self._board.played(before, action)

    def _told(self, before: NyoutState, action: Action) -> list[str]:
        return words.told(before, action, self._now, self._names)

    def _prompt(self) -> tuple[str, str]:
        hint = _("Throw the sticks, and tap in what fell.") if self._entering else self._board.hint()
        return words.whose_turn(self._now, self._names), hint

    @property
    def _entering(self) -> bool:
        return self._referee and not self._live and self._now.actor is CHANCE

    def _areas(self) -> tuple[Child, Child]:
        tray = self._board.keypad() if self._entering else self._board.tray()
        return self._board.draw(self._names, self._advice), [tray, self._board.yards(self._names)]

    def _sides(self) -> list[str]:
        return words.side_names(self._now, self._names)

    def _choice_name(self, state: NyoutState, action: Action) -> str:
        return coach.nyout_choice(state, action)

    def _reason(self, advice: Advice, action: Action) -> str:
        return coach.nyout_reason(advice.state, action, advice.risk)

    def _standings(self) -> list[tuple[int, str, str]]:
        state, owners = self._now, words.side_names(self._now, self._names)
        order = sorted(range(len(owners)), key=lambda side: -state.places[side].count(HOME))
        return [(side, owners[side], words.home(state, side)) for side in order]

    def __repr__(self) -> str:
        return words.described(self._now, self._names)

    def _plot(self, ax: "Axes") -> None:
        drawing.draw_board(ax, self._now)
