"""Click to painted move, and the bytes that a move carries: `python -m benchmarks.moves`.

The baseline is a bare ipywidgets button that changes a label, on the same server in the same run.
"""

import json
import shutil
import statistics
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import Page, sync_playwright

from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.app.pages import NOTEBOOKS
from run import find_chromium
from tests.browser import playing
from tests.browser.conftest import CHROMIUM_FLAGS
from tests.browser.visits import Visits
from tests.servers import command_for, running, write_notebook
from tests.widgets.screen import Screen, act

CLICKS = 60

BARE = """
import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button
"""

# From the click's own time to the end of the frame that shows the first change that the kernel made.
STOPWATCH = """() => {
  window.times = [];
  let clicked = null;
  document.addEventListener("click", (event) => (clicked = event.timeStamp), true);
  new MutationObserver(() => {
    if (clicked === null) return;
    const from = clicked;
    clicked = null;
    requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - from)));
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-move"] });
}"""


def click_bare(page: Page, _how: str) -> None:
    button = page.locator(".jupyter-button")
    count = int(button.inner_text())
    button.click()
    page.wait_for_function("n => document.querySelector('.jupyter-button').innerText.trim() === n", arg=str(count + 1))


def click_on(page: Page, _how: str) -> None:
    playing.play(page, "[data-do=again], [data-action=throw], [data-action=pass], [data-action^=mother]")


def nyout_step(page: Page, how: str) -> None:
    (click_on if page.locator(".fw-result").count() else playing.nyout_step)(page, how)


def chouette_step(page: Page, how: str) -> None:
    page.wait_for_selector("[data-action=throw], [data-action=pass]")
    click_on(page, how)


PAGES = {
    "a bare button": (BARE, click_bare),
    "Nyout": ("from folkwidgets import Nyout; Nyout(seed=1)", nyout_step),
    "Chouette": ("from folkwidgets import Chouette; Chouette(seed=1, window=0.05)", chouette_step),
    "Dice with a chart": ("from folkwidgets import Dice; Dice(3, seed=1, chart='sum')", click_on),
}


def painting() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        notebooks = shutil.copytree(NOTEBOOKS, Path(folder, "notebooks"))
        visits = Visits(playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS))
        baseline = None
        with running(command_for(notebooks)) as server:
            for n, (name, (code, step)) in enumerate(PAGES.items()):
                write_notebook(
                    notebooks / "en" / f"measured-{n}.ipynb", code, layout="reading" if code is BARE else "game"
                )
                page = visits.open(f"{server.url}en/measured-{n}.ipynb", reduced_motion=True)
                page.wait_for_selector(".fw, .jupyter-button")
                page.evaluate(STOPWATCH)
                while len(times := page.evaluate("times")) < CLICKS:
                    step(page, "click")
                    page.wait_for_timeout(100)
                visits.close()
                median, worst = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                baseline = baseline or median
                print(f"{name:20} median {median:4.0f} ms ({median / baseline:.1f} x bare), 95% within {worst:4.0f} ms")


def sizes() -> None:
    games = [(Nyout, {}), (Chouette, {"negative": "floor"}), (Chouette, {"players": 8}), (Osselets, {"goal": 4})]
    for game, options in games:
        carried = []
        for seed in range(5):
            screen, rng = Screen(game(seed=seed, **options)), Random(seed)
            while screen.widget.state.actor is not None:
                carried.append(act(screen, rng))
        name = f"{game.__name__} {json.dumps(options)}"
        print(f"{name:32} median {statistics.median(carried):5.0f} bytes, largest {max(carried)} of {len(carried)}")


if __name__ == "__main__":
    painting()
    sizes()
