"""The Nyout board: a cross in a circle or in a square, painted on wood."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import atan2, degrees, sin
from typing import Protocol

from matplotlib.axes import Axes

from folkwidgets.drawing.colours import Colour, Colours, checked_colour, colour_for_each
from folkwidgets.drawing.fonts import legibly
from folkwidgets.drawing.palette import DARK_WOOD, FELT, GOLD, INDIGO, INK, IVORY, LIGHT_WOOD, PAPER, SHADOW, VERMILION
from folkwidgets.drawing.pen import Pen, mix, sheet
from folkwidgets.drawing.pieces import piece
from folkwidgets.drawing.shapes import Point, box, curve, flower, moved, oval, pairs, polar, polyline, rounded, together
from folkwidgets.games.nyout.layout import (
    JUNCTION_SIZE,
    JUNCTIONS,
    LAYOUTS,
    RADIUS,
    ROUND,
    SQUARE,
    STATION_SIZE,
    STATIONS,
    Layout,
    layout_for,
)
from folkwidgets.rules.options import one_of
from folkwidgets.rules.stations import ACROSS, RING, UP
from folkwidgets.words import _, pgettext

_TRACK = "#5b3a20"
_STATION = 50 * STATION_SIZE
_JUNCTION = 50 * JUNCTION_SIZE


class Position(Protocol):
    @property
    def pieces(self) -> Sequence[Sequence[str]]: ...


def centre(station: str, layout: Layout = ROUND) -> Point:
    """Where a station is on a board 100 wide."""
    x, y = layout.stations[station]
    return 100 * x, 100 * y


def tray(place: str, side: int, n: int = 0) -> Point:
    """Where a side's nth piece waits: to the left of the board at ``start``, to its right at ``home``."""
    column = 8.5 * side + 7
    return (-column if place == "start" else 100 + column), 14 + 9 * n


def margin(sides: int) -> float:
    """The room that a tray needs beside the board."""
    return 8.5 * sides + 5.5


def tray_box(place: str, sides: int) -> tuple[float, float, float, float]:
    """A tray's left, top, right and bottom."""
    near, far = 1.75, margin(sides) - 1.75
    return (-far, 7.5, -near, 47.5) if place == "start" else (100 + near, 7.5, 100 + far, 47.5)


def _wood(pen: Pen, tint: str | None) -> None:
    pen.fill(box(0, 0, 100, 100, 5), mix(tint, SHADOW, 0.5) if tint else "#6b4223")
    pen.line(box(0.5, 0.5, 99.5, 99.5, 4.6), "#a87646", 0.35)
    face = box(1.6, 1.6, 98.4, 98.4, 3.6)
    pen.fill(face, tint or "#d3a96f")
    pale, dark = (mix(tint, IVORY, 0.2), mix(tint, SHADOW, 0.4)) if tint else ("#e9c890", DARK_WOOD)
    within = pen.inside(face)
    for start, colour, width, alpha in ((0, pale, 2.4, 0.3), (1, dark, 0.2, 0.25), (2, dark, 0.9, 0.08)):
        rows = [n * 1.9 + sin(n * 2.7) for n in range(start, 54, 3)]
        lines = [[(x, y + 1.5 * sin(x / 19 + y / 13) + 0.4 * sin(x + y)) for x in range(0, 101, 25)] for y in rows]
        within.line(together(*map(curve, lines)), colour, width, alpha)
    within.haze(face, "#4a2a12", 5, 0.35, 5)


def _corner(pen: Pen) -> None:
    """A corner plate, as on a Korean chest."""
    edge = pairs("0,0 13,0 13,2.2 10,2.4 10.5,6 6.6,5.4 8.2,8.2 5.4,6.6 6,10.5 2.4,10 2.2,13 0,13")
    plate = rounded(edge, 1.8)
    pen.fill(moved(plate, 0.15, 0.15), SHADOW, 0.25)
    pen.fill(plate, "#7a4d28", edge=_TRACK, width=0.2)
    pen.fill(moved(flower(1.9, 4, 0.4), 3.3, 3.3, turn=45), "#e4c078")


def _blossom(pen: Pen) -> None:
    pen.fill(flower(1, 5, 0.5), "#ecc0ac", edge="#d08d75", width=0.09)
    pen.fill(flower(0.36, 5, 0.3), "#c9705a")


