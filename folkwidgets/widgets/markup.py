"""A scene's tree as HTML, element for element as static/tree.js would make it."""

from collections.abc import Callable, Mapping
from html import escape

from folkwidgets.widgets.scene import SHORTHAND, TAG, TEXT, Tree

_VOID = {"br", "col", "hr", "img", "input", "wbr"}
_IN_FULL = {sign: prefix for prefix, sign in SHORTHAND.items()}


def as_html(tree: Tree, image: Callable[[str], Mapping[str, str]]) -> str:
    """`image` gives the attributes, such as `src`, that show a drawing."""
    tag = tree.get(TAG, "div")
    attributes: dict[str, str] = {}
    inside = [escape(str(tree.get(TEXT, "")))]
    for name, value in tree.items():
        if isinstance(value, dict):
            inside.append(as_html(value, image))
        elif name.startswith("--"):
            attributes["style"] = f"{attributes.get('style', '')}{name}:{value};"
        elif name not in (TAG, TEXT):
            attributes[_IN_FULL.get(name[0], name[0]) + name[1:]] = str(value)
    if drawing := attributes.get("data-sprite"):
        attributes |= {"alt": "", **image(drawing)}
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>" if tag in _VOID else f"<{tag}{written}>{''.join(inside)}</{tag}>"
