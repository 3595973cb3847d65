"""One pupil's answer to one question, as the teacher sees it. Nothing in it is text that the pupil typed."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from folkwidgets.lessons.part import Part, Response, Worked
from folkwidgets.lessons.parts import marking
from folkwidgets.lessons.parts.card import value_for
from folkwidgets.lessons.parts.choice import Choice
from folkwidgets.lessons.parts.question import Question
from folkwidgets.lessons.work import Work
from folkwidgets.words import number, percent
from folkwidgets.words.markup import plain

MOST_DECIMALS = 6
LONGEST_FIGURE = 10**9
SIMPLE_DENOMINATOR = 20


class Mistake(NamedTuple):
    same: Fraction | str
    """Equal for two answers that count together: their value, their option, or the hint of their usual slip."""
    label: str
    why: str
    """The hint that the pupil got, if the lesson has one for this very answer."""
    stands: bool
    """Whether it is the pupil's last word."""


class Answer(NamedTuple):
    right: bool
    tries: int
    first_choice: str
    """As plain text. Empty unless the question is a choice."""
    mistakes: tuple[Mistake, ...]
    worked: Worked
    """For the throws that it was marked against."""


def depends_on_throws(part: Part) -> bool:
    return (isinstance(part, Question) and callable(part.answer)) or (isinstance(part, Choice) and callable(part.right))


def answer_to(part: Part, work: Work) -> Answer | None:
    """None until the pupil has tried it."""
    if not part.marked or part.key not in work.parts:
        return None
    if not (response := part.response(work)) or response.right is None:
        return None
    worked, first, mistakes = part.worked_as_marked(work), "", list[Mistake]()
    if isinstance(part, Choice):
        first, mistakes = response.attempts[0], list(_wrong_options(part, response, worked))
    elif isinstance(part, Question):
        mistakes = list(_wrong_numbers(part, work, worked))
    once_each = {mistake.same: mistake for mistake in mistakes}
    return Answer(response.right, len(response.attempts), first, tuple(once_each.values()), worked)


def _wrong_options(part: Choice, response: Response, worked: Worked) -> Iterator[Mistake]:
    wrong, last = {plain(label): (label, hint) for label, hint in worked.slips}, len(response.attempts) - 1
    for n, option in enumerate(response.attempts):
        # An earlier pick may have been right for the throws of its time, which are not kept.
        if option in wrong and (n == last or not depends_on_throws(part)):
            yield Mistake(option, *wrong[option], n == last)


def _wrong_numbers(part: Question, work: Work, worked: Worked) -> Iterator[Mistake]:
    attempts = part.marked_attempts(work)
    for n, (value, mark) in enumerate(attempts):
        last = n == len(attempts) - 1
        if value is None or mark.right is not False:
            continue
        # A slip may be typed rounded, and its value differs from one pupil's throws to another's.
        if len(slips := [written for written, hint in worked.slips if hint == mark.says]) == 1:
            yield Mistake(mark.says, slips[0], mark.says, last)
        elif last or mark.says or not depends_on_throws(part):
            yield Mistake(value, f"{_figure(value, part, work)} {part.unit}".strip(), mark.says, last)


def _figure(value: Fraction, part: Question, work: Work) -> str:
    """From its value alone, since "Kevin: 3" reads as a number too. Never so rounded that it looks right."""
    if abs(value) >= LONGEST_FIGURE:
        return f"{Decimal(int(value)):.2e}".replace("-", "−")
    is_chance = part.kind == marking.CHANCE and 0 < value < 1
    out_of = 0 if depends_on_throws(part) else value_for(part.out_of, work)
    if is_chance and (value.denominator <= SIMPLE_DENOMINATOR or (out_of and not out_of % value.denominator)):
        return marking.written(value, part.kind, out_of)
    shown, write = (value * 100, percent) if is_chance else (value, number)
    for digits in range(MOST_DECIMALS + 1):
        if (shown * 10**digits).denominator == 1:
            return write(value, digits)
    return marking.written(value, part.kind) if value.denominator <= 10_000 else f"≈ {write(value, MOST_DECIMALS)}"
