"""Big plus and minus buttons round a count that can also be typed."""

from collections.abc import Callable, Sequence
from functools import partial

from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.charts import thumbnail
from folkwidgets.tallies.recordings import MOST_COUNTED
from folkwidgets.widgets import reading
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.words import _
from folkwidgets.words.typed import read_number


def stepper(
    card: Card,
    key: str,
    label: str,
    count: int,
    add: Callable[[int, Message], None],
    sprites: Sequence[str] = (),
    first: bool = False,
) -> Node:
    """The `first` of a pad takes the focus from a button that has gone."""

    def steps(sign: str, step: int, spoken: str) -> Node:
        return card.button(
            ".plus" if step > 0 else ".minus",
            f"{key} {step:+}",
            sign,
            aria_label=spoken,
            data_repeats=True,
            data_sure=card.work.in_room,
            tabindex=-1 if card.work.together else None,  # A teacher types a class's counts, with Tab between them.
            on=partial(add, step),
        )

    typed = el(
        "input",
        name=key,
        value=count or "",  # A 7 typed in front of a 0 would make 70.
        placeholder="0",
        inputmode="numeric",
        enterkeyhint="next",
        aria_label=label,
        autocomplete="off",
        maxlength=9,
        data_complete=r"^\s*\d+\s*$",  # An emptied box, or the "1 0" of "1 000", waits until it is left.
        data_count=True,
        data_focus=first,
    )
    return el(
        ".stepper",
        el("span.what", thumbnail(sprites), el("span", label)),
        steps("−", -1, _("One fewer: {what}", what=label)),
        typed,
        steps("+", 1, _("One more: {what}", what=label)),
        key=key,
    )


def typed_counts(card: Card, message: Message, keys: Sequence[str]) -> dict[str, int]:
    """The one count that was typed into a pad. The form's other fields may be older than the taps on their way."""
    key = message.get("field")
    if not isinstance(key, str) or key not in keys:
        return {}
    text = reading.fields(message.get("form")).get(key, "")
    typed = read_number(text.strip() or "0", whole=True)
    if typed is None or typed.value.denominator != 1 or not 0 <= typed.value <= MOST_COUNTED:
        card.say(_("“{text}” is not a count. Type a whole number, 0 or more.", text=text[:20]), "wrong")
        return {}
    card.say("")
    return {key: int(typed.value)}
