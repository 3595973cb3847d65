"""What the players are called."""

from collections.abc import Sequence

from folkwidgets.words.language import _


def seat_names(typed: Sequence[str]) -> list[str]:
    return [name or _("Player {number}", number=seat + 1) for seat, name in enumerate(typed)]
