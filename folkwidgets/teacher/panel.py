"""The console's small parts."""

from collections.abc import Callable, Mapping
from typing import Any

from folkwidgets.widgets import reading
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed


def does(selector: str, command: str, *label: Child, act: Callable[[], object], **attributes: Any) -> Node:
    """A button that needs nothing from its message."""
    return button(selector, *label, data_do=command, on=lambda _message: act(), **attributes)


def switch(command: str, label: str, on: object, turn: Callable[[bool], object]) -> Node:
    return does(".switch", command, label, role="switch", aria_checked=pressed(bool(on)), act=lambda: turn(not on))


def link(selector: str, label: str, href: str) -> Node:
    """In another tab, so that the console stays open."""
    return el(f"a{selector}", label, href=href, target="_blank")


def menu(label: str, options: Mapping[int, str], chosen: int | None, blank: str) -> Node:
    listed = (el("option", text, value=value, selected=value == chosen, key=value) for value, text in options.items())
    nothing = el("option", blank, value="", selected=True) if chosen is None else None
    return el("label", el("span", label), el("select", nothing, listed, name="choice"))


def picked(message: Message, options: Mapping[int, str]) -> int | None:
    """What a `menu` was left on, or None if that is not one of the options."""
    if (choice := reading.fields(message.get("form")).get("choice")) is None:
        raise Unreadable
    return next((value for value in options if str(value) == choice), None)
