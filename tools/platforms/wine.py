"""The zip for Windows, under Wine. Wine is not Windows, but the Python in the zip is Windows' own."""

import os
import subprocess
import sys
from pathlib import Path

from tools.platforms import program

ROOT = Path(__file__).resolve().parents[2]
# The class comes first, since it needs an event loop of its own and Playwright keeps one running.
TESTS = ["tests/platforms/test_class_of_sixty.py", "tests/platforms/wine"]

# The zip has no pytest. pip would judge colorama's marker by this machine, and leave it out.
_FOR_TESTS = ["pytest", "colorama", "hypothesis", "babel", "beautifulsoup4", "openpyxl"]
# Later ones call a function that Wine 8 lacks. Only the tests' copy of the zip gets this one.
_FOR_WINE = ["rpds-py==0.18.0"]


def prepare(cache: Path) -> dict[str, str]:
    wine = program("wine", "Install the packages wine and wine64.")
    subprocess.run([sys.executable, "-m", "tools.bundle"], cwd=ROOT, check=True)
    return {
        "FOLKWIDGETS_TEST_WINE": wine,
        "FOLKWIDGETS_TEST_ZIP": os.fspath(ROOT / "dist" / "folkwidgets-windows.zip"),
        "FOLKWIDGETS_TEST_TOOLS": os.fspath(_installed(_FOR_TESTS, cache / "wine" / "tools")),
        "FOLKWIDGETS_TEST_SWAPPED": os.fspath(_installed(_FOR_WINE, cache / "wine" / "swapped")),
    }


def _installed(packages: list[str], folder: Path) -> Path:
    """A folder that holds their wheels for the zip's Python, unpacked."""
    stamp = folder / "installed.txt"
    if not (stamp.exists() and stamp.read_text(encoding="utf-8").split() == packages):
        target = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:", f"--target={folder}"]
        quietly = ["--quiet", "--disable-pip-version-check", "--no-warn-conflicts"]
        subprocess.run([sys.executable, "-m", "pip", "install", "--upgrade", *quietly, *target, *packages], check=True)
        stamp.write_text(" ".join(packages), encoding="utf-8")
    return folder
