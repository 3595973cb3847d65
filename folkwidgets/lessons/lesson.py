"""A lesson: one question, its steps, and what its teacher needs to know."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from folkwidgets.lessons.part import Part
from folkwidgets.rules import options as check
from folkwidgets.tallies import recordings as usual
from folkwidgets.tallies.recordings import Recording
from folkwidgets.words import _, pgettext

STEPS = ("play", "predict", "throw", "pool", "simulate", "calculate")
MOST_STEPS = 12
LONGEST_TITLE = 40
_ADULT = 18
_NO_LIMIT = 99


def step_names() -> dict[str, str]:
    return {
        "play": pgettext("a step of a lesson", "Play"),
        "predict": _("Predict"),
        "throw": pgettext("a step of a lesson", "Throw"),
        "pool": _("Pool"),
        "simulate": _("Simulate"),
        "calculate": _("Calculate"),
    }


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """One question, and the steps that lead to its answer.

    >>> from folkwidgets.lessons import Question, Throwing
    >>> steps = {"Try it": [Throwing("coin", "Toss it.", "coin", 1)], "Think": [Question("heads", "Heads?", 0.5)]}
    >>> Lesson(number="coins", question="Is a coin fair?", steps=steps).letters
    {'heads': '2a'}
    """

    number: str
    """Names the lesson in a pupil's kept work, so it never changes."""
    question: str
    steps: Mapping[str, Sequence[Part]]
    """In order. A key is one of STEPS, which has a title in every language, or is itself the title."""
    recordings: Sequence[Recording] = field(default_factory=lambda: [usual.bones()])
    """What a group records. Any after the first are for substitute objects."""
    idea: str = ""
    ages: tuple[int, int] = (9, 18)
    """The youngest and the oldest. (16, 99) is shown as "16 and over"."""
    rules: str = ""
    """All that a pupil must know of the game, for the top of the worksheet."""
    materials: str = ""
    """In a few words, for one group."""
    preparation: str = ""
    """What thirty pupils need, and what will do instead."""
    aim: str = ""
    timings: Mapping[str, tuple[int, str]] = field(default_factory=dict)
    """For each step, its minutes and what the teacher does."""
    misconceptions: Sequence[tuple[str, str]] = ()
    """What pupils believe, and how to meet it."""
    notes: Sequence[str] = ()
    example: Mapping[str, int] = field(default_factory=dict)
    """Made-up counts of a class, for a key whose answers depend on the class's throws."""

    def __post_init__(self) -> None:
        if len(self.steps) > MOST_STEPS:
            raise ValueError(f"A lesson has at most {MOST_STEPS} steps, not {len(self.steps)}.")
        for step, parts in self.steps.items():
            if not isinstance(step, str) or not 0 < len(step.strip()) <= LONGEST_TITLE:
                check.refuse("each of steps", f"a title of 1 to {LONGEST_TITLE} characters", step)
            if not isinstance(parts, Sequence) or not all(isinstance(part, Part) for part in parts):
                check.refuse(f"the step {step!r}", "a list of parts", parts)
        for step in self.timings:
            check.one_of("each of timings", step, list(dict.fromkeys([*self.steps, *STEPS])))
        if doubled := [key for key, count in Counter(part.key for part in self.parts).items() if count > 1]:
            raise ValueError(f"Two parts have the key {doubled[0]!r}. Each needs its own.")
        if not self.recordings:
            check.refuse("recordings", "a list of one Recording or more", self.recordings)

    @property
    def parts(self) -> list[Part]:
        return [part for parts in self.steps.values() for part in parts]

    @property
    def step_titles(self) -> dict[str, str]:
        """By key, in order."""
        usual_titles = step_names()
        return {step: usual_titles.get(step, step) for step in self.steps}

    @property
    def step_numbers(self) -> dict[str, int]:
        """The usual steps, in their usual order, keep their numbers though some are left out. Others count from 1."""
        if list(self.steps) == [step for step in STEPS if step in self.steps]:
            return {step: STEPS.index(step) + 1 for step in self.steps}
        return {step: number for number, step in enumerate(self.steps, start=1)}

    def step_at(self, place: int) -> str:
        """A room keeps a step as its number less one. Empty if the lesson has no such step."""
        return next((step for step, number in self.step_numbers.items() if number == place + 1), "")

    def step_for(self, purpose: Literal["predict", "throw", "pool", "calculate"]) -> str:
        """The step with that key, or else the one whose parts do its job. Empty if there is none."""
        if purpose in self.steps:
            return purpose
        does: Callable[[Part], object] = {
            "predict": lambda part: part.predicts,
            "throw": lambda part: part.quota(),
            "pool": lambda part: part.on_paper().counts == "class",
            "calculate": lambda part: part.marked,
        }[purpose]
        found = [step for step, parts in self.steps.items() if any(map(does, parts))] or [""]
        return found[-1 if purpose == "calculate" else 0]

    def locks(self, step: str) -> dict[str, list[Part]]:
        """The parts that must be done before a step opens, by the earlier step that has them."""
        earlier = takewhile(lambda each: each != step, self.steps if step in self.steps else ())
        return {
            each: [part for part in self.steps[each] if each == "predict" or part.predicts]
            for each in earlier
            if each == "predict" or each not in STEPS
        }

    def follows_prediction(self, place: int) -> bool:
        """Whether a room that is open up to this place has gone past the first prediction."""
        return place >= self.step_numbers.get(self.step_for("predict"), 0)

    @property
    def letters(self) -> dict[str, str]:
        """What screen, worksheet and key all call each part that asks something: "6b" is the second of step 6."""
        return {
            part.key: f"{number}{chr(ord('a') + n)}"
            for step, number in self.step_numbers.items()
            for n, part in enumerate(part for part in self.steps[step] if part.asks)
        }

    def lettered(self, part: Part) -> str:
        return f"{self.letters[part.key]}. {part.prompt}" if part.asks else part.prompt

    @property
    def version(self) -> str:
        """A short hash of what the lesson asks and how it marks. It is the same in every language."""
        from folkwidgets.lessons import versions

        return versions.of(self).whole

    @property
    def _stamps(self) -> Mapping[str, str]:
        from folkwidgets.lessons import versions

        return versions.of(self).stamps

    @property
    def title(self) -> str:
        return _("{lesson}: {question}", lesson=lesson_label(self.number), question=self.question)

    @property
    def ages_in_words(self) -> str:
        youngest, oldest = self.ages
        if youngest >= _ADULT or oldest >= _NO_LIMIT:
            return _("Ages {youngest} and over", youngest=youngest)
        return _("Ages {youngest} to {oldest}", youngest=youngest, oldest=oldest)

    @property
    def minutes(self) -> int:
        return sum(minutes for minutes, _what in self.timings.values())


def lesson_label(number: str) -> str:
    """What headings call a lesson: "Lesson 10a" for a number, and "Two coins" for the name two-coins."""
    name = str(number)
    if name[:1].isdigit():
        return _("Lesson {number}", number=name)
    return (name[:1].upper() + name[1:]).replace("-", " ").replace("_", " ")
