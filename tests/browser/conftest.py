"""Chromium, our server, the static site and JupyterLab, for tests that click.

    page = open_page("nyout", viewport=(360, 740), touch=True)
    page = show("from folkwidgets import Nyout; Nyout(seed=1)")
    page = show_in_lab("from folkwidgets import Dice; Dice(3)")

Each gives a Playwright page whose widgets are on screen. A test fails if one of its pages asks another host,
throws an uncaught error, or ever shows a `.fw-error`. Mark it `@on_both` to run it on the site as well.
"""

import json
import os
import secrets
import shutil
import sys
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.app.site.build import add_page
from run import find_chromium
from tests.browser.file_host import FileHost, hosting
from tests.browser.hosts import SUFFIX, built_site
from tests.browser.stepped import Stepped
from tests.browser.visits import PLAIN_HOST, TIMEOUT_MS, Visits, wait_till_ready
from tests.servers import Server, command_for, running, wait_until, write_notebook

UNWANTED_FEATURES = [
    # Each visitor gets a window, whose unseen toolbar and address box take a second of processor time to build.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    # Chromium reads only the last such list, so this one repeats what matters of Playwright's.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "AimEnabled", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch", "Translate"),
]
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    # No other name resolves, so a request to another host is refused as well as reported.
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# These save processor time: no imitated GPU, and no optimising of a Pyodide that is soon closed.
# The benchmarks do without them.
THRIFTY_FLAGS = ["--disable-gpu", "--disable-software-rasterizer", "--js-flags=--liftoff-only"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        # With none on this machine, Playwright takes its own download, or says that there is none.
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS + THRIFTY_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def notebooks(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A copy of our pages, to which tests add their own."""
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("pages") / "notebooks")


@pytest.fixture(scope="session")
def server(notebooks: Path, temporary_data_folder: Path) -> Iterator[Server]:
    with running(command_for(notebooks)) as started:
        yield started


@pytest.fixture
def visits(browser: Browser) -> Iterator[Visits]:
    """Opens any address under watch, and closes it after the test."""
    opened = Visits(browser)
    yield opened
    opened.close()
    assert not opened.problems


@pytest.fixture
def on_screen(visits: Visits) -> Callable[..., Stepped]:
    """For a test in which the time between two presses matters. On a busy machine, Playwright's comes seconds late."""
    return partial(Stepped, visits)


@pytest.fixture(scope="session")
def site_folder(run_folder: Path, made_once: Path, pytestconfig: pytest.Config) -> Path:
    """The built site, which the workers share. A test that would change it works on a copy."""
    return built_site(run_folder, made_once, pytestconfig.cache.mkdir("runtime"))


@pytest.fixture(scope="session")
def own_site_folder(site_folder: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A copy, to which `show` adds pages."""
    return shutil.copytree(site_folder, tmp_path_factory.mktemp("own") / "site")


@pytest.fixture
def site(site_folder: Path, visits: Visits) -> Iterator[FileHost]:
    """The site, under a sub-path. A test fails if a page asks for a file that is not there."""
    with hosting(site_folder) as file_host:
        yield file_host
        visits.close()
    assert not set(file_host.missing) - {"/favicon.ico"}


@pytest.fixture
def tidy_server(server: Server, visits: Visits) -> Iterator[Server]:
    """The server. A test fails if a kernel outlives its page."""
    already_said = len(server.output())
    yield server
    visits.close()
    print(server.output()[already_said:])  # pytest shows this, with any cell's traceback, when the test fails
    try:
        wait_until(lambda: not server.kernels(), "the closed pages' kernels to end", 15)
    finally:
        for kernel in server.kernels():
            kernel.kill()


@pytest.fixture
def host() -> str:
    return "server"


@pytest.fixture
def open_page(host: str, visits: Visits, request: pytest.FixtureRequest) -> Callable[..., Page]:
    """Open a page by name. `plain_http` takes away what browsers grant to loopback; see `Visits.open` for the rest."""
    url = request.getfixturevalue("site" if host == "site" else "tidy_server").url

    def open_page(name: str, *, language: str = "en", plain_http: bool = False, **device: Any) -> Page:
        root = url.replace("127.0.0.1", PLAIN_HOST) if plain_http else url
        page = visits.open(f"{root}{language}/{name}{SUFFIX[host]}", **device)
        wait_till_ready(page)
        return page

    return open_page


@pytest.fixture
def show(
    host: str, notebooks: Path, open_page: Callable[..., Page], request: pytest.FixtureRequest
) -> Callable[..., Page]:
    """Serve these cells as a page, and open it."""

    def show(*cells: str, layout: str = "game", may_fail: bool = False, **options: Any) -> Page:
        name = f"test-{uuid.uuid4().hex}"
        write_notebook(file := notebooks / "en" / f"{name}.ipynb", *cells, layout=layout)
        if host == "site":
            request.getfixturevalue("site").folder = folder = request.getfixturevalue("own_site_folder")
            add_page(folder, file, "en")
        page = open_page(name, **options)
        assert may_fail or not page.locator(".page-failed").count(), "a cell failed: see the server's output"
        return page

    return show


@pytest.fixture(scope="session")
def lab(tmp_path_factory: pytest.TempPathFactory, temporary_data_folder: Path) -> Iterator[tuple[Server, Path, str]]:
    """JupyterLab, with none of the user's settings or kernels. Gives the server, its folder and its token."""
    home, folder, token = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("lab"), secrets.token_hex()
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = {**os.environ, **{name: str(home / name) for name in private}, "JUPYTER_TOKEN": token}
    # Otherwise a question about news covers a corner of the notebook.
    news = home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    news.parent.mkdir(parents=True)
    news.write_text(json.dumps({"fetchNews": "false"}))
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
        "--expose-app-in-browser",
        # Left alone, JupyterLab asks the internet for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with running(command, cwd=folder, env=environment) as started:
        started.url = started.url.removesuffix("lab")
        yield started, folder, token


@pytest.fixture
def show_in_lab(lab: tuple[Server, Path, str], visits: Visits) -> Iterator[Callable[..., Page]]:
    """Open these cells as a notebook in JupyterLab, and run them all."""
    server, folder, token = lab

    def show_in_lab(*cells: str, **device: Any) -> Page:
        name = uuid.uuid4().hex
        write_notebook(folder / f"{name}.ipynb", *cells)
        page = visits.open(f"{server.url}lab/workspaces/{name}/tree/{name}.ipynb?token={token}", **device)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'",
            timeout=2 * TIMEOUT_MS,
        )
        page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
        return page

    yield show_in_lab
    visits.close()
    for session in json.loads(server.ask(f"api/sessions?token={token}")[1]):
        server.ask(f"api/sessions/{session['id']}?token={token}", method="DELETE")
    wait_until(lambda: not server.kernels(), "JupyterLab's kernels to end")
