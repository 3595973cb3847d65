"""Where the Nyout stations are, as fractions of the square board: x from the left, y from the top."""

from math import cos, sin, tau

RADIUS = 0.41
STATION_SIZE = 0.09
JUNCTION_SIZE = 0.122

RING = ("1", "2", "3", "4", "W", "6", "7", "8", "9", "S", "11", "12", "13", "14", "E", "16", "17", "18", "19", "N")
JUNCTIONS = ("N", "W", "S", "E", "C")


def _stations() -> dict[str, tuple[float, float]]:
    offsets = {name: (-sin(tau * n / 20), -cos(tau * n / 20)) for n, name in enumerate(RING, start=1)}
    for arm in "NWSE":
        x, y = offsets[arm]
        offsets[f"{arm}1"] = (x * 0.66, y * 0.66)
        offsets[f"{arm}2"] = (x * 0.34, y * 0.34)
    offsets["C"] = (0, 0)
    return {name: (round(0.5 + RADIUS * x, 4), round(0.5 + RADIUS * y, 4)) for name, (x, y) in offsets.items()}


STATIONS: dict[str, tuple[float, float]] = _stations()
