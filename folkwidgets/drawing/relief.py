"""Shading for rounded things. A height map is lit, and its lines of equal light become flat vector shapes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.path import Path
from numpy.typing import NDArray

from folkwidgets.drawing.pen import Pen
from folkwidgets.drawing.shapes import curve, polyline, together

Field = NDArray[np.float64]

_STEP = 0.75
_AXIS = np.arange(-54, 54.1, _STEP)
X, Y = np.meshgrid(_AXIS, _AXIS)


def _distance(path: Path) -> Field:
    """From each point of the grid to a path of cubic curves."""
    t = np.linspace(0, 1, 12)[:, None]
    handles = np.asarray(path.vertices)
    a, b, c, d = (handles[n::3][: (len(handles) - 1) // 3, None] for n in range(4))
    points = ((1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d).reshape(-1, 2)
    nearest = np.full(X.shape, np.inf)
    for x, y in points:
        np.minimum(nearest, (_AXIS - x) ** 2 + ((_AXIS - y) ** 2)[:, None], out=nearest)
    return np.sqrt(nearest)


def blur(field: Field, radius: float) -> Field:
    weights = np.exp(-0.5 * ((_AXIS - _AXIS[:, None]) / radius) ** 2)
    weights /= weights.sum(axis=1, keepdims=True)
    return np.asarray(np.einsum("ij,kj->ik", np.einsum("ij,jk->ik", weights, field), weights))


def cushion(outline: Path, edge: float) -> Field:
    """A slab with that outline, whose rim is rounded with radius ``edge``."""
    inside = outline.contains_points(np.column_stack([X.ravel(), Y.ravel()])).reshape(X.shape)
    distance = _distance(outline)
    depth = np.minimum(distance + 0.6, edge)
    # The slope carries on outside, or the flat table would draw a bright seam round the rim.
    return blur(np.where(inside, np.sqrt(depth * (2 * edge - depth)), np.sqrt(1.2 * edge) - 3 * distance), 1.3)


def ridge(through: str, width: float, flat: float = 2) -> Field:
    """A swelling of height 1 along a curve. The greater ``flat``, the squarer its shoulders."""
    return blur(np.exp(-((_distance(curve(through)) / width) ** flat)), 0.8)


def mound(x: float, y: float, rx: float, ry: float, flat: float = 2) -> Field:
    """A round swelling of height 1."""
    return np.asarray(np.exp(-(np.hypot((X - x) / rx, (Y - y) / ry) ** flat)))


def _thinned(points: Field, tolerance: float) -> Field:
    """The Ramer-Douglas-Peucker simplification of a line."""
    if len(points) < 3:
        return points
    (dx, dy), offsets = points[-1] - points[0], points - points[0]
    length = np.hypot(dx, dy)
    errors = np.abs(offsets[:, 0] * dy - offsets[:, 1] * dx) / length if length else np.hypot(*offsets.T)
    worst = int(errors.argmax())
    if errors[worst] <= tolerance:
        return points[[0, -1]]
    return np.concatenate([_thinned(points[: worst + 1], tolerance)[:-1], _thinned(points[worst:], tolerance)])


@dataclass(frozen=True)
class Relief:
    outline: Path
    ground: str
    tones: tuple[tuple[Path, str], ...]

    def paint(self, pen: Pen) -> None:
        pen.fill(self.outline, self.ground)
        within = pen.inside(self.outline)
        for path, colour in self.tones:
            within.fill(path, colour)


def light(outline: Path, height: Field, colours: Sequence[str], tones: int, stain: Field | float = 0) -> Relief:
    """Light the height map from the upper left. ``colours`` run from dark to bright; ``stain`` darkens."""
    down, across = np.gradient(height, _STEP)
    facing = (0.30 * across + 0.46 * down + 0.84) / np.sqrt(1 + across**2 + down**2)
    hollow = np.clip(blur(np.maximum(height, 0), 5) - height, 0, None)
    lit = blur(0.2 + 0.74 * facing + 0.07 * np.clip(facing, 0, 1) ** 30 - 0.055 * hollow - stain, 0.6)
    near = outline.contains_points(np.column_stack([X.ravel(), Y.ravel()])).reshape(X.shape)
    # Dark all round the outline, so that every contour closes.
    lit = np.where(blur(near.astype(float), 1) > 0.06, lit, -1)
    contours = contour_generator(X, Y, lit, line_type="Separate")
    ramp = LinearSegmentedColormap.from_list("ramp", list(colours))
    layers = []
    for level in np.linspace(0.14, 0.98, tones) ** 0.8:
        loops = [_thinned(np.asarray(loop), 0.3) for loop in contours.lines(level)]
        paths = [polyline([(x, y) for x, y in loop[:-1]], closed=True) for loop in loops if len(loop) > 4]
        if paths:
            layers.append((together(*paths), to_hex(ramp(level))))
    return Relief(outline, to_hex(ramp(0.12)), tuple(layers))
