"""Nyout's board: its 29 stations, and the ways from one to the next."""

from functools import cache

START, HOME = "start", "home"

RING = ("1", "2", "3", "4", "W", "6", "7", "8", "9", "S", "11", "12", "13", "14", "E", "16", "17", "18", "19", "N")
ACROSS = ("W", "W1", "W2", "C", "E2", "E1", "E")
UP = ("S", "S1", "S2", "C", "N2", "N1", "N")
STATIONS = tuple(dict.fromkeys(RING + ACROSS + UP))

MERGES = ("C", "E", "N")
"""The stations that two ways lead into. A state remembers which way their pieces came (N4, N15)."""

USUAL_WAYS_IN = ("S2", "14", "19")
OTHER_WAYS_IN = ("W2", "E1", "N1")

_RING_LINE = (START, *RING, HOME)
_ACROSS_LINE = ACROSS + _RING_LINE[_RING_LINE.index("E") + 1 :]
_UP_LINE = (*UP, HOME)


def _lines(origin: str, forced: bool, from_west: bool) -> list[tuple[str, ...]]:
    """A piece keeps to one line for its whole move, so it turns only where it has stopped (N1)."""
    if origin == "C":  # N4
        return [_UP_LINE, _ACROSS_LINE] if from_west and not forced else [_UP_LINE]
    if origin in ("W", "S"):  # N2
        cross = _ACROSS_LINE if origin == "W" else _UP_LINE
        return [cross] if forced else [cross, _RING_LINE]
    return [next(line for line in (_RING_LINE, _ACROSS_LINE, _UP_LINE) if origin in line)]  # N3


@cache
def paths(origin: str, steps: int, forced: bool, from_west: bool, reach: bool) -> tuple[tuple[str, ...], ...]:
    """Each way to go `steps` forward, as the places stepped on."""
    found = []
    for line in _lines(origin, forced, from_west):
        ahead = line[line.index(origin) + 1 :]
        if reach:  # N5
            ahead = tuple(place for place in ahead if place != "N")
        found.append(ahead[:steps])
    return tuple(found)


def step_back(origin: str, ways_in: tuple[str, ...]) -> str:
    """Where a back-do leads (N14, N15)."""
    if origin in MERGES:
        return ways_in[MERGES.index(origin)]
    if origin == "1":
        return "N"
    line = next(line for line in (RING, ACROSS, UP) if origin in line)
    return line[line.index(origin) - 1]


def way_in(station: str, last: str) -> str:
    """The way that a piece counts as having come into a merge, when its last step was from `last` (N15)."""
    merge = MERGES.index(station)
    return OTHER_WAYS_IN[merge] if last in (OTHER_WAYS_IN[merge], "E2") else USUAL_WAYS_IN[merge]
