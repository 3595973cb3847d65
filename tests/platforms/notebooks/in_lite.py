"""A program for test_jupyterlite.py. It stands where the page would: it runs cells, and speaks only through comms."""

import asyncio
import json
import logging
import os
import shutil
import sys
from importlib.util import find_spec
from random import Random

import pyodide_kernel
from any_lesson import work_through
from screen import Screen, act

SHORT_GAMES = {
    "Nyout": {"pieces": "1"},
    "Chouette": {"target": "50", "negative": "floor"},
    "Osselets": {"goal": "4"},
}
TIMERS = ("advice", "reviewing")

os.environ["FOLKWIDGETS_PICTURES"] = "0"  # They need matplotlib.
sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
shell, kernel = pyodide_kernel.ipython_shell, pyodide_kernel.kernel_instance
pages, displayed, faults = {}, [], []


class Page(Screen):
    def __init__(self, comm_id, state):
        self.comm_id, self.state = comm_id, state
        self.tree, self.sent, self.kept, self.files = json.loads(state["_scene"])["tree"], [], {}, {}

    @property
    def widget(self):
        import ipywidgets

        return ipywidgets.widgets.widget._instances[self.comm_id]

    def post(self, message, *buffers):
        content = {"comm_id": self.comm_id, "data": {"method": "custom", "content": message}}
        kernel.comm_manager.comm_msg(None, None, {"content": content, "buffers": list(buffers)})

    async def until(self, condition):
        """Lets the kernel work, and polls as the page's timers would."""
        for _ in range(200):
            if condition():
                return True
            await asyncio.sleep(0.02)
            for poll in TIMERS:
                if poll in self.offered:
                    self.click(poll)
        return False


def from_kernel(kind, content, _metadata, _topic, buffers):
    data = json.loads(json.dumps(content["data"]))
    if kind == "comm_open" and "_scene" in data["state"]:
        pages[content["comm_id"]] = Page(content["comm_id"], data["state"])
    elif data.get("method") == "custom":
        pages[content["comm_id"]]._hear(data["content"], buffers or ())


async def cell(code):
    """The page of the widget that the cell shows, if it shows one."""
    displayed.clear()
    reply = await kernel.run(code)
    assert reply["status"] == "ok", "\n".join(reply["traceback"])
    return pages[displayed[0]["application/vnd.jupyter.widget-view+json"]["model_id"]] if displayed else None


async def play_game(name):
    page, rng = await cell(f"folkwidgets.{name}(seed=5, setup=True)"), Random(1)
    page.click("start", form={"kind-1": "strongest", **SHORT_GAMES[name]})
    page.click("coach")
    answered_first = "%" not in page.text("coach")
    advised = False
    for _ in range(3000):
        assert await page.until(lambda: "advice" not in page.offered)
        advised |= "%" in page.text("coach")
        if page.widget.state.actor is None:
            break
        await asyncio.sleep(0.01)
        act(page, rng, but=TIMERS)
    page.click("review")
    reviewed = await page.until(lambda: page.find("ledger"))
    drawn = all("<svg" in svg for svg in page.state["_sprites"].values()) and bool(page.state["_sprites"])
    return {"answered first": answered_first, "advised": advised, "reviewed": reviewed, "drawn": drawn}


async def throw(name):
    chart = "" if name == "ThrowingTable" else "chart=True"
    page = await cell(f"folkwidgets.{name}(seed=1, {chart})")
    page.click("throw 100")
    return sum(page.widget.counts.values())


async def hold_tournament():
    arguments = "nyout.start(pieces=1), ['steady', 'easy'], 300, 1"
    page = await cell(f"(held := folkwidgets.Tournament({arguments}))")
    while "step" in page.offered:
        page.click("step")
    await cell(f"same = held.standings == folkwidgets.analysis.tournament({arguments})")
    return {"over": "Tournament over" in page.text(), "same": shell.user_ns["same"]}


async def do_lesson(number):
    bar = (await cell(f"(desk := Desk({number!r}, seed=1))")).recall()
    desk = bar.widget
    done = work_through(desk, [await cell(f"desk.step({name!r})") for name in desk.lesson.steps])
    bar.click("hand in")
    return done | {"kept": bool(bar.kept), "handed in": len(bar.files)}


class Noted(logging.Handler):
    def emit(self, record):
        faults.append(self.format(record))


async def main():
    logging.getLogger().addHandler(Noted(logging.WARNING))
    shell.send_comm = from_kernel
    shell.displayhook.publish_execution_result = lambda _count, data, _metadata: displayed.append(data)

    import folkwidgets.settings

    assert "FOLKWIDGETS_DATA" not in os.environ
    shutil.copytree("/lite/data", folkwidgets.settings.data_folder())
    await cell("import folkwidgets.analysis; from folkwidgets.lessons import Desk; from folkwidgets.rules import nyout")
    from folkwidgets.lessons import builtin

    found = {
        "games": {name: await play_game(name) for name in SHORT_GAMES},
        "throwers": {name: await throw(name) for name in ("Dice", "Bones", "Sticks", "ThrowingTable")},
        "tournament": await hold_tournament(),
        "lessons": [await do_lesson(number) for number in builtin.numbers()],
        "bases": [each.__module__ for each in folkwidgets.Dice.__mro__],
        "platform": sys.platform,
        "matplotlib": bool(find_spec("matplotlib")),
        "faults": faults,
    }
    print(json.dumps(found))
