"""Jupyter Notebook 7."""

import os
import secrets
from pathlib import Path

import pytest

from tests.browser.visits import Visits
from tests.platforms.notebooks.checks import *  # noqa: F403
from tests.platforms.notebooks.checks import CELLS, FIRST_CELL, all_shown
from tests.servers import running, write_notebook


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory, temporary_data_folder):
    folder, token = tmp_path_factory.mktemp("notebook"), secrets.token_hex()
    python = Path(os.environ["FOLKWIDGETS_TEST_PYTHON"])
    write_notebook(folder / "games.ipynb", FIRST_CELL, *CELLS.values())
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    own = {name: str(folder / name) for name in private} | {"JUPYTER_TOKEN": token, "PATH": str(python.parent)}
    command = [str(python), "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    with running([*command, "--expose-app-in-browser"], cwd=folder, env=os.environ | own) as server:
        visits = Visits(browser)
        url = f"{server.url.removesuffix('tree')}notebooks/games.ipynb?token={token}"
        page = visits.open(url, viewport=(1280, 800))
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
        yield all_shown(page)
        visits.close()
        print(server.output())
    # Notebook 7.7 throws this from its own menus while it loads their settings.
    assert not [each for each in visits.problems if not ("(reading 'schema')" in each and "/notebook_core." in each)]
