"""One group's counts, to tap or type."""

from functools import partial
from itertools import groupby

from folkwidgets.classroom.errors import Refused
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.pad import stepper, typed_counts
from folkwidgets.widgets import reading
from folkwidgets.widgets.scene import Message, Node, el


def count_pads(card: Card, group: int, focus: str = "") -> Node:
    work = card.work
    counts = work.groups[group].counts

    def enter(changes: dict[str, int], message: Message, added: bool = False) -> None:
        try:
            work.count(group, changes, added, reading.token(message))
        except Refused as problem:
            card.say(str(problem), "wrong")

    def add(key: str, step: int, message: Message) -> None:
        card.say("")
        enter({key: step}, message, added=True)

    def typed(message: Message) -> None:
        enter(typed_counts(card, message, work.recording.keys), message)

    blocks = (
        el(
            "fieldset.pad",
            el("legend", heading) if heading else None,
            (
                stepper(
                    card,
                    each.key,
                    each.label,
                    counts[each.key],
                    partial(add, each.key),
                    each.sprites,
                    each.key == focus,
                )
                for each in some
            ),
        )
        for heading, some in groupby(work.recording.outcomes, lambda outcome: outcome.heading)
    )
    return el(
        "form.pads",
        blocks,
        data_do=card.command("type"),
        data_sure=work.in_room,
        data_typed=f"{work.recording.kind} {group}",
        on=typed,
        key=f"{work.recording.kind} {group}",
    )
