"""What the players are called."""

from collections.abc import Collection, Sequence

from folkwidgets.words.language import _


def seat_names(typed: Sequence[str], computers: Collection[int] = ()) -> list[str]:
    def usual(seat: int) -> str:
        if seat not in computers:
            return _("Player {number}", number=seat + 1)
        return _("Computer") if len(computers) == 1 else _("Computer {number}", number=seat + 1)

    return [name or usual(seat) for seat, name in enumerate(typed)]


def kind_names() -> dict[str, str]:
    return {
        "person": _("Person"),
        "easy": _("Easy computer"),
        "steady": _("Steady computer"),
        "strongest": _("Strongest computer"),
    }


def game_name(game: str) -> str:
    return {"nyout": "Nyout", "chouette": "La Chouette", "osselets": _("Osselets")}[game]
