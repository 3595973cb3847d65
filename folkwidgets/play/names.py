"""Players' names: kept as typed, less what no screen can show."""

import unicodedata
from collections.abc import Sequence

from folkwidgets.rules import options as check

LONGEST_NAME = 30


def printable(text: str) -> str:
    """Without control characters, or the halves of a character that cutting a text can leave."""
    shown = (" " if char.isspace() else char for char in text)
    return "".join(char for char in shown if unicodedata.category(char) not in ("Cc", "Cs"))


def cleaned(name: str) -> str:
    return printable(name[: 4 * LONGEST_NAME]).strip()[:LONGEST_NAME]


def checked_names(names: Sequence[str] | None, players: int) -> list[str]:
    """A name for each seat. An empty one is shown as "Player 1"."""
    if names is None:
        return [""] * players
    if not check.is_list(names) or len(names) != players or not all(isinstance(name, str) for name in names):
        check.refuse("names", f"a list of {players} texts, one for each seat", names)
    for name in names:
        if len(name) > LONGEST_NAME:
            check.refuse("each of names", f"at most {LONGEST_NAME} characters", name)
    return [cleaned(name) for name in names]
