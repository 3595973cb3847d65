"""Notebooks and Voila: messages travel on an anywidget comm, and long work has a thread if Python has any."""

import asyncio
import json
import logging
import os
import sys
from base64 import b64encode
from threading import Lock, Thread
from typing import Any

from anywidget import AnyWidget
from ipywidgets import ValueWidget

from folkwidgets.classroom.visit import this_visit
from folkwidgets.widgets.background import Job

log = logging.getLogger(__name__)

HAS_THREADS = HAS_SERVER = sys.platform != "emscripten"  # JupyterLite's Python runs in the browser.
Input = ValueWidget

_SECONDS_TO_SHOW_THINKING = 0.05

_one_at_a_time = Lock()  # Two jobs that need the same solve would otherwise both make it.


class Base(AnyWidget):
    _pictured = True
    """False where the widget's figure is not what it shows."""

    def send(self, content: Any, buffers: Any = None) -> None:
        # marimo's encoder writes a subclass of str, such as an action, as `{}`.
        super().send(json.loads(json.dumps(content)), buffers)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """The live view, and a picture that the notebook keeps for readers who have no kernel."""
        bundle = super()._repr_mimebundle_(**options)
        if not (bundle and self._pictured and _pictures_wanted()):
            return bundle
        from folkwidgets.widgets.picture import picture_of

        try:
            if png := picture_of(self):
                bundle[0]["image/png"] = b64encode(png).decode()
        except Exception:  # A mistake in someone's own drawing must not take the live widget with it.
            log.exception("A widget failed to draw its picture")
        return bundle


def _pictures_wanted() -> bool:
    """A page that we or Voila serve always has its kernel, and is never saved."""
    served = this_visit() or os.environ.get("SERVER_SOFTWARE", "").startswith("voila/")
    return not served and os.environ.get("FOLKWIDGETS_PICTURES") != "0"


def run(job: Job[object]) -> None:
    if HAS_THREADS:
        # A daemon, so that a solve never holds up the end of its kernel.
        Thread(target=_in_turn, args=[job], name="folkwidgets job", daemon=True).start()
    else:
        # The job will hold the kernel, so the click or the cell that asked for it is answered first.
        asyncio.get_running_loop().call_later(_SECONDS_TO_SHOW_THINKING, _between_messages, job)


def _in_turn(job: Job[object]) -> None:
    with _one_at_a_time:
        job.run()


def _between_messages(job: Job[object]) -> None:
    job.run()
    job.announce()
