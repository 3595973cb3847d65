"""A part's picture without matplotlib: its own scene, less the controls, as HTML that needs no other file."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from folkwidgets import widgets
from folkwidgets.drawing.sprites import sprite
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.rich_text import rich
from folkwidgets.lessons.work import Work
from folkwidgets.widgets.markup import as_html
from folkwidgets.widgets.scene import Child, Node, el, tree
from folkwidgets.widgets.widget import joined

_CONTROLS = {"fw-main", "fw-plain", "fw-quiet"}
_CLASS = re.compile(r"\bfw-[\w-]+")
_AT_REST = (
    ".fw{-webkit-print-color-adjust:exact;print-color-adjust:exact;-webkit-text-size-adjust:100%;break-inside:avoid}"
    ".fw *{animation:none!important;transition:none!important;pointer-events:none}"
    ".fw .fw-slider label{display:flex}.fw .fw-nudged{display:block}"
    ".fw .fw-tab{flex:none!important;min-height:30px;padding-inline:12px}"
    ".fw-still-title{font:700 1.4em/1.2 var(--serif)}"
)


def markup(part: Part, work: Work, titled: bool = False) -> str:
    """One that will be seen on its own needs the title. Its page must have `styles`."""
    body = _without_controls(el(".body", part.still(Card(part, work, {}))))
    title: Child = [el("p.still-title", work.lesson.title), el("p", rich(part.prompt))] if titled else None
    card = el(".lesson", el("section.part", title, body))
    return f'<div class="fw">{as_html(tree(card), _empty_image)}</div>'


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
    attributes = node.attributes | ({"disabled": ""} if node.tag == "button" else {})
    return replace(node, attributes=attributes, children=children) if children or not node.children else None


def _empty_image(name: str) -> dict[str, str]:
    """A heap may show one drawing hundreds of times. So the styles paint it, on an empty image of its shape."""
    return {"src": _address(sprite(name).partition(">")[0] + "/>")}


def _address(svg: str) -> str:
    return "data:image/svg+xml," + quote(svg, safe=" =:/,;()")
