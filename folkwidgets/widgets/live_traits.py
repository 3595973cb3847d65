"""Traits that store nothing: each reads its widget's model, so an observer of one finds all the others up to date."""

from collections.abc import Callable, Collection
from typing import Any

import traitlets

from folkwidgets.widgets.trait import Trait


class Live(Trait):
    """`write` checks a value before it changes anything, and its widget then calls `Notifier.notify`."""

    def __init__(self, read: Callable[[Any], Any], write: Callable[[Any, Any], None] | None = None, *, help: str):
        super().__init__(read_only=write is None, help=help)
        self._read, self._write = read, write

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self._read(obj)

    def set(self, obj: Any, value: Any) -> None:
        # `hold_trait_notifications` ends by setting each changed trait to its own value, even a read-only one.
        if self._write:
            self._write(obj, self._validate(obj, value))


class Notifier:
    """Tells a widget's observers what changed since they last heard, in the order of `names`."""

    def __init__(self, widget: traitlets.HasTraits, names: Collection[str]) -> None:
        self._widget = widget
        self._heard = {name: getattr(widget, name) for name in names if widget.has_trait(name)}

    def notify(self, even_if_same: Collection[str] = ()) -> None:
        for name in self._heard:
            # Read late, since an observer of an earlier trait may have changed this one.
            old, new = self._heard[name], getattr(self._widget, name)
            if old != new or name in even_if_same:
                self._heard[name] = new
                change = traitlets.Bunch(name=name, old=old, new=new, owner=self._widget, type="change")
                self._widget.notify_change(change)
