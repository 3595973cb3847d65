"""What a whole class answered to one question. It has no names."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from folkwidgets.lessons.part import Worked
from folkwidgets.teacher.answers import Answer, Mistake


class CommonMistake(NamedTuple):
    labels: Sequence[str]
    """More than one where pupils made the same slip from different throws. The commonest is first."""
    why: str
    pupils: int
    """Those who gave it at any try."""
    still: int
    """Those who have tried nothing since."""


class ClassAnswers(NamedTuple):
    answered: int
    right: int
    at_once: int
    """Those who are right with one try."""
    waiting: int
    changed: int
    """Those who answered another version of the question. They are in none of the other figures."""
    mistakes: Sequence[CommonMistake]
    """The commonest first."""
    first_choices: Counter[str]
    worked: Sequence[Worked]
    """One for each right answer that pupils were marked against, the commonest first."""


def summed(answers: Sequence[Answer], waiting: int, changed: int) -> ClassAnswers:
    alike: dict[Fraction | str, list[Mistake]] = defaultdict(list)
    for answer in answers:
        for mistake in answer.mistakes:
            alike[mistake.same].append(mistake)
    results = Counter(answer.worked.result for answer in answers if answer.worked.result)
    worked = {answer.worked.result: answer.worked for answer in answers}
    return ClassAnswers(
        answered=len(answers),
        right=sum(answer.right for answer in answers),
        at_once=sum(answer.right and answer.tries == 1 for answer in answers),
        waiting=waiting,
        changed=changed,
        mistakes=sorted(map(_common, alike.values()), key=lambda each: (-each.pupils, not each.why, each.labels)),
        first_choices=Counter(answer.first_choice for answer in answers if answer.first_choice),
        worked=[worked[result] for result, _pupils in results.most_common()],
    )


def _common(alike: Sequence[Mistake]) -> CommonMistake:
    labels = [label for label, _pupils in Counter(each.label for each in alike).most_common()]
    why = next((each.why for each in alike if each.why), "")
    return CommonMistake(labels, why, len(alike), sum(each.stands for each in alike))
