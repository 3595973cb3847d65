"""The dice on the Chouette table: those thrown on the screen, or real ones as a referee enters them."""

from collections.abc import Callable
from functools import partial

from folkwidgets.games.chouette import words
from folkwidgets.rules.chouette import FACES, ChouetteState, Phase
from folkwidgets.rules.core import Action, action
from folkwidgets.widgets import elements
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.scene import Message, Node, el, picture
from folkwidgets.words import _


class TableDice:
    def __init__(self, controller: Controller[ChouetteState]) -> None:
        self._controller = controller
        self.faces: tuple[int, ...] = controller.state.dice or (1, 3, 6)
        self.entered: list[int] = []
        self.refusal = ""
        self._falls = [0, 0, 0]

    @property
    def falls(self) -> int:
        """How many times a die has fallen, which tells one throw from the next."""
        return sum(self._falls)

    def played(self) -> None:
        self.entered, self.refusal = [], ""

    def land(self, before: ChouetteState, throw: Action) -> None:
        self.faces = words.final_dice(before, throw)
        for die in range(3) if before.sirop is None else [before.sirop]:
            self._falls[die] += 1

    def enter(self, face: int) -> Action | None:
        """One real die. Returns the throw, once it is whole."""
        self.entered = [*self.entered, face]
        if self._controller.state.sirop is not None:
            return action("die", *self.entered)
        return action("dice", *self.entered) if len(self.entered) == 3 else None

    def _erase(self, _message: Message) -> None:
        self.entered = self.entered[:-1]

    def _sirop(self, face: int, _message: Message) -> None:
        state = self._controller.state
        if (sirop := action("sirop", face)) in state.actions():
            self._controller.play(sirop)
        else:
            self.refusal = words.no_sirop(state)

    def draw(self, calling: bool) -> Node:
        controller, state = self._controller, self._controller.state
        if controller.referee and not controller.live and state.phase in (Phase.RAISE, Phase.THROW):
            faces = (picture(".die", f"die-{face}") for face in [*self.entered, *["blank"] * 3][:3])
            return el(".thrown", (el(".thing", face) for face in faces), key="entered")
        choosing = state.phase is Phase.CHOICE and not calling and controller.may(state.turn)
        dice = (
            button(
                ".thing",
                elements.die(face, n, 0 if controller.referee else self._falls[n]),
                aria_label=_("Die {n}: {face}", n=n + 1, face=face),
                data_action=f"sirop {face}" if choosing else None,
                data_lifted=state.phase is Phase.GUESS and n == state.sirop,
                disabled=not choosing,
                on=partial(self._sirop, face),
            )
            for n, face in enumerate(self.faces)
        )
        return el(".thrown", dice, data_unthrown=not self.falls and not state.dice, css={"count": 3}, key="dice")

    def keypad(self, enter: Callable[[int, Message], None]) -> Node:
        faces = (
            button(
                ".key",
                picture("", f"die-{face}"),
                aria_label=str(face),
                data_do=f"enter {face}",
                data_key=str(face),
                data_repeats=True,
                data_focus=face == 1,
                on=partial(enter, face),
            )
            for face in FACES
        )
        return el(".keypad", faces, elements.eraser(self._erase, bool(self.entered)), key="keypad")
