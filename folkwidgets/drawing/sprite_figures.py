"""Draws each sprite on a figure of its own."""

from collections.abc import Callable
from functools import partial

from matplotlib.figure import Figure

from folkwidgets.drawing import covers
from folkwidgets.drawing.bones import bone
from folkwidgets.drawing.coins import coin
from folkwidgets.drawing.dice import die
from folkwidgets.drawing.palette import INK, LIGHT_WOOD
from folkwidgets.drawing.pen import Pen, mix, sheet
from folkwidgets.drawing.pieces import piece
from folkwidgets.drawing.shapes import box, together
from folkwidgets.drawing.sprites import COVER_SIZE, drawings_of, owner
from folkwidgets.drawing.sticks import stick
from folkwidgets.drawing.svg import to_svg


def _canvas(width: float, height: float, detail: float, centred: bool = False) -> tuple[Figure, Pen]:
    """``detail`` is the number of SVG units, to which everything is rounded, in one of the pen's."""
    figure = Figure(figsize=(width * detail / 72, height * detail / 72), frameon=False)
    figure.set_layout_engine("none")
    left, top = (-width / 2, -height / 2) if centred else (0, 0)
    return figure, sheet(figure.add_axes((0, 0, 1, 1)), width, height, left, top)


def _chart(pen: Pen, part: str) -> None:
    if part == "grid":
        pen.fill(together(*(box(0, y, 100, y + 0.5) for y in (0, 24.75, 49.75, 74.75))), INK, 0.16)
        pen.fill(box(0, 99.25, 100, 100), INK, 0.55)
    elif part == "bar":
        pen.fill(box(0, 0, 100, 100), LIGHT_WOOD)
        pen.fill(box(0, 0, 9, 100), mix(LIGHT_WOOD, "#ffffff", 0.22))
        pen.fill(box(90, 0, 100, 100), mix(LIGHT_WOOD, INK, 0.14))
    else:
        pen.fill(box(0, 0, 100, 100), INK)


def figure_of(name: str) -> Figure:
    """The figure for one of ``sprites.NAMES``."""
    if game := owner(name):
        drawing = drawings_of(game)[name]
        figure, pen = _canvas(drawing.width, drawing.height, drawing.detail, drawing.centred)
        game.load(drawing.paint)(pen, *drawing.arguments)
        return figure
    kind, _, which = name.partition("-")
    square = (100, 100, 4, True)
    recipes: dict[str, tuple[tuple[int, int, int, bool], Callable[[Pen], None]]] = {
        "die": ((100, 100, 6, True), partial(die, face=int(which) if which.isdigit() else None)),
        "bone": (square, partial(bone, face=which)),
        "coin": (square, partial(coin, face=which)),
        "piece": (square, lambda pen: piece(pen, int(which))),
        "stick": ((50, 250, 4, True), partial(stick, flat="flat" in which, marked="marked" in which)),
        "chart": ((100, 100, 4, False), partial(_chart, part=which)),
        "cover": (COVER_SIZE, covers.puzzles if which == "puzzles" else covers.throws),
    }
    size, paint = recipes[kind]
    figure, pen = _canvas(*size)
    paint(pen)
    return figure


def render(name: str) -> str:
    return to_svg(figure_of(name), name, stretch=name.startswith("chart-"))
