"""Outlines, as matplotlib paths. As on a screen, y grows downwards and angles turn clockwise."""

from collections.abc import Sequence
from math import cos, radians, sin

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

Point = tuple[float, float]

_KAPPA = 0.5523  # Four cubics with handles this long are a circle to the eye, at half the bytes of matplotlib's.


def polar(radius: float, degrees: float) -> Point:
    """The point at that distance and angle, clockwise from straight up."""
    return radius * sin(radians(degrees)), -radius * cos(radians(degrees))


def pairs(numbers: str) -> list[Point]:
    """Points written as ``"x,y x,y ..."``, which keeps a long outline readable."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in numbers.split())]


def _cubics(points: Sequence[Point], closed: bool) -> Path:
    codes = [Path.MOVETO, *[Path.CURVE4] * (len(points) - 1)]
    return Path([*points, points[0]], [*codes, Path.CLOSEPOLY]) if closed else Path(points, codes)


def oval(x: float, y: float, rx: float, ry: float | None = None, turn: float = 0) -> Path:
    k = _KAPPA
    quarter = [(1.0, k), (k, 1.0), (0.0, 1.0)]
    points = [(1.0, 0.0)]
    for _ in range(4):
        points += quarter
        quarter = [(-b, a) for a, b in quarter]
    return _cubics(points, True).transformed(Affine2D().scale(rx, ry or rx).rotate_deg(turn).translate(x, y))


def polyline(points: Sequence[Point], closed: bool = False) -> Path:
    codes = [Path.MOVETO, *[Path.LINETO] * (len(points) - 1)]
    return Path([*points, points[0]], [*codes, Path.CLOSEPOLY]) if closed else Path(points, codes)


def rounded(points: Sequence[Point], corner: float) -> Path:
    """A polygon whose corners start to turn ``corner`` before they are reached."""
    corners = np.array(points, dtype=float)
    vertices = []
    for before, here, after in zip(np.roll(corners, 1, 0), corners, np.roll(corners, -1, 0), strict=True):
        back, on = ((other - here) * min(0.5, corner / np.hypot(*(other - here))) for other in (before, after))
        vertices += [here + back, here, here + on]
    codes = [Path.LINETO, Path.CURVE3, Path.CURVE3] * len(points)
    return Path([*vertices, vertices[0]], [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])


def box(left: float, top: float, right: float, bottom: float, corner: float = 0) -> Path:
    points = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return rounded(points, corner) if corner else polyline(points, closed=True)


def curve(through: str | Sequence[Point], closed: bool = False) -> Path:
    """A smooth (Catmull-Rom) curve through the points."""
    points = pairs(through) if isinstance(through, str) else list(through)
    padded = np.array([points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]])
    vertices = [points[0]]
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        vertices += [tuple(b + (c - a) / 6), tuple(c - (d - b) / 6), tuple(c)]
    return _cubics(vertices, closed)


def flower(radius: float, petals: int, heart: float = 0.62) -> Path:
    """A scalloped outline whose petals meet at ``heart`` times the radius."""
    step = 360 / petals
    reach = radius * (4 - heart * cos(radians(step / 2))) / (3 * cos(radians(step * 0.42)))
    points = [polar(radius * heart, -step / 2)]
    for n in range(petals):
        points += [polar(reach, (n - 0.42) * step), polar(reach, (n + 0.42) * step)]
        points.append(polar(radius * heart, (n + 0.5) * step))
    return _cubics(points, True)


def moved(path: Path, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> Path:
    return path.transformed(Affine2D().scale(scale).rotate_deg(turn).translate(x, y))


def together(*paths: Path) -> Path:
    """Several outlines as one path: one artist, and one element in an SVG."""
    return Path.make_compound_path(*paths)
