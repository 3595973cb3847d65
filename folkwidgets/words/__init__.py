"""Translations, sentences and number formats."""

from folkwidgets.words.language import (
    _,
    language,
    languages,
    listed,
    ngettext,
    number,
    percent,
    pgettext,
    set_language,
    speaking,
)

__all__ = [
    "_",
    "language",
    "languages",
    "listed",
    "ngettext",
    "number",
    "percent",
    "pgettext",
    "set_language",
    "speaking",
]
