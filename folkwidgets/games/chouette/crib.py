"""The shouts' order and pictures, which the crib, the buttons and the guided game share."""

from collections.abc import Sequence

from folkwidgets.games.chouette import words
from folkwidgets.rules.chouette import ChouetteState, Combination
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.scene import Node, el, picture
from folkwidgets.words import _

EXAMPLES = {
    Combination.CHOUETTE: (5, 5, 2),
    Combination.GRELOTTINE: (1, 3, 4),
    Combination.BLEU_ROUGE: (2, 2, 4),
    Combination.SLOUBI: (6, 6, 6),
}
ORDER = tuple(EXAMPLES)


def taught(controller: Controller[ChouetteState]) -> Sequence[Combination]:
    """All of them, unless a guided game's step has fewer."""
    return getattr(controller.guided, "shouts", ORDER)


def example(made: Combination) -> Node:
    """It is the same whatever the dice show, so it notices nothing."""
    dice = (picture("", f"die-{face}") for face in EXAMPLES[made])
    return el("span.example", dice, data_of=str(made), aria_hidden="true")


def crib(shown: Sequence[Combination], school: bool) -> Node:
    """What each shout is for."""
    rows = (
        el(
            "li",
            example(made),
            el("b", words.shout(made, school)),
            el("span", _("{name}: {rule}", name=words.combination_name(made, school), rule=words.when_to_shout(made))),
        )
        for made in shown
    )
    return el("ul.crib", rows)
