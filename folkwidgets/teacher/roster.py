"""A room's pupils, and how far each has got. Most changes in a room are throws, which leave all this as it was."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from folkwidgets.classroom.rooms import Attendance
from folkwidgets.lessons.work import Work
from folkwidgets.teacher.answers import Answer, answer_to
from folkwidgets.teacher.class_answers import ClassAnswers, summed
from folkwidgets.words.aliases import alias_name, alias_symbol


class Standing(NamedTuple):
    predictions: Mapping[str, int] = {}
    """The option that was locked, by the part's key."""
    tasks: Mapping[str, tuple[int, int]] = {}
    """Done, and out of how many, by step. Throws are the group's, and count for none."""
    written: bool = False
    """Whether there is an answer in the pupil's own words, which only the device has."""
    answers: Mapping[str, Answer] = {}
    """To the marked questions that were tried, by key."""
    changed: frozenset[str] = frozenset()
    """The keys of those that were answered only in another version of the lesson."""

    def finished(self, step: str) -> bool:
        done, tasks = self.tasks.get(step, (0, 0))
        return 0 < tasks == done


class Pupil(NamedTuple):
    place: int
    name: str
    symbol: str
    group: int | None
    present: bool
    held: bool
    removed: bool
    standing: Standing


class Progress(NamedTuple):
    """Of several pupils, in one step."""

    finished: int
    pupils: int
    """Less those who left before they had finished."""
    done: int
    tasks: int


class Roster:
    """The class, or one of its groups."""

    def __init__(self, pupils: Iterable[Pupil] = ()) -> None:
        self.pupils = list(pupils)
        self.members = [pupil for pupil in self.pupils if not pupil.removed]
        self.here = sum(pupil.present for pupil in self.members)
        self._progress: dict[str, Progress] = {}
        self._answers: dict[str, ClassAnswers] = {}

    @cached_property
    def groups(self) -> dict[int | None, "Roster"]:
        found = defaultdict(list)
        for pupil in self.members:
            found[pupil.group].append(pupil)
        return {group: Roster(pupils) for group, pupils in found.items()}

    @cached_property
    def removed(self) -> "Roster":
        return Roster(pupil for pupil in self.pupils if pupil.removed)

    @cached_property
    def chosen(self) -> Counter[tuple[str, int]]:
        """How many locked each option, by the prediction's key and the option."""
        return Counter(choice for pupil in self.members for choice in pupil.standing.predictions.items())

    @cached_property
    def late(self) -> list[str]:
        """The names of those who have still to predict."""
        return [pupil.name for pupil in self.members if pupil.held and not pupil.standing.finished("predict")]

    def progress(self, step: str) -> Progress:
        if step not in self._progress:
            counted = [each.standing for each in self.members if each.held or each.standing.finished(step)]
            self._progress[step] = Progress(
                finished=sum(standing.finished(step) for standing in counted),
                pupils=len(counted),
                done=sum(standing.tasks.get(step, (0, 0))[0] for standing in counted),
                tasks=sum(standing.tasks.get(step, (0, 0))[1] for standing in counted),
            )
        return self._progress[step]

    def answers(self, key: str) -> ClassAnswers:
        """Nobody waits for a place that no device holds."""
        if key not in self._answers:
            given = [each.standing.answers[key] for each in self.members if key in each.standing.answers]
            others = [each for each in self.members if key not in each.standing.answers]
            waiting = sum(each.held and key not in each.standing.changed for each in others)
            self._answers[key] = summed(given, waiting, sum(key in each.standing.changed for each in others))
        return self._answers[key]


class Marker:
    """Makes rosters. Marking is the dear part, so a pupil is marked again only when their work has changed."""

    def __init__(self) -> None:
        self._basis: object = None
        self._roll: list[tuple[Any, ...]] = []
        self._known: dict[tuple[Any, ...], Pupil] = {}
        self._marked: dict[str | None, Standing] = {}
        """By the stored work."""
        self._roster = Roster()

    def roster(self, roll: list[tuple[Any, ...]], work: Work | None) -> Roster:
        """The very same one, if nothing has changed. `work` has the class's throws, and is None for a game."""
        basis = work and (work.lesson, [part.marking_basis(work) for part in work.lesson.parts])
        if basis != self._basis:
            self._known, self._marked = {}, {}
        elif roll == self._roll:
            return self._roster
        stored = {line[-1] for line in roll}
        self._marked = {parts: self._marked.get(parts) or _standing(work, parts) for parts in stored}
        self._known = {line: self._known.get(line) or _pupil(Attendance(*line), self._marked) for line in roll}
        self._basis, self._roll, self._roster = basis, roll, Roster(self._known.values())
        return self._roster


def _pupil(line: Attendance, marked: Mapping[str | None, Standing]) -> Pupil:
    return Pupil(
        *(line.place, alias_name(line.alias), alias_symbol(line.alias), line.group),
        *(bool(line.present), bool(line.held), bool(line.removed)),
        marked[line.parts],
    )


def _standing(work: Work | None, stored: str | None) -> Standing:
    if not work:
        return Standing()
    work.read_stored(json.loads(stored or "{}"))
    return Standing(
        {part.key: vote for part in work.lesson.parts if (vote := part.vote(work)) is not None},
        _tasks(work),
        any(part.done(work) for part in work.lesson.parts if part.own_words),
        {part.key: answer for part in work.lesson.parts if (answer := answer_to(part, work))},
        frozenset(key for key in work.earlier.unmarked(work) if work.earlier.answer_to(key)),
    )


def _tasks(work: Work) -> dict[str, tuple[int, int]]:
    """Where a lesson has its own titles, "predict" and "calculate" also name the steps that do those jobs."""
    lesson = work.lesson
    steps = {step: step for step in lesson.steps if step != lesson.step_for("throw")}
    steps |= {"predict": lesson.step_for("predict"), "calculate": lesson.step_for("calculate")}
    return {name: work.progress(step) for name, step in steps.items()}
