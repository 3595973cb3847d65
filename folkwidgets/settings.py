"""Where folkwidgets keeps its files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The user's data folder, unless FOLKWIDGETS_DATA names another. It may not exist yet."""
    chosen = os.environ.get("FOLKWIDGETS_DATA")
    return Path(chosen).expanduser() if chosen else user_data_path("folkwidgets", appauthor=False)
