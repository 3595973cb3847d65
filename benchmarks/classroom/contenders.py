"""The four servers that are compared, their pages, and what their processes cost."""

import os
import shutil
import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.app.server.kernels import CLASS_SIZE
from tests.servers import LAN, Server, command_for, running, wait_until, write_notebook

FORKED, UNFORKED, IPYMPL, OUTPUT = CONTENDERS = ("forked", "unforked", "ipympl", "output")
OURS, BASELINES = CONTENDERS[:2], CONTENDERS[2:]

# Each page is a game's own, remembered as there, but past its set-up.
PAGES = {
    "board": "Nyout(seed=1, remember=True)",
    "nyout": "Nyout(players=2, remember=True)",
    "chouette": "Chouette(players=3, remember=True)",
    "osselets": "Osselets(players=2, remember=True)",
    "nyout-steady": "Nyout(seats=['person', 'steady'], coach=True, remember=True)",
    "nyout-strongest": "Nyout(seats=['person', 'strongest'], coach=True, remember=True)",
    "chouette-strongest": "Chouette(seats=['person', 'strongest'], coach=True, remember=True)",
    "osselets-steady": "Osselets(seats=['person', 'steady'], coach=True, remember=True)",
}

# The baselines get every advantage: one figure, no redrawing for a throw, and one button that plays the next action.
_GAME = """
import ipywidgets
import matplotlib.pyplot as plt
from IPython.display import clear_output, display

from folkwidgets.drawing import draw_board
from folkwidgets.play.match import Match
from folkwidgets.rules import CHANCE, nyout

match = Match(nyout.start(), seed=1)
button = ipywidgets.Button(description="0")
with plt.ioff():
    figure, ax = plt.subplots(figsize=(7, 5))
figure.subplots_adjust(0, 0, 1, 1)

def play(_button):
    global match
    if match.state.actor is None:
        match = Match(nyout.start(), match.next_seed())
    elif isinstance(match.play("throw" if match.state.actor is CHANCE else match.state.actions()[0]), nyout.Move):
        ax.clear()
        draw_board(ax, match.state)
        show()
    button.description = str(int(button.description) + 1)

button.on_click(play)
draw_board(ax, match.state)
"""
_SHOWN = {
    IPYMPL: """
view, show = figure.canvas, figure.canvas.draw_idle
view.toolbar_visible = view.header_visible = view.footer_visible = False
ipywidgets.VBox([button, view])
""",
    OUTPUT: """
plt.close(figure)
view = ipywidgets.Output()

def show():
    with view:
        clear_output(wait=True)
        display(figure)

show()
ipywidgets.VBox([button, view])
""",
}
_BACKEND = {IPYMPL: "%matplotlib widget", OUTPUT: "%matplotlib inline"}
_PRIVATE = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")


@dataclass
class Contender:
    name: str
    server: Server
    places: int

    @property
    def ours(self) -> bool:
        return self.name in OURS

    def path(self, page: str = "board") -> str:
        return f"en/measured-{page}.ipynb" if self.ours else ""

    def family(self) -> list[psutil.Process]:
        """The server first, then its kernels and whatever else it has started, such as their warm parent."""
        server = psutil.Process(self.server.process.pid)
        return [server, *server.children(recursive=True)]

    def megabytes(self, *, server_only: bool = False) -> float:
        total = 0
        for process in self.family()[: 1 if server_only else None]:
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.uss)  # Only Linux has PSS.
        return total / 1e6

    def cpu_seconds(self) -> float:
        total = 0.0
        for process in self.family():
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    def open_a_room(self) -> None:
        """As the teacher does before a lesson. Returns once the server has made its spares."""
        self.server.device(teacher=True).ask("en/class.ipynb")
        wanted = min(CLASS_SIZE, self.places)
        wait_until(lambda: len(self.server.waiting()) >= wanted, "the spares", 90)
        self.settle()

    def settle(self, seconds: float = 20) -> None:
        """Wait until nothing is starting or ending, so that one measure does not pay for the last."""
        deadline, before = time.monotonic() + seconds, -1.0
        while abs((now := self.cpu_seconds()) - before) > 0.06 and time.monotonic() < deadline:
            before = now
            time.sleep(0.4)


@contextmanager
def serving(name: str, pages: int = 4) -> Iterator[Contender]:
    with tempfile.TemporaryDirectory(prefix="fw-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        environment = os.environ | {each: str(folder / each.lower()) for each in _PRIVATE}
        places = pages + 4
        command = _ours(folder, places) if name in OURS else _stock_voila(folder, name)
        environment["FOLKWIDGETS_FORK"] = "0" if name == UNFORKED else "1"
        # As on a teacher's laptop, no kernel should have to compile a module again.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        # In a session of its own, Ctrl-C misses the server, which is then stopped in order with its kernels.
        with running(command, env=environment, start_new_session=True) as server:
            _wait_for_port(server)
            contender = Contender(name, server, places)
            contender.settle()
            yield contender


def _ours(folder: Path, places: int) -> list[str]:
    notebooks = shutil.copytree(NOTEBOOKS, folder / "notebooks")
    for page, code in PAGES.items():
        cell = f"from folkwidgets import {code.partition('(')[0]}\n{code}"
        write_notebook(notebooks / "en" / f"measured-{page}.ipynb", cell, layout="game")
    return [*command_for(notebooks, LAN), "--lan", "--kernels", str(places)]


def _stock_voila(folder: Path, name: str) -> list[str]:
    write_notebook(folder / "board.ipynb", _BACKEND[name] + _GAME + _SHOWN[name])
    with socket.create_server(("127.0.0.1", 0)) as probe:  # Given port 0, Voila would not say which it took.
        port = probe.getsockname()[1]
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    return [sys.executable, "-m", "voila", str(folder / "board.ipynb"), *options]


def _wait_for_port(server: Server) -> None:
    port = int(server.url.split(":")[2].partition("/")[0])
    for _ in range(100):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server does not answer:\n{server.output()}")
