"""The table of a `SimpleGame`: the dice last thrown, and the state's own words."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.rules import CHANCE, SimpleGame
from folkwidgets.rules.core import Action
from folkwidgets.widgets.elements import die
from folkwidgets.widgets.game.setup import Question
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Child, el
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class SimpleView(View[SimpleGame]):
    def _last_throw(self) -> Action | None:
        match = self.controller.match
        played = zip(reversed(match.states[:-1]), reversed(match.record), strict=True)
        return next((action for before, action in played if before.actor is CHANCE), None)

    def _faces(self) -> tuple[int, ...]:
        thrown = self._last_throw()
        are_dice = thrown and thrown.verb in ("die", "dice") and all(1 <= face <= 6 for face in thrown.numbers)
        return thrown.numbers if thrown and are_dice else ()

    def scene(self) -> Child:
        dice = [die(face, n, self.controller.match.throws) for n, face in enumerate(self._faces())]
        shown = el(".thrown", dice) if dice else el("p.own-words", str(self._last_throw() or ""))
        words = str(self.controller.state)
        return [shown, el("p.own-words.own-board" if "\n" in words else "p.own-words", words, data_tells=True)]

    def action_name(self, action: Action) -> str:
        """`capitalize` would turn "take B2" into "Take b2"."""
        return action[0].upper() + action[1:]

    def score(self, side: int) -> str:
        score = self.controller.state.score(side)
        return "" if score is None else str(score)

    def spoken(self) -> str:
        return str(self.controller.state)

    def described(self) -> str:
        scores = [f"{name} {score}." for side, name in enumerate(self.sides()) if (score := self.score(side))]
        words = str(self.controller.state)
        return ("\n" if "\n" in words else " ").join([*scores, words])

    def plot(self, ax: "Axes") -> None:
        if faces := self._faces():
            drawing.draw_dice(ax, faces)
        ax.set_axis_off()
        words = self.described()
        ax.set_title(words, parse_math=False, wrap=True)
        if "\n" in words:
            ax.title.set_fontfamily("monospace")

    def questions(self) -> list[Question]:
        players = self.controller.state.players
        return [Question("players", _("Players"), [(players, str(players))])]

    def opening(self, options: Mapping[str, Any]) -> SimpleGame:
        return self.controller.match.states[0]
