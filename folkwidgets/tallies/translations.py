"""A page's words as the pages of every other language have them, so that a table made there reads here."""

import re
from functools import cache

from folkwidgets.words import languages
from folkwidgets.words.catalogue import Catalogue
from folkwidgets.words.language import catalogue_folders

_LONGEST = 60
_BLANK = re.compile(r"\{\w+\}")


def everywhere(text: str) -> list[str]:
    """The text, then its translations. It may have a number in a blank, as "in 3 throws" has."""
    found = [text, *_alike().get(text, ())]
    if number := re.search(r"\d+", text):
        found += [each.replace("{}", number[0]) for each in _alike().get(text.replace(number[0], "{}", 1), ())]
    return list(dict.fromkeys(found))


@cache
def _alike() -> dict[str, list[str]]:
    messages: dict[tuple[str, str], list[str]] = {}
    for code in languages():
        for (context, english), forms in Catalogue(*catalogue_folders(code)).forms.items():
            if len(english) <= _LONGEST:
                messages.setdefault((context, english), [english]).append(forms[0])
    alike: dict[str, list[str]] = {}
    for texts in messages.values():
        blanked = [_BLANK.sub("{}", text) for text in texts]
        for text in blanked:
            alike.setdefault(text, []).extend(blanked)
    return alike
