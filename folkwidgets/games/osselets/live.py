"""Osselets on a live canvas. The bones clicked say what a toss is for, and a button says how it went."""

from functools import partial

from folkwidgets.drawing.bones import bone
from folkwidgets.drawing.live_game import WIDTH, Button, Scene, player
from folkwidgets.drawing.palette import INK
from folkwidgets.drawing.pen import Pen
from folkwidgets.games.osselets.hand_drawing import hand
from folkwidgets.rules import CHANCE, HAND
from folkwidgets.rules.core import Action
from folkwidgets.rules.osselets import GATHER, STAGES, OsseletsState
from folkwidgets.words import _


class OsseletsScene(Scene[OsseletsState]):
    _picked: frozenset[int]

    def _reset(self) -> None:
        self._picked = frozenset()

    def _prompt(self) -> str:
        state = self.state
        if state.winner is not None:
            return _("{name} wins!", name=player(state.winner))
        name = player(state.turn)
        if state.actor is CHANCE:
            return _("{name}: click the felt to cast.", name=name)
        if state.actor is HAND:
            return _("{name} tosses the mother. How did it go?", name=name)
        if state.mother is None:
            return _("{name}: click a bone to be the mother.", name=name)
        return _("{name}: click a bone to turn, or the bones to sweep.", name=name)

    def _tasks(self, bones: frozenset[int]) -> list[Action]:
        """The turns and sweeps that take in all these bones."""
        return [action for action in self.state.actions() if bones and bones <= set(action.numbers)]

    def _pick(self, clicked: int) -> None:
        """Play as soon as the bones picked can mean only one thing."""
        picked = self._picked ^ {clicked}
        if picked and not self._tasks(picked):
            picked = frozenset({clicked})
        self._picked = picked
        tasks = self._tasks(picked)
        if len(tasks) == 1 and set(tasks[0].numbers) == picked:
            self._play(tasks[0])

    def _standing(self, seat: int) -> str:
        state = self.state
        if seat in state.ranking:
            return _("place {place}", place=state.ranking.index(seat) + 1)
        return str(STAGES[state.stages[seat]])

    def _paint(self, pen: Pen) -> None:
        state = self.state
        self._seats([self._standing(seat) for seat in range(state.players)])
        hand(pen.at(23, 43, 0.36), closed=not state.bones)
        if state.mother is not None:
            bone(pen.at(23, 27 if state.task else 45.5, 0.19, -15), state.bones[state.mother])
        for n in state.lying:
            x, y = 54 + 22 * n, 33 + 14 * (n % 2)
            if state.gathered:
                x, y = 87 + 22 * (state.lying.index(n) % 2), 30 + 20 * (state.lying.index(n) // 2)
            if n in self._picked or (state.task and n in state.task.numbers):
                pen.at(x, y, 0.21).highlight()
            bone(pen.at(x, y, 0.21, (-14, 9, -5, 16, -9)[n]), state.bones[n])
            if state.mother is None:
                self._target(f"mother {n}", x, y, 21, 20)
            elif self._tasks(frozenset({n})):
                self._target(f"bone {n}", x, y, 21, 20, partial(self._pick, n))
        if state.actor is CHANCE:
            self._target("throw", WIDTH / 2, 40, WIDTH - 8, 46)
        elif state.task:
            pen.write(WIDTH / 2, 68, _label(state.task), 3.4, INK)
            self._buttons([Button("done", _("Done")), Button("missed", _("Missed")), Button("dropped", _("Dropped"))])
        else:
            tasks = [task for task in self._tasks(self._picked) if set(task.numbers) == self._picked]
            tasks += [GATHER] if GATHER in state.actions() else []
            self._buttons([Button(task, _label(task)) for task in tasks])


def _label(task: Action) -> str:
    if task.verb == "turn":
        return _("Turn to {face}", face=task.words[1])
    return _("Sweep {count}", count=len(task.numbers)) if task.verb == "sweep" else _("Gather")
