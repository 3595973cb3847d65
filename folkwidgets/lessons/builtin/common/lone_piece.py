"""A lone Nyout piece that must take every shortcut, and the board that lessons draw it on."""

from collections.abc import Container, Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from folkwidgets.drawing.palette import DARK_WOOD, GOLD, IVORY
from folkwidgets.games.nyout.layout import STATIONS
from folkwidgets.rules import nyout
from folkwidgets.rules.stations import HOME, START, paths
from folkwidgets.widgets.scene import Child, Node, el, picture
from folkwidgets.words import _, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SCORES = {throw.numbers[0]: chance for throw, chance in nyout.throw_chances(Fraction(1, 2), False).items()}
AGAIN = (4, 5)
SEEN = 0.005
"""A smaller share of the board would be written as 0%."""
SPOTS = {START: (0.11, 0.1), **STATIONS, HOME: (0.86, 0.11)}


def path(origin: str, score: int) -> tuple[str, ...]:
    (only,) = paths(origin, score, forced=True, from_west=False, reach=True)
    return only


def spot(place: str) -> dict[str, float]:
    x, y = SPOTS[place]
    return {"x": x, "y": y}


def place_name(place: str) -> str:
    return {START: _("the start"), HOME: _("the finish")}.get(place, place)


def points(places: tuple[str, ...]) -> str:
    """For an SVG that covers the board and is 100 wide."""
    return " ".join(f"{100 * SPOTS[place][0]:.1f},{100 * SPOTS[place][1]:.1f}" for place in places)


def trail(places: tuple[str, ...]) -> Node:
    return el("polyline.lone-trail", points=points(places))


def station_names(aside: Container[str] = ()) -> Node:
    """Those that something is written on have their name beside them."""
    names = (el("span.lone-name", place, css=spot(place), data_aside=place in aside) for place in STATIONS)
    return el(".lone-spots", names)


def board(lines: Iterable[Node], *layers: Child, **attributes: Any) -> Node:
    drawn = el("svg", lines, viewBox="0 0 100 100", aria_hidden="true")
    return el(".lone-board", picture("", "board"), drawn, layers, **attributes)


def plot_board(ax: "Axes", shares: Mapping[str, float], title: str) -> None:
    for place, (x, y) in SPOTS.items():
        share = shares.get(place, 0)
        ax.scatter(x, y, 300, color=GOLD if share >= SEEN else IVORY, edgecolors=DARK_WOOD, linewidths=0.5 + 6 * share)
        ax.text(x, y, percent(share) if share >= SEEN else "", ha="center", va="center", size=6)
        ax.annotate(place_name(place), (x, y), (7, 7), textcoords="offset points", size=6, weight="bold")
    ax.set(xlim=(0, 1), ylim=(1, 0), aspect="equal")
    ax.set_title(title, size=9)
    ax.set_axis_off()
