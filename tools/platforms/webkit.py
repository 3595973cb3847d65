"""WebKitGTK, which shares its engine with Safari, on a virtual screen. It is not an iPad."""

from pathlib import Path

from tools.platforms import program, site

TESTS = ["tests/platforms/browsers"]
_HOW_TO_GET = "On Debian, install the packages webkit2gtk-driver, xvfb and imagemagick."


def prepare(cache: Path) -> dict[str, str]:
    for name in ("Xvfb", "import"):
        program(name, _HOW_TO_GET)
    return {
        "FOLKWIDGETS_TEST_ENGINE": "webkit",
        "FOLKWIDGETS_TEST_DRIVER": program("WebKitWebDriver", _HOW_TO_GET),
        **site.prepare(cache),
    }
