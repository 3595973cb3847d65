"""A formula on one line of plain text, with the brackets that it then needs to mean the same."""

import re

from folkwidgets.words import formula_signs as signs
from folkwidgets.words.formula import NOTHING, Formula

_RAISED = dict(zip("0123456789+−()nikxmpt′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏˣᵐᵖᵗ′", strict=True))
_LOWERED = dict(zip("0123456789+−=nikjx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₙᵢₖⱼₓ", strict=True))
_COMBINING = {"¯": "\u0304", "ˆ": "\u0302", "˜": "\u0303", "→": "\u20d7"}
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_SMALL = "".join([*_RAISED.values(), *_LOWERED.values()])
_ONE_TERM = re.compile(rf"(?:\d+(?:[.,\u00a0\u202f]\d+)*|[^\W\d_]?\([^()]*\)|[^\W\d_][\u0300-\u036f]?)[{_SMALL}]*!?")


def as_text(formula: Formula) -> str:
    return re.sub(" +", " ", _text(formula)).strip()


def _text(formula: Formula) -> str:
    parts = formula.parts
    match formula.kind:
        case "row" | "bold" | "fenced":
            around = (NOTHING, *parts, NOTHING)
            return "".join(_among(*around[n : n + 3]) for n in range(len(parts)))
        case "operator":
            return f" {formula.text.replace('∣', '|')} "
        case "space":
            return " "
        case "fraction":
            return f"{_term(parts[0])}/{_term(parts[1])}"
        case "binomial":
            return f"C({as_text(parts[0])}, {as_text(parts[1])})"
        case "root":
            return (_ROOTS.get(as_text(parts[1])) or f"{_script(parts[1], _RAISED, '^')}√") + _term(parts[0])
        case "scripts":
            base = _text(parts[0]) if not parts[0].parts or parts[0].kind in ("fenced", "binomial") else _base(parts[0])
            return base + _script(parts[1], _LOWERED, "_") + _script(parts[2], _RAISED, "^")
        case "accent":
            under = as_text(parts[0])
            if len(under) == 1:
                return under + _COMBINING[formula.text]
            return "".join(f"{each}\u0305" for each in under) if formula.text == "¯" else f"({under}){formula.text}"
    return formula.text


def _among(before: Formula, part: Formula, after: Formula) -> str:
    while part.kind in ("row", "bold") and len(part.parts) == 1:
        part = part.parts[0]
    text = _text(part)
    ends = after == NOTHING or after.kind == "operator" or after.text in {*signs.CLOSING, *signs.BARS, *",;."}
    if part.kind == "fraction":
        if before.kind == "number" and ends and re.fullmatch(r"\d+/\d+", text):
            return f" {text}"  # A mixed number.
        starts = before == NOTHING or before.kind == "operator" or before.text in {*signs.OPENING, *",;−"}
        return text if starts and ends and before.text != "÷" else f"({text})"
    if not ends and (part.kind == "root" or (part.kind == "scripts" and re.search(r"[_^]", text))):
        return f"({text})" if part.kind == "root" else f"{text} "
    head = part.parts[0] if part.kind == "scripts" else part
    if head.kind in ("function", "large"):
        lead = " " if before.kind in ("letter", "number") else ""
        return lead + text + ("" if after.text == "(" or after.kind == "fenced" else " ")
    if part.kind == "sign" and part.text in (",", ";"):
        return f"{text} "
    return text


def _term(formula: Formula) -> str:
    text = as_text(formula)
    word = len(formula.parts) == 1 and formula.parts[0].kind == "text" and text.isalpha()
    return text if word or _ONE_TERM.fullmatch(text) else f"({text})"


def _base(formula: Formula) -> str:
    text = _term(formula)
    return f"({text})" if text[-1] in _RAISED.values() else text


def _script(formula: Formula, small: dict[str, str], sign: str) -> str:
    text = as_text(formula)
    tight = text.replace(" ", "")
    return "".join(small[each] for each in tight) if set(tight) <= set(small) else sign + _term(formula)
