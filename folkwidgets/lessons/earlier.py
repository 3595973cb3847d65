"""What a piece of work has from other versions of its lesson. It is all kept, and none of it is silently marked."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from folkwidgets.lessons.part import Part
from folkwidgets.play.names import printable
from folkwidgets.widgets import reading
from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.lessons.work import Work

MOST_ASIDE = 200
THROWS = "#throws"
"""Stands for counts of outcomes that the lesson no longer has, where a part's key is expected."""


class Aside(NamedTuple):
    """An answer to a question that the lesson does not ask now."""

    key: str
    stamp: str
    kept: Any

    @property
    def name(self) -> str:
        return _("Counts of throws") if self.key == THROWS else printable(self.key)[:60]

    def in_words(self) -> str:
        """As far as it can be told without its question."""
        kept = self.kept
        if self.key == THROWS and isinstance(kept, list):
            groups = (group for group in kept if isinstance(group, dict))
            text = " / ".join("; ".join(f"{key}: {n}" for key, n in group.items()) for group in groups)
        elif isinstance(kept, dict):
            options = [n for n, hands in enumerate(_listed(kept.get("hands"))) if hands]
            options += [n for n in _listed(kept.get("picked"))[-1:] if type(n) is int]
            typed = _listed(kept.get("attempts"))[-1:] or [kept.get("draft", "")]
            text = "; ".join(_("option {number}", number=n + 1) for n in options) or str(typed[0])
        else:
            text = "".join("✓" if right else "✗" for right in kept[-1:]) if isinstance(kept, list) else str(kept)
        return "\n".join(map(printable, text[:2000].splitlines()))


class Earlier:
    def __init__(self) -> None:
        self.aside: list[Aside] = []
        self.unasked: set[str] = set()
        """The questions that the work's own version did not have. Opening it on a page asks them."""
        self._reworded: dict[str, tuple[str, str]] = {}
        """By key, the stamp that a question had before its prompt changed, and the answer that it got then."""

    def sort(self, work: "Work", kept: Mapping[str, Any], data: Mapping[str, Any]) -> dict[str, Any]:
        """Those of `kept` that answer the lesson as it is, by the stamps in `data`. Raises Unreadable."""
        asked = {key: reading.text(stamp) for key, stamp in reading.mapping(data.get("asked")).items()}
        now = _stamps(work)
        answers = [Aside(key, asked[key], value) for key, value in kept.items() if key in asked]
        for each in map(reading.mapping, reading.items(data.get("aside", []), MOST_ASIDE)):
            answers.append(Aside(reading.text(each.get("key")), reading.text(each.get("stamp")), each.get("kept")))
        same_version = data.get("version") == work.lesson.version
        current = {key: value for key, value in kept.items() if key not in asked and (same_version or key not in now)}
        for answer in answers:  # One that was set aside comes back if the teacher takes the edit back.
            if _means_the_same(answer.stamp, now.get(answer.key)) and answer.key not in current:
                current[answer.key] = answer.kept
                if answer.stamp != now[answer.key]:
                    self._reworded[answer.key] = answer.stamp, ""
            elif answer.kept:
                self.set_aside([answer])
        self.unasked = {key for key in now if not _means_the_same(now[key], asked.get(key))} - set(current)
        return current

    def note_answers(self, work: "Work") -> None:
        """Once the parts are read. A reworded question is flagged for as long as it has this answer."""
        answers = {part.key: _answer(part, work) for part in work.lesson.parts if part.key in self._reworded}
        self._reworded = {key: (self._reworded[key][0], answer) for key, answer in answers.items() if answer}

    def set_aside(self, answers: Iterable[Aside]) -> None:
        for answer in answers:
            others = [each for each in self.aside if each[:2] != answer[:2]]
            self.aside = [*others, answer][-MOST_ASIDE:]

    def set_throws_aside(self, version: str, groups: Iterable[Counter[str]]) -> None:
        if counts := [dict(+group) for group in groups if +group]:
            self.set_aside([Aside(THROWS, version, counts)])

    def take_up(self, other: "Earlier") -> None:
        self.set_aside(other.aside)
        self._reworded |= other._reworded

    def as_data(self, work: "Work", aside: Iterable[Aside] | None = None) -> dict[str, Any]:
        reworded = {part.key: self._reworded[part.key][0] for part in work.lesson.parts if self.reworded(work, part)}
        kept = [each._asdict() for each in (self.aside if aside is None else aside)]
        asked = {**_stamps(work), **reworded}
        return {"version": work.lesson.version, "asked": asked, **({"aside": kept} if kept else {})}

    def reworded(self, work: "Work", part: Part) -> bool:
        return part.key in self._reworded and self._reworded[part.key][1] == _answer(part, work)

    def answer_to(self, key: str) -> str:
        """The latest answer to another version of this question."""
        return next((each.in_words() for each in reversed(self.aside) if each.key == key), "")

    def unmarked(self, work: "Work") -> set[str]:
        """The questions that the pupil has answered, or been asked, only in another version."""
        keys = self.unasked | {each.key for each in self.aside}
        return {part.key for part in work.lesson.parts if part.asks and part.key in keys and not _answer(part, work)}

    def without_question(self, work: "Work") -> list[Aside]:
        return [each for each in self.aside if each.key not in _stamps(work) and each.in_words()]

    def note(self, work: "Work", part: Part) -> str:
        """For the teacher."""
        if self.reworded(work, part):
            return _("The pupil answered this question in another wording.")
        if part.key not in self.unmarked(work):
            return ""
        if answer := self.answer_to(part.key):
            return _("Not marked: the pupil answered another version of this question, with “{answer}”.", answer=answer)
        return _("Not marked: the pupil’s version of the lesson did not have this question.")

    def for_pupil(self, work: "Work", part: Part) -> str:
        if self.reworded(work, part):
            return _("This question has been reworded since you answered it.")
        if (answer := self.answer_to(part.key)) and part.key in self.unmarked(work):
            return _("This question has changed since you answered “{answer}”. Answer it again.", answer=answer)
        return ""


def _stamps(work: "Work") -> Mapping[str, str]:
    return work.lesson._stamps


def _means_the_same(stamp: str, other: str | None) -> bool:
    return other is not None and stamp.partition(".")[0] == other.partition(".")[0]


def _answer(part: Part, work: "Work") -> str:
    return response.answer if (response := part.response(work)) else ""


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
