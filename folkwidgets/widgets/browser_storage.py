"""What a widget asks its browser to keep, sent as changes. static/memory.js applies them."""

from typing import Any, TypeAlias

from folkwidgets.classroom.visit import this_visit

Kept: TypeAlias = dict[str, Any]


def name_here(name: str) -> str:
    """In a room, what is kept belongs to one place. static/storage.js reads the ending.

    It takes both parts: a deleted room's code can be drawn again, and ids start again in a new data folder.
    """
    visit = this_visit()
    return name if visit is None or visit.place is None else f"{name} {visit.room} {visit.place}"


def changes(old: Kept, new: Kept) -> Kept:
    """`set` gives new values, with None for those gone. `add` lengthens lists, so a long game costs no more."""
    found: Kept = {}
    for name in {**old, **new}:
        was, now = old.get(name), new.get(name)
        if was == now:
            continue
        if isinstance(was, list) and isinstance(now, list) and now[: len(was)] == was:
            found.setdefault("add", {})[name] = now[len(was) :]
        else:
            found.setdefault("set", {})[name] = now
    return found
