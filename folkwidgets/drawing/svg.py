"""A figure of plain shapes as a small, standalone SVG.

matplotlib's own output has a date, a style that leaks into the page, ids that collide and six decimals. This keeps its
paths and paints, and writes them again in a fraction of the bytes.
"""

import re
from collections import Counter
from io import StringIO
from itertools import groupby
from xml.etree import ElementTree

from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

_SVG = "{http://www.w3.org/2000/svg}"


def _short(data: str) -> str:
    """Path data in whole, relative numbers."""
    text, last = "", ""
    here = start = (0, 0)
    for command, arguments in re.findall(r"([MLQCz])([^MLQCz]*)", data):
        numbers = [round(float(number)) for number in arguments.split()]
        steps = " ".join(str(number - here[n % 2]) for n, number in enumerate(numbers))
        text += (" " if command == last != "M" else command.lower()) + steps
        here = (numbers[-2], numbers[-1]) if numbers else start
        start = here if command == "M" else start
        last = command
    return text.replace(" -", "-")


def _paint(style: str) -> str:
    paints = dict(re.findall(r"([\w-]+): ([^;]+)", style))
    paints.setdefault("fill", "#000")
    attributes = ""
    for key in ("fill", "stroke", "stroke-width", "opacity", "fill-opacity", "stroke-opacity"):
        value = paints.get(key, "none")
        if value != "none":
            attributes += f' {key}="{value if value.startswith("#") else format(float(value), ".3g")}"'
    return attributes


def to_svg(figure: Figure, name: str, stretch: bool = False) -> str:
    """The figure, one unit to a point, with ids that start with ``name``."""
    raw = StringIO()
    FigureCanvasSVG(figure).print_svg(raw)  # type: ignore[no-untyped-call]
    root = ElementTree.fromstring(raw.getvalue())
    # The Axes' own clip is a rectangle, which the viewBox makes needless.
    clips = {
        f"url(#{clip.get('id')})": _short(path.attrib["d"])
        for clip in root.iter(f"{_SVG}clipPath")
        for path in clip.iter(f"{_SVG}path")
    }
    shapes = [
        (clips.get(path.get("clip-path", "")), _short(path.attrib["d"]), _paint(path.get("style", "")))
        for group in root.findall(f"{_SVG}g")
        for path in group.iter(f"{_SVG}path")
        if path.get("d")
    ]
    used_clips = list(dict.fromkeys(clip for clip, _, _ in shapes if clip))
    uses = Counter([data for _, data, _ in shapes] + used_clips)
    ids = {data: f"{name}-{n}" for n, data in enumerate(d for d in uses if uses[d] > 1 and len(d) > 30)}

    def element(data: str, paint: str = "") -> str:
        return f'<use href="#{ids[data]}"{paint}/>' if data in ids else f'<path d="{data}"{paint}/>'

    defs = [f'<path id="{key}" d="{data}"/>' for data, key in ids.items()]
    defs += [f'<clipPath id="{name}-c{n}">{element(clip)}</clipPath>' for n, clip in enumerate(used_clips)]
    body = ""
    for clip, run in groupby(shapes, key=lambda shape: shape[0]):
        elements = "".join(element(data, paint) for _, data, paint in run)
        body += f'<g clip-path="url(#{name}-c{used_clips.index(clip)})">{elements}</g>' if clip else elements
    width, height = (round(72 * inches) for inches in figure.get_size_inches())
    aspect = ' preserveAspectRatio="none"' if stretch else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"{aspect} fill="none"'
        f' stroke-linecap="round" stroke-linejoin="round"><defs>{"".join(defs)}</defs>{body}</svg>'
    )
