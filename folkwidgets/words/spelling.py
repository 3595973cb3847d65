"""The many ways to type one sign or word in an answer, each brought to a single plain one."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from folkwidgets.words.language import all_languages, pgettext, speaking

_SIGNS = {"-": "−–—‐‒", "*": "×✕✖∗⋅∙", "/": "÷⁄∕⌟", "(": "[{", ")": "]}", "=": "≈≃≅~", ".": "。", "e": "ᴇ", "'": "’"}
_PLAIN_SIGNS = {ord(sign): plain for plain, signs in _SIGNS.items() for sign in signs}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SMALL_FRACTION = re.compile(rf"(?:(?<![\d.,^/])(\d+) ?)?([¼-¾⅐-⅞]|[{_RAISED}]+[⁄/][₀-₉]+)")
_POWER = re.compile(rf"[⁺⁻]?[{_RAISED}]+")
_PYTHON_FRACTION = re.compile(r"\b(?:fractions\.)?fraction\((-?\d+), ?(\d+)\)")
_PYTHON_NUMBER = re.compile(r"\b(?:(?:np|numpy)\.(?:float|u?int)\d*|array|decimal)\('?([-+\d.e]+)'?\)")


def plain(text: str) -> str:
    """In lower case without accents, with ASCII digits and signs, and single spaces."""
    # These come first, or 2½ would become 21/2, and 2² would become 22.
    text = _SMALL_FRACTION.sub(lambda found: f" ({f'{found[1]}+' if found[1] else ''}{_folded(found[2])})", text)
    text = _POWER.sub(lambda found: f"^({_folded(found[0])})", text)
    text = " ".join("".join(map(_character, text)).lower().translate(_PLAIN_SIGNS).split())
    text = _PYTHON_NUMBER.sub(r" (\1)", _PYTHON_FRACTION.sub(r" (\1/\2)", text))
    return text.replace("**", "^").strip()


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _character(char: str) -> str:
    kind = unicodedata.category(char)
    if kind == "Nd":
        return str(unicodedata.decimal(char))
    if kind == "No":
        return "#"  # The ₁ of a name such as x₁, which is no digit of a number.
    if kind == "Cf" or char in "\ufe0e\ufe0f":
        return ""  # Invisible, and comes along with a paste.
    if kind[0] == "L" or kind == "Mn":
        return "".join(part for part in unicodedata.normalize("NFKD", char) if not unicodedata.combining(part))
    return _folded(char)


class Words(NamedTuple):
    """A pattern for each kind of word, in every language at once: a pupil may answer in another than the page's."""

    about: str
    out_of: str
    percent: str
    places: str
    unit: str


def words(unit: str = "") -> Words:
    return _words(tuple(all_languages()), unit)


@cache
def _words(codes: tuple[str, ...], unit: str) -> Words:
    *others, units = zip(*map(_lists, codes), strict=True)
    singular = [word.removesuffix("s") for word in _split(*units, unit)]
    return Words._make([*(_any(_split(*lists)) for lists in others), f"{_any(singular)}s?"])


def _lists(code: str) -> tuple[str, ...]:
    with speaking(code):
        return (
            pgettext(
                "words that a pupil may type before a number",
                "about, approximately, approx., approx, roughly, the answer is, it is, it’s",
            ),
            pgettext(
                "words that a pupil may type between a count and its total", "out of, out of the, in, of, of the, over"
            ),
            pgettext("words that a pupil may type for %", "percent, per cent"),
            pgettext(
                "words that a pupil may type to say how far it is rounded, as in (2 d.p.)",
                "dp, d.p., d.p, decimals, decimal places, sf, s.f., s.f, significant figures",
            ),
            pgettext(
                "units that a pupil may type after a number; a last s is optional",
                "points, pts, percentage points, throws, rolls, toss, tosses, turns, times, chances, ways, outcomes, "
                "squares, pairs, groups, catch, catches, degrees of freedom, degree of freedom, df, dos",
            ),
        )


def _split(*lists: str) -> list[str]:
    return [word for each in lists for part in each.split(",") if (word := plain(part))]


def _any(choices: list[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(choices, key=len, reverse=True)))})"
