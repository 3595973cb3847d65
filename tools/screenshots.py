"""Takes the manual's screenshots, into docs/images/: `python -m tools.screenshots`. It needs the `test` extra."""

import io
import json
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from folkwidgets.app.pages import NOTEBOOKS
from run import find_chromium
from tests.browser.visits import Visits, wait_till_ready
from tests.servers import LAN, Server, command_for, running

IMAGES = Path(__file__).parents[1] / "docs" / "images"
LAPTOP = (1180, 700)

# For each picture: the page's cell, and what to tap first.
GAMES = {
    "nyout": (
        """
from folkwidgets import Nyout
from folkwidgets.rules import nyout
game = Nyout(names=["Zoé", "Malik"], seed=1)
game.state = nyout.position([["W", "W", "12", "start"], ["8", "N1", "start", "home"]])
game.play("throw 3")
game""",
        "[data-select='W']",
    ),
    "chouette": (
        """
from folkwidgets import Chouette
game = Chouette(names=["Zoé", "Malik"], scores=[41, 36], timing="untimed", seed=1)
game.play("dice 1 4 5")
game""",
        None,
    ),
    "osselets": (
        """
from folkwidgets import Osselets
game = Osselets(names=["Zoé", "Malik"], goal=4, stages=[1, 2], seed=1)
game.play("cast dos i creux dos s")
game""",
        None,
    ),
}


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(800)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def press(page: Page, *commands: str) -> None:
    for command in commands:
        page.locator(f"[data-do='{command}']").click()


def games(server: Server, visits: Visits, pages: Path) -> None:
    for name, (cell, tap) in GAMES.items():
        # The game's own page, with a position in place of the set-up.
        notebook = json.loads((file := pages / "en" / f"{name}.ipynb").read_bytes())
        notebook["cells"][0]["source"] = cell
        file.write_text(json.dumps(notebook))
        page = visits.open(f"{server.url}en/{name}.ipynb", viewport=LAPTOP, reduced_motion=True)
        wait_till_ready(page)
        if tap:
            page.locator(tap).first.click()
        save(page, name)
        visits.close()


def a_class(server: Server, visits: Visits) -> None:
    """Lesson 1 with two pupils, whose counts are made up."""
    console = visits.open(f"{server.url}en/class.ipynb?key={server.key}", viewport=(1280, 800), reduced_motion=True)
    press(console, "choose lesson-01")
    code = console.locator(".fw-code").inner_text()
    press(console, "open step 1", "open step 2")
    for group, counts in enumerate([(9, 7, 3, 1), (6, 8, 1, 2)], start=1):
        pupil = visits.open(f"{server.url}join/{code}", viewport=(1024, 640), reduced_motion=True)
        pupil.get_by_role("button", name=str(group), exact=True).click()
        press(pupil, "faces 1", "faces lock")
        for face, count in zip(("dos", "creux", "i", "s"), counts, strict=True):
            press(pupil, *[f"ours {face} +1"] * count)
    pupil.get_by_text("Go to step 3").wait_for(state="hidden")
    pupil.locator("[data-part=ours]").evaluate("part => part.scrollIntoView({block: 'center'})")
    save(pupil, "lesson")
    press(console, "tab throws")
    save(console, "console")
    visits.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        pages = shutil.copytree(NOTEBOOKS, Path(folder, "notebooks"))
        visits = Visits(playwright.chromium.launch(executable_path=find_chromium()))
        # LAN shows a made-up address for pupils to join, and keeps the server on loopback.
        with running([*command_for(pages, LAN), "--lan", "--data", str(Path(folder, "data"))]) as server:
            save(visits.open(f"{server.url}en/home.ipynb", viewport=(1180, 740)), "home")
            games(server, visits, pages)
            a_class(server, visits)
    sys.exit("\n".join(visits.problems) or None)


if __name__ == "__main__":
    main()
