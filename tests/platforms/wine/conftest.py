"""One computer for all these tests, with the zip unzipped on its desktop. tools/platforms/wine.py prepares for it."""

import shutil
import subprocess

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


@pytest.fixture
def read_only_copy(computer):
    """A second copy of the zip, as on a locked USB stick. It is mounted, since permissions would not stop root."""
    folder = computer.unzip(computer.drive / "Clé USB")
    subprocess.run(["mount", "--bind", "-o", "ro", folder, folder], check=True)
    try:
        with pytest.raises(OSError, match="Read-only"):
            (folder / "written").touch()
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
