"""A whole game as a widget: its public methods, and its parts laid out."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from folkwidgets.analysis.history import Row
from folkwidgets.atomic import write_whole
from folkwidgets.classroom.visit import this_visit
from folkwidgets.game_list import Game, game_named, game_of
from folkwidgets.play import files, saves
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import Match, S
from folkwidgets.play.names import checked_names
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import Kind, checked_kinds, checked_manner
from folkwidgets.rules import SimpleGame, simple
from folkwidgets.rules import options as check
from folkwidgets.widgets.arguments import OF_IPYWIDGETS, beside_options
from folkwidgets.widgets.browser_storage import Kept
from folkwidgets.widgets.canvas import Canvas, Memory
from folkwidgets.widgets.elements import EMBLEMS
from folkwidgets.widgets.game import layout, tools
from folkwidgets.widgets.game.coach import Coach
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.guide_panel import GuidePanel
from folkwidgets.widgets.game.results import Results
from folkwidgets.widgets.game.review import Review
from folkwidgets.widgets.game.setup import MOST_SEATS
from folkwidgets.widgets.game.setup_panel import SetupPanel
from folkwidgets.widgets.game.shown_state import ShownState, link_state
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Node
from folkwidgets.widgets.widget import Widget

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def sprites_of(view: View[Any]) -> list[str]:
    game = view.controller.game
    return [*game.drawings, *game.sprites, *EMBLEMS, game.cover_name]


def _new_game(
    game: Game,
    begin: Callable[..., Any],
    names: Sequence[str] | None,
    seats: Sequence[Kind] | None,
    seed: int | None,
    given: dict[str, Any],
) -> tuple[Save[Any], dict[str, Any]]:
    """The game that the arguments ask for, and those of them that are options of the rules."""
    options = {name: value for name, value in given.items() if name not in ("mode", "timing", *game.manner)}
    for listed in (names, seats):
        if check.is_list(listed) and listed and hasattr(game.start().options, "players"):
            options = {"players": len(listed), **options}
    start, manner = begin(**options), checked_manner(game, given)
    check.whole("players", start.players, 1, MOST_SEATS)
    typed, kinds = checked_names(names, start.players), checked_kinds(seats, start.players, manner["mode"])
    return Save(Match(start, seed), typed, kinds, manner), options


class GameWidget(Widget, Generic[S]):
    """A whole game: a `SimpleGame` to start from, or a listed game's name. With no more, it opens on its set-up.

    >>> game = GameWidget("nyout", seed=1)
    >>> game.play("throw")
    >>> game.history[0]["action"]
    'throw 3'
    """

    state = ShownState()

    def __init__(
        self,
        game: SimpleGame | Game | str,
        *,
        names: Sequence[str] | None = None,
        seats: Sequence[Kind] | None = None,
        seed: int | None = None,
        setup: bool | None = None,
        remember: bool | str = False,
        coach: bool = False,
        **options: Any,
    ) -> None:
        if isinstance(game, type):
            check.refuse("game", f"a position to start from, such as {game.__name__}()", game)
        own = game if isinstance(game, SimpleGame) else None
        game = game_named(game) if own is None else game_of(own)
        begin = game.start if own is None else partial(simple.with_changes, own)
        traits = {name: options.pop(name) for name in OF_IPYWIDGETS if name in options}
        with beside_options(self):
            save, options = _new_game(game, begin, names, seats, seed, options)
        memory = None
        if remember if isinstance(remember, str) else check.flag("remember", remember):
            name = game.name if remember is True else f"{game.name} {remember}"
            memory = Memory(name, self._kept, self._recall, ["computer"])
        canvas = Canvas(self._draw, memory, links=bool(memory))
        controller = self._controller = Controller[S](save, canvas)
        is_bare = not (options or names or seats) and seed is None and (own is None or not simple.changed_fields(own))
        controller.under_way = not check.flag("setup", is_bare if setup is None else setup)
        controller.only_in_browser = bool(memory) and not ((visit := this_visit()) and visit.place is not None)
        view: View[S] = (game.view or View)(controller)
        self._view = view
        self._coach: Coach[S] | None = None
        self._review: Review[S] | None = None
        check.flag("coach", coach)
        if controller.has_best_play and game.coaching:
            self._coach = Coach(view, coach)
            self._review = Review(view, self._coach)
        elif coach:
            check.refuse("coach", f"False, since {game.title} has no coach", coach)
        if "strongest" in save.kinds and not controller.has_best_play:
            check.refuse("seats", f"without 'strongest', since {game.title} has no best play", seats)
        self._setup = SetupPanel(view, lambda: bool(self._coach and self._coach.on))
        self._results = Results(controller)
        self._guide = GuidePanel(view, self._setup)
        controller.begin(save.match)
        if not controller.under_way:
            self._setup.fill_in(**{name: value for name, value in view.preselected.items() if name not in options})
        link_state(self, controller)
        super().__init__(canvas, sprites_of(view), game.styles, **traits)

    def play(self, action: str) -> None:
        """Play any legal action, or "throw" for a seeded throw. An illegal one raises IllegalAction.

        >>> from folkwidgets import Nyout
        >>> game = Nyout(pieces=1, seed=1)
        >>> game.play("throw")
        >>> game.play("start-3")
        >>> game.state.pieces[0]
        ['3']
        """
        with self._canvas.changing():
            self._controller.end_replay()
            self._controller.play(action)

    @property
    def history(self) -> list[Row]:
        """A dict for each action so far, as `pandas.DataFrame` takes them.

        >>> from folkwidgets import Nyout
        >>> game = Nyout(pieces=1, seed=1)
        >>> game.play("throw")
        >>> game.play("start-3")
        >>> [row["action"] for row in game.history]
        ['throw 3', 'start-3']
        """
        with self._canvas.lock:
            return self._controller.history()

    def undo(self) -> bool:
        """Go back to a person's last choice, but never past a timed task. False if there is none to go back to.

        >>> from folkwidgets import Nyout
        >>> game = Nyout(pieces=1, seed=1)
        >>> game.play("throw")
        >>> game.play("start-3")
        >>> game.undo()
        True
        """
        with self._canvas.changing():
            return self._controller.undo()

    def redo(self) -> bool:
        """Play again what the last `undo` took back. False if there is nothing.

        >>> from folkwidgets import Nyout
        >>> game = Nyout(pieces=1, seed=1)
        >>> game.play("throw")
        >>> game.play("start-3")
        >>> game.undo(), game.redo(), game.redo()
        (True, True, False)
        """
        with self._canvas.changing():
            return self._controller.redo()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a JSON file, whole or not at all.

        >>> from folkwidgets import Nyout
        >>> game = Nyout(pieces=1, seed=1)
        >>> game.save("ours.json")
        """
        with self._canvas.lock:
            write_whole(path, self._controller.save().as_bytes())

    def load(self, path: str | os.PathLike[str]) -> None:
        """Open a saved game. A bad file raises a ValueError that names the cause, and the game stays as it is.

        >>> from folkwidgets import Nyout
        >>> game = Nyout(pieces=1, seed=1)
        >>> game.save("before.json")
        >>> game.play("throw")
        >>> game.load("before.json")
        >>> game.history
        []
        """
        with self._canvas.changing():
            self._controller.open(files.read_at_most(path, saves.LARGEST))

    def close(self) -> None:
        if hasattr(self, "_controller"):  # Also called on a widget whose arguments were refused.
            self._controller.jobs.cancel()
        super().close()

    def __repr__(self) -> str:
        return self._view.described()

    def _kept(self) -> Kept | None:
        if not self._controller.under_way or (self._review and self._review.branched):
            return None
        try:
            return self._controller.save().as_data()
        except BadFile:
            return None

    def _recall(self, kept: bytes | None, wish: object) -> None:
        self._guide.put_aside()
        self._setup.recall(kept, wish)
        self._guide.resume(wish)

    def _draw(self) -> Node:
        controller, setup, coach, review = self._controller, self._setup, self._coach, self._review
        if guided := self._guide.draw():
            return guided
        if not (branched := review and review.branched):
            self._results.follow()
        controller.think_ahead()
        if coach:
            coach.consult(paused=setup.draft is not None)
        if instead := (review and review.draw()) or setup.draw(self._guide.on_setup()):
            return instead
        if controller.live:
            row = tools.replaying(controller, len(controller.live.match.record))
        else:
            switch, back = coach.switch() if coach else None, review.menu_item() if review else None
            items = [back, self._guide.menu_item(), self._view.menu_items()]
            row = tools.playing(controller, setup.open, setup.file_chooser(), switch, items)
        next_level = None if branched else self._results.offer()
        return layout.game(
            self._view,
            result=layout.result(self._view, setup.open, review.button() if review else None, next_level),
            tools=row,
            notice=layout.notice(controller),
            panel=coach.draw() if coach else None,
            offer=self._guide.before_first_move(),
        )

    def _plot(self, ax: "Axes") -> None:
        self._view.plot(ax)

    def _lay_out(self, figure: "Figure") -> None:
        if not (self._review and self._review.lay_out(figure)):
            super()._lay_out(figure)
