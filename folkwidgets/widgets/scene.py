"""What a widget shows, as a tree of elements, and the small patch that turns one tree into the next.

Text is only ever text here: the browser sets it with `textContent`, so nothing that a user types can become markup.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

Message: TypeAlias = Mapping[str, Any]
Handler: TypeAlias = Callable[[Message], object]
Tree: TypeAlias = dict[str, Any]

# A tree is one object for each element, kept terse since every move sends a patch of it. An object inside it is a
# child; the rest are attributes, bar these keys. static/tree.js reads the same signs.
TAG, TEXT, ORDER = "<", "=", "#"
SHORTHAND = {"data-": ":", "aria-": "@"}


@dataclass(slots=True)
class Node:
    tag: str
    attributes: dict[str, Any]
    children: dict[str, "Node"]
    key: str | None = None
    on: Handler | None = None

    @property
    def command(self) -> str:
        """What the browser sends for this element. static/view.js reads the same three attributes."""
        get = self.attributes.get
        return str(get("data-do") or get("data-action") or f"select {get('data-select')}")


Child: TypeAlias = Node | str | Iterable["Child"] | None


def el(
    selector: str,
    *children: Child,
    key: object = None,
    on: Handler | None = None,
    css: Mapping[str, float | str] | None = None,
    **attributes: object,
) -> Node:
    """An element such as `el("p.news", "Hello", aria_live="polite")`.

    Classes get the prefix `fw-`. `css` sets custom properties. `on` answers the element's command.
    A child of None keeps its place, so that its neighbours keep their identity when it appears.
    """
    tag, *classes = selector.split(".")
    found: dict[str, Any] = {"class": " ".join(f"fw-{name}" for name in classes)} if classes else {}
    for name, value in attributes.items():
        if value is not None and value is not False:
            found[name.rstrip("_").replace("_", "-")] = "" if value is True else value
    for name, value in (css or {}).items():
        found[f"--{name}"] = round(value, 3) if isinstance(value, float) else value
    named = {}
    if len(children) == 1 and isinstance(children[0], str):
        found[TEXT] = children[0]
    else:
        for place, child in enumerate(_flattened(children)):
            if child is not None:
                # Never a bare number, which JavaScript would move to the front.
                named[f"_{place}" if child.key is None else f"~{child.key}"] = child
    return Node(tag or "div", found, named, None if key is None else str(key), on)


def _flattened(children: Iterable[Child]) -> Iterator[Node | None]:
    for child in children:
        if isinstance(child, str):
            yield el("span", child)
        elif child is None or isinstance(child, Node):
            yield child
        else:
            yield from _flattened(child)


def picture(selector: str, sprite: str, **attributes: Any) -> Node:
    """One of the kept drawings. It is decoration: the words beside it say the same."""
    return el(f"img{selector}", data_sprite=sprite, **attributes)


def pressed(yes: bool) -> str:
    return "true" if yes else "false"


def commands(node: Node) -> Iterator[tuple[str, Handler]]:
    """What a person could do on this scene, and so all that a browser may ask for."""
    if "hidden" in node.attributes or "disabled" in node.attributes:
        return
    if node.on:
        yield node.command, node.on
    for child in node.children.values():
        yield from commands(child)


@cache
def _short(name: str) -> str:
    return SHORTHAND[name[:5]] + name[5:] if name[:5] in SHORTHAND else name


def tree(node: Node) -> Tree:
    made: Tree = {} if node.tag == "div" else {TAG: node.tag}
    made |= {_short(name): value for name, value in node.attributes.items()}
    return made | {key: tree(child) for key, child in node.children.items()}


def patch(old: Tree, new: Tree) -> Tree:
    """A JSON merge patch (RFC 7386), with the children's order added where appending would get it wrong."""
    changes: Tree = {name: None for name in old if name not in new}
    for name, value in new.items():
        if name not in old:
            changes[name] = value
        elif isinstance(value, dict):
            if inner := patch(old[name], value):
                changes[name] = inner
        elif value != old[name]:
            changes[name] = value
    was, now = _children(old), _children(new)
    if was != now and [key for key in was if key in new] + [key for key in now if key not in old] != now:
        changes[ORDER] = now
    return changes


def _children(tree: Tree) -> list[str]:
    return [key for key, value in tree.items() if isinstance(value, dict)]
