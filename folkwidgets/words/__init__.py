"""Translations, sentences and number formats."""

from folkwidgets.words.language import _, listed, ngettext, number, percent

__all__ = ["_", "listed", "ngettext", "number", "percent"]
