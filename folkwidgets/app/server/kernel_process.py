"""The program behind every page. It makes its imports first, and only then learns whose kernel it is.

An order is a line of JSON on standard input. A `spare` takes one, and becomes that kernel. The `parent` forks a kernel
for each, and answers with its process id. Until then there is no visitor, no thread, no socket and no database.
"""

import gc
import json
import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

from folkwidgets.app.server.upstream import modules_hidden
from folkwidgets.game_list import games
from folkwidgets.lessons import lesson_list
from folkwidgets.words import languages

# IPython and ipykernel do without these when they are missing. A page has no debugger and completes no code.
_UNUSED = ["debugpy", "jedi"]
_FOR_GAMES = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.logger",
    "IPython.core.oinspect",
    "IPython.extensions.storemagic",
    "tornado.platform.asyncio",
    "folkwidgets.widgets.game.widget",
]
# Forks share these, where each spare would pay for its own.
_PACKAGES = ["widgets", "analysis", "games", "lessons", "teacher"]
# These need Numba, or are only for paper.
_UNSHARED = ("solving.solver", "solving.sweep", ".sheets", ".diagram")
_FOR_FIGURES = ["matplotlib.figure", "matplotlib.backends.backend_svg"]


def warm_up(role: str) -> None:
    sys.modules.update(dict.fromkeys(_UNUSED))  # type: ignore[arg-type]
    for name in _FOR_GAMES:
        import_module(name)
    languages()  # which reads every catalogue
    lesson_list.installed()  # Only their names. No lesson is run here, so none can be stale in a fork.
    for game in games():
        with suppress(Exception):  # A broken game fails on its own page.
            _ = game.view, game.coaching
    if role == "parent":
        for package in (import_module(f"folkwidgets.{name}") for name in _PACKAGES):
            for module in walk_packages(package.__path__, f"{package.__name__}.", onerror=lambda _name: None):
                if not module.name.endswith(_UNSHARED):
                    with suppress(Exception):
                        import_module(module.name)
        for name in _FOR_FIGURES:
            import_module(name)


def main(role: str, lifeline: int | None = None) -> None:
    # On Windows the terminal's Ctrl-C comes here too, and each spare would print a traceback. The server ends us.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.dup(1)
    os.dup2(2, 1)
    gc.disable()
    warm_up(role)
    # The collector writes to each object that it visits, which would give every fork its own copy.
    gc.freeze()
    gc.enable()
    order = _fork_for_each(answers) if role == "parent" else sys.stdin.buffer.readline()
    os.close(answers)
    if not order:
        os._exit(0)
    if lifeline is not None:
        threading.Thread(target=_end_with_server, args=[lifeline], daemon=True).start()
    _be_kernel(**json.loads(order))


def _fork_for_each(answers: int) -> bytes:
    """Returns in each fork with its order, and in the parent with none, once the server has gone."""
    assert sys.platform == "linux"
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # which leaves no zombies
    for order in sys.stdin.buffer:
        if not (pid := os.fork()):
            os.setsid()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            # Python seeds `random` afresh by itself.
            if numpy_random := sys.modules.get("numpy.random"):
                numpy_random.seed()
            return order
        with suppress(BrokenPipeError):
            os.write(answers, b"%d\n" % pid)
    return b""


def _end_with_server(lifeline: int) -> None:
    """Nothing is ever written to this pipe. It closes when the server ends, however it ends."""
    os.read(lifeline, 1)
    os._exit(1)


def _be_kernel(arguments: list[str], environment: dict[str, str], folder: str) -> None:
    import ipywidgets
    from ipykernel.kernelapp import IPKernelApp

    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.environ.update(environment)
    os.chdir(folder)
    # ipykernel is about to send stderr to the page, which shows none of it.
    logging.getLogger("folkwidgets").addHandler(logging.StreamHandler(sys.__stderr__))
    kernel: Any = IPKernelApp.instance()
    with modules_hidden():
        kernel.initialize(arguments)
    # ipywidgets does this when it is imported, but there was no kernel then.
    ipywidgets.register_comm_target()
    kernel.start()


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
