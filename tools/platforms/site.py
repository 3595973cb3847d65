"""The static site that Firefox and WebKit visit. It is built ahead, since a first build downloads Pyodide."""

import functools
import os
import subprocess
import sys
from pathlib import Path


@functools.cache
def prepare(cache: Path) -> dict[str, str]:
    """Build it once a run, unless FOLKWIDGETS_TEST_SITE names one. The server shares its drawings."""
    data = str(cache / "browsers" / "data")
    folder = os.environ.get("FOLKWIDGETS_TEST_SITE")
    if not folder:
        folder = str(cache / "browsers" / "site")
        command = [sys.executable, "-m", "folkwidgets", "site", folder]
        subprocess.run(command, env={**os.environ, "FOLKWIDGETS_DATA": data}, check=True)
    return {"FOLKWIDGETS_TEST_SITE": folder, "FOLKWIDGETS_TEST_CACHE": data}
