"""What the console and the projector both draw of a question's answers."""

from collections.abc import Sequence

from folkwidgets.lessons.part import Part, Worked
from folkwidgets.lessons.rich_text import rich
from folkwidgets.teacher.answers import depends_on_throws
from folkwidgets.teacher.class_answers import ClassAnswers, CommonMistake
from folkwidgets.teacher.room_snapshot import RoomSnapshot
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, ngettext

MOST_VALUES = 3


def split(answers: ClassAnswers) -> Node:
    """One bar for the whole class."""
    later, wrong = answers.right - answers.at_once, answers.answered - answers.right
    shares = {
        "at-once": (answers.at_once, _("right with one try")),
        "later": (later, _("right with more tries")),
        "wrong": (wrong, _("not right yet")),
        "waiting": (answers.waiting, _("with no answer")),
    }
    bar = (el("span", data_kind=kind, css={"pupils": n}, key=kind) for kind, (n, _words) in shares.items() if n)
    legend = (el("li", el("span", data_kind=kind), el("b", str(n)), words) for kind, (n, words) in shares.items())
    return el(".class-split", el("div", bar, aria_hidden="true"), el("ul", legend), key="split")


def have_answered(answers: ClassAnswers) -> str:
    pupils = answers.answered + answers.waiting
    return ngettext("{n} of {all} has answered", "{n} of {all} have answered", answers.answered, all=pupils)


def label(mistake: CommonMistake) -> Child:
    return rich(_few(list(mistake.labels)))


def _few(values: list[str]) -> str:
    return " · ".join([*values[:MOST_VALUES], *(["…"] if len(values) > MOST_VALUES else [])])


def right_answers(snapshot: RoomSnapshot, part: Part) -> Sequence[Worked]:
    """The only one or, where it rests on throws, each that pupils were marked against."""
    if depends_on_throws(part):
        return snapshot.roster.answers(part.key).worked
    work = snapshot.work()
    try:
        return [part.worked(work)]
    except (ArithmeticError, LookupError, ValueError):
        if work.pooled.total():
            raise
        return []  # Its working may divide by the number of throws, which pupils have by the time that they read it.


def right_answer(snapshot: RoomSnapshot, part: Part) -> Child:
    if not (worked := right_answers(snapshot, part)):
        return _("The answer depends on the throws.")
    if len(worked) > 1:
        results = _few([each.result for each in worked])
        return [el("b", rich(results)), " ", _("Each pupil is marked against the throws that they had.")]
    lead = el("b", rich(worked[0].result) or (part.on_paper().key_lead if worked[0].working else ""))
    return [lead, " ", el("span", rich(worked[0].working))]
