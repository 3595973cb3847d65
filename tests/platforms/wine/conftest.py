"""One computer for all these tests, with the zip unzipped on its desktop. tools/platforms/wine.py prepares for it."""

import shutil

import pytest

from tests.browser.conftest import browser, visits  # noqa: F401
from tests.platforms.wine.computer import Computer


@pytest.fixture(scope="session")
def computer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wine")
    made = Computer(folder / "prefix")
    yield made
    made.kill()
    shutil.rmtree(folder, ignore_errors=True)  # pytest would keep three runs, of over a gigabyte each.


@pytest.fixture(scope="session")
def unzipped(computer):
    return computer.unzip(computer.home / "Desktop" / "Jeux d'été (2)")
