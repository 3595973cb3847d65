"""The parts that ask a pupil something. No answer reaches the page until it has been earned."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar

from folkwidgets.lessons.part import OnPaper, Response, Row, Worked
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.parts.card import MOST_ATTEMPTS, Asking, Card, OfWork, words_for
from folkwidgets.lessons.parts.pad import stepper, typed_counts
from folkwidgets.lessons.rich_text import rich
from folkwidgets.lessons.work import Work
from folkwidgets.play.names import printable
from folkwidgets.widgets import reading
from folkwidgets.widgets.scene import Child, Message, el, pressed
from folkwidgets.words import _
from folkwidgets.words.markup import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LONGEST_WRITING = 2000
MOST_HANDS = 999


@dataclass(frozen=True)
class Prediction(Asking):
    """A choice that is locked before the later steps open. On the class's one screen it is a show of hands.

    >>> part = Prediction("guess", "Which sum comes most often?", ["2", "7", "12"], "It is 7.")
    """

    options: Sequence[str]
    outcome: OfWork[str] = ""
    """What turns out to be true. It is shown once the lesson's last question is answered."""

    predicts: ClassVar[bool] = True

    def on_paper(self) -> OnPaper:
        return OnPaper(self.options, note=_("I think so because:"), key_lead=_("What turns out:"))

    def poll(self) -> Sequence[str]:
        return self.options

    def vote(self, work: Work) -> int | None:
        hands = self.hands(work)
        return hands.index(max(hands)) if self.done(work) and any(hands) else None

    def done(self, work: Work) -> bool:
        return bool(work.parts.get(self.key, {}).get("locked"))

    def _labels(self) -> list[str]:
        return [plain(option) for option in self.options]

    def hands(self, work: Work) -> list[int]:
        return list(work.parts.get(self.key, {}).get("hands") or [0] * len(self.options))

    def checked(self, kept: object) -> Any:
        data = reading.mapping(kept)
        hands = reading.items(data.get("hands"), len(self.options))
        hands = [reading.whole(count, 0, MOST_HANDS) for count in hands] + [0] * (len(self.options) - len(hands))
        return {"hands": hands, "locked": data.get("locked") is True}

    def draw(self, card: Card) -> Child:
        hands, locked = self.hands(card.work), self.done(card.work)
        if locked and sum(hands) > 1:
            shown: Child = charts.shares(self._labels(), hands, _("{count} predictions", count=sum(hands)))
        elif card.work.together and not locked:
            rows = (
                stepper(card, str(n), option, hands[n], partial(self._add_hands, card, n))
                for n, option in enumerate(self._labels())
            )
            shown = el(
                "form.pad.hands",
                rows,
                data_do=card.command("hands"),
                data_typed=True,
                on=partial(self._type_hands, card),
                key="pad",
            )
        else:
            options = (
                card.button(
                    ".option",
                    n,
                    rich(option),
                    aria_pressed=pressed(hands[n] > 0),
                    disabled=locked,
                    on=partial(self._pick, card, n),
                )
                for n, option in enumerate(self.options)
            )
            shown = el(".options", options, key="options")
        if locked:
            card.say(_("Locked. Now let’s find out."))
        label = _("Lock the show of hands") if card.work.together else _("Lock my prediction")
        lock = card.button(".main", "lock", label, on=partial(self._lock, card), hidden=locked)
        return [shown, el(".row", lock, card.says())]

    def _pick(self, card: Card, option: int, _message: Message) -> None:
        card.keep({"hands": [int(n == option) for n in range(len(self.options))], "locked": False})
        card.say("")

    def _add_hands(self, card: Card, option: int, more: int, _message: Message) -> None:
        self._raise_hands(card, option, self.hands(card.work)[option] + more)

    def _raise_hands(self, card: Card, option: int, count: int) -> None:
        hands = self.hands(card.work)
        hands[option] = min(max(count, 0), MOST_HANDS)
        card.keep({"hands": hands, "locked": False})

    def _type_hands(self, card: Card, message: Message) -> None:
        for option, count in typed_counts(card, message, [str(n) for n in range(len(self.options))]).items():
            self._raise_hands(card, int(option), count)

    def _lock(self, card: Card, _message: Message) -> None:
        if any(hands := self.hands(card.work)):
            card.keep({"hands": hands, "locked": True})
        else:
            card.say(_("Count some hands first.") if card.work.together else _("Choose one first. A guess is fine."))

    def response(self, work: Work) -> Response:
        hands = self.hands(work) if self.done(work) else []
        chosen = [(option, count) for option, count in zip(self._labels(), hands, strict=False) if count]
        return Response("; ".join(option if sum(hands) == 1 else f"{option} ({count})" for option, count in chosen))

    def worked(self, work: Work) -> Worked:
        return Worked(working=words_for(self.outcome, work))

    def rows(self, work: Work) -> Sequence[Row]:
        hands = self.hands(work)
        return (
            [(_("Prediction"), _("Count")), *zip(self._labels(), hands, strict=True)]
            if self.done(work) and sum(hands) > 1
            else ()
        )

    def plot(self, ax: "Axes", work: Work) -> None:
        charts.plot_shares(ax, self._labels(), self.hands(work), _("{count} predictions", count=sum(self.hands(work))))

    def still(self, card: Card) -> Child:
        hands = self.hands(card.work)
        return charts.shares(self._labels(), hands, _("{count} predictions", count=sum(hands)))


