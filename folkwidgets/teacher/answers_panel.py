"""The console's Answers tab: how each question went, and the buttons that put one on the projector."""

from collections.abc import Sequence
from functools import partial

from folkwidgets.lessons.part import Part
from folkwidgets.lessons.rich_text import rich
from folkwidgets.teacher import answer_figures as figures
from folkwidgets.teacher.class_answers import CommonMistake
from folkwidgets.teacher.following import votes
from folkwidgets.teacher.panel import does, switch
from folkwidgets.teacher.room_snapshot import RoomSnapshot
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.words import _, ngettext

MOST_MISTAKES = 5


def answers_panel(snapshot: RoomSnapshot) -> Child:
    questions = [_question(snapshot, part) for part in snapshot.questions]
    return questions or el("p.aside", _("This lesson has no prediction and no marked question."))


def projected_notice(snapshot: RoomSnapshot) -> Node | None:
    """Beside the projector's other controls, so that it is in sight from every tab."""
    if not (part := snapshot.projected) or not snapshot.lesson:
        return None
    return el(
        ".class-projected",
        el("p", _("Question {letter} is on the projector.", letter=snapshot.lesson.letters[part.key])),
        does(".plain", "take off", _("Take it off"), act=partial(snapshot.room.project, "")),
        key="projected",
    )


def _question(snapshot: RoomSnapshot, part: Part) -> Node:
    assert snapshot.lesson
    answers, letter = snapshot.roster.answers(part.key), snapshot.lesson.letters[part.key]
    changed = ngettext(
        "{n} pupil answered another version of this question, and is not counted.",
        "{n} pupils answered another version of this question, and are not counted.",
        answers.changed,
    )
    # Unlabelled, it would read as the last row of the wrong answers.
    has_key = part.marked and figures.right_answers(snapshot, part)
    key_lead: list[Child] = [el("span", _("Right answer:")), " "] if has_key else []
    return el(
        "section.class-question",
        el("header", el("h3.prompt", el("span.class-letter", letter), rich(part.prompt)), _controls(snapshot, part)),
        votes(snapshot, part) if part.poll() else figures.split(answers),
        _mistakes(answers.mistakes),
        el("p.class-key", key_lead, figures.right_answer(snapshot, part), key="key"),
        el("p.aside", changed, key="changed") if answers.changed else None,
        data_question=part.key,
        data_projected=part is snapshot.projected,
        key=part.key,
    )


def _controls(snapshot: RoomSnapshot, part: Part) -> Child:
    assert snapshot.lesson
    room = snapshot.room
    if part is not snapshot.projected:
        label = _("Project {letter}", letter=snapshot.lesson.letters[part.key])
        return does(".plain", f"project {part.key}", label, act=partial(room.project, part.key))
    # The key is set too: a late tap must not give away a question that another console has just put up.
    reveal = switch(
        f"reveal {part.key}",
        _("Show the answer"),
        snapshot.settings.revealed,
        lambda on: room.set(question=part.key, revealed=on),
    )
    # "Take it off" stands where "Project" did, so that a double tap cannot reveal the answer.
    return [reveal, does(".plain", f"take off {part.key}", _("Take it off"), act=partial(room.project, ""))]


def _mistakes(mistakes: Sequence[CommonMistake]) -> Child:
    if not mistakes:
        return None
    headings = (_("Wrong answer"), _("Tried by"), _("Still on it"), _("The hint that they got"))
    rows = (
        el(
            "tr",
            el("th", figures.label(each), scope="row"),
            el("td", el("b", str(each.pupils))),
            el("td", str(each.still)),
            el("td", rich(each.why) if each.why else _("Not one of the usual mistakes."), data_unknown=not each.why),
        )
        for each in mistakes[:MOST_MISTAKES]
    )
    head = el("thead", el("tr", (el("th", heading, scope="col") for heading in headings)))
    more = len(mistakes) - MOST_MISTAKES
    return [
        el("table.class-mistakes", head, el("tbody", rows), key="mistakes"),
        el("p.aside", ngettext("And {n} other wrong answer.", "And {n} other wrong answers.", more), key="more")
        if more > 0
        else None,
    ]
