"""What every test shares: a data folder of its own, and Hypothesis runs that repeat."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# As in `folkwidgets serve`: jsonschema does without it, and its import takes two seconds.
sys.modules.setdefault("rfc3987_syntax", None)

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A temporary folder that all of xdist's workers share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def made_once(run_folder: Path) -> Path:
    """Holds the drawings and the solved tables. `run.py test` names one new folder for all of its checks."""
    return Path(os.environ.get("FOLKWIDGETS_TEST_CACHE") or run_folder / "made-once").absolute()


def share(made_once: Path, data: Path) -> Path:
    """Spare a new data folder the drawing and solving that the run has already done."""
    for name in ("drawings", "tables"):
        (made_once / name).mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # Windows may refuse a link, which only costs time.
            (data / name).symlink_to(made_once / name, target_is_directory=True)
    return data


@pytest.fixture(scope="session", autouse=True)
def temporary_data_folder(tmp_path_factory: pytest.TempPathFactory, made_once: Path) -> Iterator[Path]:
    """Keep the tests, and the servers and kernels that they start, out of the user's data folder."""
    folder = share(made_once, tmp_path_factory.mktemp("data"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOLKWIDGETS_DATA", str(folder))
        yield folder


def pytest_collection_finish() -> None:
    """Each full collection of garbage would walk every module and test, for up to 40% of a drawing test's time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)
