"""The form that sets a game up: who plays, and the options in plain words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from folkwidgets.play.names import LONGEST_NAME, cleaned
from folkwidgets.play.seats import KINDS, PERSON, REFEREE, SCREEN, UNTIMED, Kind
from folkwidgets.widgets import reading
from folkwidgets.widgets.elements import emblem
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.words import _
from folkwidgets.words.seats import kind_names, repeated, seat_names

MOST_SEATS = 8


@dataclass(frozen=True)
class Question:
    name: str
    label: str
    answers: Sequence[tuple[Any, str]] | range
    """Values with their words, or a range for a number to type."""
    more: bool = False
    """Whether it waits under "More rules"."""
    brings: Mapping[Any, Mapping[str, Any]] = field(default_factory=dict)
    """The other answers that come with choosing one of these."""
    on_screen: bool = False
    """Whether it means nothing with real objects."""


def counts(low: int, high: int) -> list[tuple[int, str]]:
    return [(count, str(count)) for count in range(low, high + 1)]


def yes_or_no() -> list[tuple[bool, str]]:
    return [(True, _("Yes")), (False, _("No"))]


def mode(real: str) -> Question:
    return Question("mode", _("Play"), [(SCREEN, _("On the screen")), (REFEREE, real)])


def timing(slow: str) -> Question:
    answers = [("normal", _("Normal")), ("slow", slow), (UNTIMED, _("No clock"))]
    return Question("timing", _("Pace"), answers, on_screen=True)


class Draft:
    """What the form says so far. It changes no game until it is started."""

    def __init__(
        self,
        questions: Callable[[], Sequence[Question]],
        values: Mapping[str, Any],
        names: Sequence[str],
        kinds: Sequence[Kind],
        strongest: bool = True,
    ) -> None:
        self._questions = questions
        self._offered = [kind for kind in KINDS if strongest or kind != "strongest"]
        self._first = dict(values)
        self.values = dict(values)
        self._names = [*names, *[""] * (MOST_SEATS - len(names))]
        self._kinds = [*kinds, *[PERSON] * (MOST_SEATS - len(kinds))]
        self._mistyped = ""
        self.problem = ""

    @property
    def _referee(self) -> bool:
        return bool(self.values["mode"] == REFEREE)

    @property
    def kinds(self) -> list[Kind]:
        return [PERSON if self._referee else kind for kind in self._kinds[: self.values["players"]]]

    def against_computer(self, level: str = "gentle") -> "Draft":
        """A copy with one person, and the computer in every other seat that has none yet."""
        values = self.values | {"mode": SCREEN, "players": max(self.values["players"], 2)}
        others = list(zip(self._names, self._kinds, strict=True))[1:]
        names = [self._names[0], *("" if kind == PERSON else name for name, kind in others)]
        kinds = [PERSON, *(level if kind == PERSON else kind for _name, kind in others)]
        copy = Draft(self._questions, values, names, kinds)
        copy.problem = self._mistyped or copy._name_problem()
        return copy

    @property
    def real_objects(self) -> str:
        """The words of "With real dice" or its like, if that is chosen."""
        asked = (each for each in self._questions() if each.name == "mode")
        return next((dict(self._answers(each))[REFEREE] for each in asked), REFEREE) if self._referee else ""

    @property
    def names(self) -> list[str]:
        return self._names[: self.values["players"]]

    @property
    def _usual_names(self) -> list[str]:
        return seat_names([""] * len(self.names), [seat for seat, kind in enumerate(self.kinds) if kind != PERSON])

    def _name_taken(self) -> int | None:
        """The first seat whose typed name is an earlier seat's, or the one that another has by default."""
        names, usual = self.names, self._usual_names
        for seat, name in enumerate(names):
            if name and 0 in repeated([name, *names[:seat], *usual[:seat], *usual[seat + 1 :]]):
                return seat
        return None

    def _name_problem(self) -> str:
        if (seat := self._name_taken()) is None:
            return ""
        return _("“{name}” is another player's name. Choose a different one.", name=self.names[seat])

    def _answers(self, question: Question) -> list[tuple[Any, str]]:
        """An option given from code stays on offer, though the form has no words for it."""
        assert not isinstance(question.answers, range)
        first = self._first[question.name]
        known = any(value == first for value, _label in question.answers)
        words = ", ".join(map(str, first)) if isinstance(first, tuple) else str(first)
        return [*question.answers, *([] if known else [(first, words)])]

    def as_form(self) -> dict[str, str]:
        """The answers, without the players' names."""
        return {question.name: str(self.values[question.name]) for question in self._questions()}

    def take_up(self, answers: Mapping[str, Any]) -> None:
        """Go back to what `as_form` gave. An answer that is not on offer is passed over."""
        for question in self._questions():
            span = question.answers
            offered = span if isinstance(span, range) else [value for value, _label in self._answers(question)]
            known = (value for value in offered if str(value) == answers.get(question.name))
            self.values[question.name] = next(known, self.values[question.name])

    def read(self, message: Message) -> None:
        form = reading.fields(message.get("form", {}))
        self._mistyped = ""
        self._names = [cleaned(form.get(f"name-{seat}", name)) for seat, name in enumerate(self._names)]
        for seat in range(MOST_SEATS):
            if (kind := form.get(f"kind-{seat}")) in self._offered:
                self._kinds[seat] = kind
        before = dict(self.values)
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
                self._mistyped = _("{what}: type a whole number from {low} to {high}.", **values)
        changed = [question for question in self._questions() if self.values[question.name] != before[question.name]]
        for question in changed:
            self.values |= question.brings.get(self.values[question.name], {})
        self.problem = self._mistyped or self._name_problem()

    def draw(self, side_of: Callable[[int, int], int]) -> list[Node]:
        players, *rest = (question for question in self._questions() if not (question.on_screen and self._referee))
        usual, taken = self._usual_names, self._name_taken()
        seats = (
            el(
                ".seat-name",
                emblem(side_of(seat, len(usual))),
                el(
                    "input",
                    name=f"name-{seat}",
                    value=name,
                    placeholder=usual[seat],
                    aria_label=_("Name of player {number}", number=seat + 1),
                    aria_invalid="true" if seat == taken else None,
                    maxlength=LONGEST_NAME,
                    autocomplete="off",
                ),
                None if self._referee else self._ask_kind(seat),
            )
            for seat, name in enumerate(self.names)
        )
        more = [self._ask(question) for question in rest if question.more]
        return [
            self._ask(players),
            el(".names", seats),
            el(".questions", (self._ask(question) for question in rest if not question.more)),
            el("details", el("summary", _("More rules")), el(".questions", more), hidden=not more),
        ]

    def _ask_kind(self, seat: int) -> Node:
        now = self._kinds[seat]
        own = {} if isinstance(now, str) else {"own": type(now).__name__}
        kinds = (
            el("option", label, value=kind, selected=kind == now or kind in own)
            for kind, label in (kind_names() | own).items()
            if kind in (*self._offered, *own, now)
        )
        return el("select", kinds, name=f"kind-{seat}", aria_label=_("Who plays seat {number}", number=seat + 1))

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
