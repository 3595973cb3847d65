"""What a widget asks its browser to keep, sent as changes. static/memory.js applies them."""

from typing import Any, TypeAlias

Kept: TypeAlias = dict[str, Any]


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
