"""Keeps a pupil's own words from being read as markup, when a lesson's function puts them into a hint."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from typing import Any

from folkwidgets.lessons.work import Work
from folkwidgets.words.markup import literal, unmasked


def guarded(words: Callable[[Work], Any], work: Work) -> Any:
    """What `words` gives, a text or a mapping to texts, with whatever the pupil typed in it made `literal`."""
    given = words(work)
    texts = _texts([work.name, [group.name for group in work.groups], work.parts])
    if not (typed := {text for text in texts if literal(text) != text}):
        return given
    # A group may be called "$", so searching the text would hit the lesson's own signs too.
    with suppress(Exception):  # The function may need the answer as it was typed, to work something out.
        if _changed(exact := words(_masked(work)), unmasked) == given:
            return exact
    any_typed = re.compile("|".join(map(re.escape, sorted(typed, key=len, reverse=True))))
    return _changed(given, lambda text: any_typed.sub(lambda found: literal(found[0]), text))


def _masked(work: Work) -> Work:
    masked = copy(work)
    masked.name, masked.parts = literal(work.name), _changed(work.parts, literal)
    masked.groups = [copy(group) for group in work.groups]
    for group in masked.groups:
        group.name = literal(group.name)
    return masked


def _texts(kept: object) -> Iterator[str]:
    if isinstance(kept, str):
        yield kept
    elif isinstance(kept, dict | list):
        for each in kept.values() if isinstance(kept, dict) else kept:
            yield from _texts(each)


def _changed(kept: Any, change: Callable[[str], str]) -> Any:
    if isinstance(kept, dict):
        return {key: _changed(value, change) for key, value in kept.items()}
    if isinstance(kept, list):
        return [_changed(each, change) for each in kept]
    return change(kept) if isinstance(kept, str) else kept
