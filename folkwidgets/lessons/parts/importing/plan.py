"""What taking a table would do, worked out before anything changes."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from folkwidgets.lessons.work import Work
from folkwidgets.tallies.recordings import Group


class Ask(NamedTuple):
    """A choice that changes the counts. With no `answer`, the table waits for one."""

    name: str
    text: str
    options: Mapping[str, str]
    answer: str | None


class Line(NamedTuple):
    """One group of the table. `goes` says where it may go."""

    name: str
    counts: Counter[str]
    goes: Ask | None = None
    replaces: bool = False


@dataclass
class Plan:
    carry_out: Callable[[], None]
    lines: list[Line]
    after: int
    """The step's total, once it is carried out."""
    asks: list[Ask] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    """Sentences that say what is replaced or removed."""
    problem: str = ""

    @property
    def ready(self) -> bool:
        return not self.problem and all(ask.answer is not None for ask in self.asks)


Planner: TypeAlias = Callable[[Work, Sequence[Group], Mapping[str, str]], Plan]


def ask(name: str, text: str, options: Mapping[str, str], answers: Mapping[str, str], usual: str | None) -> Ask:
    return Ask(name, text, options, answers[name] if answers.get(name) in options else usual)
