"""What one cell says: its words, its count, or its tally marks."""

import re
import unicodedata
from functools import lru_cache

_LONGEST = 200
_COUNT = re.compile(r"\+?(\d{1,9}|\d{1,3}(?:\s\d{3}){1,2})(?:[.,]0{1,2})?")
_NUMBER = re.compile(r"([-−]?\d{1,12}(?:[.,]\d{1,20})?)\s?%?")
_MARKS = re.compile(r"[Il|/\\卌正\s]+")
_MOMENT = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}:\d\d")
_NOTHING = ("", "-", "–", "—")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """In lower case, with no accents or punctuation. A number keeps its sign and any real decimals."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", text[:_LONGEST]) if not unicodedata.combining(char))
    if numeric := re.fullmatch(r"'?([-−]?\d+)(?:[.,]0+|([.,]\d+))?", bare.strip()):
        return numeric[1].replace("−", "-") + (numeric[2] or "")
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare).casefold()))


@lru_cache(maxsize=4096)
def count(cell: str) -> int | None:
    """A whole number, or tally marks that can be read in one way only. An empty cell or a dash is 0."""
    if cell in _NOTHING:
        return 0
    if written := _COUNT.fullmatch(cell):
        return int("".join(written[1].split()))
    return strokes(cell) if is_marks(cell) and not may_be_crossed(cell) else None


def is_count(cell: str) -> bool:
    """Written in digits."""
    return bool(_COUNT.fullmatch(cell))


@lru_cache(maxsize=4096)
def number(cell: str) -> float | None:
    """Any number, for checking whether it was worked out from others."""
    if (whole := count(cell)) is not None:
        return whole
    written = _NUMBER.fullmatch(cell)
    return float(written[1].replace(",", ".").replace("−", "-")) if written else None


def is_marks(cell: str) -> bool:
    return bool(_MARKS.fullmatch(cell))


def may_be_crossed(cell: str) -> bool:
    """Four strokes and then more: on paper, the four had a fifth across them."""
    return any(len(bundle) == 4 for bundle in cell.split()[:-1])


def strokes(cell: str, fives: bool = False) -> int | None:
    if cell in _NOTHING:
        return 0
    if not is_marks(cell.replace("1", "I")):
        return None
    bundles = cell.split()
    crossed = sum(len(bundle) == 4 for bundle in bundles[:-1]) if fives else 0
    return sum(map(len, bundles)) + 4 * (cell.count("卌") + cell.count("正")) + crossed


def is_moment(cell: str) -> bool:
    """A date or a time of day."""
    return bool(_MOMENT.match(cell))
