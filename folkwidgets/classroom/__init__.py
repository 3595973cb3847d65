"""Rooms and tables shared between devices, in SQLite."""

from typing import TYPE_CHECKING

from folkwidgets import lazy

if TYPE_CHECKING:
    from folkwidgets.classroom.export import room_throws

__all__ = ["room_throws"]

if not TYPE_CHECKING:  # On first use, since a solo page reads `visit` and has no use for the store.
    __getattr__, __dir__ = lazy.exports(__name__, {"room_throws": "classroom.export"})
