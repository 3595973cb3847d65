"""Keeping a widget in step with what other devices write."""

import logging
from collections.abc import Callable
from contextvars import copy_context
from threading import Event, Thread

from folkwidgets.classroom.errors import StoreError

log = logging.getLogger(__name__)


class Watch:
    """Calls `look` every so often on a thread of its own, until stopped. `look` takes its widget's lock."""

    def __init__(self, look: Callable[[], object], seconds: float) -> None:
        self._stopped = Event()
        Thread(target=copy_context().run, args=[self._run, look, seconds], daemon=True).start()

    def _run(self, look: Callable[[], object], seconds: float) -> None:
        while not self._stopped.wait(seconds):
            try:
                look()
            except StoreError:
                continue  # Whoever writes is told. A reader only has to look again.
            except Exception:
                log.exception("A widget failed to follow its room or table")
                self._stopped.wait(5)

    def stop(self) -> None:
        self._stopped.set()
