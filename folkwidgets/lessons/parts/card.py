"""What parts are written with: a part's card on the screen, and the bases of questions and pictures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, ClassVar, TypeAlias, TypeVar, cast

from folkwidgets.lessons.part import Part
from folkwidgets.lessons.typed_words import guarded
from folkwidgets.lessons.work import Work
from folkwidgets.widgets import elements, reading
from folkwidgets.widgets.page_address import PageAddress
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Child, Handler, Message, Node, el, pressed
from folkwidgets.words import _

RUNS = range(1000)
MOST_ATTEMPTS = 30

T = TypeVar("T")
OfWork: TypeAlias = T | Callable[[Work], T]
"""A value, or a function that works it out from the class's throws."""


def value_for(value: OfWork[T], work: Work) -> T:
    return value(work) if callable(value) else value


def words_for(words: OfWork[T], work: Work) -> T:
    """`value_for`, for a hint, a working or the slips, whose text is markup."""
    return cast(T, guarded(words, work)) if callable(words) else words


@dataclass(frozen=True)
class Asking(Part):
    asks: ClassVar[bool] = True


@dataclass(frozen=True)
class Picture(Part):
    """An interactive picture. All that it keeps is the position of its dials."""

    illustrates: ClassVar[bool] = True
    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {}
    """The values that each may take: a range, or a tuple. It starts on the first, unless `starts` says otherwise."""
    starts: ClassVar[Mapping[str, int | str]] = {}

    def dial(self, work: Work, name: str) -> Any:
        return work.parts.get(self.key, {}).get(name, self.starts.get(name, self.dials[name][0]))

    def checked(self, kept: object) -> Any:
        turned = reading.mapping(kept)
        for name, value in turned.items():
            values = self.dials.get(name, ())
            if not values or type(value) is not type(values[0]) or value not in values:
                raise Unreadable
        return turned


@dataclass(frozen=True)
class Card:
    """One part on one pupil's screen."""

    part: Part
    work: Work
    passing: dict[str, Any]
    """What need not survive a reload, such as the last message."""
    page: PageAddress | None = None
    """None where no link or code is to be made."""
    course: Mapping[str, str] = field(default_factory=dict)
    """The name of each built-in lesson's page, by its number."""

    @property
    def kept(self) -> Any:
        return self.work.parts.get(self.part.key)

    def keep(self, value: Any) -> None:
        self.work.parts[self.part.key] = value

    def rng(self, purpose: object = "") -> Random:
        """The same numbers after a reload, and other numbers for another pupil."""
        return self.work.rng(f"{self.part.key} {purpose}")

    def command(self, name: object) -> str:
        return f"{self.part.key} {name}"

    def button(self, selector: str, name: object, *label: Child, on: Handler, **attributes: Any) -> Node:
        return elements.button(selector, *label, data_do=self.command(name), on=on, **attributes)

    def says(self) -> Node:
        """The last thing said to the pupil, read out when it changes."""
        text, below, mood = self.passing.get("said", ("", "", None))
        said: Child = [el("b", text), el("span", below)] if below else text
        return el("p.says", said, role="status", data_mood=mood, key="says")

    def say(self, text: Node | str, mood: str | None = None, below: Node | str = "") -> None:
        """A string is shown as it is. A lesson's own text goes through `rich` first."""
        self.passing["said"] = text, below, mood

    # A picture's dials.

    def __getitem__(self, dial: str) -> Any:
        assert isinstance(self.part, Picture)
        return self.part.dial(self.work, dial)

    def turn(self, **dials: int | str) -> None:
        self.keep((self.kept or {}) | self.part.checked(dials))

    def turns(self, selector: str, *label: Child, to: Mapping[str, int | str], **attributes: Any) -> Node:
        """A button that sets dials. One with the class `tab` shows whether they are set so."""
        name = attributes.pop("name", None) or " ".join(f"{dial}={value}" for dial, value in to.items())
        if ".tab" in selector:
            attributes.setdefault("aria_pressed", pressed(all(self[dial] == value for dial, value in to.items())))
        return self.button(selector, name, *label, on=lambda _message: self.turn(**to), data_repeats=True, **attributes)

    def adds(self, selector: str, *label: Child, dial: str, step: int, **attributes: Any) -> Node:
        """A button that adds to a dial, until its range ends."""
        assert isinstance(self.part, Picture)
        value = self[dial] + step
        to, ended = {dial: value}, value not in self.part.dials[dial]
        return self.turns(selector, *label, to=to, name=f"{dial}{step:+}", disabled=ended, **attributes)

    def slider(self, dial: str, label: str, shown: Callable[[Any], str] = str) -> Node:
        assert isinstance(self.part, Picture)
        values = self.part.dials[dial]
        place, words = values.index(self[dial]), shown(self[dial])
        handle = el("input", type="range", name="place", min=0, max=len(values) - 1, value=place, aria_valuetext=words)
        return el(
            "form.slider",
            el("label", el("span", label), el("b", words, aria_hidden="true"), handle),
            data_do=self.command(dial),
            data_live=True,
            on=partial(self._slide, dial, values),
        )

    def nudged(self, dial: str, label: str, shown: Callable[[Any], str]) -> Node:
        """A slider with too many notches for a finger, between two buttons that move it by one."""
        less = self.adds(".plain", "−", dial=dial, step=-1, aria_label=_("A little less"))
        more = self.adds(".plain", "+", dial=dial, step=1, aria_label=_("A little more"))
        return el(".nudged", less, self.slider(dial, label, shown), more)

    def afresh(self, selector: str, name: str, label: str, **dials: int) -> Node:
        """A button that gives a simulation other luck. Its picture needs a dial `run`, over RUNS."""
        return self.turns(selector, label, to={**dials, "run": (self["run"] + 1) % len(RUNS)}, name=name)

    def _slide(self, dial: str, values: Sequence[int | str], message: Message) -> None:
        place = reading.fields(message.get("form")).get("place", "")
        if not (place.isascii() and place.isdecimal() and len(place) < 9 and int(place) < len(values)):
            raise Unreadable
        self.turn(**{dial: values[int(place)]})
