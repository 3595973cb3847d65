"""Rooms and tables shared between devices, in SQLite."""

from folkwidgets.classroom.export import room_throws

__all__ = ["room_throws"]
