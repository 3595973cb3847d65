"""A lesson's text for a page, with its formulas as MathML, which browsers set with no script or font of ours."""

import re
from html import escape
from pathlib import Path

from folkwidgets.widgets.markup import as_html
from folkwidgets.widgets.scene import Node, el, tree
from folkwidgets.words import formula_signs as signs
from folkwidgets.words.formula import NOTHING, Formula, pieces
from folkwidgets.words.markup import Span, spans

_PUNCTUATION = re.compile(r"[\u00a0\u202f]?[.,;:?!)”»]+")


def rich(text: str) -> Node | str:
    """One child for a scene. Text with no markup stays a string. Never give it what a pupil typed."""
    found = list(spans(text))
    if all(span == Span(span.text) for span in found):
        return "".join(span.text for span in found)
    nodes = []
    for n, span in enumerate(found):
        stop = ""
        # A line may break after any formula, even before a full stop.
        if span.formula and n + 1 < len(found) and not (after := found[n + 1]).formula:
            stop = match[0] if (match := _PUNCTUATION.match(after.text)) else ""
            found[n + 1] = after._replace(text=after.text[len(stop) :])
        node = _formula(span.formula, span.text, stop) if span.formula else el("span", span.text)
        node = el("em", node) if span.italic else node
        nodes += [el("strong", node) if span.bold else node] if span.text else []
    return el("span.rich", nodes)


def rich_html(text: str) -> str:
    """Its page needs `formula_styles`."""
    shown = rich(text)
    return escape(shown) if isinstance(shown, str) else as_html(tree(shown), lambda _name: {})


def formula_styles() -> str:
    return (Path(__file__).parent / "static" / "formulas.css").read_text(encoding="utf-8")


def _formula(formula: Formula, text: str, stop: str) -> Node:
    """Browsers do not break a formula across lines, so each piece is one of its own."""
    *first, last = (el("math", _mathml(piece)) for piece in pieces(formula))
    return el("span.formula", first, el("span", last, stop) if stop else last, data_text=text + stop)


def _sign(text: str, stretchy: bool = False, left: float = 0, right: float = 0) -> Node:
    return el("mo", text, stretchy=str(stretchy).lower(), lspace=f"{left}em", rspace=f"{right}em")


def _mathml(formula: Formula, small: bool = False) -> Node:
    kind, text, parts = formula
    if kind == "scripts":
        base, *scripts = parts
        tag = "msubsup" if NOTHING not in scripts else "msub" if scripts[1] == NOTHING else "msup"
        given = [each for each in scripts if each != NOTHING] or [NOTHING]
        return el(tag, _mathml(base, small), (_mathml(each, True) for each in given))
    inside = [_mathml(part, small) for part in parts]
    match kind:
        case "number":
            return el("mn", text)
        case "letter":  # The styles slant it: the browser's own italics need a maths font, which a phone may lack.
            return el("mi", text, mathvariant="normal")
        case "text":
            return el("mtext", text.replace(" ", "\u00a0"))
        case "function":
            return el("mo.function", text, lspace="0.1em", rspace="0.15em", movablelimits="false")
        case "large":
            return _sign(text, right=0.1)
        case "operator":
            return _sign(text) if small else _sign(text, left=0.25, right=0.25)
        case "sign":
            return _sign(text, right=0.2 if text in (",", ";") else 0)
        case "space":
            return el("mspace", width=f"{signs.SPACES[text]}em")
        case "fraction":
            return el("mfrac", inside)
        case "binomial":
            return el("mrow", _sign("(", True), el("mfrac", inside, linethickness="0"), _sign(")", True))
        case "root":
            return el("msqrt", inside[0]) if parts[1] == NOTHING else el("mroot", inside)
        case "accent":  # Few fonts have a bar that stretches, so the styles draw it.
            return el("mrow.barred", inside) if text == "¯" else el("mover", inside, _sign(text), accent="true")
        case "fenced":
            return el("mrow", _sign(parts[0].text, True), inside[1], _sign(parts[2].text, True))
        case "bold":
            return el("mrow.bold", inside)
    return inside[0] if len(inside) == 1 and parts[0].kind != "operator" else el("mrow", inside)