def _sprig(pen: Pen) -> None:
    """A plum branch, pale enough never to be taken for a piece."""
    pen.line(curve("-7,7 -3.5,2.5 0.5,0.8 3,-3.5 7,-6.5"), "#c4a67e", 0.6)
    pen.line(together(curve("-3.5,2.5 -4.2,-1.5 -3,-5.5"), curve("0.5,0.8 3.5,2 6.5,1.5")), "#c4a67e", 0.38)
    for x, y, size in ((-3.8, -2.6, 2), (2.8, -3, 2.5), (3.6, 2.8, 1.7)):
        _blossom(pen.at(x, y, size, 40 * x))
    pen.fill(together(oval(7, -6.5, 0.7), oval(-3, -6, 0.6), oval(7, 1.4, 0.55), oval(-5, 5.6, 0.6)), "#dfa088")


def _arrow(pen: Pen, through: Sequence[Point], colour: str, width: float = 0.7) -> None:
    pen.line(curve(through), colour, width)
    (x0, y0), (x, y) = through[-2:]
    head = polyline(pairs("2.6,0 -1,1.9 -0.3,0 -1,-1.9"), closed=True)
    pen.fill(moved(head, x, y, width, degrees(atan2(y - y0, x - x0))), colour, edge=colour, width=0.2)


def _ways(pen: Pen, layout: Layout) -> None:
    north, west, south, east = (centre(corner, layout) for corner in "NWSE")
    cross = together(polyline([west, east]), polyline([north, south]))
    ring = oval(50, 50, 100 * RADIUS) if layout is ROUND else polyline([north, west, south, east], closed=True)
    for way, colour in ((cross, mix(VERMILION, _TRACK, 0.25)), (ring, _TRACK)):
        pen.line(way, _TRACK, 3.7)
        pen.line(way, "#e4c078", 3.1)
        pen.line(way, colour, 2.7)
    chevrons = []
    for route in (RING, ACROSS, UP):
        for here, there in pairwise(route):
            (x0, y0), (x1, y1) = centre(here, layout), centre(there, layout)
            share = 0.5 + 0.06 * ((here in JUNCTIONS) - (there in JUNCTIONS))
            x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
            if route is RING and layout is ROUND:  # Out from the chord to the arc.
                x, y = 50 + (x - 50) * 1.0125, 50 + (y - 50) * 1.0125
            head = polyline(pairs("0.85,0 -0.7,0.95 -0.35,0 -0.7,-0.95"), closed=True)
            chevrons.append(moved(head, x, y, turn=degrees(atan2(y1 - y0, x1 - x0))))
    pen.fill(together(*chevrons), IVORY)


def _way_in_and_out(pen: Pen, layout: Layout, way_in: str, way_out: str) -> None:
    _arrow(pen, pairs(way_in), FELT, 0.85)
    pen.fill(oval(*pairs(way_in)[0], 1.3), FELT)
    _arrow(pen, pairs(way_out), VERMILION, 0.85)
    house = pen.at(100 * layout.home[0], 100 * layout.home[1] - 0.3)
    house.fill(box(-2.2, -0.8, 2.2, 2.9), PAPER, edge=_TRACK, width=0.35)
    house.fill(box(-0.8, 0.7, 0.8, 2.9), _TRACK)
    house.fill(rounded(pairs("-4.3,-1.4 -2.5,-1.5 -1.6,-3.1 1.6,-3.1 2.5,-1.5 4.3,-1.4 3,0 -3,0"), 0.6), VERMILION)


def _stations(pen: Pen, layout: Layout) -> None:
    plain = [centre(name, layout) for name in STATIONS if name not in JUNCTIONS]
    discs = together(*(oval(x, y, _STATION - 0.2) for x, y in plain))
    pen.fill(moved(discs, 0.15, 0.5), SHADOW, 0.25)
    pen.fill(discs, IVORY, edge=_TRACK, width=0.45)
    pen.line(together(*(oval(x, y, _STATION - 1.1) for x, y in plain)), LIGHT_WOOD, 0.22)
    pen.line(oval(*centre("1", layout), _STATION - 0.55), FELT, 1.1)
    for name in JUNCTIONS:
        here = pen.at(*centre(name, layout), _JUNCTION)
        colour = {"N": VERMILION, "C": GOLD}.get(name, FELT)
        here.fill(oval(0.02, 0.09, 1), SHADOW, 0.28)
        here.fill(oval(0, 0, 0.97), colour, edge=_TRACK, width=0.07)
        here.fill(flower(0.87, 12, 0.72), INDIGO if name == "C" else "#e9c77d")
        here.fill(oval(0, 0, 0.66), IVORY, edge=colour, width=0.05)
        here.fill(flower(0.54, 8, 0.5), mix(IVORY, colour, 0.17))


