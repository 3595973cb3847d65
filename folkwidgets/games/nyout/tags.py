"""Where the coach's tags go on the Nyout board: beside their stations, clear of the pieces and of each other.

Sizes are fractions of a phone's board. On a larger one the tags are smaller, and fit all the better.
"""

from collections.abc import Iterable
from math import cos, hypot, sin, tau
from typing import NamedTuple

from folkwidgets.games.nyout.layout import Layout, Point

_REACH = 0.05
"""From the middle of a station to the edge of its tag, as in review.css."""
_NEAR = 0.275
"""The widest tag cannot meet anything whose middle is farther than this from its station."""
_MARGIN = 0.02
"""The felt round the board that a tag may use."""
_DIRECTIONS = [(cos(tau * n / 16), sin(tau * n / 16)) for n in range(16)]
# Each is a point on the edge of a square, so that a tag slides round its station and always touches it.
_SIDES = [(round(x / max(abs(x), abs(y)), 1), round(y / max(abs(x), abs(y)), 1)) for x, y in _DIRECTIONS]


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def shared_with(self, other: "_Box") -> float:
        across = (self.width + other.width) / 2 - abs(self.x - other.x)
        if across <= 0:
            return 0
        down = (self.height + other.height) / 2 - abs(self.y - other.y)
        return min(across, self.width, other.width) * max(0, min(down, self.height, other.height))


_ROOM = _Box(0.5, 0.5, 1 + 2 * _MARGIN, 1 + 2 * _MARGIN)


class Tags:
    """Gives each tag in turn the best place that is left, so ask for those that matter most first."""

    def __init__(self, pieces: Iterable[Point], layout: Layout) -> None:
        start = layout.start
        self._stations = [_Box(x, y, 0.085, 0.085) for x, y in layout.stations.values()]
        waiting_count = _Box(start[0] + 0.04, start[1] + 0.04, 0.055, 0.055)
        self._taken = [waiting_count, *(_Box(x, y, 0.085, 0.085) for x, y in pieces)]

    def worth(self, at: Point, starred: bool) -> dict[str, float]:
        return self._place(at, 0.15 if starred else 0.118, 0.054, outward=-1)

    def danger(self, at: Point) -> dict[str, float]:
        return self._place(at, 0.064, 0.042, outward=1)

    def _place(self, at: Point, width: float, height: float, outward: int) -> dict[str, float]:
        x, y = at
        taken, stations = (
            [each for each in boxes if abs(each.x - x) < _NEAR and abs(each.y - y) < _NEAR]
            for boxes in (self._taken, self._stations)
        )

        def box(side: Point) -> _Box:
            dx, dy = side
            reach = _REACH / hypot(dx, dy)
            return _Box(x + dx * (reach + width / 2), y + dy * (reach + height / 2), width, height)

        def harm(side: Point) -> float:
            tag = box(side)
            hidden = sum(map(tag.shared_with, taken)) + width * height - tag.shared_with(_ROOM)
            # With room to spare, dangers make one ring outside the stations and chances another inside.
            astray = -outward * (side[0] * (x - 0.5) + side[1] * (y - 0.5)) / hypot(*side)
            return 8 * hidden + sum(map(tag.shared_with, stations)) + 0.001 * astray

        dx, dy = side = min(_SIDES, key=harm)
        self._taken.append(box(side))
        return {"x": x, "y": y, "dx": dx, "dy": dy, "slant": round(1 / hypot(dx, dy), 1)}
