"""Firefox, headless, through geckodriver."""

import shutil
import subprocess
from pathlib import Path

from tools.platforms import program, site

TESTS = ["tests/platforms/browsers"]


def prepare(cache: Path) -> dict[str, str]:
    firefox = shutil.which("firefox-esr") or program("firefox", "On Debian, install the package firefox-esr.")
    return {
        "FOLKWIDGETS_TEST_ENGINE": "firefox",
        "FOLKWIDGETS_TEST_BROWSER": firefox,
        "FOLKWIDGETS_TEST_DRIVER": shutil.which("geckodriver") or _fetched_driver(cache / "geckodriver"),
        **site.prepare(cache),
    }


def _fetched_driver(folder: Path) -> str:
    driver = folder / "bin" / "geckodriver"
    if not driver.exists():
        micromamba = program("micromamba", "It is used to fetch geckodriver. Put either of them there.")
        subprocess.run([micromamba, "create", "-qy", "-p", folder, "-c", "conda-forge", "geckodriver"], check=True)
    return str(driver)
