"""Reading what a browser sends, which may be anything."""

from typing import Any

from folkwidgets.widgets.canvas import Unreadable

LONGEST_WAIT_MS = 10**9


def milliseconds(value: object) -> int:
    """A time that the browser measured. It is negative for a call made too early."""
    if type(value) is not int or abs(value) > LONGEST_WAIT_MS:
        raise Unreadable
    return value


def items(value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise Unreadable
    return value


def fields(value: object) -> dict[str, str]:
    """A form's values."""
    if not isinstance(value, dict) or not all(isinstance(each, str) for each in value.values()):
        raise Unreadable
    return value
