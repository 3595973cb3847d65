"""A program for test_plain_host.py. It plays each notebook named, where a kernel's comforts are missing."""

import _thread
import ast
import json
import logging
import secrets
import sys
import threading
from collections import Counter, deque
from pathlib import Path
from random import Random

BLOCKED = ("IPython", "ipykernel", "ipywidgets", "anywidget", "comm", "matplotlib", "sqlite3", "_sqlite3")
SHORT_GAMES = {"nyout": {"pieces": "1"}, "chouette": {"target": "50", "negative": "floor"}, "osselets": {"goal": "4"}}
TIMERS = ("advice", "reviewing")


def no_thread(*_arguments):
    raise RuntimeError("can't start new thread")  # As Pyodide says.


sys.modules.update(dict.fromkeys(BLOCKED))
threading.Thread.start = _thread.start_new_thread = no_thread
secrets.randbelow = lambda _limit: 5  # The pages give no seed.

from folkwidgets.widgets import hosts  # noqa: E402

hosts.use("plain")

from folkwidgets.widgets.hosts import plain  # noqa: E402
from folkwidgets.widgets.widget import Widget  # noqa: E402
from tests.widgets.any_lesson import work_through  # noqa: E402
from tests.widgets.screen import Screen, act  # noqa: E402


class SecondWorker:
    """Answers only when the test lets time pass, so that a page always has to wait."""

    def __init__(self):
        self.requests, self.done, self.reports = deque(), Counter(), 0
        plain.hand_over = lambda *request: self.requests.append(request)

    def catch_up(self):
        while self.requests:
            number, request = self.requests.popleft()
            if plain.wanted(number):
                job = plain._handed_over[number]
                plain.finished(number, plain.work(request, lambda share, n=number: self._report(n, share)))
                job.result()  # A widget may hide a failure.
                self.done[job.request[1].__name__] += 1

    def _report(self, number, share):
        self.reports += 1
        plain.progressed(number, share)


def run_cells(notebook):
    """The widgets that the page shows."""
    names, shown = {}, []
    for cell in json.loads(notebook.read_bytes())["cells"]:
        if cell["cell_type"] == "code" and "in-notebook" not in cell["metadata"].get("tags", ()):
            *statements, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(statements, []), notebook.name, "exec"), names)
            shown.append(eval(ast.unparse(last), names))
    assert all(isinstance(each, Widget) for each in shown)
    return shown


def play_game(name, widget):
    screen, rng, worker = Screen(widget).recall(), Random(1), SecondWorker()
    screen.click("start", form={"kind-1": "strongest", **SHORT_GAMES[name]})
    screen.click("coach")
    advised = False
    for _ in range(3000):
        worker.catch_up()
        advised |= "%" in screen.wait().text("coach")
        if widget.state.actor is None:
            break
        act(screen, rng, but=TIMERS)
    screen.click("review")
    assert not screen.find("ledger")
    worker.catch_up()
    reviewed = bool(screen.wait().find("ledger")) and worker.reports > 0
    return {"advised": advised, "reviewed": reviewed, "kinds of job": len(worker.done)}


def throw_things(widget):
    screen, counted = Screen(widget), []
    for kind in ("bones", "sticks", "dice"):
        screen.click(f"take {kind}")
        screen.click("throw 100")
        counted.append(sum(widget.counts.values()) >= 100)
    return {"counted": counted}


def do_lesson(desk, steps):
    bar = Screen(desk).recall()
    return work_through(desk, [Screen(step) for step in steps]) | {"kept": bool(bar.kept)}


def hold_tournament():
    from folkwidgets import Tournament
    from folkwidgets.analysis import tournament
    from folkwidgets.rules import nyout
    from folkwidgets.widgets import tournament as module

    module._SECONDS_BETWEEN_PATCHES = 0.001
    arguments = (nyout.start(pieces=1), ["steady", "easy"], 60, 1)
    screen = Screen(widget := Tournament(*arguments))
    screen.click("step")
    screen.click("stop")
    stopped = "Stopped" in screen.text() and "step" not in screen.offered and not widget.standings.finished
    screen.click("play")
    while "step" in screen.offered:
        screen.click("step")
    expected = tournament(*arguments)
    return {"stopped": stopped, "same": widget.standings == expected == Tournament(*arguments).wait()}


def visit(notebook):
    first, *others = run_cells(notebook)
    if notebook.stem in SHORT_GAMES:
        return play_game(notebook.stem, first)
    return do_lesson(first, others) if others else throw_things(first)


class Loud(logging.Handler):
    def emit(self, record):
        raise AssertionError(self.format(record))


if __name__ == "__main__":
    logging.getLogger("folkwidgets").addHandler(Loud(logging.WARNING))
    found = {Path(name).stem: visit(Path(name)) for name in sys.argv[1:]} | {"tournament": hold_tournament()}
    loaded = [name for name in sys.modules if name.startswith("folkwidgets.classroom.")]
    print(json.dumps(found | {"classroom": sorted(loaded)}))
