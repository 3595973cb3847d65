"""Jupyter and Voila: messages travel on an anywidget comm, and long work has a thread."""

from threading import Lock, Thread

from anywidget import AnyWidget

from folkwidgets.widgets.background import Job

HAS_THREADS = True
HAS_SERVER = True
Base = AnyWidget

_one_at_a_time = Lock()  # Two jobs that need the same solve would otherwise both make it.


def run(job: Job[object]) -> None:
    def work() -> None:
        with _one_at_a_time:
            job.run()

    # A daemon, so that a solve never holds up the end of its kernel.
    Thread(target=work, name="folkwidgets job", daemon=True).start()
