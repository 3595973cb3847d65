"""The base of each game's view: its table's scene and its words. A small game writes `scene`, `score` and `told`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, ClassVar

from folkwidgets.play.match import S
from folkwidgets.rules import CHANCE, State
from folkwidgets.rules.core import Action
from folkwidgets.widgets.elements import button, emblem
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.flow import Flow, Listener
from folkwidgets.widgets.game.setup import MOST_SEATS, Question
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from folkwidgets.widgets.game.advice import Advice
    from folkwidgets.widgets.game.guide import GuideStep


class View(Listener[S]):
    preselected: ClassVar[Mapping[str, Any]] = {}
    """Where the set-up suggests something other than the rules' default."""

    def __init__(self, controller: Controller[S], flow: Flow[S] | None = None) -> None:
        self.controller = controller
        self.advice: Advice | None = None
        """What the coach says of the state on show, for a table that marks it."""
        controller.flow = flow or controller.flow
        controller.told = self.told
        controller.listeners.append(self)

    # The table.

    def areas(self) -> tuple[Child, Child]:
        """The table, and what stands beside it."""
        return self.scene(), [self.buttons(), self.scoreboard()]

    def scene(self) -> Child:
        """What lies on the table."""
        return None

    def scoreboard(self) -> Node:
        state = self.controller.state
        rows = (
            el(
                "li",
                emblem(side),
                el("span.name", name),
                el("b", self.score(side)),
                aria_current="true" if side == self.side_of(state.turn, state.players) else None,
            )
            for side, name in enumerate(self.sides())
        )
        return el("ul.scoreboard", rows)

    def buttons(self) -> Node:
        """Throw, or a button for each legal action, when someone at this screen is to act."""
        controller, state = self.controller, self.controller.state
        seat = state.actor if isinstance(state.actor, int) else state.turn
        actions: Sequence[str] = state.actions() if state.actor is not None and controller.may(seat) else ()
        if actions and state.actor is CHANCE and not controller.referee:
            actions = ["throw"]
        buttons = (
            button(
                ".plain" if n else ".main",
                _("Throw") if action == "throw" else self.action_name(Action(action)),
                data_action=action,
                data_focus=not n,
                on=controller.plays(action),
            )
            for n, action in enumerate(actions)
        )
        return el(".row.actions", buttons)

    def menu_items(self) -> Child:
        """The game's own buttons for the menu."""
        return None

    def plot(self, ax: "Axes") -> None:
        """Draw the widget's `figure`."""
        raise NotImplementedError(f"{type(self).__name__} has no figure.")

    # The words.

    def action_name(self, action: Action) -> str:
        return action.capitalize()

    def told(self, before: S, action: Action) -> list[str]:
        """The log's sentences for an action that has just been played."""
        return [f"{self.controller.names[before.turn]} · {self.action_name(action)}"]

    def prompt(self) -> tuple[str, str]:
        """Whose turn it is, and what to do."""
        state, names = self.controller.state, self.controller.names
        if state.winner is not None:
            return _("{name} wins!", name=self.sides()[state.winner]), ""
        return names[state.turn], ""

    def waiting_hint(self) -> str:
        """What a shared table says in place of "Waiting for…"."""
        return ""

    def spoken(self) -> str:
        """What the eye takes in at once, for a screen reader to add."""
        return ""

    def described(self) -> str:
        """The widget's `repr`."""
        return repr(self.controller.state)

    # The sides.

    def side_of(self, seat: int, players: int) -> int:
        """Asked of the set-up too, where `players` may differ from this game's."""
        return seat

    def sides(self) -> list[str]:
        """The name of each side that can win."""
        return self.controller.names

    def score(self, side: int) -> str:
        """The figure beside a side's name."""
        return ""

    def standings(self) -> list[tuple[int, str, str]]:
        """An emblem, a name and a figure for each side, the winner first."""
        rows = [(side, name, self.score(side)) for side, name in enumerate(self.sides())]
        return sorted(rows, key=lambda row: row[0] != self.controller.state.winner)

    def result_choices(self, again: Node, new_game: Node) -> Sequence[Node]:
        """The buttons under the result."""
        return again, new_game

    # The set-up.

    def title(self, settings: Mapping[str, Any]) -> tuple[str, str]:
        """The game's name and its idea in a line, under the set-up's answers or the game's manner."""
        return self.controller.game.title, self.controller.game.idea

    def cover(self, settings: Mapping[str, Any]) -> str:
        """The name of the drawing that goes with that title."""
        return self.controller.game.cover_name

    def questions(self) -> list[Question]:
        """The first asks for the number of players. Each other names an option of the rules, or of the manner."""
        allowed = []
        for players in range(2, MOST_SEATS + 1):
            with suppress(TypeError, ValueError):  # The rules refuse that many, or take no such option.
                allowed.append(self.controller.game.start(players=players).players)
        return [Question("players", _("Players"), [(players, str(players)) for players in allowed])]

    def guide_steps(self, settings: Mapping[str, Any]) -> "list[GuideStep]":
        """The guided game, for someone whose set-up has these answers."""
        return list(self.controller.game.guide())

    def opening(self, options: Mapping[str, Any]) -> State:
        """The start of a game with the set-up's answers."""
        return self.controller.game.start(**options)

    def drafted(self) -> dict[str, Any]:
        """This game's options and manner, as the set-up shows them."""
        state = self.controller.state
        return {"players": state.players} | asdict(state.options) | self.controller.manner
