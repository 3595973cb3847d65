"""The words that head a row or a column, in any language, whatever the page's language."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, lru_cache

from folkwidgets.tallies.cells import plain
from folkwidgets.tallies.translations import everywhere
from folkwidgets.tallies.vocabulary import any_word_for, words_for


class Says(Enum):
    GROUP = auto()
    PERSON = auto()
    """The group's name, unless another column has it."""
    FACE = auto()
    DIE = auto()
    COUNT = auto()
    TALLY = auto()
    """A count, unless another column has it."""
    FREQUENCY = auto()
    """A count, or a share when the counts are there too."""
    TOTAL = auto()
    WHOLE_CLASS = auto()
    THROW = auto()
    """What fell, or else the throw's number."""
    NUMBER = auto()
    """A count, or else the row's number."""
    WORKED_OUT = auto()
    """Means, shares or predictions, which nobody threw."""
    ASIDE = auto()


NAMES = (Says.GROUP, Says.PERSON)
COUNTS = (Says.COUNT, Says.TALLY, Says.FREQUENCY)

_PAGE_WORDS = {"Group": Says.GROUP, "Outcome": Says.FACE, "Count": Says.COUNT, "Tally": Says.TALLY, "Total": Says.TOTAL}


@cache
def _whole_class() -> re.Pattern[str]:
    return re.compile(f"(?:{any_word_for('before_class')} )*{any_word_for('class')}|{any_word_for('everyone')}")


@cache
def _known() -> dict[str, Says]:
    shown = {plain(each): meant for word, meant in _PAGE_WORDS.items() for each in everywhere(word)}
    listed = [meant for meant in Says if meant not in (Says.WHOLE_CLASS, Says.WORKED_OUT)]
    return shown | {word: meant for meant in listed for word in words_for(meant.name.lower())}


@lru_cache(maxsize=4096)
def says(text: str) -> Says | None:
    """Nothing for a name such as "Mean Girls" or "Group 2", or for any text after an apostrophe."""
    if text.startswith("'"):
        return None
    name = plain(text.replace("%", " percent ").replace("#", " no "))
    if found := _known().get(name):
        return found
    words = name.split()
    telling = [word for word in words if word not in words_for("filler")]
    if (telling and words_for("worked_out").issuperset(telling)) or name in words_for("running"):
        return Says.WORKED_OUT
    if words_for("total_of").intersection(words[:1] + words[-1:]):
        return Says.TOTAL
    if _whole_class().fullmatch(name):
        return Says.WHOLE_CLASS
    asked = _known().get(" ".join(word for word in words if word not in words_for("asks_group")))
    if asked in NAMES:
        return asked
    unnumbered = re.sub(r" ?\d+$", "", name)
    found = Says.DIE if unnumbered in words_for("dice") else _known().get(unnumbered)
    return Says.FACE if found is Says.THROW else found if found in (Says.DIE, Says.FACE) else None


def second_to(labels: Iterable[str]) -> set[Says]:
    """The words for a count that give way to a surer one among these labels."""
    said = set(map(says, labels))
    if Says.COUNT in said or Says.NUMBER in said:
        return {Says.TALLY, Says.FREQUENCY}
    return {Says.TALLY} if Says.FREQUENCY in said else set()
