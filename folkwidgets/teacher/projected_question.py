"""One question on the projector. Its answer, its hints and its ticks are not in the scene until they are revealed."""

from collections.abc import Sequence
from typing import NamedTuple

from folkwidgets.lessons.part import Part, Worked
from folkwidgets.lessons.parts.choice import Choice
from folkwidgets.lessons.rich_text import rich
from folkwidgets.teacher import answer_figures as figures
from folkwidgets.teacher.class_answers import ClassAnswers
from folkwidgets.teacher.room_snapshot import RoomSnapshot
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, ngettext
from folkwidgets.words.markup import plain

MOST_MISTAKES = 4
FEWEST_ALIKE = 2
"""An odd number from one pupil is more likely a joke, or easy to trace, than a misconception."""
LONG = 700
"""Characters, above which the type is smaller."""


class _Bar(NamedTuple):
    label: Child
    pupils: int
    why: str = ""
    right: bool = False


def projected_question(snapshot: RoomSnapshot, part: Part) -> Node:
    assert snapshot.lesson
    answers, revealed = snapshot.roster.answers(part.key), bool(snapshot.settings.revealed)
    if options := part.poll():
        bars = [_Bar(rich(option), snapshot.roster.chosen[part.key, n]) for n, option in enumerate(options)]
        caption = ngettext("{n} prediction", "{n} predictions", sum(bar.pupils for bar in bars))
    elif isinstance(part, Choice):
        bars = _options(part, answers, figures.right_answers(snapshot, part) if revealed else ())
        caption = f"{figures.have_answered(answers)} · {_('First choices')}"
    else:
        bars = _mistakes(answers, revealed)
        caption = _("The commonest wrong answers") if bars else ""
    top = max((bar.pupils for bar in bars), default=0) or 1
    length = len(part.prompt) + sum(len(bar.why) + 60 for bar in bars) + 100 * revealed
    return el(
        "section.wall-question",
        el("h2.wall-prompt", el("span.class-letter", snapshot.lesson.letters[part.key]), rich(part.prompt)),
        # How many are right would tell which of a choice's bars is.
        None if options or isinstance(part, Choice) else figures.split(answers),
        el("p.wall-caption", caption, key="caption") if caption else None,
        el("ul.wall-tried", (_bar(bar, top) for bar in bars), key="tried") if bars else None,
        el("p.wall-answer", figures.right_answer(snapshot, part), key="answer") if revealed else None,
        data_long=length > LONG,
        key=part.key,
    )


def _options(part: Choice, answers: ClassAnswers, revealed: Sequence[Worked]) -> list[_Bar]:
    """Pupils pick again until they are right, so their last picks would give the answer away."""
    worked = revealed[0] if len(revealed) == 1 else None
    hints = dict(worked.slips) if worked else {}
    return [
        _Bar(
            rich(option),
            answers.first_choices[plain(option)],
            hints.get(option, ""),
            bool(worked and option == worked.result),
        )
        for option, _said in part.options
    ]


def _mistakes(answers: ClassAnswers, revealed: bool) -> list[_Bar]:
    common = [each for each in answers.mistakes if each.why or each.pupils >= FEWEST_ALIKE]
    return [_Bar(figures.label(each), each.pupils, each.why if revealed else "") for each in common[:MOST_MISTAKES]]


def _bar(bar: _Bar, top: int) -> Node:
    return el(
        "li",
        el("span", "✓ " if bar.right else None, bar.label),
        el("span.track", el("span.fill", css={"share": bar.pupils, "top": top})),
        el("b", str(bar.pupils)),
        el("small", rich(bar.why)) if bar.why else None,
        data_right=bar.right,
    )
