"""Python source for a teacher to edit, laid out as a formatter would."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

WIDTH = 100
_INDENT = " " * 4


class Text(NamedTuple):
    value: str


class Brackets(NamedTuple):
    opening: str
    items: "Sequence[Item]"
    closing: str


Code: TypeAlias = str | Text | Brackets


class Item(NamedTuple):
    code: Code
    lead: str = ""
    """Such as "hint=", or a dictionary's key and its colon."""
    comment: str = ""


def lines(item: Item, indent: str = "", end: str = "") -> list[str]:
    above = [f"{indent}# {piece.rstrip()}" for piece in _pieces(" ".join(item.comment.split()), indent + "# ")]
    code, start, inner = item.code, indent + item.lead, indent + _INDENT
    if (flat := on_one_line(code)) and (isinstance(code, str) or len(start + flat + end) <= WIDTH):
        return [*above, start + flat + end]
    if isinstance(code, Text):
        pieces = [inner + _quoted(piece) for piece in _pieces(code.value, inner + 'r"",')] or [inner + '""']
        return [*above, f"{start}(", *pieces, f"{indent}){end}"]
    assert isinstance(code, Brackets)
    body = [line for each in code.items for line in lines(each, inner, ",")]
    return [*above, start + code.opening, *body, indent + code.closing + end]


def on_one_line(code: Code) -> str:
    """Empty if it has a comment inside."""
    if not isinstance(code, Brackets):
        return _quoted(code.value) if isinstance(code, Text) else code
    flat = [on_one_line(each.code) for each in code.items]
    if not all(flat) or any(each.comment for each in code.items):
        return ""
    alone = "," if code.opening == "(" and len(flat) == 1 else ""
    items = ", ".join(each.lead + text for each, text in zip(code.items, flat, strict=True))
    return code.opening + items + alone + code.closing


def _pieces(text: str, beside: str) -> list[str]:
    """Cut after spaces, so that they join up to the very same text."""
    pieces: list[str] = []
    for word in re.findall("[^ ]+ *| +", text):
        if pieces and len(beside + pieces[-1] + word) <= WIDTH:
            pieces[-1] += word
        else:
            pieces.append(word)
    return pieces


def _quoted(text: str) -> str:
    if "\\" in text and not re.search(r'["\x00-\x1f]|\\$', text):  # A formula reads better with single backslashes.
        return f'r"{text}"'
    return json.dumps(text, ensure_ascii=False)
