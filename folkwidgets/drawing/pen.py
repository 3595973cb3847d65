"""A pen that paints shapes on an Axes, somewhere, at some size and angle."""

from dataclasses import dataclass, field, replace
from math import inf, sqrt

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex, to_rgb
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from folkwidgets.drawing.palette import GOLD, SHADOW, VERMILION
from folkwidgets.drawing.shapes import box, moved

_LETTER_WIDTH = 0.62  # A generous average, as a share of the size.


def mix(colour: str, other: str, share: float) -> str:
    """``colour`` with that share of ``other`` stirred in."""
    red, green, blue = np.array(to_rgb(colour)) * (1 - share) + np.array(to_rgb(other)) * share
    return to_hex((red, green, blue))


def _unit(artist: Artist, renderer: RendererBase) -> float:
    """The length in points of one of the artist's own units."""
    pixels = sqrt(abs(np.linalg.det(artist.get_transform().get_affine().get_matrix()[:2, :2])))
    return pixels / float(np.asarray(renderer.points_to_pixels(1.0)))


class _Shape(PathPatch):
    """A patch whose stroke is measured like its path, not in points, so a drawing looks the same at any size."""

    stroke = 0.0

    def draw(self, renderer: RendererBase) -> None:
        width = self.stroke * _unit(self, renderer)
        if width != self.get_linewidth():  # Setting it marks the figure stale, which asks for another draw.
            self.set_linewidth(width)
        super().draw(renderer)


class _Words(Text):
    """Text that is measured in the same way."""

    height = 1.0

    def draw(self, renderer: RendererBase) -> None:
        size = max(1.0, self.height * _unit(self, renderer))
        if size != self.get_fontsize():
            self.set_fontsize(size)
        super().draw(renderer)


@dataclass(frozen=True)
class Pen:
    ax: Axes
    place: Affine2D = field(default_factory=Affine2D)
    clip: Path | None = None  # in data coordinates

    def at(self, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> "Pen":
        """A pen whose origin is at (x, y), scaled and turned clockwise."""
        step = Affine2D().scale(scale).rotate_deg(turn).translate(x, y)
        return replace(self, place=Affine2D(self.place.get_matrix() @ step.get_matrix()))

    def inside(self, path: Path) -> "Pen":
        """A pen that leaves no mark outside the path."""
        return replace(self, clip=path.transformed(self.place))

    def fill(self, path: Path, colour: str, alpha: float = 1, edge: str = "none", width: float = 0) -> None:
        shape = _Shape(path, facecolor=colour, edgecolor=edge, fill=colour != "none", joinstyle="round")
        shape.set(alpha=alpha, capstyle="round", snap=False, path_effects=[], transform=self.place + self.ax.transData)
        shape.stroke = width
        self.ax.add_artist(shape)
        if self.clip is not None:
            shape.set_clip_path(self.clip, self.ax.transData)

    def line(self, path: Path, colour: str, width: float, alpha: float = 1) -> None:
        self.fill(path, "none", alpha, colour, width)

    def haze(self, path: Path, colour: str, width: float, alpha: float, layers: int = 6) -> None:
        """A line with blurred edges: matplotlib has no vector gradient, so faint strokes pile up instead."""
        for layer in range(layers, 0, -1):
            self.line(path, colour, width * layer / layers, alpha / layers)

    def shadow(self, path: Path, blur: float, x: float = 0, y: float = 0, alpha: float = 0.45) -> None:
        """The soft shadow of an opaque thing that will be painted over it."""
        path = moved(path, x, y)
        self.fill(path, SHADOW, alpha / 3)
        self.haze(path, SHADOW, 2 * blur, alpha * 0.7)

    def write(
        self, x: float, y: float, text: str, size: float, colour: str, room: float = inf, bold: bool = False
    ) -> None:
        """Plain text centred on (x, y), made smaller if it would be wider than ``room``."""
        words = _Words(x, y, text, color=colour, ha="center", va="center_baseline", parse_math=False, usetex=False)
        words.set(fontweight="bold" if bold else "normal", transform=self.place + self.ax.transData, in_layout=False)
        words.height = min(size, room / (_LETTER_WIDTH * max(len(text), 1)))
        words.set_zorder(_Shape.zorder)  # So that a piece covers the label of its station.
        self.ax.add_artist(words)

    def highlight(self, half: float = 50) -> None:
        """The frame behind something chosen."""
        frame = box(-half, -half, half, half, 18)
        self.fill(frame, GOLD, 0.22)
        self.line(frame, GOLD, 6)  # Gold shows on the felt, and vermilion on paper.
        self.line(frame, VERMILION, 2.5)


def sheet(ax: Axes, width: float, height: float, left: float = 0, top: float = 0) -> Pen:
    """Make the Axes a bare sheet with square units and y downwards."""
    ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
    ax.set_axis_off()
    return Pen(ax)
