"""Notebooks and Voila: messages travel on an anywidget comm, and long work has a thread if Python has any."""

import asyncio
import sys
from threading import Lock, Thread

from anywidget import AnyWidget

from folkwidgets.widgets.background import Job

HAS_THREADS = HAS_SERVER = sys.platform != "emscripten"  # JupyterLite's Python runs in the browser.
Base = AnyWidget

_SECONDS_TO_SHOW_THINKING = 0.05

_one_at_a_time = Lock()  # Two jobs that need the same solve would otherwise both make it.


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
