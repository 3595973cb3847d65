"""Lacquered tokens. Each differs in shape as well as colour, and the first three in lightness too."""

from matplotlib.path import Path

from folkwidgets.drawing.colours import is_dark
from folkwidgets.drawing.palette import GOLD, INDIGO, INK, IVORY, SHADOW
from folkwidgets.drawing.pen import Pen, mix
from folkwidgets.drawing.shapes import box, flower, moved, oval, pairs, polar, rounded

_TOKENS: tuple[tuple[str, Path], ...] = (
    ("#c8452b", oval(0, 0, 40)),
    (INDIGO, box(-36, -36, 36, 36, 13)),
    (GOLD, rounded(pairs("0,-49 50,36 -50,36"), 17)),
    ("#2c8a6e", rounded(pairs("0,-45 46,0 0,45 -46,0"), 9)),
    ("#7d4a99", rounded([polar(25 if n % 2 else 48, 36 * n) for n in range(10)], 9)),
    ("#e27d2c", flower(41, 4, 0.5)),
    ("#463a33", rounded([polar(45, 30 + 60 * n) for n in range(6)], 7)),
    ("#d9759a", rounded(pairs("0,-22 14,-39 36,-39 47,-17 36,10 0,43 -36,10 -47,-17 -36,-39 -14,-39"), 11)),
)


def piece(pen: Pen, side: int, tint: str | None = None) -> None:
    """The token of that side or seat, within 50 of the pen's origin."""
    own, shape = _TOKENS[side]
    colour = tint or own
    pen = pen.at(scale=0.97)
    top = moved(shape, 0, -4)
    foot = moved(shape, 0, 4)
    pen.shadow(foot, 4, 0, 1)
    pen.line(foot, IVORY, 4.5, 0.55)  # Keeps a dark token clear of the felt, and of the token under it.
    for drop in (8, 5.5, 3):
        pen.fill(moved(top, 0, drop), mix(colour, SHADOW, 0.3 + drop / 32), edge=mix(colour, SHADOW, 0.5), width=1)
    pen.fill(top, colour)
    within = pen.inside(top)
    for radius in range(62, 10, -8):
        within.fill(oval(-15, -26, radius), mix(colour, "#ffffff", 0.6), 0.06)
    within.line(moved(top, -1.5, -2), SHADOW, 5, 0.2)
    within.line(moved(top, 1.5, 2.5), "#ffffff", 2.4, 0.4)
    pen.line(top, mix(colour, SHADOW, 0.55), 1.6)
    pale = not is_dark(tint) if tint else own == GOLD
    inlay = INK if pale else "#fbeccb"
    middle = 0.5 if own == GOLD else -4  # A triangle's middle is low.
    pen.line(moved(shape, 0, middle - 1, 0.58), inlay, 2.6, 0.85)
    pen.fill(moved(shape, 0, middle + (1.5 if own == GOLD else -0.5), 0.24), inlay, 0.9)
