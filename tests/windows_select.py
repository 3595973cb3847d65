"""Gives this process Windows' only way of waiting for sockets: a `select()` that takes 512."""

import select
import selectors
import sys

MOST = 512
PRELUDE = f"import runpy; runpy.run_path({__file__!r})['imitate']()"


def _select(reading, writing, _failing, timeout=None):
    """Windows counts sockets. Linux's own `select()` would refuse any whose number is 1,024 or more."""
    if max(len(reading), len(writing)) > MOST:
        raise ValueError("too many file descriptors in select()")
    if not (reading or writing):
        raise OSError(10022, "An invalid argument was supplied")
    poll = select.poll()
    for each in {*reading, *writing}:
        poll.register(each, select.POLLIN * (each in reading) | select.POLLOUT * (each in writing))
    ready = poll.poll(None if timeout is None else timeout * 1000)
    readable = [each for each, events in ready if each in reading and events & ~select.POLLOUT]
    return readable, [each for each, events in ready if each in writing and events & ~select.POLLIN], []


def imitate(change=setattr):
    if sys.platform != "win32":
        change(selectors.SelectSelector, "_select", staticmethod(_select))
        change(selectors, "DefaultSelector", selectors.SelectSelector)
