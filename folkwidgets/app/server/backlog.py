"""What waits between a page and its kernel, in each direction. Neither ZeroMQ nor Tornado would limit it."""

from collections.abc import Callable

MOST_WAITING, MOST_WAITING_BYTES = 1000, 30 * 2**20
MOST_UNREAD_BYTES = 8 * 2**20
_AT_ONCE = 8
# About what Tornado spends on keeping a message, however short.
_LEAST_BYTES = 2000


class Overflow(Exception):
    """The page is too far ahead of its kernel, or too far behind."""


class Requests:
    """A page's messages, by id. The kernel is given a few at a time, so that the rest wait where they are counted."""

    def __init__(self) -> None:
        self._sizes: dict[str, int] = {}
        self._held: dict[str, Callable[[], bool]] = {}

    def add(self, message_id: str, size: int, send: Callable[[], bool]) -> None:
        """Raises `Overflow`. `send` says whether the message went.

        An id that is already waiting is dropped, since one answer would count for both.
        """
        if len(self._sizes) >= MOST_WAITING or sum(self._sizes.values()) + size > MOST_WAITING_BYTES:
            raise Overflow
        if message_id not in self._sizes:
            self._sizes[message_id], self._held[message_id] = size, send
            self._send()

    def answered(self, message_id: str) -> None:
        if message_id in self._sizes and message_id not in self._held:
            del self._sizes[message_id]
            self._send()

    def _send(self) -> None:
        while self._held and len(self._sizes) - len(self._held) < _AT_ONCE:
            message_id = next(iter(self._held))
            if not self._held.pop(message_id)():
                del self._sizes[message_id]


class Unread:
    """What has been written to a socket and has not left. The largest message is free, so any download can pass."""

    def __init__(self) -> None:
        self._bytes = self._largest = 0

    def add(self, size: int) -> None:
        """Raises `Overflow`."""
        self._bytes += size + _LEAST_BYTES
        self._largest = max(self._largest, size)
        if self._bytes - self._largest > MOST_UNREAD_BYTES:
            raise Overflow

    def left(self, size: int) -> None:
        self._bytes -= size + _LEAST_BYTES
        self._largest = min(self._largest, self._bytes)
