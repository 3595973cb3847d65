"""A page in Selenium, which waits for what it is asked to press or read. Every press is a real one."""

from pathlib import Path

from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.webelement import WebElement

from tests.servers import wait_until

PATIENCE = 45
# The page changed between finding an element and pressing it.
_CHANGED = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
_SHOWN = "[...document.querySelectorAll(arguments[0])].filter((each) => each.getClientRects().length)"


class Tab:
    def __init__(self, engine) -> None:
        self.engine, self.driver = engine, engine.driver

    def read(self, expression: str, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def until(self, expression: str, *arguments):
        return wait_until(lambda: self.read(expression, *arguments), f"{expression} {arguments}", PATIENCE)

    def resize(self, width: int, height: int) -> None:
        bars = self.driver.get_window_size()["height"] - self.read("innerHeight")
        self.driver.set_window_size(width, height + bars)

    def open(self, url: str) -> None:
        self.driver.get(url)
        self.arrived()

    def reload(self) -> None:
        self.driver.refresh()
        self.arrived()

    def arrived(self, path: str = "") -> None:
        """Wait till a page with this in its path can be used."""
        state = "document.body?.dataset.state"
        self.until(f"location.pathname.includes(arguments[0]) && ['ready', 'broken'].includes({state})", path)
        assert self.read(state) == "ready", self.text("main")
        assert self.read("window.watched"), "this page's errors would go unheard"

    def take_errors(self) -> list[str]:
        """What `watch` has noted since the last call."""
        return self.driver.execute_script("const noted = window.name; window.name = ''; return noted").splitlines()

    def all(self, selector: str) -> list[WebElement]:
        return self.read(_SHOWN, selector)

    def find(self, selector: str) -> WebElement:
        """The first that is shown, once it takes presses."""
        usable = "!first.dataset.early && !first.matches(':disabled, [inert] *')"
        return self.until(f"{_SHOWN}.slice(0, 1).find((first) => {usable})", selector)

    def text(self, selector: str) -> str:
        return self.read("document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def shows(self, selector: str, text: str) -> None:
        self.until("document.querySelector(arguments[0])?.textContent.includes(arguments[1])", selector, text)

    def click(self, selector: str) -> None:
        def clicked() -> bool:
            try:
                self.find(selector).click()
            except _CHANGED:
                # WebKit's driver does not always scroll to what it is told to click.
                self.read(f"{_SHOWN}[0]?.scrollIntoView({{ block: 'center', behavior: 'instant' }})", selector)
                return False
            return True

        wait_until(clicked, f"{selector} to take a click", PATIENCE)

    def click_places(self, *places: tuple[int, int]) -> None:
        """In one go, for what is timed."""
        actions = ActionChains(self.driver, duration=0)
        for place in places:
            actions.w3c_actions.pointer_action.move_to_location(*place).click()
        actions.perform()

    def place(self, element: WebElement) -> tuple[int, int]:
        box = self.read("arguments[0].getBoundingClientRect().toJSON()", element)
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def type(self, selector: str, text: str) -> None:
        """In place of what the box holds."""
        self.click(selector)
        box = self.find(selector)
        box.send_keys(Keys.CONTROL, "a")
        box.send_keys(text)

    def download(self, selector: str, pattern: str) -> Path:
        self.click(selector)
        folder = self.engine.downloads
        return wait_until(lambda: [file for file in folder.glob(pattern) if file.stat().st_size], pattern, PATIENCE)[0]
