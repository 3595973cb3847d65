"""Where folkwidgets keeps its files."""

import os
from collections.abc import Callable
from pathlib import Path

fetch_table: Callable[[Path], object] | None = None
"""Given the path of a solved table that is missing, it may put a ready one there. The static site sets it."""


def data_folder() -> Path:
    """The user's data folder, unless FOLKWIDGETS_DATA names another. It may not exist yet."""
    if chosen := os.environ.get("FOLKWIDGETS_DATA"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path  # The static site does without it.

    return user_data_path("folkwidgets", appauthor=False)
