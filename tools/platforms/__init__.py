"""Runs the product on what the usual tests do not: `python run.py platforms [NAME...]`.

Each platform is a module here with `TESTS`, which are arguments for pytest, and `prepare(cache)`, which may download
into that folder and returns environment variables for the tests. The tests themselves reach only loopback.
"""

import shutil

NAMES = ["wine", "firefox", "webkit", "colab", "jupyterlite", "marimo", "notebook"]


class Missing(RuntimeError):
    """Something that a platform needs is not on this machine. The message says how to get it."""


def program(name: str, how_to_get: str) -> str:
    """The path of a program on PATH."""
    found = shutil.which(name)
    if found is None:
        raise Missing(f"{name} is not on PATH. {how_to_get}")
    return found
