"""A page that loses its kernel says so, and comes back by itself."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.test_pages import COUNTER
from tests.servers import command_for, running, write_notebook

# The same counter as a canvas, whose page does without Voila's front end.
CANVAS = """
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.widget import Widget
from folkwidgets.widgets.elements import button

class Counter(Widget):
    count = 0

    def __init__(self):
        super().__init__(Canvas(self._draw))

    def _draw(self):
        return button("", str(self.count), data_do="add", on=lambda _: setattr(self, "count", self.count + 1))

Counter()
"""


def play_once(page):
    """A new kernel counts from 0, so this also waits for the reload."""
    expect(page.locator("body:not([data-connection]) .fw button")).to_have_text("0", timeout=90_000)
    page.locator(".fw button").click()
    expect(page.locator(".fw button")).to_have_text("1")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("counter", [COUNTER, CANVAS], ids=["voila", "light"])
def test_a_killed_kernel_is_replaced(show, server, counter):
    page = show(counter)
    play_once(page)
    assert page.locator("script[src$='/voila.js']").count() == (counter == COUNTER)
    page.evaluate("document.addEventListener('folkwidgets:lost', () => sessionStorage.heard = 'lost')")
    [kernel] = server.kernels()
    kernel.kill()
    page.wait_for_function("sessionStorage.heard")
    play_once(page)
    assert len(server.kernels()) == 1
    # A cookie with Jupyter's name for it would log the visitor out, behind jupyter-server-proxy.
    assert {cookie["name"] for cookie in page.context.cookies()} == {"folkwidgets-device", "folkwidgets-visitor"}


def test_a_page_waits_for_the_network(show):
    page = show(CANVAS, viewport=PHONE)
    play_once(page)
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    assert page.locator(".fw button").evaluate("button => (button.focus(), document.activeElement !== button)")
    page.get_by_role("button", name="Go on").click()
    expect(page.get_by_role("alert")).to_contain_text("Still no answer")
    audit(page)
    page.context.set_offline(False)
    play_once(page)


def test_a_silent_socket_is_noticed_and_a_hidden_tab_waits_to_be_seen(show):
    page = show(CANVAS)
    play_once(page)
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    page.wait_for_timeout(2000)
    assert page.evaluate("document.hidden"), "it reloaded while hidden"
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    play_once(page)


def test_a_page_outlasts_a_restart_of_its_server_under_a_prefix(tmp_path, visits):
    write_notebook(tmp_path / "en" / "count.ipynb", CANVAS, layout="game")
    command = [*command_for(tmp_path), "--base-url", "class/6b"]
    with running(command) as first:
        page = visits.open(f"{first.url}fr/count.ipynb")
        play_once(page)
    expect(page.get_by_role("alert")).to_contain_text("La connexion est perdue")
    with running([*command, "--port", str(urlsplit(first.url).port)]) as second:
        play_once(page)
        visits.close()
        assert len(second.output().splitlines()) == 2, second.output()


def test_a_kernel_that_dies_at_every_start_ends_on_a_message(tmp_path, visits):
    starts = tmp_path / "starts"
    write_notebook(
        tmp_path / "en" / "doomed.ipynb", f"import os; open({str(starts)!r}, 'ab', 0).write(b'.'); os._exit(1)"
    )
    with running(command_for(tmp_path)) as server:
        page = visits.open(f"{server.url}en/doomed.ipynb")
        expect(page.get_by_role("alert")).to_contain_text("keeps stopping", timeout=90_000)
        expect(page.get_by_role("button", name="Go on")).to_be_visible()
        assert starts.read_text() == "...."
        visits.close()


def test_a_light_page_opens_on_what_later_cells_did_and_shows_a_widget_twice(show):
    page = show(
        CANVAS.replace("\nCounter()", "\n(one := Counter())"), "with one._canvas.changing(): one.count = 7", "one"
    )
    assert page.locator(".fw button").all_inner_texts() == ["7", "7"]
    page.locator(".fw button").first.click()
    expect(page.locator(".fw button")).to_have_text(["8", "8"])


# anywidget's two seconds for a script are over at once, and ipywidgets' two for a model pass between two of its looks.
SLOW_DEVICE = """{
  const [wait, timeout] = [setTimeout, AbortSignal.timeout];
  AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms === 2000 ? 0 : ms);
  window.setTimeout = (then, ms, ...rest) => wait(then, ms === 100 ? 2100 : ms, ...rest);
}"""


def test_voilas_widgets_are_shown_and_heard_on_a_slow_device(show):
    play_once(show(CANVAS, "md:$x$", script=SLOW_DEVICE))
