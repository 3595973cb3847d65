"""Reading what a browser sends, which may be anything."""

from typing import Any

from folkwidgets.play.files import BadFile, check_size
from folkwidgets.widgets.scene import Message
from folkwidgets.words import _

LONGEST_WAIT_MS = 10**9


class Unreadable(Exception):
    """A message that our own page would never send. It is dropped."""


def whole(value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Unreadable
    return value


def milliseconds(value: object) -> int:
    """A time that the browser measured. It is negative for a call made too early."""
    return whole(value, -LONGEST_WAIT_MS, LONGEST_WAIT_MS)


def items(value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise Unreadable
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise Unreadable
    return value


def mapping(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Unreadable
    return value


def token(message: Message) -> str | None:
    """What tells a message that was sent again from a new one. See static/outbox.js."""
    return None if message.get("token") is None else text(message["token"])[:40].encode(errors="replace").decode()


def upload(message: Message, limit: int) -> bytes:
    """A chosen file's bytes, or BadFile. The browser sends only the size of one that is too big."""
    data: bytes = message["data"]
    size = message.get("size", len(data))
    if type(size) is not int:
        raise Unreadable
    check_size(max(size, len(data)), limit)
    if size != len(data):
        raise BadFile(_("This file could not be read."))
    return data


def fields(value: object) -> dict[str, str]:
    """A form's values."""
    return {name: text(each) for name, each in mapping(value).items()}
