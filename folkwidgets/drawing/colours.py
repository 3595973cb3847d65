"""Checks the colours that a caller gives to a drawing function."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from matplotlib.colors import is_color_like, to_hex, to_rgb, to_rgba

from folkwidgets.rules import options as check

Colour: TypeAlias = str | tuple[float, float, float]
Colours: TypeAlias = Colour | Sequence[Colour | None] | None

_MAY_BE = "an opaque matplotlib colour, such as 'teal' or '#008080'"


def checked_colour(name: str, value: Any) -> str | None:
    """None stands for our own colour. Shading is painted in layers, so one that lets light through is refused."""
    if value is None:
        return None
    if not is_color_like(value) or to_rgba(value)[3] < 1:
        check.refuse(name, _MAY_BE, value)
    return to_hex(value)


def colour_for_each(name: str, value: Any, count: int) -> Sequence[str | None]:
    """From one colour for all, or a list of `count`."""
    if not check.is_list(value) or (isinstance(value, tuple) and is_color_like(value)):
        return [checked_colour(name, value)] * count
    if len(value) != count:
        check.refuse(name, f"one colour, or a list of {count}", value)
    return [checked_colour(f"each of {name}", each) for each in value]


def is_dark(colour: str) -> bool:
    red, green, blue = to_rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue < 0.55
