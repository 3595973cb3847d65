"""Alone, a player tries to finish in fewer tosses than ever before, at the same length and pace."""

from collections.abc import Mapping, Sequence
from typing import Any

from folkwidgets.play.seats import PERSON
from folkwidgets.rules.core import Action
from folkwidgets.rules.osselets import DONE, DROPPED, MISSED, SHEEP_ODDS, OsseletsState
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.words import _, ngettext


def _tosses(actions: Sequence[Action]) -> int:
    """Practice is not in the record, so it is not counted."""
    return sum(action in (DONE, MISSED, DROPPED) for action in actions)


class OwnBest:
    def __init__(self, controller: Controller[OsseletsState]) -> None:
        self._controller = controller
        self._spoilt = self._improved = False

    @property
    def is_run(self) -> bool:
        """One person on screen, from the first stage, with the usual bones."""
        controller = self._controller
        first = controller.match.states[0]
        alone = controller.kinds == [PERSON] and not (controller.referee or controller.guided)
        return alone and first.options.odds == SHEEP_ODDS and first.stages == (0,) and not first.bones

    @property
    def tosses(self) -> int:
        return _tosses(self._controller.match.record)

    @property
    def _key(self) -> str:
        return f"osselets {self._controller.state.options.goal} {self._controller.manner['timing']}"

    @property
    def best(self) -> int | None:
        kept = self._controller.progress.get("best_runs").get(self._key)
        return kept if type(kept) is int and kept > 0 else None

    def replaced(self, table: Mapping[str, Any]) -> None:
        self._spoilt, self._improved = self._controller.from_file or table.get("sets_no_best") is True, False

    def restaged(self) -> None:
        """With no clock a toss can be undone, which would let a run be mended."""
        if self._controller.live is None and _tosses(self._controller.match.undone):
            self._spoilt = True

    def table(self) -> dict[str, Any]:
        """So that a reload does not make it a fair run again."""
        return {"sets_no_best": True} if self._spoilt and self.is_run and self._controller.progress.lasting else {}

    def tossed(self) -> None:
        """Call after a toss that has just been made, and never for one that is played through again."""
        controller = self._controller
        if controller.state.actor is not None or self._spoilt or not self.is_run:
            return
        if self.best is None or self.tosses < self.best:
            self._improved = True
            controller.progress.put("best_runs", controller.progress.get("best_runs") | {self._key: self.tosses})

    def against(self) -> str:
        """What this run is measured against."""
        best, over = self.best, self._controller.state.actor is None
        if self._improved and over:
            return _("A new best!")
        if self._spoilt and (best is None or self.tosses < best):
            return _("A game that was opened from a file, or undone, sets no best.")
        if best is None:
            return "" if over else _("Finish in as few tosses as you can.")
        return ngettext("Your best: {n} toss", "Your best: {n} tosses", best)
