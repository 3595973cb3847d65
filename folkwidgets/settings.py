"""Where folkwidgets keeps its files."""

import os
from pathlib import Path


def data_folder() -> Path:
    """The user's data folder, unless FOLKWIDGETS_DATA names another. It may not exist yet."""
    if chosen := os.environ.get("FOLKWIDGETS_DATA"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path  # The static site does without it.

    return user_data_path("folkwidgets", appauthor=False)
