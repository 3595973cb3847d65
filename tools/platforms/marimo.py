"""The widgets in marimo's editor, in Chromium."""

from pathlib import Path

from tools.platforms.environments import beside

TESTS = ["tests/platforms/notebooks/test_marimo.py"]


def prepare(cache: Path) -> dict[str, str]:
    return {"FOLKWIDGETS_TEST_PYTHON": str(beside("marimo==0.26.1", cache / "marimo"))}
