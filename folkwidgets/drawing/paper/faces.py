"""Bones, sticks, coins and dice as line drawings. The screen's shaded ones would print as grey blots."""

from collections.abc import Sequence
from functools import cache, lru_cache

from folkwidgets.drawing import bones, coins, dice
from folkwidgets.drawing.paper.marks import BLACK, DARK, RULE, WHITE, Mark, Shape, circle, line, moved, polygon
from folkwidgets.drawing.shapes import box, curve, oval, pairs, polar

_APART = 10
_HOLLOW = 0.72


def _bone(face: str) -> list[Shape]:
    details = {
        "dos": [
            Shape(oval(1, 0, 21, 16), 0.7),
            Shape(curve("-11,-2 -7,-8 1,-10"), 0.5, DARK),
            *(Shape(curve(each), 0.5, DARK) for each in ("-20,-21 -26,-10 -26,10 -20,21", "23,-20 28,-9 28,9 23,20")),
        ],
        "creux": [
            Shape(oval(4, 0, 18, 12.5), 0.7, fill=_HOLLOW),
            Shape(oval(5, 1, 11, 7), 0, fill=DARK),
            *(Shape(curve(each), 0.5, DARK) for each in ("-32,-11 -22,-8 -14,-10", "-32,10 -22,7 -14,10")),
        ],
        "i": [Shape(curve("-27,0 0,0.5 28,0"), 0.6, DARK)],
        "s": [Shape(curve("-27,5 -30,-2 -24,-8.5 -13,-7.5 0,0 13,7.5 24,8.5 30,2 27,-5"), 1.5)],
    }
    return [Shape(bones.FACES[face]()[0], 0.9, fill=WHITE), *details[face]]


def _stick(flat: bool) -> list[Shape]:
    body = box(-9, -30, 9, 30, 9)
    if flat:
        return [Shape(body, 0.8, fill=WHITE)]
    strokes = (((-4 * side, y - 5), (4 * side, y + 5)) for y in (-15, 0, 15) for side in (-1, 1))
    return [Shape(body, 0.8, fill=DARK), *(line(*each, stroke=0.6, grey=WHITE) for each in strokes)]


def _die(face: str) -> list[Shape]:
    pips = pairs(dice.PIPS[int(face)]) if face.isdecimal() else []
    dots = (Shape(circle(14 * x, 14 * y, 5.2), 0, fill=BLACK) for x, y in pips)
    return [Shape(box(-27, -27, 27, 27, 10), 0.8, BLACK if len(pips) else RULE, WHITE), *dots]


def _coin(face: str) -> list[Shape]:
    rim = Shape(circle(0, 0, 28), 0.9, fill=WHITE)
    if face == "heads":
        return [
            rim,
            Shape(circle(0, 0, 23), 0, fill=DARK),
            Shape(curve(coins.PROFILE, closed=True), 0, fill=WHITE).scaled(0.62),
        ]
    star = polygon(*(polar(7 if n % 2 else 17, 36 * n) for n in range(10)))
    return [rim, Shape(circle(0, 0, 23), 0.5, DARK), Shape(star, 0, fill=DARK)]


@cache
def _drawn(sprite: str) -> tuple[float, list[Shape]]:
    """Its width, and its shapes about their centre, 60 high. A sprite with no line drawing has neither."""
    kind, _dash, face = sprite.partition("-")
    if kind == "bone":
        return 88, _bone(face)
    if kind == "coin":
        return 56, _coin(face)
    if kind == "stick":
        return 18, _stick(face.startswith("flat"))
    return (54, _die(face)) if kind == "die" else (0, [])


@lru_cache(maxsize=256)
def _scaled(sprite: str, scale: float) -> list[Shape]:
    return [shape.scaled(scale) for shape in _drawn(sprite)[1]]


def faces_width(sprites: Sequence[str], height: float) -> float:
    return max(sum(wide + _APART for each in sprites if (wide := _drawn(each)[0])) - _APART, 0) * height / 60


def faces(sprites: Sequence[str], x: float, middle: float, height: float, align: float = 0.5) -> list[Mark]:
    """A row of them, aligned on x as words are."""
    marks, scale = [], height / 60
    x -= align * faces_width(sprites, height)
    for sprite in sprites:
        if not (wide := _drawn(sprite)[0]):
            continue
        marks += moved(_scaled(sprite, scale), x + scale * wide / 2, middle)
        x += scale * (wide + _APART)
    return marks
