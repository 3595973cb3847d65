"""A brass coin. Heads is pale on dark and tails dark on pale, so that they differ even when small."""

from folkwidgets.drawing.pen import Pen
from folkwidgets.drawing.shapes import curve, moved, oval, polar, polyline, rounded, together

_BRASS, _BRIGHT, _DULL, _DARK = "#dfae45", "#fbe7a6", "#a8741f", "#654210"
PROFILE = (
    "-15,26 -11,18 -10,10 -16,3 -19,-8 -15,-20 -4,-26 8,-24.5 14.5,-17 15.5,-10 15.5,-7 20.5,1.5 19.5,3 16,4 17,7"
    " 15.3,8.3 16,10 14.6,12 14.5,16 11,17.5 5,16.5 4,21 8,28 -3,29"
)


def _heads(pen: Pen) -> None:
    pen.fill(oval(0, 0, 34), _DULL)
    head = curve(PROFILE, closed=True)
    pen.fill(moved(head, 1, 1.4), _DARK)
    pen.fill(head, _BRIGHT)
    hair = curve("14.5,-17 7,-15 2,-8 -2,-5 -5,2 -10,9 -17,3 -20.5,-8 -16,-21 -4,-27.5 9,-25.5", closed=True)
    pen.fill(oval(-21, 2, 6), _BRASS, edge=_DARK, width=0.8)
    pen.fill(hair, _BRASS, edge=_DARK, width=0.8)
    pen.line(together(curve("8,-21 -3,-17 -9,-7 -15,-1"), curve("0,-24 -10,-18 -16,-7")), _DULL, 1)
    pen.line(curve("8,-6 10.5,-7 13,-6"), _DARK, 1.3)


def _tails(pen: Pen) -> None:
    pen.fill(oval(0, 0, 34), _BRIGHT, 0.75)
    leaves = [
        oval(*polar(radius, side * angle), 5.2, 2.1, side * (angle + lean))
        for side in (-1, 1)
        for angle in range(36, 170, 22)
        for radius, lean in ((28, 28), (22.5, -28))
    ]
    pen.fill(together(*leaves), _DULL)
    star = rounded([polar(6.5 if n % 2 else 15.5, 36 * n) for n in range(10)], 1.5)
    pen.fill(moved(star, 0.7, 1), _DARK)
    pen.fill(star, _DULL)


def coin(pen: Pen, face: str) -> None:
    """One coin, within 50 of the pen's origin."""
    body = oval(0, 0, 44)
    pen.shadow(body, 4, 0, 1)
    pen.fill(body, _BRASS, edge=_DARK, width=1.2)
    pen.line(together(*(polyline([polar(40.5, turn), polar(43, turn)]) for turn in range(0, 360, 6))), _DULL, 1)
    pen.line(oval(0, 0, 37.5), _BRIGHT, 1.6)
    (_heads if face == "heads" else _tails)(pen)
    pen.line(oval(0, 0, 34.5), _DARK, 1, 0.7)
