"""A Nyout board to play on, with its counters."""

from itertools import pairwise
from math import atan2, cos, sin, tau

from folkwidgets.drawing.paper.faces import faces
from folkwidgets.drawing.paper.flow import Sheet
from folkwidgets.drawing.paper.marks import (
    BLACK,
    BOLD,
    DARK,
    SMALL,
    WHITE,
    Mark,
    Shape,
    Style,
    circle,
    line,
    moved,
    polygon,
    rectangle,
    words,
)
from folkwidgets.games.nyout.layout import JUNCTIONS, RADIUS, STATIONS
from folkwidgets.rules import nyout
from folkwidgets.rules.stations import ACROSS, RING, UP
from folkwidgets.tallies import recordings
from folkwidgets.words import _

STATION, JUNCTION = 27.0, 32.0
"""Radii. A station is 19 mm across, which holds a one-cent coin, of a dollar or of a euro."""
_REACH = 226.0
_HALF = _REACH + JUNCTION
_COUNTER = 40.0


def board(sheet: Sheet) -> None:
    sheet.add(2 * _HALF, [*moved(_board(), sheet.width / 2, _HALF), *_corners(sheet.width)])
    rules = _(
        "Throw four sticks, and move one piece by the score: your own, or a rival’s that is on the board. Follow the "
        "arrows, and turn only if the piece has stopped on W, S or C. Stop on a rival, and it goes back to the start. "
        "Stop on your own, and the two move as one; never three. A 4, a 5 or a capture earns another throw. A piece is "
        "home when it reaches or passes N. Bring all yours home to win."
    )
    sheet.text(rules, Style(8.5), gap=8)
    scores, wide = recordings.sticks().outcomes, sheet.width / 5
    marks: list[Mark] = []
    for n, each in enumerate(scores):
        marks += faces(each.sprites, (n + 0.5) * wide + 8, 15, 28, align=1)
        marks.append(words((n + 0.5) * wide + 14, 15, f"= {each.label}", Style(13, bold=True)))
    sheet.add(30, marks, gap=9)
    sheet.text(_("White is flat side up. Cut out the counters below, or play with small coins."), SMALL, gap=4)
    sheet.add(_COUNTER, _counters(sheet.width), gap=7)


def _place(station: str) -> tuple[float, float]:
    x, y = STATIONS[station]
    return (x - 0.5) * _REACH / RADIUS, (y - 0.5) * _REACH / RADIUS


def _radius(station: str) -> float:
    return JUNCTION if station in JUNCTIONS else STATION


def _arrowhead(x: float, y: float, angle: float, size: float = 4.6) -> Shape:
    corners = ((x + size * cos(angle + turn), y + size * sin(angle + turn)) for turn in (0, 2.3, -2.3))
    return Shape(polygon(*corners), 0.5, fill=BLACK)


def _board() -> list[Mark]:
    marks: list[Mark] = []
    for route in (RING, ACROSS, UP):
        for here, there in pairwise(route):
            (x, y), (to_x, to_y) = _place(here), _place(there)
            angle, shift = atan2(to_y - y, to_x - x), (_radius(here) - _radius(there)) / 2 - 0.7
            marks.append(line((x, y), (to_x, to_y), stroke=1.2, grey=BLACK))
            marks.append(_arrowhead((x + to_x) / 2 + shift * cos(angle), (y + to_y) / 2 + shift * sin(angle), angle))
    for station in STATIONS:
        x, y = _place(station)
        marks.append(Shape(circle(x, y, _radius(station) - 0.7), 1.3, fill=WHITE))
        if station in JUNCTIONS:
            marks.append(Shape(circle(x, y, JUNCTION - 5), 0.6))
        marks.append(words(x, y, station, Style(15, True) if station in JUNCTIONS else Style(10, grey=DARK), 0.5))
    marks.append(words(-92, -92, "Nyout", Style(24, bold=True), align=0.5))
    return marks


def _corners(wide: float) -> list[Mark]:
    """The start and home, each with an arrow between it and the board."""
    middle, (first_x, first_y) = wide / 2, _place(RING[0])
    marks: list[Mark] = []
    for x, side, label in ((0, 1, _("start")), (wide, -1, _("home"))):
        corner = polygon((x, 0), (x + 128 * side, 0), (x + 128 * side, 22), (x + 30 * side, 118), (x, 118))
        marks += [Shape(corner, 0.9), words(x + 8 * side, 13, label.capitalize(), BOLD, align=(1 - side) / 2)]
    tip = (middle + first_x - STATION - 3, _HALF + first_y - 13)
    marks += [line((128, 11), tip, stroke=1.2, grey=BLACK), _arrowhead(*tip, atan2(tip[1] - 11, tip[0] - 128))]
    marks += [line((middle + 19, 6), (wide - 133, 6), stroke=1.2, grey=BLACK), _arrowhead(wide - 134, 6, 0)]
    return marks


def _token(side: int) -> list[Shape]:
    if side == 0:
        return [Shape(circle(0, 0, 13), 1.6), Shape(circle(0, 0, 6), 0, fill=BLACK)]
    if side == 1:
        return [Shape(rectangle(-12, -12, 24, 24), 1.6), Shape(rectangle(-6, -6, 12, 12), 1.2)]
    corners = [(17 * sin(tau * n / 3), 4 - 17 * cos(tau * n / 3)) for n in range(3)]
    return [
        Shape(polygon(*corners), 1.6),
        Shape(polygon(*((x / 3, 4 + (y - 4) / 3) for x, y in corners)), 0, fill=DARK),
    ]


def _counters(wide: float) -> list[Mark]:
    """Enough for two sides or for three."""
    two, three = (nyout.start(players=players).options.pieces for players in (2, 3))
    sides = [0] * two + [1] * two + [2] * three
    left = (wide - _COUNTER * len(sides)) / 2
    marks: list[Mark] = [Shape(rectangle(left, 0, _COUNTER * len(sides), _COUNTER), 0.5, DARK, dashed=True)]
    for n, side in enumerate(sides):
        x = left + n * _COUNTER
        marks += [line((x, 0), (x, _COUNTER), stroke=0.5, grey=DARK, dashed=True)] if n else []
        marks += moved(_token(side), x + _COUNTER / 2, _COUNTER / 2)
    return marks
