"""A sheep's knucklebone (astragalus) on each of its four faces. The pulley, with its two horns, is on the left."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from matplotlib.axes import Axes
from matplotlib.path import Path

from folkwidgets.drawing.colours import Colours, colour_for_each
from folkwidgets.drawing.palette import SHADOW
from folkwidgets.drawing.pen import Pen, mix, sheet
from folkwidgets.drawing.relief import Field, Relief, blur, cushion, light, mound, ridge
from folkwidgets.drawing.shapes import curve, moved

_IVORY = ("#46301c", "#7d5f3e", "#b1956c", "#d9c5a0", "#f0e4c8", "#fdf8ea")

# A face is its outline, its height map, and where handling has stained it.
_Face = tuple[Path, Field, Field]


def _dos() -> _Face:
    outline = curve(
        "-43,-17 -37,-26 -24,-27.5 -10,-24 3,-22.5 16,-24.5 29,-27 39,-22 42,-11 39,0 41,11 38,22 28,26.5 15,23.5"
        " 2,22.5 -11,25 -25,28 -36,26 -40,17 -36,8 -32,0 -37,-8",
        closed=True,
    )
    creases = ridge("-19,-22 -25,-11 -26,0 -25,11 -19,22", 2.8) + 0.7 * ridge("22,-21 27,-10 28,0 27,10 22,21", 2.6)
    horns = mound(-34, -18, 9, 8) + mound(-32, 18, 9, 8) + 0.7 * (mound(33, -15, 8, 9) + mound(33, 15, 8, 9))
    height = cushion(outline, 12) + 17 * mound(1, 0, 23, 19, 2.3) + 4 * horns - 1.6 * creases
    return outline, height, 0.1 * creases - 0.07 * mound(0, 0, 20, 16)


def _creux() -> _Face:
    outline = curve(
        "-40,-17 -36,-26 -24,-28 -10,-25 4,-21.5 16,-23.5 28,-27 38,-22.5 41,-12 38,0 42,11 39,22 29,27 16,24"
        " 4,22 -9,24.5 -24,28 -37,26 -43,17 -38,7 -32,-1 -36,-8",
        closed=True,
    )
    rails = ridge("-32,-17 -20,-18 -6,-17", 7.5) + ridge("-34,17 -20,18 -6,17", 7.5)
    knobs = mound(30, -14, 10, 10) + mound(31, 14, 10, 10)
    groove = ridge("-36,-1 -22,0 -8,0", 6.5)
    pit = mound(4, 0, 16, 11.5, 3.2)
    height = (
        cushion(outline, 10)
        + 5 * rails
        + 6 * knobs
        - 3.5 * groove
        - 5 * pit
        - 6 * mound(4, 0, 12, 8)
        - 1.5 * ridge("20,0 30,0 40,0", 4)
    )
    return outline, height, 0.2 * pit + 0.2 * mound(5, 1, 12, 9) + 0.08 * groove


def _i() -> _Face:
    outline = curve(
        "-43,-3 -39,-15 -27,-20 -13,-17.5 1,-13.5 15,-13 28,-16.5 38,-13.5 42,-2 39,11 29,16.5 16,14.5 3,14.5"
        " -10,16.5 -23,19.5 -34,18 -39,9",
        closed=True,
    )
    dish = ridge("-27,0 0,0 28,0", 7.5, 4)
    rim = ridge("-17,-12 -28,-14 -36,-6 -34,7 -26,13", 3.5) + ridge("28,-10 35,-5 35,5 28,10", 3.2)
    height = cushion(outline, 6.5) - 0.7 * blur(dish, 1.5) + 1.3 * rim
    return outline, height, -0.015 * dish


def _s() -> _Face:
    outline = curve(
        "-43,-1 -39,-14 -27,-20 -13,-18 0,-13 12,-12 24,-16 35,-17 42,-9 43,3 38,14 26,20 12,18 0,13.5 -12,12.5"
        " -24,16 -36,15",
        closed=True,
    )
    groove = ridge("-27,5 -30,-2 -24,-8.5 -13,-7.5 0,0 13,7.5 24,8.5 30,2 27,-5", 3.9, 2.6)
    height = cushion(outline, 8) + 3 * mound(-16, 4, 8, 6) + 3 * mound(16, -4, 8, 6) - 5 * groove
    return outline, height, 0.36 * groove


FACES: dict[str, Callable[[], _Face]] = {"dos": _dos, "creux": _creux, "i": _i, "s": _s}


def _shades(colour: str) -> tuple[str, ...]:
    return (*(mix(colour, SHADOW, share) for share in (0.8, 0.6, 0.38, 0.16, 0)), mix(colour, "#ffffff", 0.3))


@lru_cache(maxsize=32)
def _relief(face: str, tint: str | None) -> Relief:
    outline, height, stain = FACES[face]()
    return light(outline, height, _shades(tint) if tint else _IVORY, 18, stain)


def bone(pen: Pen, face: str, tint: str | None = None) -> None:
    """One bone, lying left to right within 50 of the pen's origin."""
    relief = _relief(face, tint)
    pen.shadow(moved(relief.outline, scale=0.99), 4.5, alpha=0.55)  # No offset: it must look right at any angle.
    relief.paint(pen)
    pen.line(relief.outline, mix(tint, SHADOW, 0.7) if tint else "#5e4123", 1, 0.9)


def draw_bones(ax: Axes, faces: Sequence[str], chosen: Collection[int] = (), *, color: Colours = None) -> None:
    """Draw a row of knucklebones. ``chosen`` holds the positions, from 0, of those to frame.

    ``color`` is one colour, or a list with one for each bone.

    >>> from matplotlib.figure import Figure
    >>> draw_bones(Figure().add_subplot(), ["dos", "s"], color=["firebrick", None])
    """
    tints = colour_for_each("color", color, len(faces))
    for face in faces:
        if face not in FACES:
            raise ValueError(f"A bone shows {', '.join(FACES)}, not {face!r}.")
    pen = sheet(ax, 112 * max(len(faces), 1), 112, -56, -56)
    for n, face in enumerate(faces):
        if n in chosen:
            pen.at(112 * n).highlight(52)
        bone(pen.at(112 * n, turn=(-14, 9, -5, 16, -9)[n % 5]), face, tints[n])
