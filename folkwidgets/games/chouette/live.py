"""Cul-de-Chouette on a live canvas. Nothing is timed: the table shouts aloud, then clicks what happened."""

from collections import Counter
from functools import partial

from folkwidgets.drawing.dice import die
from folkwidgets.drawing.live_game import WIDTH, Button, Scene, player
from folkwidgets.drawing.palette import INK
from folkwidgets.drawing.pen import Pen
from folkwidgets.rules import CHANCE
from folkwidgets.rules.chouette import ChouetteState, Combination, Phase, combination
from folkwidgets.rules.core import Action
from folkwidgets.words import _, number


class ChouetteScene(Scene[ChouetteState]):
    _last_dice: tuple[int | None, ...] = (None, None, None)
    """A state forgets its dice when the turn ends, but they still lie on the table."""
    _news = ""
    _count = 1
    """The number on which the chant is to be stopped."""

    def _reset(self) -> None:
        """A stray click keeps the chant's number: it may have taken several clicks to reach."""

    def _prompt(self) -> str:
        state = self.state
        if state.winner is not None:
            return _("{name} wins!", name=player(state.winner))
        name = player(state.actor if isinstance(state.actor, int) else state.turn)
        match state.phase:
            case Phase.RAISE:
                return _("{name}: challenge a rival for 15, or pass.", name=name)
            case Phase.CHOICE:
                return _("{name}: click a die for a sirop, or choose below.", name=name)
            case Phase.GUESS:
                return _("{name}: guess the die, or pass.", name=name)
            case Phase.RACE:
                return _("{name} threw. Who called next?", name=name)
            case Phase.CHANT:
                return _("{name} sings. Who stops the count at {count}?", name=name, count=self._count)
        return _("{name}: click the dice to throw.", name=name)

    def _play(self, action: str) -> None:
        before = self.state
        played = self._match.play(action)
        if played.verb == "dice":
            self._last_dice = played.numbers
        elif played.verb == "die":
            self._last_dice = tuple(
                played.numbers[0] if n == before.sirop else was for n, was in enumerate(before.dice)
            )
        else:
            self._last_dice = before.dice or self._last_dice
        gains: Counter[int] = Counter()
        for entry in before.settlement(played):
            gains[entry.seat] += entry.points
        self._news = "    ".join(f"{player(seat)} {'+' * (gain > 0)}{number(gain)}" for seat, gain in gains.items())
        self._count = 1

    def _paint(self, pen: Pen) -> None:
        state = self.state
        hidden = bool(state.dice) and combination(state.dice) is Combination.SLOUBI
        self._seats(["?" if hidden else _("out") if score < 0 else number(score) for score in state.scores])
        for n, face in enumerate(state.dice or self._last_dice):
            x = WIDTH / 2 + 38 * (n - 1)
            if n == state.sirop and state.phase in (Phase.GUESS, Phase.SIROP):
                pen.at(x, 40, 0.31).highlight(56)
            die(pen.at(x, 40, 0.31, (-6, 4, -3)[n]), face)
            if f"sirop {face}" in state.actions():
                self._target(f"sirop {face}", x, 40, 30, 30)
        pen.write(WIDTH / 2, 68, self._news, 3.4, INK, room=WIDTH - 8)
        if state.actor is CHANCE:
            self._target("throw", WIDTH / 2, 40, WIDTH - 8, 46)
        elif state.phase is Phase.CHANT:
            self._buttons(self._chant_buttons())
        else:
            self._buttons([Button(action, self._label(action)) for action in state.actions() if action.verb != "sirop"])

    def _label(self, action: Action) -> str:
        match action.verb:
            case "raise":
                return _("Challenge {name}", name=player(action.numbers[0]))
            case "call":
                return _("{name} calls", name=player(action.numbers[0]))
            case "guess":
                return _("Guess {face}", face=action.numbers[0])
            case "timeout":
                return _("Nobody else") if self.state.called else _("Nobody")
        return _("Pass")

    def _chant_buttons(self) -> list[Button]:
        steps = [
            Button(f"count {by:+}", "+" * (by > 0) + number(by), partial(self._step, by)) for by in (-10, -1, 1, 10)
        ]
        stops = [
            Button(f"stop {seat}", _("{name} stops", name=player(seat)), partial(self._stop, seat))
            for seat in self.state.still_in[1:]
        ]
        return [*steps, *stops, Button("timeout", _("Nobody"))]

    def _step(self, by: int) -> None:
        self._count = max(1, self._count + by)

    def _stop(self, seat: int) -> None:
        # Capping the number would give the top score away. Whoever waits past the chant's end has not stopped it.
        self._play(f"stop {seat} {self._count}" if self._count <= self.state.chant_end else "timeout")
