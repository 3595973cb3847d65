"""What groups are called. "Group 2", "Groupe 2" and "2" are one name, and no two groups share a name."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from folkwidgets.play.names import LONGEST_NAME
from folkwidgets.words import _, languages, speaking

OURS = 0
"""The identity of "Our group"."""


def _folded(name: str) -> str:
    return re.sub(r"[\s\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))


@cache
def _usual_names() -> frozenset[str]:
    found = {"#"}
    for code in languages():
        with speaking(code):
            found |= {_folded(_("Our group")), _folded(_("Group {number}", number="#"))}
    return frozenset(found)


@lru_cache(maxsize=1024)
def identity(name: str) -> str | int:
    """The same for two ways to write a name. It is a number for a name that a page gives, in any language."""
    folded = _folded(name)
    digits = re.search(r"[1-9][0-9]{0,3}", folded)
    if "#" in folded or (folded.replace(digits[0], "#", 1) if digits else folded) not in _usual_names():
        return folded
    return int(digits[0]) if digits else OURS


def translated(name: str) -> str:
    same = identity(name)
    if isinstance(same, str):
        return name
    return _("Our group") if same == OURS else _("Group {number}", number=same)


def distinct(names: Sequence[str], first_is_ours: bool = False) -> list[str]:
    """As the page shows them. A group with no name gets the number of its place, or the next that is free."""
    given = {identity(name) for name in names}
    used: set[str | int] = set()
    shown = []
    for place, name in enumerate(names):
        if not name and not place and first_is_ours and OURS not in given:
            made = _("Our group")
        elif name and identity(name) not in used:
            made = translated(name)
        else:
            number = 2 if name else place + 1
            while (same := identity(made := _numbered(name, number))) in given or same in used:
                number += 1
        used.add(identity(made))
        shown.append(made)
    return shown


def _numbered(name: str, number: int) -> str:
    if not name:
        return _("Group {number}", number=number)
    ending = f" ({number})"
    return translated(name)[: LONGEST_NAME - len(ending)] + ending
