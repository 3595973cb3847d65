"""One right option among several. Like a question, it keeps attempts and never a mark."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from folkwidgets.lessons.part import OnPaper, Response, Worked
from folkwidgets.lessons.parts import snapshot
from folkwidgets.lessons.parts.card import MOST_ATTEMPTS, Asking, Card, OfWork, value_for, words_for
from folkwidgets.lessons.rich_text import rich
from folkwidgets.lessons.work import Work
from folkwidgets.widgets import reading
from folkwidgets.widgets.scene import Child, Message, el, pressed
from folkwidgets.words import _
from folkwidgets.words.markup import plain


@dataclass(frozen=True)
class Choice(Asking):
    """One right option among several.

    >>> part = Choice("likelier", "Which sum is likelier?", [("7", ""), ("12", "Only 6 and 6 make it.")], right=0)
    """

    options: Sequence[tuple[str, OfWork[str]]]
    """Each with what to say to a pupil who picks it."""
    right: OfWork[int]

    marked: ClassVar[bool] = True

    def on_paper(self) -> OnPaper:
        return OnPaper([label for label, _said in self.options])

    def marking_basis(self, work: Work) -> object:
        return value_for(self.right, work)  # A pick that format 1 stored has no throws of its own.

    def _picked(self, work: Work) -> list[int]:
        return list(work.parts.get(self.key, {}).get("picked", []))

    def _as_marked(self, work: Work) -> Work:
        return snapshot.restored(work, work.parts.get(self.key, {}).get("throws"))

    def _outdated(self, work: Work) -> bool:
        """Whether the throws now make another option right than those that the last pick was marked against."""
        return value_for(self.right, work) != value_for(self.right, self._as_marked(work))

    def done(self, work: Work) -> bool:
        return value_for(self.right, self._as_marked(work)) in self._picked(work)[-1:]

    def checked(self, kept: object) -> Any:
        data = {"picked": kept} if isinstance(kept, list) else reading.mapping(kept)  # Format 1 kept the list alone.
        picked = [reading.whole(n, 0, len(self.options) - 1) for n in reading.items(data.get("picked"), MOST_ATTEMPTS)]
        throws = {"throws": snapshot.checked(data["throws"])} if "throws" in data and callable(self.right) else {}
        return {"picked": picked, **throws}

    def _with_throws(self, picked: list[int], work: Work) -> dict[str, Any]:
        return {"picked": picked, "throws": snapshot.taken(work)} if callable(self.right) else {"picked": picked}

    def migrate(self, work: Work) -> None:
        # What a browser kept of a room has no throws. The room's own are added when it takes the answer up.
        if (picked := self._picked(work)) and ("throws" in work.parts[self.key] or work.pooled.total()):
            work.parts[self.key] = self._with_throws(picked, self._as_marked(work))

    def take_up(self, work: Work, kept: Any) -> None:
        work.parts[self.key] = kept
        self.migrate(work)

    def draw(self, card: Card) -> Child:
        picked, done, outdated = self._picked(card.work), self.done(card.work), self._outdated(card.work)
        if picked:
            said = words_for(self.options[picked[-1]][1], self._as_marked(card.work))
            verdict = _("Not that one.") if not done else _("Right when you answered.") if outdated else _("Right!")
            card.say(rich(f"{verdict} {said}"), "right" if done else "wrong")
        options = (
            card.button(
                ".option",
                n,
                rich(label),
                aria_pressed=pressed(n in picked[-1:]),
                aria_disabled=pressed(done and not outdated),
                on=partial(self._pick, card, n),
            )
            for n, (label, _said) in enumerate(self.options)
        )
        changed = (
            _("The throws have changed since. Your mark stays, and you may answer again.")
            if done
            else _("The throws have changed since your last try.")
        )
        return [el(".options", options), card.says(), el("p.aside", changed) if outdated else None]

    def _pick(self, card: Card, option: int, _message: Message) -> None:
        picked = self._picked(card.work)
        # A second tap on a right answer must not lose its mark.
        if self.done(card.work) and (option == picked[-1] or not self._outdated(card.work)):
            return
        if option not in picked[-1:]:
            picked = [*picked[: MOST_ATTEMPTS - 1], option]
        card.keep(self._with_throws(picked, card.work))

    def response(self, work: Work) -> Response:
        if not (attempts := [plain(self.options[n][0]) for n in self._picked(work)]):
            return Response("")
        throws = snapshot.in_words(self._as_marked(work)) if callable(self.right) else ""
        note = _("The throws changed after this answer.") if self._outdated(work) else ""
        return Response(attempts[-1], self.done(work), attempts, throws=throws, note=note)

    def worked_as_marked(self, work: Work) -> Worked:
        return self.worked(self._as_marked(work))

    def worked(self, work: Work) -> Worked:
        options = [(label, words_for(said, work)) for label, said in self.options]
        result, working = options.pop(value_for(self.right, work))
        return Worked(result, working, options)
