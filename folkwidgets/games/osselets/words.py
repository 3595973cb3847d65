"""Sentences for osselets. The faces keep their names, dos, creux, i and s, in every language."""

from collections.abc import Sequence

from folkwidgets.rules.core import Action
from folkwidgets.rules.osselets import DONE, DROPPED, GATHER, STAGES, OsseletsState
from folkwidgets.words.language import _, listed, ngettext


def whose_turn(state: OsseletsState, names: Sequence[str]) -> str:
    if state.winner is not None and state.players == 1:
        return _("{name} has finished!", name=names[0])
    if state.winner is not None:
        return _("{name} wins!", name=names[state.winner])
    return _("{name} plays {stage}", name=names[state.turn], stage=state.stage)


def stage_of(state: OsseletsState, seat: int) -> str:
    if state.stages[seat] == state.options.goal:
        return _("finished")
    return str(STAGES[state.stages[seat]])


def aim(state: OsseletsState) -> str:
    """What the stage asks for."""
    size, face = state.stage
    if face is None:
        return _("Make the bones show four different faces, then sweep them all at once.")
    return {
        1: _("Pick up the bones one at a time, each showing {face}.", face=face),
        2: _("Sweep the bones two at a time, all showing {face}.", face=face),
        3: _("Sweep three bones and one, in either order, all showing {face}.", face=face),
        4: _("Sweep all four bones at once, all showing {face}.", face=face),
    }[size]


def mother_hint(state: OsseletsState) -> str:
    if state.stage.face is None:
        return _("Choose the mother. One whose face is doubled is best.")
    return _("Choose the mother. One that doesn't show {face} is best.", face=state.stage.face)


def next_toss(state: OsseletsState) -> str:
    """One good thing to do with this toss."""
    tasks = state.actions()
    if turns := [task for task in tasks if task.verb == "turn"]:
        return _(
            "Tap the hand, touch a bone marked ↻ to turn it to {face}, then tap the hand to catch.",
            face=turns[0].words[1],
        )
    sizes = sorted({len(task.numbers) for task in tasks if task.verb == "sweep"})
    if len(sizes) > 1:
        return _("Tap the hand, touch one bone or three, then tap the hand to catch.")
    return ngettext(
        "Tap the hand, touch one bone, then tap the hand to catch.",
        "Tap the hand, sweep over {n} bones, then tap the hand to catch.",
        sizes[0],
    )


def next_choice(state: OsseletsState) -> str:
    """The same with no clock, where the bones are chosen before the toss."""
    tasks = state.actions()
    if turns := [task for task in tasks if task.verb == "turn"]:
        shown = state.bones[turns[0].numbers[0]]
        return _("Choose a bone to turn, such as the {shown}, then toss.", shown=shown)
    sizes = sorted({len(task.numbers) for task in tasks if task.verb == "sweep"})
    if len(sizes) > 1:
        return _("Choose one bone or three, then toss.")
    return ngettext("Choose one bone, then toss.", "Choose {n} bones, then toss.", sizes[0])


def told(before: OsseletsState, action: Action, after: OsseletsState, names: Sequence[str]) -> list[str]:
    name = names[before.turn]
    if action.verb == "cast":
        return [_("{name} casts {faces}.", name=name, faces=listed(action.words))]
    if action.verb == "mother":
        return [
            _("{name} takes a bone showing {face} for the mother.", name=name, face=before.bones[action.numbers[0]])
        ]
    if before.task is None:
        return []
    if action == DROPPED:
        return [_("{name} drops the mother, and loses the turn.", name=name)]
    if action != DONE:
        return [_missed(after, before.task, name)]
    said = [_done(before.task, name)]
    if after.stages != before.stages:
        said.append(_("{name} has finished {stage}!", name=name, stage=before.stage))
    if before.turn in after.ranking and before.players > 1:
        place = after.ranking.index(before.turn) + 1
        said.append(
            _("{name} comes in at number {place}.", name=name, place=place)
            if place > 1
            else _("{name} comes first.", name=name)
        )
    return said


def handed_over(name: str) -> str:
    return _("{name} plays gently, and drops the mother on purpose.", name=name)


def _done(task: Action, name: str) -> str:
    if task == GATHER:
        return _("{name} gathers the bones.", name=name)
    if task.verb == "turn":
        return _("{name} turns a bone to {face}.", name=name, face=task.words[1])
    return ngettext("{name} picks up a bone.", "{name} sweeps {n} bones.", len(task.numbers), name=name)


def _missed(after: OsseletsState, task: Action, name: str) -> str:
    if after.bones:
        return _("{name} misses but catches the mother, and may try again.", name=name)
    if len(task.numbers) > 1:
        return _("{name} misses a sweep of {count}, and loses the turn.", name=name, count=len(task.numbers))
    return _("{name} has used the last try, and loses the turn.", name=name)


def described(state: OsseletsState, names: Sequence[str]) -> str:
    turn = whose_turn(state, names)
    said = [turn if state.actor is None else f"{turn}."]
    if state.lying:
        said.append(_("On the ground: {faces}.", faces=listed(state.bones[bone] for bone in state.lying)))
    ladder = ", ".join(f"{name} {stage_of(state, seat)}" for seat, name in enumerate(names))
    return " ".join([*said, _("Ladder: {stages}.", stages=ladder)])
