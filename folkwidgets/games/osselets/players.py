"""Rules of thumb for what to do with each toss in osselets. How the toss goes is in `skill`."""

from random import Random

from folkwidgets.analysis.chance import pick, pick_best
from folkwidgets.rules.osselets import GATHER, OsseletsState


def easy(state: OsseletsState, rng: Random) -> str:
    """Takes any bone for the mother, does the work in any order, and never gathers."""
    return pick([task for task in state.actions() if task != GATHER], rng)


def steady(state: OsseletsState, rng: Random) -> str:
    """Takes a mother that would have needed turning (O2). Then it turns, gathers and sweeps, in that order."""
    tasks = state.actions()
    if state.mother is None:
        return pick_best(tasks, lambda task: _needs_turning(state, task.numbers[0]), rng)
    return min(tasks, key=lambda task: ("turn", "gather", "sweep").index(task.verb))


def _needs_turning(state: OsseletsState, bone: int) -> bool:
    face = state.bones[bone]
    return state.bones.count(face) > 1 if state.stage.face is None else face != state.stage.face
