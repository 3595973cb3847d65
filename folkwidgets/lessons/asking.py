"""The parts that ask a pupil something. No answer reaches the page until it has been earned."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial, wraps
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar

from folkwidgets.lessons import charts, marking
from folkwidgets.lessons.marking import Exact, Mark
from folkwidgets.lessons.pad import stepper, typed_counts
from folkwidgets.lessons.part import At, Part, Response, Row, Worked
from folkwidgets.lessons.work import Work
from folkwidgets.play.names import printable
from folkwidgets.rules import options as check
from folkwidgets.widgets import reading
from folkwidgets.widgets.scene import Child, Message, el, pressed
from folkwidgets.words import _
from folkwidgets.words.typed import LONGEST

if TYPE_CHECKING:
    from matplotlib.axes import Axes

T = TypeVar("T")
OfWork: TypeAlias = T | Callable[[Work], T]
"""A value, or a function that works it out from the class's throws."""

MOST_ATTEMPTS = 30
TRIES_BEFORE_HELP = 3
LONGEST_WRITING = 2000
MOST_HANDS = 999


def _of(value: OfWork[T], work: Work) -> T:
    return value(work) if callable(value) else value


@dataclass(frozen=True)
class Asking(Part):
    asks: ClassVar[bool] = True


@dataclass(frozen=True)
class Prediction(Asking):
    """A choice that is locked before the later steps open. On the class's one screen it is a show of hands."""

    options: Sequence[str]
    outcome: OfWork[str] = ""
    """What turns out to be true. It is shown once the lesson's last question is answered."""

    def done(self, work: Work) -> bool:
        return bool(work.parts.get(self.key, {}).get("locked"))

    def hands(self, work: Work) -> list[int]:
        return list(work.parts.get(self.key, {}).get("hands") or [0] * len(self.options))

    def checked(self, kept: object) -> Any:
        data = reading.mapping(kept)
        hands = reading.items(data.get("hands"), len(self.options))
        hands = [reading.whole(count, 0, MOST_HANDS) for count in hands] + [0] * (len(self.options) - len(hands))
        return {"hands": hands, "locked": data.get("locked") is True}

    def draw(self, at: At) -> Child:
        hands, locked = self.hands(at.work), self.done(at.work)
        if locked and sum(hands) > 1:
            shown: Child = charts.shares(self.options, hands, _("{count} predictions", count=sum(hands)))
        elif at.work.together and not locked:
            rows = (
                stepper(at, str(n), option, hands[n], partial(self._add_hands, at, n))
                for n, option in enumerate(self.options)
            )
            shown = el("form.pad.hands", rows, data_do=at.command("hands"), on=partial(self._type_hands, at), key="pad")
        else:
            options = (
                at.button(
                    ".option",
                    n,
                    option,
                    aria_pressed=pressed(hands[n] > 0),
                    disabled=locked,
                    on=partial(self._pick, at, n),
                )
                for n, option in enumerate(self.options)
            )
            shown = el(".options", options, key="options")
        if locked:
            at.say(_("Locked. Now let’s find out."))
        label = _("Lock the show of hands") if at.work.together else _("Lock my prediction")
        lock = at.button(".main", "lock", label, on=partial(self._lock, at), hidden=locked)
        return [shown, el(".row", lock, at.says())]

    def _pick(self, at: At, option: int, _message: Message) -> None:
        at.keep({"hands": [int(n == option) for n in range(len(self.options))], "locked": False})
        at.say("")

    def _add_hands(self, at: At, option: int, more: int, _message: Message) -> None:
        self._raise_hands(at, option, self.hands(at.work)[option] + more)

    def _raise_hands(self, at: At, option: int, count: int) -> None:
        hands = self.hands(at.work)
        hands[option] = min(max(count, 0), MOST_HANDS)
        at.keep({"hands": hands, "locked": False})

    def _type_hands(self, at: At, message: Message) -> None:
        for option, count in typed_counts(at, message, [str(n) for n in range(len(self.options))]).items():
            self._raise_hands(at, int(option), count)

    def _lock(self, at: At, _message: Message) -> None:
        if any(hands := self.hands(at.work)):
            at.keep({"hands": hands, "locked": True})
        else:
            at.say(_("Count some hands first.") if at.work.together else _("Choose one first. A guess is fine."))

    def response(self, work: Work) -> Response:
        hands = self.hands(work) if self.done(work) else []
        chosen = [(option, count) for option, count in zip(self.options, hands, strict=False) if count]
        return Response("; ".join(option if sum(hands) == 1 else f"{option} ({count})" for option, count in chosen))

    def worked(self, work: Work) -> Worked:
        return Worked(working=_of(self.outcome, work))

    def rows(self, work: Work) -> Sequence[Row]:
        hands = self.hands(work)
        return (
            [(_("Prediction"), _("Count")), *zip(self.options, hands, strict=True)]
            if self.done(work) and sum(hands) > 1
            else ()
        )

    def plot(self, ax: "Axes", work: Work) -> None:
        charts.plot_shares(ax, self.options, self.hands(work), _("{count} predictions", count=sum(self.hands(work))))


