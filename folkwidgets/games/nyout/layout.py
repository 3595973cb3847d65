"""Where the Nyout stations are on each board, as fractions of it: x from the left, y from the top."""

from math import cos, sin, tau
from typing import NamedTuple

from folkwidgets.rules.nyout import Options
from folkwidgets.rules.stations import RING

Point = tuple[float, float]

RADIUS = 0.41
STATION_SIZE = 0.09
JUNCTION_SIZE = 0.122

JUNCTIONS = ("N", "W", "S", "E", "C")
_CORNERS = [(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)]
"""N, W, S, E and N again. A Korean board starts at the bottom right."""


class Layout(NamedTuple):
    drawing: str
    stations: dict[str, Point]
    start: Point
    home: Point


def _on_circle(step: int) -> Point:
    return -sin(tau * step / 20), -cos(tau * step / 20)


def _on_square(step: int) -> Point:
    side, along = divmod(step - 1, 5)
    (x0, y0), (x1, y1), share = _CORNERS[side], _CORNERS[side + 1], (along + 1) / 5
    return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share


def _stations(ring: list[Point]) -> dict[str, Point]:
    offsets = dict(zip(RING, ring, strict=True))
    for arm in "NWSE":
        x, y = offsets[arm]
        offsets[f"{arm}1"] = (x * 0.66, y * 0.66)
        offsets[f"{arm}2"] = (x * 0.34, y * 0.34)
    offsets["C"] = (0, 0)
    return {name: (round(0.5 + RADIUS * x, 4), round(0.5 + RADIUS * y, 4)) for name, (x, y) in offsets.items()}


STATIONS = _stations([_on_circle(step) for step in range(1, 21)])
ROUND = Layout("board", STATIONS, start=(0.135, 0.1), home=(0.77, 0.075))
SQUARE = Layout("board-square", _stations([_on_square(step) for step in range(1, 21)]), (0.765, 0.5), (0.5, 0.765))
LAYOUTS = {"round": ROUND, "square": SQUARE}


def is_korean(options: Options) -> bool:
    return options.bank and options.back_do


def layout_for(board: str | None, options: Options | None) -> Layout:
    """With no board chosen, the rules choose."""
    return LAYOUTS[board] if board else SQUARE if options and is_korean(options) else ROUND
