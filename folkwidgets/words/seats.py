"""What the players are called."""

import unicodedata
from collections.abc import Collection, Sequence

from folkwidgets.words.language import You, _


def repeated(names: Sequence[str]) -> list[int]:
    """The seats whose name reads like another's, whatever its capitals, spaces and unseen characters."""
    seen = ("".join(char for char in name if unicodedata.category(char) != "Cf") for name in names)
    read = [unicodedata.normalize("NFKC", name).casefold().split() for name in seen]
    return [seat for seat, name in enumerate(read) if read.count(name) > 1]


def seat_names(typed: Sequence[str], computers: Collection[int] = ()) -> list[str]:
    """Equal names, which a save or a program may give, are told apart by the seat's number."""

    def usual(seat: int) -> str:
        if seat not in computers and computers and len(computers) == len(typed) - 1:
            return You(_("You"))
        if seat not in computers:
            return _("Player {number}", number=seat + 1)
        return _("Computer") if len(computers) == 1 else _("Computer {number}", number=seat + 1)

    names = [name or usual(seat) for seat, name in enumerate(typed)]
    numbered: set[int] = set()
    while alike := set(repeated(names)) - numbered:  # A third player may be called "Léa (1)" already.
        names = [f"{name} ({seat + 1})" if seat in alike else name for seat, name in enumerate(names)]
        numbered |= alike
    return names


def kind_names() -> dict[str, str]:
    return {
        "person": _("Person"),
        "gentle": _("Gentle computer"),
        "easy": _("Easy computer"),
        "steady": _("Steady computer"),
        "strongest": _("Strongest computer"),
    }
