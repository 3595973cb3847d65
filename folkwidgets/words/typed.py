"""Numbers as pupils type them. They are parsed, never evaluated. docs/teach/marking.md lists the forms."""

import re
from collections.abc import Iterator
from fractions import Fraction

from folkwidgets.words import spelling
from folkwidgets.words.arithmetic import Typed as Typed
from folkwidgets.words.arithmetic import worked_out
from folkwidgets.words.language import number

LONGEST = 120
"""Python prints 0.95^37 as a Fraction in 109 characters."""

# An = inside brackets, as in P(X = 2), is part of a name.
_EQUALS = re.compile(r"=(?![^(]*\))")
_NAME = re.compile(r"[^\W\d_].*(?<![<>!])")
_HEADING = re.compile(r"^[^\W\d_][^:]*:")
_DIGITS = re.compile(r"[.,]?\d(?:[.,'_ ]?\d)*")
_MARGIN = re.compile(r"^(?:±|\+/?-)")
_TIMES = re.compile(r"(?<=[\d)%]) ?[x·] ?(?=[-\d(.,])")
# 0·375 is a decimal in print, and a product in some schools.
_RAISED_POINT = re.compile(r"^-?\d+·\d+ ?%?$|(?<![\d.,])0·\d")
_STANDARD_FORM = re.compile(r"(-?[\d.]+) ?\* ?10 ?\^ ?(?:([-+]?\d+)|\(([-+]?\d+)\))( ?%)?")
_MIXED = re.compile(r"([-+]?) ?(\d+) (\d+) ?/ ?(\d+)( ?%)?")
_WHOLE_OVER_WHOLE = re.compile(r"\(?[1-9]\d*(?:[.,]\d{3})* ?/ ?[1-9]\d*(?:[.,]\d{3})*\)?")


def read_number(text: str, whole: bool = False, unit: str = "") -> Typed | None:
    """The likeliest reading, or None. Where a `whole` number is wanted, "8 out of 8" and "100%" are not 1."""
    first = next(iter(readings(text, whole, unit)), None)
    return first if first and first.agrees and not (whole and (first.out_of or first.percent)) else None


def readings(text: str, whole: bool = False, unit: str = "") -> tuple[Typed, ...]:
    """Each number that the text can mean, likeliest first: 1,250 has two, and what is unreadable has none.

    `whole` says that a count is expected. With "%" as the `unit`, the sign divides nothing.
    """
    if len(text) > LONGEST:
        return ()
    plain = _HEADING.sub("", spelling.plain(text)).rstrip(". ")
    sides = [side for each in _EQUALS.split(plain) if (side := each.strip())]
    read = [_side(side, whole, unit) for side in sides]
    while len(read) > 1 and not read[0] and _NAME.fullmatch(sides[0]):
        del read[0], sides[0]
    if not read or not all(read):
        return ()
    chains = [_chain(read[:-1], last, unit) for last in read[-1]]
    return tuple([chain for chain in chains if chain.agrees] or chains)


def _side(text: str, whole: bool, unit: str) -> list[Typed]:
    """The readings of what stands between two = signs."""
    if _RAISED_POINT.search(text):
        return []
    # A margin may be given as ±11, and a long decimal as 33.33…%.
    text = _TIMES.sub("*", _MARGIN.sub("", text).replace("...%", "%").strip())
    if unit or any(map(str.isalpha, text)):
        text = _without_words(text, unit)
    found: dict[Fraction, Typed] = {}
    for arithmetic in _spellings(text, whole):
        if form := _STANDARD_FORM.fullmatch(arithmetic):
            arithmetic = f"{form[1]}e{form[2] or form[3]}{form[4] or ''}"
        if typed := worked_out(arithmetic):
            found.setdefault(typed.value, typed)
    return list(found.values())


def _without_words(text: str, unit: str) -> str:
    words = spelling.words(unit)
    text = re.sub(rf"^{words.about} ?", "", text)
    text = re.sub(rf" ?\(\d ?{words.places}\)$| \d ?{words.places}$", "", text)
    text = re.sub(rf"(?<=[\d)]) ?{words.percent}\b(?! point)", "%", text)
    text = re.sub(rf"(?<=[\d)%]) ?{words.unit}$", "", text)
    if unit == "%":
        text = text.replace("%", " ").strip()
    # Only between two plain numbers is the word a bar: "1/2 of 16" is no division.
    counted = re.fullmatch(rf"({_DIGITS.pattern}) ?(?:{words.unit} )?{words.out_of} ?({_DIGITS.pattern})", text)
    return f"{counted[1]}/{counted[2]}" if counted else text


def _spellings(text: str, whole: bool) -> Iterator[str]:
    """The text with no grouping of digits and with a point for a decimal mark, in each way that fits."""
    comma_is_decimal = "," in number(0.5, 1)
    counts = whole or _WHOLE_OVER_WHOLE.fullmatch(text)
    as_decimals, by_commas, by_points = (_ungrouped(text, mark) for mark in ("", ",", "."))
    if as_decimals and "%" in text and not re.search("[*/]", text):
        by_commas = by_points = ""  # Nobody means thousands by 37,499%.
    if not (whole or comma_is_decimal) and (as_decimals or by_commas):
        by_points = ""
    if counts:
        yield from (by_commas, by_points, as_decimals) if "," in text else (by_points, as_decimals)
    else:
        yield from (as_decimals, by_commas, by_points) if comma_is_decimal else (by_commas, as_decimals, by_points)
    if (mixed := _MIXED.fullmatch(text)) and int(mixed[3]) < int(mixed[4]):
        yield mixed.expand(r"\1(\2+\3/\4)\5")


def _ungrouped(text: str, grouping: str) -> str:
    """With `grouping` or a space between thousands, and any other mark as the decimal one. "" if it doesn't fit."""
    decimal = ".,".replace(grouping, "")
    form = re.compile(
        rf"(?P<units>[1-9]\d{{0,2}}(?P<gap>[{grouping} '_])\d{{3}}(?:(?P=gap)\d{{3}})*|\d*)"
        rf"(?:[{decimal}](?P<decimals>(?:\d{{3}} )+\d{{1,4}}|\d+))?"
    )

    def bare(digits: re.Match[str]) -> str:
        if not (found := form.fullmatch(digits[0])):
            return "#"
        return ".".join(re.sub(r"\D", "", part) for part in found.group("units", "decimals") if part is not None)

    text = _DIGITS.sub(bare, text)
    return "" if "#" in text else text


def _chain(earlier: list[list[Typed]], last: Typed, unit: str) -> Typed:
    steps = tuple(next((step for step in side if _equal(step, last, unit)), side[0]) for side in earlier)
    return last._replace(steps=steps, agrees=all(_equal(step, last, unit) for step in steps))


def _equal(step: Typed, last: Typed, unit: str) -> bool:
    # Pupils write 3/8 × 100 = 37.5%, and 0.05 = 5% where the unit is %.
    scales = [Fraction(1)]
    if unit == "%":
        scales.append(Fraction(100))
    elif last.percent and not step.percent:
        scales.append(Fraction(1, 100))
    # A whole number before the = is exact: 1 = 0.375 is no rounding.
    rounded = step.last_digit if step.last_digit and step.last_digit < 1 else 0
    return any(
        step.value * scale == last.value
        or abs(step.value * scale - last.value) < max(last.last_digit or 0, rounded * scale, abs(last.value) / 10**12)
        for scale in scales
    )