@dataclass(frozen=True)
class Writing(Asking):
    """An answer in the pupil's own words, for the teacher to read.

    >>> part = Writing("why", "Why is 7 likelier than 12?", model="Six throws make 7, and only one makes 12.")
    """

    model: OfWork[str] = ""
    """A good answer. Only the teacher's key has it."""

    own_words: ClassVar[bool] = True

    def on_paper(self) -> OnPaper:
        return OnPaper(lines=(3, 4, 5), key_lead=_("A good answer:"))

    def done(self, work: Work) -> bool:
        return bool(work.parts.get(self.key, "").strip())

    def checked(self, kept: object) -> Any:
        return "\n".join(map(printable, reading.text(kept)[:LONGEST_WRITING].splitlines()))

    def draw(self, card: Card) -> Child:
        typed = el(
            "textarea",
            name="text",
            value=card.kept or "",
            rows=3,
            maxlength=LONGEST_WRITING,
            aria_label=plain(self.prompt),
        )
        elsewhere = _("You answered this on another device, which has your words. You can write them again here.")
        note = el("p.aside", elsewhere) if card.work.written_elsewhere(self.key) else None
        return el("form", typed, note, data_do=card.command("write"), data_typed=True, on=partial(self._write, card))

    def _write(self, card: Card, message: Message) -> None:
        card.keep(self.checked(reading.fields(message.get("form")).get("text")))

    def response(self, work: Work) -> Response:
        return Response(work.parts.get(self.key, ""))

    def worked(self, work: Work) -> Worked:
        return Worked(working=words_for(self.model, work))


class _UnfinishedError(Exception):
    """The `...` of a pupil's notebook is still there. Running the cell is then no attempt."""


def _finished(value: object) -> object:
    if value is Ellipsis:
        raise _UnfinishedError
    if isinstance(value, FunctionType):
        return wraps(value)(lambda *given, **named: _finished(value(*given, **named)))
    return value


@dataclass(frozen=True)
class Exercise(Asking):
    """Code to write in a notebook, and hand to `desk.check`. A page with no code leaves it out.

    >>> part = Exercise("ways", "Count the throws of two dice.", lambda ways: None if ways == 36 else "Too few.")
    >>> part.judge(21)
    'Too few.'
    """

    judge: Callable[[Any], str | None]
    """Given the pupil's value or function, a hint, or None if it is right."""
    working: str = ""

    in_notebook: ClassVar[bool] = True

    def on_paper(self) -> OnPaper:
        return super().on_paper()._replace(note=_("In the notebook. My result:"))

    def checked(self, kept: object) -> Any:
        return [each is True for each in reading.items(kept, MOST_ATTEMPTS)]

    def attempt(self, work: Work, value: object) -> str:
        try:
            hint = self.judge(_finished(value))
            hint = hint and plain(hint)
        except _UnfinishedError:
            return _("Replace the … with your answer, then run the cell again.")
        except Exception as error:  # The pupil's function may do anything.
            hint = _("Trying your answer gave an error: {error}", error=f"{type(error).__name__}: {error}")
        work.parts[self.key] = [*work.parts.get(self.key, [])[: MOST_ATTEMPTS - 1], hint is None]
        return f"✓ {_('Right!')} {plain(self.working)}".strip() if hint is None else f"✗ {hint}"

    def response(self, work: Work) -> Response:
        attempts = ["✓" if right else "✗" for right in work.parts.get(self.key, [])]
        return Response(attempts[-1], attempts[-1] == "✓", attempts) if attempts else Response("")

    def worked(self, work: Work) -> Worked:
        return Worked(working=self.working)


def answered(work: Work) -> bool:
    """Whether every marked question is done with, so that nothing is left to give away."""
    return all(part.done(work) for part in work.lesson.parts if part.marked)
