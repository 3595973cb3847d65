"""An event loop with no limit on its sockets. On Windows, asyncio's ends with an error at the 513th."""

import asyncio
import selectors
import time
from selectors import SelectorKey, SelectSelector
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from _typeshed import FileDescriptorLike

MOST_AT_ONCE = 512
"""The sockets that Python's `select()` takes on Windows."""
_TURN_SECONDS = 0.005


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Tornado and ZeroMQ need a selector loop, which is not Windows' default."""
    has_only_select = selectors.DefaultSelector is SelectSelector  # type: ignore[comparison-overlap, unused-ignore]
    return asyncio.SelectorEventLoop(BatchedSelector() if has_only_select else None)


class BatchedSelector(SelectSelector):
    """Up to 512 sockets, it waits as usual. With more, it waits briefly on the first 512 and then looks at the rest."""

    def __init__(self) -> None:
        super().__init__()
        self._batches = [SelectSelector()]
        self._batch_of: dict[int, SelectSelector] = {}

    def register(self, fileobj: "FileDescriptorLike", events: int, data: Any = None) -> SelectorKey:
        key = super().register(fileobj, events, data)
        batch = next((each for each in self._batches if len(each.get_map()) < MOST_AT_ONCE), None)
        if batch is None:
            self._batches.append(batch := SelectSelector())
        batch.register(key.fd, events)
        self._batch_of[key.fd] = batch
        return key

    def unregister(self, fileobj: "FileDescriptorLike") -> SelectorKey:
        key = super().unregister(fileobj)
        batch = self._batch_of.pop(key.fd)
        batch.unregister(key.fd)
        if not batch.get_map() and len(self._batches) > 1:  # Windows refuses to watch nothing.
            self._batches.remove(batch)
        return key

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        first, *rest = self._batches
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            ready = [each for batch in rest for each in batch.select(0)]
            left = deadline - time.monotonic()
            ready += first.select(0 if ready else min(left, _TURN_SECONDS) if rest else timeout)
            if ready or not rest or left <= _TURN_SECONDS:
                return [(self.get_key(key.fd), events) for key, events in ready]
