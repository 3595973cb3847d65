"""Numbers as pupils type them. They are parsed, never evaluated."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

LONGEST = 40

_DECIMAL = r"(?:\d{1,12}(?:[.,]\d{0,12})?|[.,]\d{1,12})"
# Words stand for the bar in any language: "3 in 8", "3 out of 8", "3 chances sur 8".
_FORM = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<whole>\d{{1,12}}) (?=\d+/))?(?P<top>{_DECIMAL})"
    rf"(?:(?: ?[/÷] ?| (?:chances? |times? |fois )?(?:in|out of|of|sur) )(?P<bottom>{_DECIMAL}))?"
    r" ?(?P<percent>%|per ?cent|pour ?cent)?"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([ ,.])\d{3})(?:\1\d{3})*")


class Typed(NamedTuple):
    value: Fraction
    last_digit: Fraction | None
    """What the last digit written is worth. None for a fraction, which claims to be exact."""
    figures: int
    """How many significant figures were written."""


def read_number(text: str, whole: bool = False, unit: str = "") -> Typed | None:
    """None if it is not a number. Where a `whole` number is wanted, 1,000 is a thousand; elsewhere it is one."""
    if len(text) > LONGEST:
        return None
    # "2½" must not become 21/2, nor "2²" become 22.
    spaced = "".join(f" {char}" if unicodedata.category(char) == "No" else char for char in text)
    plain = " ".join(unicodedata.normalize("NFKC", spaced).lower().replace("⁄", "/").replace("−", "-").split())
    plain = plain.lstrip("=≈~ ")
    if unit:
        plain = plain.removesuffix(unit.lower()).removesuffix(unit.lower().removesuffix("s")).rstrip()
    if (grouped := _THOUSANDS.fullmatch(plain)) and (whole or grouped[1] == " "):
        plain = plain.replace(grouped[1], "")
    if not plain.isascii() and "÷" not in plain:
        return None
    if not (form := _FORM.fullmatch(plain)):
        return None
    scale = Fraction(-1 if form["sign"] == "-" else 1, 100 if form["percent"] else 1)
    units, _point, decimals = form["top"].replace(",", ".").partition(".")
    top = _decimal(form["top"])
    if form["bottom"] is None:
        return Typed(top * scale, abs(scale) / 10 ** len(decimals), len((units + decimals).lstrip("0")))
    if not (bottom := _decimal(form["bottom"])):
        return None
    return Typed((int(form["whole"] or 0) + top / bottom) * scale, None, 0)


def _decimal(text: str) -> Fraction:
    return Fraction("0" + text.replace(",", ".").removesuffix("."))
