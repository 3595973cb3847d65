"""A formula set in the page's own font, as words and lines, so that it matches the text and can be searched."""

from collections.abc import Iterable
from typing import NamedTuple

from matplotlib.path import Path

from folkwidgets.drawing.paper.marks import Mark, Shape, Style, Words, line, moved, width
from folkwidgets.words import formula_signs as signs
from folkwidgets.words.formula import NOTHING, Formula

# In ems: a line of text about its baseline, and the height of a fraction's bar.
_ABOVE, _BELOW, _AXIS = 0.78, 0.2, 0.31
_SMALLEST = 5.0
_BRACKETS: dict[str, list[tuple[float, float]]] = {
    "(": [(0.8, 0), (-0.2, 0.5), (0.8, 1)],
    "[": [(0.8, 0), (0.3, 0), (0.3, 1), (0.8, 1)],
    "{": [(0.9, 0), (0.5, 0.06), (0.5, 0.44), (0.1, 0.5), (0.5, 0.56), (0.5, 0.94), (0.9, 1)],
    "⌊": [(0.3, 0), (0.3, 1), (0.8, 1)],
    "⌈": [(0.8, 0), (0.3, 0), (0.3, 1)],
    "⟨": [(0.8, 0), (0.2, 0.5), (0.8, 1)],
    "|": [(0.5, 0), (0.5, 1)],
}
"""Their outlines in a unit square. The closing ones are their mirror images."""
_MIRRORED = dict(zip(")]}⌋⌉⟩", "([{⌊⌈⟨", strict=True))


class Box(NamedTuple):
    """Its marks are placed from the left end of its baseline."""

    width: float
    above: float
    below: float
    marks: list[Mark]

    def at(self, x: float, y: float = 0) -> "Box":
        return Box(self.width + x, self.above - y, self.below + y, moved(self.marks, x, y))


def text_box(text: str, style: Style) -> Box:
    marks: list[Mark] = [Words(0, 0, text, style)] if text.strip() else []
    return Box(width(text, style), _ABOVE * style.size, _BELOW * style.size, marks)


def side_by_side(boxes: Iterable[Box]) -> Box:
    placed: list[Box] = []
    for box in boxes:
        placed.append(box.at(placed[-1].width if placed else 0))
    return _overlaid(*placed)


def _overlaid(*boxes: Box) -> Box:
    return Box(
        max((box.width for box in boxes), default=0),
        max((box.above for box in boxes), default=0),
        max((box.below for box in boxes), default=0),
        [mark for box in boxes for mark in box.marks],
    )


def _padded(box: Box, left: float, right: float) -> Box:
    return box.at(left)._replace(width=left + box.width + right)


def _smaller(style: Style, scale: float) -> Style:
    return style._replace(size=max(round(scale * style.size, 1), min(_SMALLEST, style.size)))


def _stroke(style: Style, *points: tuple[float, float]) -> Shape:
    return line(*points, stroke=style.size * (0.09 if style.bold else 0.06), grey=style.grey)


def formula_box(formula: Formula, style: Style, tight: bool = False) -> Box:
    """`tight` is for a power or an index, whose operators have no space around them."""
    (kind, text, parts), em = formula, style.size
    match kind:
        case "row":
            return side_by_side(formula_box(part, style, tight) for part in parts)
        case "bold":
            return formula_box(parts[0], style._replace(bold=True), tight)
        case "fraction" | "binomial":
            return _stacked(formula, style, tight)
        case "root":
            return _root(formula_box(parts[0], style, tight), formula_box(parts[1], _smaller(style, 0.6), True), style)
        case "scripts":
            return _scripts(formula, style, tight)
        case "accent":
            return _accented(formula_box(parts[0], style, tight), text, style)
        case "fenced":
            return _fenced(parts[0].text, formula_box(parts[1], style, tight), parts[2].text, style)
        case "space":
            return Box(signs.SPACES[text] * em, 0, 0, [])
        case "large":
            return _padded(text_box(text, style._replace(size=1.2 * em, italic=False)), 0, 0.1 * em)
    space = 0.2 if kind == "operator" and not tight else 0.12 if kind == "function" else 0
    after = 0.2 if text in (",", ";") else 0.04 if kind == "letter" else space
    return _padded(text_box(text, style._replace(italic=kind == "letter")), space * em, after * em)


