"""The static site's speed, beside a bare Pyodide and our Voila page. `python -m benchmarks.site --help`.

docs/contribute/site-figures.md says what each measure is.
"""

import argparse
import json
import pickle
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from bs4 import BeautifulSoup
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.nyout_error import no_tables
from benchmarks.site_conditions import Host, hosting, slowed
from folkwidgets.analysis import best_action
from folkwidgets.app.site import runtime
from folkwidgets.app.site.build import build
from folkwidgets.rules import nyout
from folkwidgets.widgets.hosts import plain
from run import find_chromium
from tests.browser.conftest import CHROMIUM_FLAGS
from tests.servers import COMMAND, running
from tools.nyout.fit import self_play

SLOWER, BITS_PER_SECOND, READING_SECONDS = 4, 10e6, 5

BARE_WORKER = """
import {{ loadPyodide }} from "/{pyodide}pyodide.js";
import createPyodideModule from "/{pyodide}pyodide.asm.js";
const pyodide = await loadPyodide({{ indexURL: "/{pyodide}", stdLibURL: "/{stdlib}", createPyodideModule }});
postMessage(pyodide.runPython("1 + 1"));
"""
BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
window.started = new Promise((resolve) => {{
  new Worker("{name}.js", {{ type: "module" }}).onmessage = () => resolve(Date.now());
}});
</script>"""

# It runs in every page from its start, so that no step waits for this program.
PLAYER = """
const frame = () => new Promise(requestAnimationFrame);
const until = async (found) => {
  for (const began = performance.now(); !found(); await frame()) {
    if (performance.now() - began > 60000) throw new Error(`Waited a minute for ${found}`);
  }
};
const offered = (selector) => document.querySelector(`.fw ${selector}`);
const moveNumber = () => document.querySelector(".fw").dataset.move;
const click = async (selector) => {
  await until(() => offered(selector) && !offered(selector).dataset.early);
  const [before, began] = [moveNumber(), performance.now()];
  offered(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return [before, began];
};
const play = async (selector) => {
  const [before, began] = await click(selector);
  await until(() => moveNumber() !== before);
  await new Promise(setTimeout); // A task that is queued in a frame runs once the frame is painted.
  return performance.now() - began;
};
window.move = async () => {
  await until(() => offered("[data-action]") || offered("[data-select]"));
  if (!offered("[data-action]")) await click("[data-select]");
  await until(() => offered("[data-action]") && !offered("[data-action]").dataset.early);
  await new Promise((resolve) => setTimeout(resolve, Math.random() * 17)); // At any moment between two frames.
  return play("[data-action]");
};
window.ready = until(() => document.querySelector("body[data-state=ready] .fw")).then(Date.now);
window.firstMove = until(() => document.querySelector("body[data-state=ready] [data-do=start]")).then(async () => {
  await play("[data-do=start]");
  await play("[data-action]");
  return Date.now();
});
"""
FIRST_PAINT = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .filter((each) => each.entryType === "navigation" || each.renderBlockingStatus === "blocking"
    || ["css", "img"].includes(each.initiatorType))
  .reduce((sum, each) => sum + each.encodedBodySize, 0)"""
JOBS = """async (requests) => {
  const script = document.querySelector("script[src$='/site.js']").src;
  const { Python, readPage } = await import(new URL("python.js", script));
  const python = new Python(readPage());
  const stopped = python.next("stopped").then(({ error }) => Promise.reject(new Error(error)));
  const done = [];
  for (const request of requests) {
    const began = performance.now();
    python.send("job", { number: 1, request: Uint8Array.from(request) });
    const { reply } = await Promise.race([python.next("finished"), stopped]);
    done.push([performance.now() - began, [...reply]]);
  }
  return done;
}"""
WORKER_LOOP = """() => new Promise((resolve) => {
  const loop = "const t = performance.now(); let x = 1; for (let i = 0; i < 2e7; i++) x = Math.imul(x, 31) ^ i;"
    + "postMessage([performance.now() - t, x])";
  new Worker(URL.createObjectURL(new Blob([loop]))).onmessage = ({ data }) => resolve(data[0]);
})"""


class Run:
    """Each measure adds samples to `found`, under the name of its row."""

    def __init__(self, browser: Browser, host: Host) -> None:
        self.browser, self.host = browser, host
        self.found: dict[str, list[float]] = defaultdict(list)

    def pids(self, kind: str) -> list[int]:
        listed = self.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        return [each["id"] for each in listed if each["type"] == kind]

    @contextmanager
    def tab(self) -> Iterator[Page]:
        """With nothing kept from an earlier visit."""
        with self.browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce") as context:
            context.set_default_timeout(120_000)
            page = context.new_page()
            page.on("pageerror", lambda error: print("The page failed:", error, file=sys.stderr))
            page.add_init_script(PLAYER)
            page.goto(self.host.url + "blank.html")
            self.host.sent.clear()
            yield page

    def follow(self, page: Page, address: str) -> float:
        began = time.time()
        page.goto(self.host.url + address, wait_until="commit")
        return began

    def memory(self, row: str) -> None:
        """The tab's process is the largest, and its workers are in it."""
        sizes = [psutil.Process(pid).memory_full_info().uss for pid in self.pids("renderer")]
        self.found[f"memory, {row} (MB)"].append(max(sizes) / 1e6)

    def megabytes_until(self, moment: float) -> float:
        return sum(each.size for each in self.host.sent if each.asked_at < moment and not each.for_offline) / 1e6

    def worker_loop(self) -> None:
        with self.tab() as page:
            self.found["a fixed loop in a worker (ms)"].append(page.evaluate(WORKER_LOOP))
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
            self.found["the same, with Chromium's own throttle (ms)"].append(page.evaluate(WORKER_LOOP))

    def bare(self) -> None:
        for name, row in (("bare", "bare start"), ("trimmed", "bare start, with our standard library")):
            with self.tab() as page:
                began = self.follow(page, f"{name}.html")
                page.wait_for_function("'started' in window")
                self.found[f"{row} (s)"].append(page.evaluate("started") / 1000 - began)
                if name == "bare":
                    self.memory("bare")

    def first_visit(self, moves: int) -> None:
        with self.tab() as page:
            began = self.follow(page, "en/nyout.html")
            moved = page.evaluate("firstMove") / 1000
            self.found["link to first move (s)"].append(moved - began)
            self.found["gzipped to the first paint (kB)"].append(page.evaluate(FIRST_PAINT) / 1e3)
            self.found["gzipped to the first move (MB)"].append(self.megabytes_until(moved))
            self.found["click to painted move, site (ms)"] += [page.evaluate("move()") for _ in range(moves)]
            self.memory("a game")

    def lesson(self) -> None:
        with self.tab() as page:
            began = self.follow(page, "en/lesson-01.html")
            ready = page.evaluate("ready") / 1000
            self.found["link to lesson 1 ready (s)"].append(ready - began)
            self.found["gzipped to lesson 1 ready (MB)"].append(self.megabytes_until(ready))

    def from_home(self) -> None:
        with self.tab() as page:
            arrived = self.follow(page, "en/home.html")
            page.wait_for_load_state("domcontentloaded")
            time.sleep(max(0, arrived + READING_SECONDS - time.time()))
            began = page.evaluate("document.querySelector('a[href=\"nyout.html\"]').click(), Date.now()")
            page.wait_for_url("**/nyout.html", wait_until="commit")
            self.found["home to first move (s)"].append((page.evaluate("firstMove") - began) / 1000)

    def voila(self, url: str, moves: int) -> None:
        with self.tab() as page:
            page.goto(f"{url}en/nyout.ipynb", wait_until="commit")
            page.evaluate("firstMove")
            self.found["click to painted move, Voila (ms)"] += [page.evaluate("move()") for _ in range(moves)]

    def strongest(self, requests: list[bytes]) -> None:
        """The last position comes first too, so that NumPy and the end game's table are there before the timing."""
        with self.tab() as page:
            self.follow(page, "en/nyout.html")
            page.evaluate("firstMove")
            warming = [requests[0], requests[-1]]
            first, _table, *done = page.evaluate(JOBS, [list(request) for request in (*warming, *requests)])
            self.memory("a game and its analysis")
        times, replies = [], []
        for request in (*warming, *requests):
            began = time.perf_counter()
            replies.append(pickle.loads(plain.work(request, lambda _share: None)))
            times.append(1000 * (time.perf_counter() - began))
        theirs = [pickle.loads(bytes(reply)) for _took, reply in done]
        assert not any(failure for _move, failure in (*replies, *theirs)), theirs
        self.found["strongest's first move, with its downloads (s)"].append(first[0] / 1000)
        self.found["strongest's move, 95th percentile, site (ms)"].append(_95th([took for took, _reply in done]))
        self.found["strongest's move, 95th percentile, CPython (ms)"].append(_95th(times[2:]))
        same = sum(here == there for here, there in zip(replies[2:], theirs, strict=True))
        self.found["strongest's moves that are CPython's (%)"].append(100 * same / len(requests))


RATIOS = {
    "first visit / bare start (target 1.25)": ("link to first move (s)", "bare start (s)"),
    "from home / bare start (target 0.5)": ("home to first move (s)", "bare start (s)"),
    "click, site / Voila (target 1)": ("click to painted move, site (ms)", "click to painted move, Voila (ms)"),
    "strongest, site / CPython (target 3)": (
        "strongest's move, 95th percentile, site (ms)",
        "strongest's move, 95th percentile, CPython (ms)",
    ),
}
PARTS = ("loop", "bare", "first", "lesson", "home", "voila", "strongest")


def _95th(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def positions(games: int) -> list[bytes]:
    """A job for each real choice in some games of the usual Nyout, the strongest player against itself."""
    states = [state for game in range(games) for state in self_play(nyout.start(), game)]
    choices = [state for state in states if isinstance(state.actor, int) and len(state.actions()) > 1]
    return [pickle.dumps((state, best_action, (state,))) for state in choices]


def bare_pages(site: Path) -> dict[str, bytes]:
    page = BeautifulSoup((site / "en" / "nyout.html").read_bytes(), "html.parser")
    bundle = json.loads(page.find(id="site-page").string)["runtime"]
    files = {"blank.html": b"<!doctype html>", "stock.zip": runtime.fetch().pyodide["python_stdlib.zip"]}
    for name, stdlib in (("bare", "stock.zip"), ("trimmed", bundle["stdlib"])):
        files[f"{name}.html"] = BARE_PAGE.format(name=name).encode()
        files[f"{name}.js"] = BARE_WORKER.format(pyodide=bundle["pyodide"], stdlib=stdlib).encode()
    return files


def measure(run: Run, options: argparse.Namespace, voila: str, requests: list[bytes]) -> dict[str, float]:
    steps = {
        "loop": run.worker_loop,
        "bare": run.bare,
        "first": lambda: run.first_visit(options.moves),
        "lesson": run.lesson,
        "home": run.from_home,
        "voila": lambda: run.voila(voila, options.moves),
        "strongest": lambda: run.strongest(requests),
    }
    for _ in range(options.repeats):
        for part in options.parts:
            steps[part]()
            print(part, end=" ", file=sys.stderr, flush=True)
    found = {row: median(samples) for row, samples in run.found.items()}
    found |= {row: found[ours] / found[base] for row, (ours, base) in RATIOS.items() if {ours, base} <= found.keys()}
    print("\n" + json.dumps({row: round(value, 2) for row, value in found.items()}), file=sys.stderr, flush=True)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.site", description=__doc__)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    parser.add_argument("--repeats", type=int, default=3, help="visits for each measure, whose median is given")
    parser.add_argument("--moves", type=int, default=20, help="clicks timed in each visit")
    parser.add_argument("--games", type=int, default=2, help="games whose choices the strongest player is given")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--speeds", nargs="+", choices=("full", "slowed"), default=("full", "slowed"))
    options = parser.parse_args()

    columns: dict[str, Any] = {}
    with ExitStack() as held:
        if (site := options.site) is None:
            build(site := Path(held.enter_context(TemporaryDirectory()), "site"))
        host = held.enter_context(hosting(site, bare_pages(site)))
        voila = held.enter_context(running(COMMAND)).url if "voila" in options.parts else ""
        held.enter_context(no_tables())  # The site has none of the large tables of `folkwidgets solve`.
        requests = positions(options.games) if "strongest" in options.parts else []
        chromium = held.enter_context(sync_playwright()).chromium
        browser = held.enter_context(chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS))
        for speed in options.speeds:
            run = Run(browser, host)
            host.bits_per_second = BITS_PER_SECOND if speed == "slowed" else None
            with slowed(run.pids("browser")[0], SLOWER) if speed == "slowed" else ExitStack():
                columns[speed] = measure(run, options, voila, requests)
        print(f"Chromium {browser.version}, {psutil.cpu_count()} cores, {len(requests)} positions\n")
    print("| measure | " + " | ".join(columns) + " |\n|" + " --- |" * (len(columns) + 1))
    for row in next(iter(columns.values())):
        print(f"| {row} | " + " | ".join(f"{found[row]:.2f}" for found in columns.values()) + " |")


if __name__ == "__main__":
    main()
