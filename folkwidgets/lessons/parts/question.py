"""A number to type. It keeps attempts and never a mark, which is worked out each time that it is needed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, ClassVar

from folkwidgets.lessons.part import OnPaper, Response, Worked
from folkwidgets.lessons.parts import marking, snapshot
from folkwidgets.lessons.parts.card import MOST_ATTEMPTS, Asking, Card, OfWork, value_for, words_for
from folkwidgets.lessons.parts.marking import Exact, Mark
from folkwidgets.lessons.rich_text import rich
from folkwidgets.lessons.work import Work
from folkwidgets.play.names import printable
from folkwidgets.rules import options as check
from folkwidgets.widgets import reading
from folkwidgets.widgets.scene import Child, Message, el
from folkwidgets.words import _, language
from folkwidgets.words.markup import literal, plain
from folkwidgets.words.typed import LONGEST

TRIES_BEFORE_HELP = 3
_FLAGS = ("shown", "helped", "again", "right")
_IN_THE_BOX = ("draft", "not_yet", "again")
"""Kept in the browser and the download, and never in a room's store: a box may hold anything, such as a name."""


def _text(value: object) -> str:
    return printable(reading.text(value))[:LONGEST]


def _typed(message: Message) -> str:
    return _text(reading.fields(message.get("form")).get("answer", ""))


def _without(kept: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in kept.items() if name not in names}


@lru_cache(maxsize=512, typed=True)
def _remembered_mark(
    _language: str, text: str, answer: Exact, kind: str, slips: Iterable[tuple[Exact, str]], *more: Any, **named: Any
) -> Mark:
    """Every throw in a room draws each pupil's page again, and that asks for each mark several times."""
    return marking.mark(text, answer, kind, dict(slips), *more, **named)


