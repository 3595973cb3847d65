"""The guesses at a sirop. People make them in any order, and they are played only as the die is rolled."""

from collections.abc import Callable
from functools import partial

from folkwidgets.play.seats import PERSON
from folkwidgets.rules.chouette import FACES, ChouetteState, Phase
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.scene import Message, Node, el, picture, pressed
from folkwidgets.words import _


class Guesses:
    def __init__(self, controller: Controller[ChouetteState]) -> None:
        self._controller = controller
        self.faces: dict[int, int] = {}
        """By seat. At a shared table, 0 says that a seat makes no guess."""
        self.rolling = False
        """The die was asked for, and waits for the strongest player's guess."""

    def played(self, action: Action) -> None:
        self.rolling = False
        if self._controller.state.phase is not Phase.GUESS:
            self.faces = {}
        elif action.verb == "sirop":
            self.faces = self.undone()

    def undone(self) -> dict[int, int]:
        """People's guesses that an undo took back with the die. They still stand."""
        controller, state = self._controller, self._controller.state
        undone = [] if controller.live else controller.match.undone
        waiting = zip(state.still_in[1 + len(state.guesses) :], undone, strict=False)
        return {seat: made.numbers[0] for seat, made in waiting if made != PASS and controller.kinds[seat] == PERSON}

    def toggle(self, seat: int, face: int) -> None:
        if self.faces.pop(seat, None) != face:
            self.faces[seat] = face
        self._controller.match.undone = []  # Redo would play the old guess.

    def play(self) -> bool:
        """Play them in C8's order. False if one is still to come."""
        controller = self._controller
        while (state := controller.state).phase is Phase.GUESS:
            seat = state.still_in[1 + len(state.guesses)]
            guessed = action("guess", self.faces[seat]) if self.faces.get(seat) else PASS
            if not (guess := guessed if controller.kinds[seat] == PERSON else controller.choice()):
                self.rolling = True
                return False
            controller.play(guess)
        return True

    def buttons(self, seat: int, guess: Callable[[int, int, Message], None]) -> Node:
        state = self._controller.state
        faces = (
            button(
                ".guess",
                picture("", f"die-{face}"),
                aria_label=_("Guess {face}", face=face),
                aria_pressed=pressed(self.faces.get(seat) == face),
                data_select=f"{seat} {face}",
                on=partial(guess, seat, face),
            )
            for face in FACES
        )
        return el(".guesses", faces, hidden=state.phase is not Phase.GUESS or seat not in state.still_in[1:])
