"""A part's picture without matplotlib: its own scene, less the controls, as HTML that needs no other file."""

import re
from dataclasses import replace
from html import escape
from pathlib import Path
from urllib.parse import quote

from folkwidgets import widgets
from folkwidgets.drawing.sprites import sprite
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.work import Work
from folkwidgets.widgets.scene import TEXT, Child, Node, el
from folkwidgets.widgets.widget import joined

_CONTROLS = {"fw-main", "fw-plain", "fw-quiet"}
_CLASS = re.compile(r"\bfw-[\w-]+")
_AT_REST = (
    ".fw{-webkit-print-color-adjust:exact;print-color-adjust:exact;-webkit-text-size-adjust:100%;break-inside:avoid}"
    ".fw *{animation:none!important;transition:none!important;pointer-events:none}"
    ".fw .fw-slider label{display:flex}.fw .fw-nudged{display:block}"
    ".fw .fw-tab{flex:none;min-height:30px;padding-inline:12px}"
    ".fw-still-title{font:700 1.4em/1.2 var(--serif)}"
)


def markup(part: Part, work: Work, titled: bool = False) -> str:
    """One that will be seen on its own needs the title. Its page must have `styles`."""
    body = _without_controls(el(".body", part.still(Card(part, work, {}))))
    title: Child = [el("p.still-title", work.lesson.title), el("p", part.prompt)] if titled else None
    return f'<div class="fw">{_html(el(".lesson", el("section.part", title, body)))}</div>'


def styles(html: str) -> str:
    """The page's own rules that this markup may need, and each of its drawings once."""
    used = set(_CLASS.findall(html))

    def if_used(rule: re.Match[str]) -> str:
        named = set(_CLASS.findall(rule[1]))
        return rule[0] if not named or named & used or ":not(" in rule[1] else ""

    css = "".join(joined(folder, "css") for folder in (Path(widgets.__file__).parent / "static", Path(__file__).parent))
    css = re.sub(r"([^{}]+)\{[^{}]*\}", if_used, re.sub(r"(?s)/\*.*?\*/", "", css))
    drawings = (
        f'img[data-sprite="{name}"]{{background:url("{_address(sprite(name))}") center/100% 100% no-repeat}}'
        for name in sorted(set(re.findall(r'data-sprite="([^"]+)"', html)))
    )
    return css + _AT_REST + "".join(drawings)


def _without_controls(node: Node) -> Node | None:
    """A slider's value and a chosen tab stay, since they say what is shown."""
    get = node.attributes.get
    classes = set(get("class", "").split())
    unchosen = "fw-tab" in classes and get("aria-pressed") != "true"
    if unchosen or classes & _CONTROLS or node.tag in ("input", "select", "textarea") or "hidden" in node.attributes:
        return None
    children = {key: kept for key, child in node.children.items() if (kept := _without_controls(child))}
    return replace(node, children=children) if children or not node.children else None


def _html(node: Node) -> str:
    attributes = {name: value for name, value in node.attributes.items() if name != TEXT and name[:2] != "--"}
    if style := ";".join(f"{name}:{value}" for name, value in node.attributes.items() if name[:2] == "--"):
        attributes["style"] = style
    if node.tag == "button":
        attributes["disabled"] = ""
    if name := attributes.get("data-sprite"):
        # A heap may show one drawing hundreds of times. So the styles paint it, on an empty image of its shape.
        shape = sprite(name).partition(">")[0]
        attributes |= {"alt": "", "src": _address(f"{shape}/>")}
    start = " ".join([node.tag, *(f'{name}="{escape(str(value))}"' for name, value in attributes.items())])
    if node.tag in ("img", "br", "hr"):
        return f"<{start}>"
    inside = escape(node.attributes.get(TEXT, "")) + "".join(map(_html, node.children.values()))
    return f"<{start}>{inside}</{node.tag}>"


def _address(svg: str) -> str:
    return "data:image/svg+xml," + quote(svg, safe=" =:/,;()")
