"""The form that sets a game up: who plays, and the options in plain words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from folkwidgets.play.names import LONGEST_NAME, cleaned
from folkwidgets.widgets import reading
from folkwidgets.widgets.parts import emblem
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.words import _
from folkwidgets.words.seats import seat_names

MOST_SEATS = 8


@dataclass(frozen=True)
class Question:
    name: str
    label: str
    answers: Sequence[tuple[Any, str]] | range
    """Values with their words, or a range for a number to type."""
    more: bool = False
    """Whether it waits under "More rules"."""


def counts(low: int, high: int) -> list[tuple[int, str]]:
    return [(count, str(count)) for count in range(low, high + 1)]


def yes_or_no() -> list[tuple[bool, str]]:
    return [(True, _("Yes")), (False, _("No"))]


class Draft:
    """What the form says so far. It changes no game until it is started."""

    def __init__(
        self, questions: Callable[[], Sequence[Question]], values: Mapping[str, Any], names: Sequence[str]
    ) -> None:
        self._questions = questions
        self._first = dict(values)
        self.values = dict(values)
        self._names = [*names, *[""] * (MOST_SEATS - len(names))]
        self.problem = ""

    @property
    def names(self) -> list[str]:
        return self._names[: self.values["players"]]

    def _answers(self, question: Question) -> list[tuple[Any, str]]:
        """An option given from code stays on offer, though the form has no words for it."""
        assert not isinstance(question.answers, range)
        first = self._first[question.name]
        known = any(value == first for value, _label in question.answers)
        words = ", ".join(map(str, first)) if isinstance(first, tuple) else str(first)
        return [*question.answers, *([] if known else [(first, words)])]

    def read(self, message: Message) -> None:
        form = reading.fields(message.get("form", {}))
        self.problem = ""
        self._names = [cleaned(form.get(f"name-{seat}", name)) for seat, name in enumerate(self._names)]
        for question in self._questions():
            if (typed := form.get(question.name)) is None:
                continue
            if not isinstance(span := question.answers, range):
                answers = {str(value): value for value, _label in self._answers(question)}
                self.values[question.name] = answers.get(typed, self.values[question.name])
            elif typed.strip() in map(str, span):
                self.values[question.name] = int(typed)
            else:
                values = {"what": question.label, "low": span[0], "high": span[-1]}
                self.problem = _("{what}: type a whole number from {low} to {high}.", **values)

    def draw(self, side_of: Callable[[int, int], int]) -> list[Node]:
        players, *rest = self._questions()
        usual = seat_names([""] * len(self.names))
        seats = (
            el(
                "label.seat-name",
                emblem(side_of(seat, len(usual))),
                el(
                    "input",
                    name=f"name-{seat}",
                    value=name,
                    placeholder=usual[seat],
                    aria_label=_("Name of player {number}", number=seat + 1),
                    maxlength=LONGEST_NAME,
                    autocomplete="off",
                ),
            )
            for seat, name in enumerate(self.names)
        )
        more = [self._ask(question) for question in rest if question.more]
        return [
            self._ask(players),
            el(".names", seats),
            el(".questions", (self._ask(question) for question in rest if not question.more)),
            el("details", el("summary", _("More rules")), el(".questions", more)),
        ]

    def _ask(self, question: Question) -> Node:
        name, now = question.name, self.values[question.name]
        if isinstance(span := question.answers, range):
            typed = el("input", name=name, type="number", inputmode="numeric", min=span[0], max=span[-1], value=now)
            return el("label.question", el("span.legend", question.label), typed, key=name)
        answers = (
            el("label.answer", el("input", type="radio", name=name, value=str(value), checked=value == now), label)
            for value, label in self._answers(question)
        )
        return el("fieldset.question", el("legend", question.label), el(".answers", answers), key=name)
