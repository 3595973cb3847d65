"""Single pages in Chromium: opening one, a move on it, their bytes, and a move seen across a shared table."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Error, Page, sync_playwright

from benchmarks.classroom.contenders import Contender, serving
from benchmarks.classroom.report import Figures, percentile, say
from benchmarks.classroom.wire import tapped
from folkwidgets.play.match import Match
from folkwidgets.rules import CHANCE, nyout
from run import find_chromium
from tests.browser import playing
from tests.browser.conftest import CHROMIUM_FLAGS

_PAUSE_MS = 60
_QUIET_MS = 250
_STUCK_MS = 20_000
_WEIGHED_MOVES = 6


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


@contextmanager
def device(browser: Browser) -> Iterator[Page]:
    """With nothing in its cache."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce", locale="en-GB")
    context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    page = context.new_page()
    # Not in a `finally`: after Ctrl-C, Playwright has closed the browser and would never answer.
    yield page
    with suppress(Error):
        leave(page)
        context.close()


def leave(page: Page) -> None:
    """As a visitor would, so that the page says goodbye to its kernel."""
    page.goto("about:blank")
    page.wait_for_timeout(100)


def follow(page: Page, url: str) -> float:
    """The seconds until the board is on screen and can be clicked."""

    def once() -> float:
        page.goto(url, wait_until="commit")
        return page.wait_for_function("window.stopwatch?.playable", polling=100, timeout=_STUCK_MS).json_value() / 1000

    try:
        return once()
    except Error:
        say(f"  STUCK: not playable in {_STUCK_MS // 1000} s. Only the second try is timed.")
        return once()


def painted(page: Page) -> float:
    return page.wait_for_function("stopwatch.painted", polling=20).json_value()


class Player:
    """Plays the same game on any contender's page: seed 1, and always the first legal move."""

    def __init__(self, page: Page, ours: bool) -> None:
        self._page, self._ours = page, ours
        self._match, self._clicks = Match(nyout.start(), seed=1), 0

    def up_to_a_move(self) -> None:
        """Throw, pass or start again until a piece can move, and pick that piece up."""
        while True:
            state = self._match.state
            if state.actor is None:
                self._click("[data-do=again]")
                self._match = Match(nyout.start(), self._match.next_seed())
            elif state.actor is CHANCE or not state.moves():
                action = "throw" if state.actor is CHANCE else "pass"
                self._click(f"[data-action={action}]")
                self._match.play(action)
            else:
                break
        self._move = state.actions()[0]
        self._target = f"[data-action='{self._move}']"
        if self._ours and not self._page.locator(self._target).count():
            self._page.locator(f"[data-select='{self._move.origin}']").first.click()
            self._page.wait_for_selector(self._target)
        self._page.wait_for_timeout(_PAUSE_MS)

    def move(self) -> float:
        """The ms from the click to the end of the frame that shows the board with the piece moved."""
        self._page.evaluate("stopwatch.painted = null")
        self._page.locator(self._target if self._ours else ".widget-button").first.click()
        took = painted(self._page) - self._page.evaluate("stopwatch.clicked")
        self._counted()
        self._match.play(self._move)
        return took

    def _click(self, selector: str) -> None:
        if self._ours:
            playing.play(self._page, selector)
        else:
            self._page.locator(".widget-button").click()
            self._counted()

    def _counted(self) -> None:
        if not self._ours:
            self._clicks += 1
            label = "n => document.querySelector('.widget-button').innerText.trim() === n"
            self._page.wait_for_function(label, arg=str(self._clicks))


def single(name: str, options: Namespace) -> Figures:
    with serving(name) as contender, chromium() as browser:
        # The bytes come first, so that nobody is timed with cold files.
        found = _bytes(contender, browser, min(options.moves, _WEIGHED_MOVES))
        url, firsts, agains, moves = contender.server.url + contender.path(), [], [], []
        for visit in range(options.visits):
            with device(browser) as page:
                for times in [firsts] if visit else [firsts, agains]:
                    leave(page)
                    contender.settle()
                    times.append(follow(page, url))
                player = Player(page, contender.ours)
                for _ in range(0 if visit else options.moves):
                    player.up_to_a_move()
                    moves.append(player.move())
    links = {"link_s": median(firsts), "link_again_s": median(agains)}
    return {"paint_ms": median(moves), "paint_95_ms": percentile(moves, 95), **links, **found}


def _bytes(contender: Contender, browser: Browser, count: int) -> Figures:
    with tapped(contender.server.url) as wire, device(browser) as page:

        def once_quiet() -> int:
            for _ in range(20):
                before = wire.carried
                page.wait_for_timeout(_QUIET_MS)
                if wire.carried == before:
                    break
            return wire.carried

        follow(page, wire.url + contender.path())
        visit, player, moves = once_quiet(), Player(page, contender.ours), []
        for _ in range(count):
            player.up_to_a_move()
            before = wire.carried
            player.move()
            moves.append(once_quiet() - before)
    return {"visit_kb": visit / 1000, "move_bytes": round(median(moves)), "largest_move_bytes": max(moves)}


def table(name: str, options: Namespace) -> Figures:
    """From a click on one device to the end of the frame that shows it on another."""
    with serving(name) as contender, chromium() as browser, device(browser) as host, device(browser) as guest:
        host.goto(f"{contender.server.url}en/nyout.ipynb")
        host.locator("[data-do=share]").click()
        guest.goto(f"{contender.server.url}join/{host.locator('.fw-code').inner_text()}")
        guest.wait_for_selector(".fw-company")
        host.wait_for_selector("[data-free]", state="detached")
        playing.play(host, "[data-do=start]")
        guest.wait_for_selector(".fw-board")
        times = []
        for _ in range(options.moves):
            host.wait_for_timeout(_PAUSE_MS)
            mine = host.locator("[data-action], [data-select], [data-do=again]").count()
            mover, other = (host, guest) if mine else (guest, host)
            other.evaluate("stopwatch.painted = null")
            if mover.locator(".fw-result").count():
                playing.play(mover, "[data-do=again]")
            else:
                playing.nyout_step(mover, "click")
            times.append(painted(other) - mover.evaluate("stopwatch.clicked"))
    return {"seen_ms": median(times), "seen_95_ms": percentile(times, 95)}
