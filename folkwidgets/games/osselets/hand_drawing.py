"""The hand that tosses and catches the mother bone: palm up, fingers to the top."""

from functools import cache

import numpy as np
from matplotlib.path import Path

from folkwidgets.drawing.palette import GOLD, VERMILION
from folkwidgets.drawing.pen import Pen, mix
from folkwidgets.drawing.relief import Relief, cushion, light, mound, ridge
from folkwidgets.drawing.shapes import box, curve, pairs, polyline, together

_SKIN = ("#2e170c", "#532c17", "#744124", "#925832", "#b0764a", "#d8a274")
_LINE = "#3d1f10"

_OPEN = (
    "-13,44 -14,35 -21,25 -24,11 -26,-2 -31,-13 -35,-24 -32.5,-29 -27,-27 -22,-17 -17.5,-10.5 -18,-20 -20.5,-36"
    " -17,-42 -11,-39 -8,-25 -5.5,-15.5 -4.6,-26 -4.2,-42 0.6,-46.5 5.4,-42 5.8,-26 6.4,-15.5 9.5,-25 13,-38"
    " 18.5,-40.5 22,-35 19.5,-20 18.5,-7 21,3 27,-1 34,-8 40.5,-8 41,-1.5 34,9 27,21 18,31 14,37 13.5,44 0,45"
)
_CLOSED = (
    "-13,44 -14.5,35 -22,25 -25.5,10 -26,-4 -25,-13 -18,-16 -12,-20 0,-22 13,-20 18,-15 20,-8"
    " 27,-2 30.5,8 27,20 18.5,31 14,37 13.5,44 0,45"
)


@cache
def _open() -> Relief:
    outline = curve(_OPEN, closed=True)
    pads = 5 * mound(14, 19, 9, 13) + 3.5 * mound(-14, 18, 7, 15) + 2.2 * ridge("-18,-4 -6,-9 12,-8", 5)
    height = cushion(outline, 6.5) + pads - 3.5 * mound(-1, 7, 12, 12)
    return light(outline, height, _SKIN, 11, -0.09 * mound(0, 8, 22, 24))


@cache
def _closed() -> Relief:
    outline = curve(_CLOSED, closed=True)
    height = cushion(outline, 10) + 4 * mound(14, 20, 10, 12) + 3.5 * mound(-13, 21, 8, 12)
    return light(outline, height, _SKIN, 11, 0.3 * mound(-3, 6, 19, 9))


def _finger(pen: Pen, path: Path, width: float, nail: str) -> None:
    pen.haze(path, _LINE, width + 6, 0.4, 3)
    pen.line(path, _LINE, width + 1.6)
    for share in np.linspace(0, 1, 6):
        pen.at(-share * 0.8, -share).line(path, mix(_SKIN[2], "#bb8254", share), width * (1 - 0.8 * share**1.6))
    pen.line(polyline(pairs(nail)), "#8a5335", width * 0.6)
    pen.line(polyline(pairs(nail)), "#e2b79b", width * 0.5)


def hand(pen: Pen, closed: bool) -> None:
    """The hand, within 50 of the pen's origin."""
    relief = _closed() if closed else _open()
    pen.shadow(relief.outline, 3, 0.5, 1, 0.35)
    relief.paint(pen)
    pen.line(relief.outline, _LINE, 0.9)
    if closed:
        _finger(pen, curve("-21.5,-13 -20.5,-5 -18,3"), 9.5, "-18.6,1.2 -18,3")
        _finger(pen, curve("-11.5,-19 -10.5,-6 -8.5,7"), 10.5, "-8.9,4.6 -8.5,7")
        _finger(pen, curve("-0.3,-21.5 0,-6 1,8"), 11, "0.8,5.5 1,8")
        _finger(pen, curve("12.5,-19.5 12,-8 11,3"), 11.5, "11.2,1 11,3")
        _finger(pen, curve("24,9 20,-1 7,-6"), 12, "9.6,-5.3 7,-6")
    else:
        lines = ("-22,3 -10,0 0,-3 7,-8", "17,0 5,3 -6,9 -14,14", "16,3 7,11 3,22 4,32")
        joints = (
            "-29,-14 -23.5,-16.5",
            "-17,-22 -9.5,-23.5",
            "-18,-31 -11.5,-32.5",
            "-3,-25 4,-25",
            "-2.6,-35 3.8,-35",
            "11,-23 18,-21",
            "13.5,-31.5 19.5,-30",
            "28,2 33,7",
        )
        pen.line(together(*map(curve, lines + joints)), _LINE, 0.8, 0.42)
    cuff = box(-16.5, 38, 17, 48, 3.5)
    pen.fill(cuff, VERMILION, edge=mix(VERMILION, _LINE, 0.6), width=0.9)
    pen.line(polyline([(-13.5 + 3.44 * n, 41.3 + 3.4 * (n % 2)) for n in range(9)]), GOLD, 1.1)
