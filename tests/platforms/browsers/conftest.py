"""One engine, the server and the site. `python run.py platforms firefox webkit` sets the variables read here."""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.app.site.build import add_page
from tests.browser.file_host import hosting
from tests.browser.hosts import SUFFIX
from tests.platforms.browsers import watch
from tests.platforms.browsers.engines import ENGINES
from tests.platforms.browsers.tab import Tab
from tests.servers import Server, command_for, running, write_notebook


@pytest.fixture(scope="session")
def engine(tmp_path_factory: pytest.TempPathFactory):
    if "FOLKWIDGETS_TEST_ENGINE" not in os.environ:
        pytest.fail("Run these with `python run.py platforms firefox webkit`.", pytrace=False)
    with pytest.MonkeyPatch.context() as patch, contextlib.ExitStack() as stack:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        yield ENGINES[os.environ["FOLKWIDGETS_TEST_ENGINE"]](tmp_path_factory.mktemp("home"), stack)


@pytest.fixture
def tab(engine, tmp_path: Path) -> Iterator[Tab]:
    """A test fails if its page throws an uncaught error, fails to load a file, or ever shows a widget's error."""
    opened = Tab(engine)
    opened.resize(1280, 800)
    for file in engine.downloads.glob("*.html"):
        file.unlink()
    yield opened
    engine.photograph(tmp_path / "last.png")
    print("The page at the end:", tmp_path / "last.png")
    errors = opened.take_errors()
    engine.driver.delete_all_cookies()
    engine.driver.get("about:blank")
    assert not errors


@pytest.fixture(scope="session")
def notebooks(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("pages") / "notebooks")


@pytest.fixture(scope="session")
def server(notebooks: Path, temporary_data_folder: Path) -> Iterator[Server]:
    with running(command_for(notebooks, watch.SERVER_PRELUDE)) as started:
        yield started


@pytest.fixture(scope="session")
def site(tmp_path_factory: pytest.TempPathFactory):
    folder = shutil.copytree(os.environ["FOLKWIDGETS_TEST_SITE"], tmp_path_factory.mktemp("own") / "site")
    for file in folder.glob("*/*.html"):
        watch.add_to(file)
    with hosting(folder) as file_host:
        yield file_host


@pytest.fixture(params=["server", "site"])
def host(request: pytest.FixtureRequest) -> str:
    return request.param


@pytest.fixture
def address(host: str, request: pytest.FixtureRequest) -> Callable[[str], str]:
    url = request.getfixturevalue(host).url
    return lambda name: f"{url}en/{name}{SUFFIX[host]}"


@pytest.fixture
def show(host: str, address, notebooks: Path, tab: Tab, request: pytest.FixtureRequest) -> Callable[[str], None]:
    """Serve this cell as a page, and open it."""

    def show(cell: str) -> None:
        write_notebook(file := notebooks / "en" / f"{request.node.originalname}.ipynb", cell, layout="game")
        if host == "site":
            add_page(folder := request.getfixturevalue("site").folder, file, "en")
            watch.add_to(folder / "en" / f"{file.stem}.html")
        tab.open(address(file.stem))

    return show