def _stacked(formula: Formula, style: Style, tight: bool) -> Box:
    em = style.size
    top, bottom = (formula_box(part, _smaller(style, 0.88), tight) for part in formula.parts)
    wide, bar = max(top.width, bottom.width) + 0.2 * em, -_AXIS * em
    box = _overlaid(
        top.at((wide - top.width) / 2, bar - 0.08 * em - top.below),
        bottom.at((wide - bottom.width) / 2, bar + 0.16 * em + bottom.above),
        Box(wide, 0, 0, [_stroke(style, (0, bar), (wide, bar))] if formula.kind == "fraction" else []),
    )
    return _padded(box, 0.1 * em, 0.1 * em) if formula.kind == "fraction" else _fenced("(", box, ")", style)


def _scripts(formula: Formula, style: Style, tight: bool) -> Box:
    em, base = style.size, formula_box(formula.parts[0], style, tight)
    index, power = (formula_box(part, _smaller(style, 0.7), True) for part in formula.parts[1:])
    up = max(0.38 * em, base.above - 0.4 * em, power.below + 0.24 * em)
    down = max(base.below, index.above - (0.25 if formula.parts[2] != NOTHING else 0.4) * em)
    return _overlaid(base, index.at(base.width, down), power.at(base.width, -up))


def _root(inside: Box, index: Box, style: Style) -> Box:
    em = style.size
    top, foot, x = -inside.above - 0.12 * em, inside.below - 0.1 * em, max(0, index.width - 0.3 * em)
    hook, end = foot - 0.42 * em, x + 0.68 * em + inside.width
    sign = _stroke(style, (x, hook + 0.08 * em), (x + 0.12 * em, hook), (x + 0.3 * em, foot), (x + 0.56 * em, top))
    roof = _stroke(style, (x + 0.56 * em, top), (end, top))
    return _overlaid(
        Box(end + 0.1 * em, -top, 0, [sign, roof]), inside.at(x + 0.62 * em), index.at(0, hook - 0.14 * em)
    )


def _accented(inside: Box, accent: str, style: Style) -> Box:
    em, y = style.size, -inside.above - 0.1 * style.size
    left, right, tip = 0.1 * em, inside.width, 0.14 * em
    middle = (left + right) / 2
    points = {
        "¯": [(left, y), (right, y)],
        "→": [(left, y), (right, y), (right - tip, y - tip), (right, y), (right - tip, y + tip)],
        "ˆ": [(left, y + tip / 2), (middle, y - tip), (right, y + tip / 2)],
        "˜": [(left, y), (middle - tip / 2, y - tip), (middle + tip / 2, y), (right, y - tip)],
    }[accent]
    return _overlaid(inside, Box(inside.width, tip - y, 0, [_stroke(style, *points)]))


def _fenced(left: str, inside: Box, right: str, style: Style) -> Box:
    def bracket(sign: str) -> Box:
        wide, high = 0.42 * style.size, inside.above + inside.below
        if high < 1.3 * style.size or not sign:
            return text_box(sign, style._replace(italic=False))
        if sign == "‖":
            return side_by_side([bracket("|"), bracket("|")])
        outline = _BRACKETS[_MIRRORED.get(sign, sign)]
        points = [(wide * (1 - x if sign in _MIRRORED else x), high * y - inside.above) for x, y in outline]
        shape = _stroke(style, *points)
        curved = shape._replace(path=Path(points, [Path.MOVETO, Path.CURVE3, Path.CURVE3])) if sign in "()" else shape
        return Box(wide, inside.above, inside.below, [curved])

    return side_by_side([bracket(left), inside, bracket(right)])
