"""The players' places round the Chouette table: each one's score, and the buttons for what they could say."""

from collections.abc import Sequence
from dataclasses import dataclass

from folkwidgets.games.chouette import words
from folkwidgets.rules.chouette import Combination
from folkwidgets.widgets.elements import emblem
from folkwidgets.widgets.scene import Node, el, picture
from folkwidgets.words import _

# Two neighbouring keys for each seat, spread so that hands don't meet. Only the thrower has the other two shouts.
# These letters are in the same places on QWERTY, AZERTY and QWERTZ.
_RACE_KEYS = ("SD", "KL", "12", "90", "ER", "UI", "56", "XC")
_THROWER_KEYS = {Combination.CHOUETTE: "G", Combination.SLOUBI: "H"}


def key_for(seat: int, shout: Combination) -> str:
    return _THROWER_KEYS.get(shout) or _RACE_KEYS[seat][shout is Combination.BLEU_ROUGE]


@dataclass
class Place:
    name: str
    score: str
    change: str
    """What the last turn won or lost."""
    note: str
    """What the player just shouted or guessed, or owes."""
    mood: str | None
    controls: Sequence[Node | None]


def edges(places: Sequence[Place], turn: int, out: Sequence[int], alone: int | None = None) -> tuple[Node, Node]:
    """The far edge and the near one. Seats go clockwise from the near right, so the next player is on the left."""
    seats = [
        el(
            "section.seat",
            el("header", emblem(seat), el("span.name", place.name), el("i", place.change), el("b", place.score)),
            el("p.note", place.note, data_mood=place.mood),
            place.controls,
            aria_label=place.name,
            data_turn=seat == turn,
            data_out=seat in out,
        )
        for seat, place in enumerate(places)
    ]
    if alone is not None:
        return el(".edge.far", seats[alone + 1 :] + seats[:alone], data_wraps=True), el(".edge.near", seats[alone])
    near = len(seats) // 2
    crowd = len(seats) - near
    return el(".edge.far", seats[near:], data_crowd=crowd), el(".edge.near", seats[:near], data_crowd=near)


def crib(school: bool) -> Node:
    """What each shout is for. It is always the same, so it notices nothing."""
    examples = {
        Combination.CHOUETTE: (5, 5, 2),
        Combination.GRELOTTINE: (1, 3, 4),
        Combination.BLEU_ROUGE: (2, 2, 4),
        Combination.SLOUBI: (6, 6, 6),
    }
    rows = (
        el(
            "li",
            el("span.example", (picture("", f"die-{face}") for face in dice)),
            el("b", words.shout(made, school)),
            el("span", _("{name}: {rule}", name=words.combination_name(made, school), rule=words.when_to_shout(made))),
        )
        for made, dice in examples.items()
    )
    return el("ul.crib", rows)
