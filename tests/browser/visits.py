"""Opens pages as separate visitors, and notes what no page of ours may do."""

from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, Error, Page

PLAIN_HOST = "classroom.test"
TIMEOUT_MS = 120_000  # The other checks share the processor.

# An error that the next move wipes off the screen still counts.
_WATCH_FOR_WIDGET_ERRORS = """
new MutationObserver((_, observer) => {
  const error = document.querySelector(".fw-error:not([hidden])");
  if (!error) return;
  observer.disconnect();
  window.reportWidgetError(error.textContent);
}).observe(document, { childList: true, subtree: true, attributeFilter: ["class", "hidden"] });
"""
# As in a private window of some browsers, or over plain HTTP.
_NO_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker;"


def wait_till_ready(page: Page) -> None:
    # `wait_for_selector` soon looks only twice a second.
    page.wait_for_function("['ready', 'broken'].includes(document.body?.dataset.state)", polling=20)
    assert page.evaluate("document.body?.dataset.state") != "broken", "the site's Python stopped: see the console"


class Visits:
    def __init__(self, browser: Browser) -> None:
        self.problems: list[str] = []
        self._browser = browser
        self._contexts: list[BrowserContext] = []

    def open(
        self,
        url: str,
        *,
        viewport: tuple[int, int] = (1366, 768),
        touch: bool = False,
        locale: str = "en-GB",
        reduced_motion: bool = False,
        keeps_site: bool = False,
        script: str = "",
    ) -> Page:
        """With `keeps_site`, the site's service worker runs, and stores every file. `script` runs before each page."""
        context = self._browser.new_context(
            viewport={"width": viewport[0], "height": viewport[1]},
            has_touch=touch,
            locale=locale,
            reduced_motion="reduce" if reduced_motion else "no-preference",
        )
        self._contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)

        def check_host(asked: str) -> None:
            parts = urlsplit(asked)
            if parts.scheme not in ("blob", "data") and parts.netloc != urlsplit(url).netloc:
                self.problems.append(f"a request to another host: {asked}")

        context.on("console", lambda said: said.type == "warning" and print(said.text))  # shown if the test fails
        context.on("request", lambda request: check_host(request.url))
        context.on("page", lambda page: page.on("websocket", lambda socket: check_host(socket.url)))
        context.on(
            "weberror", lambda event: self.problems.append(f"an uncaught error: {event.error.stack or event.error}")
        )
        context.expose_function("reportWidgetError", lambda text: self.problems.append(f"a widget's error: {text}"))
        context.add_init_script(_WATCH_FOR_WIDGET_ERRORS)
        context.add_init_script(("" if keeps_site else _NO_SERVICE_WORKER) + script)
        page = context.new_page()
        page.goto(url)
        return page

    def second_tab(self, page: Page, url: str | None = None) -> Page:
        """Open `url`, or the same address, in the same browser: same storage, same cookies, same watch."""
        tab = page.context.new_page()
        tab.goto(url or page.url)
        wait_till_ready(tab)
        return tab

    def close(self) -> None:
        """Leave each page as a visitor would, so that it says goodbye to its kernel."""
        while self._contexts:
            context = self._contexts.pop()
            for page in context.pages:
                with suppress(Error):  # the test may have just closed it
                    page.evaluate("0")  # lets reports that are on their way arrive
            found = list(self.problems)
            for page in context.pages:
                with suppress(Error):
                    page.goto("about:blank")
                    page.wait_for_timeout(100)
            context.close()
            self.problems[:] = found  # a page that is being torn down may complain