@dataclass(frozen=True)
class Question(Asking):
    """A number to type, checked at once. docs/contribute/formats.md gives what it keeps.

    >>> part = Question("ways", "How many ways can two dice fall?", 36, "count", slips={21: "Order counts."})
    """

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
    decimals: int | None = None
    """How many decimals the prompt asks for: 0 for "about how many"."""
    printed: OfWork[Sequence[str]] = ()
    """The figures that the page prints for the answer, as it prints them."""
    also: OfWork[Sequence[Exact]] = ()
    """What the answer comes to when it is worked out from rounded figures that the page prints."""
    follows: Mapping[str, Callable[[Work, Fraction], Iterable[Exact]]] = field(default_factory=dict)
    """By an earlier question's key: what this answer comes to from the pupil's own accepted answer to that one."""

    marked: ClassVar[bool] = True

    def __post_init__(self) -> None:
        check.one_of("kind", self.kind, (marking.CHANCE, marking.COUNT, marking.NUMBER))

    def on_paper(self) -> OnPaper:
        return OnPaper(answer_unit=self.unit)

    # The mark.

    def _mark(self, work: Work, text: str) -> Mark:
        if (answer := value_for(self.answer, work)) is None:
            return Mark(None, _("This needs some real throws first. Enter them in the steps above."))
        return _remembered_mark(
            *(language(), text, answer, self.kind, tuple(words_for(self.slips, work).items()), self.within, self.unit),
            decimals=self.decimals,
            out_of=value_for(self.out_of, work),
            printed=tuple(value_for(self.printed, work)),
            also=tuple(value_for(self.also, work)),
            followed=tuple(self._followed(work)),
        )

    def _followed(self, work: Work) -> list[Exact]:
        earlier = [part for part in work.lesson.parts if part.key in self.follows] if self.follows else []
        return [
            value
            for part in earlier
            if isinstance(part, Question) and (own := part.accepted(work)) is not None
            for value in self.follows[part.key](work, own)
        ]

    def _kept(self, work: Work) -> dict[str, Any]:
        return {"attempts": [], **work.parts.get(self.key, {})}

    def _as_marked(self, work: Work) -> Work:
        return snapshot.restored(work, self._kept(work).get("throws"))

    def _marked_by_format_1(self, work: Work) -> bool:
        """Format 1 kept a mark without its throws. All that can be checked is that the answer is a number."""
        kept = self._kept(work)
        return "right" in kept and marking.value_of(kept["attempts"][-1], self.kind, self.unit) is not None

    def _last_mark(self, work: Work) -> Mark:
        if not (attempts := self._kept(work)["attempts"]):
            return Mark(None)
        return Mark(True) if self._marked_by_format_1(work) else self._mark(self._as_marked(work), attempts[-1])

    def accepted(self, work: Work) -> Fraction | None:
        """The pupil's own answer, if it is right."""
        if not self._last_mark(work).right:
            return None
        then, text = self._as_marked(work), self._kept(work)["attempts"][-1]
        answer, out_of = value_for(self.answer, then) or 0, value_for(self.out_of, then)
        return marking.value_of(text, self.kind, self.unit, answer, out_of)

    def marked_attempts(self, work: Work) -> list[tuple[Fraction | None, Mark]]:
        """What each attempt is worth, and its mark against the throws that the last one was marked against."""
        then, attempts = self._as_marked(work), self._kept(work)["attempts"]
        answer, out_of = value_for(self.answer, then) or 0, value_for(self.out_of, then)
        marks = [*(self._mark(then, text) for text in attempts[:-1]), self._last_mark(work)]
        values = (marking.value_of(text, self.kind, self.unit, answer, out_of) for text in attempts)
        return list(zip(values, marks, strict=False))

    def done(self, work: Work) -> bool:
        return bool(self._kept(work).get("shown") or self._last_mark(work).right)

    def _outdated(self, work: Work) -> bool:
        """Whether the throws now give another answer than those that the last attempt was marked against."""
        if not callable(self.answer) or (now := self.answer(work)) is None:
            return False
        return self._marked_by_format_1(work) or now != self.answer(self._as_marked(work))

    def _locked(self, work: Work) -> bool:
        return self.done(work) and not (self._kept(work).get("again") and self._outdated(work))

    # What is kept.

    def checked(self, kept: object) -> Any:
        data = reading.mapping(kept)
        read: dict[str, Any] = {"attempts": list(map(_text, reading.items(data.get("attempts"), MOST_ATTEMPTS)))}
        read |= {name: _text(data[name]) for name in ("draft", "not_yet") if name in data}
        if not read["attempts"]:
            return read
        read |= {name: True for name in _FLAGS if data.get(name) is True}
        if not callable(self.answer):
            return _without(read, "right")
        if "throws" in data:
            return _without(read, "right") | {"throws": snapshot.checked(data["throws"])}
        return read

    def _with_throws(self, kept: Mapping[str, Any], work: Work) -> dict[str, Any]:
        throws = {"throws": snapshot.taken(work, self.follows)} if callable(self.answer) else {}
        return _without(kept, "right") | throws

    def migrate(self, work: Work) -> None:
        kept, then = self._kept(work), self._as_marked(work)
        if not kept["attempts"] or not callable(self.answer):
            return
        if "throws" in kept:  # Taking them again drops whatever else an edit put there.
            for part in work.lesson.parts:
                if part.key in self.follows:
                    part.migrate(then)
            work.parts[self.key] = self._with_throws(kept, then)
            return
        unchecked = self._marked_by_format_1(work) and not self._mark(work, kept["attempts"][-1]).right
        if self.answer(work) is not None and not unchecked:
            work.parts[self.key] = self._with_throws(kept, work)

    def take_up(self, work: Work, kept: Any) -> None:
        had = self._kept(work)
        if not kept["attempts"] or ("throws" not in kept and kept["attempts"] == had["attempts"] and self.done(work)):
            work.parts[self.key] = had | {name: kept[name] for name in _IN_THE_BOX if name in kept}
        else:
            work.parts[self.key] = _without(kept, "right")
            self.migrate(work)

    def for_room(self, work: Work) -> Any:
        kept = self._kept(work)
        return _without(kept, *_IN_THE_BOX) if kept["attempts"] else None

    # On screen.

    def draw(self, card: Card) -> Child:
        kept, done, locked = self._kept(card.work), self.done(card.work), self._locked(card.work)
        attempts, marked, outdated = kept["attempts"], self._last_mark(card.work), self._outdated(card.work)
        last = attempts[-1] if attempts else ""
        if callable(self.answer):
            snapshot.note_shown(card, self.follows)
        typed = el(
            "input",
            name="answer",
            value=last if locked else kept.get("draft", last),
            aria_label=plain(self.prompt),
            maxlength=LONGEST,
            autocomplete="off",
            inputmode="numeric" if self.kind == marking.COUNT else None,
            readonly=locked,
            data_given_up=locked and not marked.right,
            data_focus=done and not locked,
        )
        stuck = len(attempts) >= TRIES_BEFORE_HELP and not done
        buttons = [
            el("button.main", _("Check"), data_do=card.command("check"), hidden=locked, on=partial(self._check, card)),
            card.button(".quiet", "show", _("Show me how"), hidden=not stuck, on=partial(self._show, card)),
        ]
        if callable(self.answer):
            again, back = partial(self._answer_again, card), partial(self._keep_answer, card)
            buttons += [
                card.button(".quiet", "again", _("Answer again"), hidden=not (locked and outdated), on=again),
                card.button(".quiet", "keep", _("Keep my answer"), hidden=locked or not done, on=back),
            ]
        line = el(
            "form.answer-line",
            *(typed, el("span", self.unit), buttons),
            data_do=card.command("draft"),
            data_typed=True,
            on=partial(self._draft, card),
        )
        self._tell(card, marked, locked)
        # Outside the status line and with no count, so that a moving pool is neither read out nor seen to flicker.
        changed = el("p.aside", self._what_changed(marked, done, locked), key="changed") if outdated else None
        how = (
            None if locked or self.kind == marking.COUNT else el("p.aside", marking.how_to_write(self.kind), key="how")
        )
        return [line, card.says(), changed, how]

    @staticmethod
    def _what_changed(marked: Mark, done: bool, locked: bool) -> str:
        if not done:
            return _("The throws have changed since your last try.")
        if not locked:
            return _("Use the throws as they are now. When you press Check, this answer replaces your earlier one.")
        if marked.right:
            return _("The throws have changed since. Your mark stays, and you may answer again.")
        return _("The throws have changed since. You may answer again.")

    def _tell(self, card: Card, marked: Mark, locked: bool) -> None:
        work, kept = card.work, self._kept(card.work)
        if locked and self._marked_by_format_1(work):
            card.say(_("Right when you answered."), "right")
        elif locked:
            worked = self.worked(self._as_marked(work))
            if marked.right and self._outdated(work):
                was = _("The answer was {answer}.", answer=worked.result)
                card.say(_("Right when you answered."), "right", rich(f"{literal(was)} {worked.working}".strip()))
            elif marked.right:
                card.say(f"{marked.says or _('Right!')} {worked.result}", "right", rich(worked.working))
            else:
                told = _("The answer is {answer}.", answer=worked.result) if worked.result else ""
                card.say(told, below=rich(worked.working))
        elif "not_yet" in kept:
            waiting = self._mark(work, kept["not_yet"])
            card.say(waiting.says if waiting.right is None else "")
        elif self.done(work):
            card.say("")
        elif marked.right is None:
            card.say(marked.says)
        else:
            hint = marked.says or words_for(self.hint, work)
            card.say(rich(_("Not {answer}. {hint}", answer=literal(kept["attempts"][-1]), hint=hint)), "wrong")

    def _draft(self, card: Card, message: Message) -> None:
        text, kept = _typed(message), self._kept(card.work)
        if self._locked(card.work):  # What was typed may be reported after its Check.
            return
        if text != (kept["attempts"] or [""])[-1] or self.done(card.work):
            card.keep(kept | {"draft": text})
        elif "draft" in kept:
            card.keep(_without(kept, "draft"))

    def _check(self, card: Card, message: Message) -> None:
        text, kept, work = _typed(message).strip(), self._kept(card.work), card.work
        if self._locked(work):
            return
        marked = self._mark(work, text)
        if not marked.right and (then := next(self._pools_that_give(card, text), None)):
            work = then
        elif marked.right is None:
            card.keep(kept | {"draft": text, "not_yet": text})
            return
        attempts = kept["attempts"]
        if text not in attempts[-1:]:
            attempts = [*attempts[: MOST_ATTEMPTS - 1], text]
        helped = {"helped": True} if kept.get("shown") or kept.get("helped") else {}
        card.keep(self._with_throws({"attempts": attempts, **helped}, work))

    def _pools_that_give(self, card: Card, text: str) -> Iterator[Work]:
        return (then for then in snapshot.lately_shown(card) if self._mark(then, text).right)

    def _show(self, card: Card, _message: Message) -> None:
        card.keep(_without(card.kept, *_IN_THE_BOX) | {"shown": True})

    def _answer_again(self, card: Card, _message: Message) -> None:
        card.keep(_without(card.kept, *_IN_THE_BOX) | {"again": True, "draft": ""})

    def _keep_answer(self, card: Card, _message: Message) -> None:
        card.keep(_without(card.kept, *_IN_THE_BOX))

    # Handed in.

    def response(self, work: Work) -> Response:
        kept = self._kept(work)
        attempts, draft = kept["attempts"], kept.get("draft", "").strip()
        if not attempts:
            return Response("", draft=draft)
        draft = "" if draft == attempts[-1] else draft
        if self._marked_by_format_1(work):
            note = _("An earlier version gave this mark, and did not keep the throws that it was for.")
            if now := self.worked(work).result:
                note += " " + _("The throws in this file give {answer}.", answer=now)
            return Response(attempts[-1], True, attempts, draft, note=note)
        throws = snapshot.in_words(self._as_marked(work)) if callable(self.answer) else ""
        marked = self._last_mark(work)
        notes = [
            # Only an earlier version counted such an answer as a try, and it may have told the pupil "Right!".
            _("The page now says: {message}", message=marked.says) if marked.right is None else "",
            _("The throws changed after this answer.") if self._outdated(work) else "",
            _("The pupil was shown how.") if kept.get("shown") or kept.get("helped") else "",
        ]
        return Response(attempts[-1], bool(marked.right), attempts, draft, throws, " ".join(filter(None, notes)))

    def worked_as_marked(self, work: Work) -> Worked:
        return Worked() if self._marked_by_format_1(work) else self.worked(self._as_marked(work))

    def worked(self, work: Work) -> Worked:
        if (answer := value_for(self.answer, work)) is None:
            return Worked()

        def written(figure: Exact) -> str:
            return f"{marking.written(figure, self.kind, value_for(self.out_of, work))} {self.unit}".strip()

        # With some throws, a slip happens to give the right answer.
        usual = words_for(self.slips, work)
        slips = [(written(slip), hint) for slip, hint in usual.items() if marking.is_slip(slip, answer, self.within)]
        return Worked(written(answer), words_for(self.working, work), slips, words_for(self.hint, work))
