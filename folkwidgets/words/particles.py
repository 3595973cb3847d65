"""Korean particles, whose form depends on how the word before them ends.

A translation writes both forms after a blank, as in "{name}이(가)". Both stay where the ending cannot be known.
"""

import re
import unicodedata
from collections.abc import Mapping
from enum import IntEnum


class _Ending(IntEnum):
    CONSONANT = 0
    RIEUL = 1
    VOWEL = 2


_FORMS = {
    "이(가)": ("이", "이", "가"),
    "은(는)": ("은", "은", "는"),
    "을(를)": ("을", "을", "를"),
    "과(와)": ("과", "과", "와"),
    "(으)로": ("으로", "로", "로"),
    "이에요(예요)": ("이에요", "이에요", "예요"),
}
_ASKED = re.compile(r"(?<!\{)(\{\w+[^{}]*\})([”’»\s]*)(" + "|".join(map(re.escape, _FORMS)) + ")")

# Digits as they are read in Korean, and the sign that is read 퍼센트.
_SIGNS = {_Ending.CONSONANT: "036", _Ending.RIEUL: "178", _Ending.VOWEL: "2459%"}
_LONE_LETTERS = {_Ending.CONSONANT: "mn", _Ending.RIEUL: "lr", _Ending.VOWEL: "abcdefghijkopqstuvwxyz"}
# Only the spellings that settle it: Matt ends in a consonant in Korean and Robert does not, and so with Anne and Chloe.
_LATIN = {
    _Ending.CONSONANT: ("m", "n", "ng"),
    _Ending.RIEUL: ("l",),
    _Ending.VOWEL: (*"aiouyéáíóúrsxz", "ee", "ie", "ah"),
}


def with_particles(template: str, values: Mapping[str, object]) -> str:
    """The template, still to be filled, with the form of each particle that suits the value before it."""

    def chosen(asked: re.Match[str]) -> str:
        blank, closing, both = asked.groups()
        ending = _ending(blank.format(**values))
        return blank + closing + (both if ending is None else _FORMS[both][ending])

    return template if template.isascii() else _ASKED.sub(chosen, template)


def _ending(text: str) -> _Ending | None:
    # Punctuation and emoji are not read aloud.
    read = "".join(char if char.isalnum() or char == "%" else " " for char in unicodedata.normalize("NFC", text))
    words = unicodedata.normalize("NFKC", read).lower().split()
    if not words:
        return None
    word = words[-1]
    letter = unicodedata.name(unicodedata.normalize("NFD", word[-1])[-1], "")
    if letter.startswith("HANGUL") and not letter.endswith("FILLER"):
        if "JUNGSEONG" in letter:
            return _Ending.VOWEL
        return _Ending.RIEUL if letter.endswith(" RIEUL") else _Ending.CONSONANT
    spellings = _SIGNS if not word[-1].isalpha() else _LATIN if word[-2:-1].isalpha() else _LONE_LETTERS
    return next((ending for ending, ends in spellings.items() if word.endswith(tuple(ends))), None)
