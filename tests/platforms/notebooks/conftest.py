from tests.browser.conftest import browser, visits

__all__ = ["browser", "visits"]
