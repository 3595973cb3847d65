"""Translations, sentences and number formats."""

from folkwidgets.words.language import _ as _
from folkwidgets.words.language import all_languages as all_languages
from folkwidgets.words.language import fallback as fallback
from folkwidgets.words.language import language as language
from folkwidgets.words.language import languages as languages
from folkwidgets.words.language import listed as listed
from folkwidgets.words.language import ngettext as ngettext
from folkwidgets.words.language import number as number
from folkwidgets.words.language import percent as percent
from folkwidgets.words.language import pgettext as pgettext
from folkwidgets.words.language import set_language as set_language
from folkwidgets.words.language import speaking as speaking

# The rest are for the package's own text.
__all__ = ["language", "set_language"]