def board(pen: Pen, tint: str | None = None) -> None:
    """The empty board, from the pen's origin to (100, 100)."""
    _wood(pen, tint)
    for quarter in range(4):
        _corner(pen.at(50, 50, turn=90 * quarter).at(-48.4, -48.4))
    pen.fill(oval(50, 50, 100 * RADIUS), "#f3e7cd")
    pen.line(oval(50, 50, 100 * RADIUS - 6.6), LIGHT_WOOD, 0.18, 0.7)
    for quarter in range(4):
        _sprig(pen.at(50, 50).at(*polar(22.5, 45 + 90 * quarter), 0.95, 90 * quarter + 80))
    _ways(pen, ROUND)
    _way_in_and_out(pen, ROUND, "20.4,8.7 24,5.9 28,5.3 31.5,6.3", "55.5,5.4 60,3.9 65,3.9 70,5.2")
    _stations(pen, ROUND)


def square_board(pen: Pen, tint: str | None = None) -> None:
    """The board that Korean families use. Its stations and ways are those of the round one."""
    _wood(pen, tint)
    pen.fill(box(9, 9, 91, 91), "#f3e7cd")
    for x, y, turn in ((50, 25, 40), (25, 50, 130)):
        _sprig(pen.at(x, y, 0.95, turn))
    _ways(pen, SQUARE)
    _way_in_and_out(pen, SQUARE, "77.5,57.5 78.5,62 81,66.5 84.3,69.6", "72,85 66.5,82.5 61.5,80 57.5,78.6")
    _stations(pen, SQUARE)


def empty_board(pen: Pen, layout: Layout, tint: str | None = None) -> None:
    (board if layout is ROUND else square_board)(pen, tint)


def stack(pen: Pen, side: int, count: int, x: float, y: float, tint: str | None = None) -> None:
    """Tied pieces, each a little higher than the one under it."""
    for n in range(count):
        rise = n - (count - 1) / 2
        piece(pen.at(x + 1.5 * rise, y - 2.5 * rise, 0.092), side, tint)


def set_out(
    pen: Pen, pieces: Sequence[Sequence[str]], tints: Sequence[str | None] = (), layout: Layout = ROUND
) -> None:
    """Put each side's pieces on their stations, or in the trays beside the board."""
    for place, word in (("start", pgettext("a place on the board", "Start")), ("home", _("Home"))):
        left, top, right, bottom = tray_box(place, len(pieces))
        pen.fill(box(left, top, right, bottom, 3), "#efe1c4", edge=LIGHT_WOOD, width=0.4)
        pen.write((left + right) / 2, top - 3.5, word, 3.6, INK, room=right - left)
    for side, places in enumerate(pieces):
        tint = tints[side] if tints else None
        for place, count in Counter(places).items():
            if place in STATIONS:
                stack(pen, side, count, *centre(place, layout), tint)
            else:
                for n in range(count):
                    piece(pen.at(*tray(place, side, n), 0.08), side, tint)


def label(pen: Pen, hidden: Sequence[str] = (), layout: Layout = ROUND) -> None:
    for name in STATIONS:
        if name not in hidden:
            pen.write(*centre(name, layout), name, 4 if name in JUNCTIONS else 3, _TRACK, bold=name in JUNCTIONS)


@legibly
def draw_board(
    ax: Axes,
    state: Position | None = None,
    *,
    color: Colour | None = None,
    piece_color: Colours = None,
    board: str | None = None,
) -> None:
    """Draw the Nyout board and, given a state, its pieces: those to start on the left, those home on the right.

    ``color`` is that of the wood. ``piece_color`` is a list with a colour for each side.
    ``board`` is "round" or "square". By default it is square under Korean rules.

    >>> from matplotlib.figure import Figure
    >>> from folkwidgets.rules import nyout
    >>> draw_board(Figure().add_subplot(), nyout.start(), color="slategray", piece_color=["white", "black"])
    """
    pieces = () if state is None else state.pieces
    wood = checked_colour("color", color)
    tints = colour_for_each("piece_color", piece_color, len(pieces)) if pieces else ()
    beside = margin(len(pieces)) if pieces else 1
    pen = sheet(ax, 100 + 2 * beside, 102, -beside, -1)
    layout = layout_for(None if board is None else one_of("board", board, LAYOUTS), getattr(state, "options", None))
    empty_board(pen, layout, wood)
    label(pen, [place for places in pieces for place in places], layout)
    if pieces:
        set_out(pen, pieces, tints, layout)
