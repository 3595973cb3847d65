"""The widgets in Jupyter Notebook 7, in Chromium."""

from pathlib import Path

from tools.platforms.environments import beside

TESTS = ["tests/platforms/notebooks/test_notebook.py"]


def prepare(cache: Path) -> dict[str, str]:
    return {"FOLKWIDGETS_TEST_PYTHON": str(beside("notebook==7.7.0", cache / "notebook"))}
