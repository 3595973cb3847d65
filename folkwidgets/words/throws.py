"""Sentences for what fell."""

from collections.abc import Sequence
from typing import Any

from folkwidgets.rules.chouette import Combination
from folkwidgets.rules.nyout import BACK_DO, score
from folkwidgets.words.language import _, listed, ngettext, pgettext


def korean_name(throw: int) -> str:
    names = pgettext("the Korean names of a step back, and of 1 to 5", "back-do do gae geol yut mo").split()
    return names[0 if throw == BACK_DO else throw]


def coin_side(face: str) -> str:
    return pgettext("a side of a coin", "heads") if face == "heads" else pgettext("a side of a coin", "tails")


def fell(kind: str, faces: Sequence[Any]) -> str:
    if kind == "dice":
        return ngettext("The die shows {faces}.", "The dice show {faces}.", len(faces), faces=listed(faces))
    if kind == "bones":
        return ngettext("The bone shows {faces}.", "The bones show {faces}.", len(faces), faces=listed(faces))
    if kind == "coin":
        sides = listed([coin_side(face) for face in faces])
        return ngettext("The coin shows {faces}.", "The coins show {faces}.", len(faces), faces=sides)
    if not any(faces):
        return _("No stick lies flat side up: a score of 5.")
    return ngettext(
        "{n} stick lies flat side up: a score of {score}.",
        "{n} sticks lie flat side up: a score of {score}.",
        sum(faces),
        score=score(faces),
    )


def kind_name(kind: str) -> str:
    return {"dice": _("Dice"), "bones": _("Bones"), "sticks": _("Sticks")}[kind]


def measure_name(measure: str) -> str:
    return {"faces": _("Faces"), "sum": _("Sum"), "combination": _("Combinations"), "score": _("Score")}[measure]


def combination_name(made: Combination, school: bool) -> str:
    if made is Combination.NOTHING:
        return _("Nothing")
    return _("Pair") if made is Combination.CHOUETTE and school else made.title()


def outcome_name(measure: str, outcome: Any) -> str:
    return combination_name(outcome, school=True) if measure == "combination" else str(outcome)
