"""The picture that stands in for a widget where there is no kernel: on GitHub, in nbviewer and in exported HTML."""

import json
import textwrap
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageChops, ImageOps

from folkwidgets.drawing.fonts import any_script, legible
from folkwidgets.drawing.palette import INK
from folkwidgets.drawing.sprite_figures import figure_of
from folkwidgets.widgets.scene import Tree

if TYPE_CHECKING:
    from folkwidgets.widgets.widget import Widget

_INCHES = (6.4, 4.8)
_DOTS_AN_INCH = 64
_COLOURS = 48
_LETTERS_A_LINE = 64
_MOST_LINES = 4
_MARGIN = 8


@any_script()
def picture_of(widget: "Widget") -> bytes | None:
    """A PNG of its figure, or else of the things on its table or its cover. None if it has only words."""
    figure = Figure(_INCHES, _DOTS_AN_INCH, layout="constrained", facecolor="white")
    with widget._canvas.lock, legible(figure):
        try:
            widget._lay_out(figure)
        except NotImplementedError:
            figure.clear()
        words, tree = repr(widget), json.loads(widget._canvas.snapshot())["tree"]
    if not any(ax.has_data() or ax.texts or ax.artists for ax in figure.axes):
        if not (things := list(_things(tree))):
            return None
        _in_a_row(figure, things)
    # A reader gets the picture instead of the words. Those of several lines are a table, which the figure plots.
    if "\n" not in words:
        caption = textwrap.fill(words, _LETTERS_A_LINE, max_lines=_MOST_LINES, placeholder=" …")
        figure.axes[-1].set_anchor("S")
        figure.supxlabel(caption, color=INK, size=12)
    return small_png(_trimmed(_painted(figure).convert("RGB")))


def small_png(image: Image.Image) -> bytes:
    """With a palette, a board takes a fifth of the bytes."""
    file = BytesIO()
    image.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(file, "png", optimize=True)
    return file.getvalue()


def _things(tree: Tree) -> Iterator[str]:
    if {"fw-die", "fw-bone", "fw-stick", "fw-coin", "fw-cover"} & set(
        tree.get("class", "").split()
    ) and ":sprite" in tree:
        yield tree[":sprite"]
    for child in tree.values():
        if isinstance(child, dict):
            yield from _things(child)


def _in_a_row(figure: Figure, sprites: list[str]) -> None:
    figure.clear()
    figure.set_figheight(2.2)
    ax, left = figure.add_subplot(), 0.0
    for image in map(_sprite, sprites):
        right = left + image.width / image.height
        ax.imshow(image, extent=(left, right, 0, 1))
        left = right + 0.1
    ax.set(xlim=(-0.1, left), ylim=(0, 1))
    ax.set_axis_off()


@cache
def _sprite(name: str) -> Image.Image:
    figure = figure_of(name)
    figure.set_dpi(200 / figure.get_figheight())
    return _painted(figure)


def _painted(figure: Figure) -> Image.Image:
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombytes("RGBA", size, pixels)


def _trimmed(image: Image.Image) -> Image.Image:
    """`bbox_inches="tight"` would draw the figure twice."""
    return ImageOps.expand(image.crop(ImageChops.invert(image).getbbox()), _MARGIN, "white")
