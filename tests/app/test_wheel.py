"""The wheel holds all that the server needs."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.servers import COMMAND, running

CHECKOUT = Path(__file__).parents[2]


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    package = tmp_path / "site" / "folkwidgets"

    def files(folder):
        found = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
        return {file for file in found if not any(part.startswith((".", "__pycache__")) for part in file.parts)}

    assert files(CHECKOUT / "folkwidgets") <= files(package)
    assert files(CHECKOUT / "notebooks") == files(package / "notebooks")

    # The mark tells the wheel's page from the checkout's.
    home = package / "notebooks" / "en" / "home.ipynb"
    home.write_bytes(home.read_bytes().replace(b"# ", b"# From the wheel: ", 1))
    with running(COMMAND, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(package.parent)}) as server:
        assert "From the wheel" in server.ask()[1]
        assert server.ask("static/frame.css")[0] == 200
