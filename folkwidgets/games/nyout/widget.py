"""Nyout's widgets: the whole game, and the board alone."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from folkwidgets.games.nyout import GAME
from folkwidgets.games.nyout.view import NyoutView
from folkwidgets.play.cup import Tally
from folkwidgets.play.match import Match
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, Kind, checked_manner
from folkwidgets.rules import nyout
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.widgets import chart as charts
from folkwidgets.widgets import elements
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.flow import Listener
from folkwidgets.widgets.game.shown_state import ShownState, link_state
from folkwidgets.widgets.game.widget import GameWidget
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.widgets.widget import Widget
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Nyout(GameWidget[NyoutState]):
    """A whole game of Nyout, with the options of `nyout.start`. With no arguments it opens on its set-up.

    >>> game = Nyout(names=["Zoé", "Malik"], pieces=1, seed=1)
    >>> game.play("throw")
    >>> game.play("start-3")
    >>> game
    Malik to throw. Zoé: 3. Malik: start.
    """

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
        super().__init__(
            GAME, names=names, seats=seats, seed=seed, setup=setup, remember=remember, coach=coach, mode=mode, **options
        )


class _ThrowCounter(Listener[NyoutState]):
    def __init__(self, controller: Controller[NyoutState]) -> None:
        self._controller = controller
        controller.listeners.append(self)

    def begun(self) -> None:
        chances = nyout.throw_chances(self._controller.state.options.flat, back_do=False)
        self._tally = Tally({throw.numbers[0]: chance for throw, chance in chances.items()}, lambda throws: throws)

    def played(self, before: NyoutState, action: Action) -> None:
        if action.verb == "throw":
            self._tally.counts[abs(action.numbers[0])] += 1  # A back-do counts as a 1.

    def draw(self) -> Node:
        return el(".tally", charts.chart("score", self._tally, self._controller.match.throws))


class NyoutBoard(Widget):
    """Any Nyout state, to look at or play on from. With `chart`, it also counts the throws.

    >>> from folkwidgets.rules import nyout
    >>> board = NyoutBoard(nyout.position([["W", "start"], ["8", "home"]]))
    >>> board.state.pieces[1]
    ['8', 'home']
    """

    state = ShownState()

    def __init__(
        self,
        state: NyoutState | None = None,
        *,
        seed: int | None = None,
        chart: bool = False,
        board: str | None = None,
        **traits: Any,
    ) -> None:
        if state is not None and not isinstance(state, NyoutState):
            check.refuse("state", "a Nyout state, from nyout.start() or nyout.position()", state)
        match, canvas = Match(state or nyout.start(), seed), Canvas(self._draw)
        players = match.state.players
        save = Save(
            match, [""] * players, [PERSON] * players, checked_manner(GAME, {"board": board, "station_names": True})
        )
        controller = self._controller = Controller(save, canvas)
        self._view = NyoutView(controller)
        self._counter = _ThrowCounter(controller) if check.flag("chart", chart) else None
        controller.begin(match)
        link_state(self, controller)
        sprites = [*GAME.drawings, *GAME.sprites, *elements.EMBLEMS[:3], *(charts.SPRITES if chart else [])]
        super().__init__(canvas, sprites, GAME.styles, **traits)

    def play(self, action: str) -> None:
        """Play any legal action, or "throw" for a seeded throw. An illegal one raises IllegalAction.

        >>> board = NyoutBoard()
        >>> board.play("throw 2")
        >>> board.play("start-2")
        >>> "2" in board.state.pieces[0]
        True
        """
        with self._canvas.changing():
            self._controller.play(action)

    @property
    def history(self) -> list[dict[str, Any]]:
        """A dict for each action so far, as `pandas.DataFrame` takes them.

        >>> board = NyoutBoard()
        >>> board.play("throw 2")
        >>> [row["thrown"] for row in board.history]
        [2]
        """
        with self._canvas.lock:
            return self._controller.history()

    def __repr__(self) -> str:
        return self._view.described()

    def _hint_and_solution(self) -> tuple[str, Child]:
        return self._view.board.hint(), ()

    def _draw(self) -> Node:
        controller, state = self._controller, self._controller.state
        (table, side), (hint, solution) = self._view.areas(), self._hint_and_solution()
        again = elements.button(
            ".quiet",
            _("Start again"),
            data_do="again",
            on=lambda _message: controller.begin_again(),
            disabled=not controller.match.record,
        )
        controller.log.shown()
        shown = state.side if state.winner is None else state.winner
        return el(
            ".game.nyout.alone",
            elements.say(shown, self._view.prompt()[0], controller.log.news, hint),
            elements.sound_switch(),
            el(".table", table, data_play=True),
            el(".side", solution, side, again, data_play=True),
            self._counter.draw() if self._counter else None,
        )

    def _plot(self, ax: "Axes") -> None:
        self._view.plot(ax)
