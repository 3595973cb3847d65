"""What the live games share: a match shown on an Axes, and the places on it that answer a click."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from matplotlib.axes import Axes
from matplotlib.backend_bases import Event, MouseButton, MouseEvent

from folkwidgets.drawing.fonts import legible
from folkwidgets.drawing.palette import DARK_WOOD, FELT, INK, IVORY, PAPER, VERMILION
from folkwidgets.drawing.pen import Pen, sheet
from folkwidgets.drawing.pieces import piece
from folkwidgets.drawing.shapes import box
from folkwidgets.play.match import Match
from folkwidgets.rules import State
from folkwidgets.words import _

S = TypeVar("S", bound=State)

WIDTH, HEIGHT = 160, 112


class Target(NamedTuple):
    """A rectangle, by its centre and size. Its name is an action's notation, or says what it selects."""

    name: str
    x: float
    y: float
    width: float
    height: float
    answer: Callable[[], None]


class Button(NamedTuple):
    name: str
    label: str
    answer: Callable[[], None] | None = None
    """Without one, the button plays the action that it is named after."""


def player(seat: int) -> str:
    return _("Player {number}", number=seat + 1)


class Scene(ABC, Generic[S]):
    _middle: float = WIDTH / 2

    def __init__(self, ax: Axes, state: S, seed: int | None) -> None:
        self._match = Match(state, seed)
        self._targets: list[Target] = []
        ax.clear()
        self._pen = self._backdrop(ax)
        self._lasting = {*ax.patches, *ax.texts}
        self._reset()
        self._show()
        # matplotlib holds a bound method weakly, and a partial strongly: the game must last as long as its figure.
        self._connection = ax.figure.canvas.mpl_connect("button_press_event", partial(self._clicked))

    @property
    def state(self) -> S:
        """The state that is shown."""
        return self._match.state

    def disconnect(self) -> None:
        """Stop answering clicks. The drawing stays."""
        self._pen.ax.figure.canvas.mpl_disconnect(self._connection)

    def __repr__(self) -> str:
        return self._prompt()

    @abstractmethod
    def _prompt(self) -> str:
        """Whose turn it is and what to click, or the result."""

    @abstractmethod
    def _paint(self, pen: Pen) -> None:
        """Draw the state, and add its targets."""

    @abstractmethod
    def _reset(self) -> None:
        """Forget whatever was half chosen."""

    def _backdrop(self, ax: Axes) -> Pen:
        """What is drawn once and never changes."""
        pen = sheet(ax, WIDTH, HEIGHT, top=-12)
        pen.fill(box(0, -12, WIDTH, HEIGHT - 12, 4), PAPER)
        pen.fill(box(4, 17, WIDTH - 4, 63, 6), FELT, edge=DARK_WOOD, width=1.6)
        return pen

    def _play(self, action: str) -> None:
        self._match.play(action)
        self._reset()

    def _show(self) -> None:
        ax = self._pen.ax
        for artist in {*ax.patches, *ax.texts} - self._lasting:
            artist.remove()
        self._targets = []
        with legible(ax):
            self._pen.write(self._middle, -6, self._prompt(), 4.2, INK, room=WIDTH - 20, bold=True)
            self._paint(self._pen)
        ax.figure.canvas.draw_idle()

    def _clicked(self, event: Event) -> None:
        ax = self._pen.ax
        if not isinstance(event, MouseEvent) or event.inaxes is not ax or event.xdata is None or event.ydata is None:
            return
        # The lock is held while the toolbar pans or zooms.
        if event.button != MouseButton.LEFT or event.dblclick or ax.figure.canvas.widgetlock.locked():
            return
        for target in reversed(self._targets):  # What was drawn last is on top.
            if abs(event.xdata - target.x) <= target.width / 2 and abs(event.ydata - target.y) <= target.height / 2:
                target.answer()
                break
        else:
            self._reset()
        self._show()

    def _target(
        self, name: str, x: float, y: float, width: float, height: float, answer: Callable[[], None] | None = None
    ) -> None:
        self._targets.append(Target(name, x, y, width, height, answer or partial(self._play, name)))

    def _button(self, button: Button, x: float, y: float, width: float) -> None:
        self._pen.fill(box(x - width / 2, y - 4, x + width / 2, y + 4, 2.5), VERMILION)
        self._pen.write(x, y, button.label, 3.4, IVORY, room=width - 2, bold=True)
        self._target(button.name, x, y, width, 8, button.answer)

    def _buttons(self, buttons: Sequence[Button]) -> None:
        """In centred rows of four, under the felt."""
        for n, button in enumerate(buttons):
            row, column = divmod(n, 4)
            in_row = min(4, len(buttons) - 4 * row)
            self._button(button, WIDTH / 2 + 38 * (column - (in_row - 1) / 2), 76 + 9 * row, 36)

    def _seats(self, standings: Sequence[str]) -> None:
        """Each seat's emblem and standing, over the felt."""
        step = min(34, (WIDTH - 8) / len(standings))
        for seat, standing in enumerate(standings):
            here = self._pen.at(WIDTH / 2 + step * (seat - (len(standings) - 1) / 2), 7)
            if seat == self.state.turn and self.state.actor is not None:
                here.fill(box(0.5 - step / 2, -7.5, step / 2 - 0.5, 7.5, 3), IVORY, edge=VERMILION, width=0.5)
            piece(here.at(-2.5, -3, 0.07), seat)
            here.write(3.5, -3, str(seat + 1), 3.2, INK)
            here.write(0, 3.8, standing, 3.8, INK, room=step - 2, bold=True)
