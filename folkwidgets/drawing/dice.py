"""Ivory dice, seen from above."""

from collections.abc import Collection, Sequence

from matplotlib.axes import Axes

from folkwidgets.drawing.colours import Colours, colour_for_each, is_dark
from folkwidgets.drawing.palette import INK, IVORY, SHADOW, VERMILION
from folkwidgets.drawing.pen import Pen, mix, sheet
from folkwidgets.drawing.shapes import box, curve, moved, oval, pairs, together

PIPS = {
    1: "0,0",
    2: "-1,1 1,-1",
    3: "-1,1 0,0 1,-1",
    4: "-1,-1 1,-1 -1,1 1,1",
    5: "-1,-1 1,-1 0,0 -1,1 1,1",
    6: "-1,-1 1,-1 -1,0 1,0 -1,1 1,1",
}
_IVORY_SHADES = ("#7d6544", "#cdb78f", "#f6ecd6", "#f8f0de", "#fffdf7", "#ffffff")


def _shades(colour: str) -> tuple[str, ...]:
    darker = (mix(colour, SHADOW, share) for share in (0.6, 0.3, 0.03, 0))
    return (*darker, mix(colour, "#ffffff", 0.18), mix(colour, "#ffffff", 0.5))


def die(pen: Pen, face: int | None, tint: str | None = None, pip: str | None = None) -> None:
    """One die, within 50 of the pen's origin. ``None`` has no pips."""
    edge, side, bevel, ground, glowing, shine = _shades(tint) if tint else _IVORY_SHADES
    body = box(-42, -43, 42, 42, 21)
    pen.shadow(body, 5, 0.5, 2.5)
    pen.fill(body, side)
    within = pen.inside(body)
    top = box(-36, -39, 35, 31, 19)
    within.haze(top, bevel, 13, 1.5)
    within.fill(top, ground)
    for glow in range(66, 20, -9):
        within.fill(oval(-16, -20, glow), glowing, 0.16)
    within.haze(curve("-36,-8 -35.5,-27 -27,-36.5 -4,-38"), shine, 4.5, 1.8, 3)
    pen.line(body, edge, 1, 0.8)
    if face is None:
        return
    colour, radius = (VERMILION, 12.5) if face == 1 else (INK, 8)
    if pip or tint:
        colour = pip or (IVORY if is_dark(ground) else INK)
    centres = [(x * 19.5 - 0.5, y * 20 - 3) for x, y in pairs(PIPS[face])]
    pips = together(*(oval(x, y, radius) for x, y in centres))
    pen.fill(moved(pips, -0.4, -0.7), side, 0.7)
    pen.fill(moved(pips, 0.6, 1.1), shine)
    pen.fill(pips, mix(colour, "#000000", 0.35))
    # A pip is a hollow, so the light falls on its far side.
    lit = together(*(oval(x + radius * 0.1, y + radius * 0.16, radius * 0.78) for x, y in centres))
    pen.fill(lit, mix(colour, "#ffffff", 0.05))
    glints = (oval(x + radius * 0.36, y + radius * 0.48, radius * 0.3, radius * 0.14, -38) for x, y in centres)
    pen.fill(together(*glints), "#ffffff", 0.35)


def draw_dice(
    ax: Axes, faces: Sequence[int], chosen: Collection[int] = (), *, color: Colours = None, pip_color: Colours = None
) -> None:
    """Draw a row of dice. ``chosen`` holds the positions, from 0, of those to frame.

    ``color`` and ``pip_color`` are one colour, or a list with one for each die.

    >>> from matplotlib.figure import Figure
    >>> draw_dice(Figure().add_subplot(), [3, 4], color=["crimson", "navy"])
    """
    tints, pips = colour_for_each("color", color, len(faces)), colour_for_each("pip_color", pip_color, len(faces))
    for face in faces:
        if face not in PIPS:
            raise ValueError(f"A die shows 1 to 6, not {face!r}.")
    pen = sheet(ax, 112 * max(len(faces), 1), 112, -56, -56)
    for n, face in enumerate(faces):
        if n in chosen:
            pen.at(112 * n).highlight(52)
        die(pen.at(112 * n), face, tints[n], pips[n])
