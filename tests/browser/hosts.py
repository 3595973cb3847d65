"""The two places where a page can run: our server, and the static site on a plain file host."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.conftest import share

on_both = pytest.mark.parametrize("host", ["server", "site"])
"""Runs a test once on each. Without a mark, `open_page` and `show` use the server."""
on_site = pytest.mark.parametrize("host", ["site"])

SUFFIX = {"server": ".ipynb", "site": ".html"}


def built_site(run_folder: Path, made_once: Path, kept: Path) -> Path:
    """The whole site, built by whichever worker asks first. `kept` holds the downloaded runtime between runs."""
    if ready := os.environ.get("FOLKWIDGETS_TEST_SITE"):
        return Path(ready)
    folder, data, verdict = run_folder / "site", run_folder / "site-data", run_folder / "site.txt"
    with FileLock(run_folder / "site.lock"):
        if not verdict.exists():
            shutil.copytree(kept, data / "runtime", dirs_exist_ok=True)
            done = subprocess.run(
                [sys.executable, "-m", "folkwidgets", "site", folder],
                env={**os.environ, "FOLKWIDGETS_DATA": str(share(made_once, data))},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
            )
            verdict.write_text(f"The build failed.\n{done.stdout}{done.stderr}" * bool(done.returncode), "utf-8")
            shutil.copytree(data / "runtime", kept, dirs_exist_ok=True)
    assert not (failure := verdict.read_text("utf-8")), failure
    return folder