@dataclass(frozen=True)
class Question(Asking):
    """A number to type, checked at once."""

    answer: OfWork[Exact | None]
    """None while the class has no throws to work it out from."""
    kind: str = marking.CHANCE
    """ "chance", "count" or "number"."""
    _named: KW_ONLY
    slips: OfWork[Mapping[Exact, str]] = field(default_factory=dict)
    """The usual wrong answers, each with a hint made for it."""
    hint: OfWork[str] = ""
    """For any other wrong answer."""
    working: OfWork[str] = ""
    """Why the answer is what it is."""
    within: float = 0
    """How far out it may be, for a figure read off a picture."""
    unit: str = ""
    out_of: OfWork[int] = 0
    """What pupils count out of. The key then gives 6/16, as they write it, beside 3/8."""

    def __post_init__(self) -> None:
        check.one_of("kind", self.kind, (marking.CHANCE, marking.COUNT, marking.NUMBER))

    def _mark(self, work: Work, text: str) -> Mark:
        if (answer := _of(self.answer, work)) is None:
            return Mark(None, _("This needs some real throws first. Enter them in the steps above."))
        return marking.mark(text, answer, self.kind, _of(self.slips, work), self.within, self.unit)

    def _attempts(self, work: Work) -> list[str]:
        return list(work.parts.get(self.key, {}).get("attempts", []))

    def _right(self, work: Work) -> bool:
        """An answer about the class's throws is marked as they stood when it was given. Any other is marked afresh."""
        if not (kept := work.parts.get(self.key)):
            return False
        return bool(kept["right"] if callable(self.answer) else self._mark(work, kept["attempts"][-1]).right)

    def done(self, work: Work) -> bool:
        return self._right(work) or work.parts.get(self.key, {}).get("shown", False)

    def checked(self, kept: object) -> Any:
        data = reading.mapping(kept)
        attempts = [
            printable(reading.text(each))[:LONGEST] for each in reading.items(data.get("attempts"), MOST_ATTEMPTS)
        ]
        return {"attempts": attempts or [""], "right": data.get("right") is True, "shown": data.get("shown") is True}

    def draw(self, at: At) -> Child:
        attempts, done = self._attempts(at.work), self.done(at.work)
        typed = el(
            "input",
            name="answer",
            value=attempts[-1] if attempts else "",
            aria_label=self.prompt,
            maxlength=LONGEST,
            autocomplete="off",
            inputmode="numeric" if self.kind == marking.COUNT else None,
            readonly=done,
            data_given_up=done and not self._right(at.work),
        )
        checks = el("button.main", _("Check"), data_do=at.command("check"), hidden=done, on=partial(self._check, at))
        stuck = len(attempts) >= TRIES_BEFORE_HELP and not done
        helps = at.button(".quiet", "show", _("Show me how"), hidden=not stuck, on=partial(self._show, at))
        if done:
            self._tell(at)
        how = None if done or self.kind == marking.COUNT else el("p.aside", marking.how_to_write(self.kind))
        return [el("form.answer-line", typed, el("span", self.unit), checks, helps), at.says(), how]

    def _tell(self, at: At) -> None:
        worked = self.worked(at.work)
        if not self._right(at.work):
            at.say(_("The answer is {answer}.", answer=worked.result) if worked.result else "", below=worked.working)
        elif self._mark(at.work, self._attempts(at.work)[-1]).right:
            at.say(f"{self._praise(at.work)} {worked.result}", "right", worked.working)
        else:
            now = _("The throws have changed since. Now it is {answer}.", answer=worked.result) if worked.result else ""
            at.say(_("Right when you answered."), "right", f"{now} {worked.working}".strip())

    def _praise(self, work: Work) -> str:
        """ "Right! 11" would puzzle a pupil who typed 12."""
        answer, typed = _of(self.answer, work) or 0, self._attempts(work)[-1]
        near = self.within and marking.mark(typed, answer, self.kind, {}, unit=self.unit).right is False
        return _("Good estimate!") if near else _("Right!")

    def _check(self, at: At, message: Message) -> None:
        text = printable(reading.fields(message.get("form")).get("answer", "")).strip()
        marked, attempts = self._mark(at.work, text), self._attempts(at.work)
        if marked.right is None:
            at.say(marked.says)
            return
        if text not in attempts[-1:]:
            attempts = [*attempts[: MOST_ATTEMPTS - 1], text]
        at.keep({"attempts": attempts, "right": marked.right, "shown": False})
        at.say(_("Not {answer}. {hint}", answer=text, hint=marked.says or _of(self.hint, at.work)), "wrong")

    def _show(self, at: At, _message: Message) -> None:
        at.keep(at.kept | {"shown": True})

    def response(self, work: Work) -> Response:
        attempts = self._attempts(work)
        return Response(attempts[-1], self._right(work), attempts) if attempts else Response("")

    def worked(self, work: Work) -> Worked:
        if (answer := _of(self.answer, work)) is None:
            return Worked()

        def written(figure: Exact) -> str:
            return f"{marking.written(figure, self.kind, _of(self.out_of, work))} {self.unit}".strip()

        # With some throws, a slip happens to give the right answer.
        usual = _of(self.slips, work)
        slips = [(written(slip), hint) for slip, hint in usual.items() if abs(float(slip - answer)) > self.within]
        return Worked(written(answer), _of(self.working, work), slips, _of(self.hint, work))


