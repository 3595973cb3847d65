"""Starts Firefox or WebKit with a home folder of its own, where its downloads go."""

import contextlib
import os
import subprocess
from pathlib import Path

from selenium import webdriver


def _environment(home: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_"))}
    return {**inherited, "HOME": str(home)}


class Firefox:
    def __init__(self, home: Path, stack: contextlib.ExitStack) -> None:
        self.downloads = home
        options = webdriver.FirefoxOptions()
        options.binary_location = os.environ["FOLKWIDGETS_TEST_BROWSER"]
        options.add_argument("-headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(home))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        service = webdriver.FirefoxService(os.environ["FOLKWIDGETS_TEST_DRIVER"], env=_environment(home))
        self.driver = stack.enter_context(webdriver.Firefox(options, service))

    def photograph(self, file: Path) -> None:
        self.driver.save_screenshot(file)


class WebKit:
    def __init__(self, home: Path, stack: contextlib.ExitStack) -> None:
        self.downloads = home
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1400x24", "-nolisten", "tcp"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        self._environment = {**_environment(home), "DISPLAY": f":{int(screen.stdout.readline())}"}
        # With no graphics card, imitating one would take the processor from the page.
        self._environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        service = webdriver.WebKitGTKService(os.environ["FOLKWIDGETS_TEST_DRIVER"], env=self._environment)
        self.driver = stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))

    def photograph(self, file: Path) -> None:
        """Of the whole screen, since the driver's own screenshot hangs on some pages."""
        subprocess.run(["import", "-window", "root", "-trim", file], env=self._environment, check=True, timeout=60)


ENGINES = {"firefox": Firefox, "webkit": WebKit}
