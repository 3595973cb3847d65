"""marimo's editor, which puts each widget in a shadow root."""

import os
import socket

import pytest
from playwright.sync_api import expect

from tests.browser.visits import Visits
from tests.platforms.notebooks.checks import *  # noqa: F403
from tests.platforms.notebooks.checks import CELLS, FIRST_CELL, PAPER, all_shown, moves, widget
from tests.servers import running

SETTINGS = "[runtime]\nauto_instantiate = true\n[completion]\ncopilot = false\n[ai]\nenabled = false\n"


def source():
    cells = [f"{FIRST_CELL}\n    return desk, folkwidgets, nyout", *CELLS.values()]
    return "import marimo\napp = marimo.App()\n" + "".join(f"\n@app.cell\ndef _():\n    {cell}\n" for cell in cells)


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory, temporary_data_folder):
    folder = tmp_path_factory.mktemp("marimo")
    (folder / "games.py").write_text(source())
    (folder / ".marimo.toml").write_text(SETTINGS)
    private = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"], str(folder))
    quiet = {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1", "MARIMO_TRACING": "false", "PYTHONUNBUFFERED": "1"}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [os.environ["FOLKWIDGETS_TEST_PYTHON"], "-m", "marimo", "edit", "games.py", "--headless", "--no-token"]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    with running(command, cwd=folder, env=os.environ | private | quiet, address=rf"http://\S+:{port}") as server:
        visits = Visits(browser)
        yield all_shown(visits.open(f"http://127.0.0.1:{port}/", viewport=(1280, 800)))
        visits.close()
        print(server.output())
    assert not visits.problems


def test_a_reload_keeps_the_game_and_its_styles(page):
    dice = widget(page, "dice")
    moves(dice, dice.locator("[data-action=throw]").first.click)
    move = dice.get_attribute("data-move")
    page.reload()
    all_shown(page)
    expect(dice).to_have_attribute("data-move", move)
    for name in ("nyout", "dice", "tournament"):
        expect(widget(page, name)).to_have_css("background-color", PAPER)
