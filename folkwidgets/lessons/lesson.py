"""A lesson: one question, six steps, and what its teacher needs to know."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from folkwidgets.lessons.part import Part
from folkwidgets.rules import options as check
from folkwidgets.tallies import recordings as usual
from folkwidgets.tallies.recordings import Recording
from folkwidgets.words import _, pgettext

STEPS = ("play", "predict", "throw", "pool", "simulate", "calculate")
_ADULT = 18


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
    number: str
    """Names the lesson in a pupil's kept work, so it never changes."""
    question: str
    steps: Mapping[str, Sequence[Part]]
    recordings: Sequence[Recording] = field(default_factory=lambda: [usual.bones()])
    """What a group records. Any after the first are for substitute objects."""
    idea: str = ""
    ages: tuple[int, int] = (9, 18)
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
        for step in self.steps:
            check.one_of("each of steps", step, STEPS)
        if doubled := [key for key, count in Counter(part.key for part in self.parts).items() if count > 1]:
            raise ValueError(f"Two parts have the key {doubled[0]!r}. Each needs its own.")
        if not self.recordings:
            check.refuse("recordings", "a list of one Recording or more", self.recordings)

    @property
    def parts(self) -> list[Part]:
        return [part for step in STEPS for part in self.steps.get(step, ())]

    @property
    def letters(self) -> dict[str, str]:
        """What screen, worksheet and key all call each part that asks something: "6b" is the second of step 6."""
        return {
            part.key: f"{number}{chr(ord('a') + n)}"
            for number, step in enumerate(STEPS, start=1)
            for n, part in enumerate(part for part in self.steps.get(step, ()) if part.asks)
        }

    def lettered(self, part: Part) -> str:
        return f"{self.letters[part.key]}. {part.prompt}" if part.asks else part.prompt

    @property
    def title(self) -> str:
        return _("Lesson {number}: {question}", number=self.number, question=self.question)

    @property
    def ages_in_words(self) -> str:
        youngest, oldest = self.ages
        if youngest >= _ADULT:
            return _("Ages {youngest} and over", youngest=youngest)
        return _("Ages {youngest} to {oldest}", youngest=youngest, oldest=oldest)

    @property
    def minutes(self) -> int:
        return sum(minutes for minutes, _what in self.timings.values())