@dataclass(frozen=True)
class Choice(Asking):
    """One right option among several."""

    options: Sequence[tuple[str, OfWork[str]]]
    """Each with what to say to a pupil who picks it."""
    right: OfWork[int]

    def _picked(self, work: Work) -> list[int]:
        return list(work.parts.get(self.key, []))

    def done(self, work: Work) -> bool:
        return _of(self.right, work) in self._picked(work)[-1:]

    def checked(self, kept: object) -> Any:
        return [reading.whole(n, 0, len(self.options) - 1) for n in reading.items(kept, MOST_ATTEMPTS)]

    def draw(self, at: At) -> Child:
        picked, done = self._picked(at.work), self.done(at.work)
        if picked:
            said = _of(self.options[picked[-1]][1], at.work)
            at.say(f"{_('Right!') if done else _('Not that one.')} {said}", "right" if done else "wrong")
        options = (
            at.button(
                ".option",
                n,
                label,
                aria_pressed=pressed(n in picked[-1:]),
                aria_disabled=pressed(done),
                on=partial(self._pick, at, n),
            )
            for n, (label, _said) in enumerate(self.options)
        )
        return [el(".options", options), at.says()]

    def _pick(self, at: At, option: int, _message: Message) -> None:
        picked = self._picked(at.work)
        if not self.done(at.work) and option not in picked[-1:]:
            at.keep([*picked[: MOST_ATTEMPTS - 1], option])

    def response(self, work: Work) -> Response:
        attempts = [self.options[n][0] for n in self._picked(work)]
        return Response(attempts[-1], self.done(work), attempts) if attempts else Response("")

    def worked(self, work: Work) -> Worked:
        options = [(label, _of(said, work)) for label, said in self.options]
        result, working = options.pop(_of(self.right, work))
        return Worked(result, working, options)


@dataclass(frozen=True)
class Writing(Asking):
    """An answer in the pupil's own words, for the teacher to read."""

    model: OfWork[str] = ""
    """A good answer. Only the teacher's key has it."""

    def done(self, work: Work) -> bool:
        return bool(work.parts.get(self.key, "").strip())

    def checked(self, kept: object) -> Any:
        return "\n".join(map(printable, reading.text(kept)[:LONGEST_WRITING].splitlines()))

    def draw(self, at: At) -> Child:
        typed = el(
            "textarea", name="text", value=at.kept or "", rows=3, maxlength=LONGEST_WRITING, aria_label=self.prompt
        )
        return el("form", typed, data_do=at.command("write"), data_live=True, on=partial(self._write, at))

    def _write(self, at: At, message: Message) -> None:
        at.keep(self.checked(reading.fields(message.get("form")).get("text")))

    def response(self, work: Work) -> Response:
        return Response(work.parts.get(self.key, ""))

    def worked(self, work: Work) -> Worked:
        return Worked(working=_of(self.model, work))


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
    """Code to write in a notebook, and hand to `desk.check`. A page with no code leaves it out."""

    judge: Callable[[Any], str | None]
    """Given the pupil's value or function, a hint, or None if it is right."""
    working: str = ""

    def checked(self, kept: object) -> Any:
        return [each is True for each in reading.items(kept, MOST_ATTEMPTS)]

    def attempt(self, work: Work, value: object) -> str:
        try:
            hint = self.judge(_finished(value))
        except _UnfinishedError:
            return _("Replace the … with your answer, then run the cell again.")
        except Exception as error:  # The pupil's function may do anything.
            hint = _("Trying your answer gave an error: {error}", error=f"{type(error).__name__}: {error}")
        work.parts[self.key] = [*work.parts.get(self.key, [])[: MOST_ATTEMPTS - 1], hint is None]
        return f"✓ {_('Right!')} {self.working}".strip() if hint is None else f"✗ {hint}"

    def response(self, work: Work) -> Response:
        attempts = ["✓" if right else "✗" for right in work.parts.get(self.key, [])]
        return Response(attempts[-1], attempts[-1] == "✓", attempts) if attempts else Response("")

    def worked(self, work: Work) -> Worked:
        return Worked(working=self.working)


def answered(work: Work) -> bool:
    """Whether every marked question is done with, so that nothing is left to give away."""
    return all(part.done(work) for part in work.lesson.parts if isinstance(part, Question | Choice))
