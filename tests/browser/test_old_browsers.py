"""Chromium, without what the oldest supported browsers lack. tests/test_compat.py has checked our own sources."""

import pytest
from playwright.sync_api import expect

from tools.compat import ageing_script


@pytest.fixture(scope="module")
def aged():
    return ageing_script()


def throw(page):
    before = page.locator(".fw").inner_text()
    page.locator(".fw [data-action=throw]").first.click()
    expect(page.locator(".fw")).not_to_have_text(before, use_inner_text=True)
    assert page.evaluate("[typeof Object.groupBy, typeof document.body.checkVisibility]") == ["undefined"] * 2


def test_a_page_that_goes_through_voila_and_anywidget_works(show, aged):
    page = show("from folkwidgets import Nyout\nNyout(seed=1)", "md:$x$", layout="reading", script=aged)
    assert page.locator("script[src$='/voila.js']").count() == 1
    throw(page)
    expect(page.locator(".page-old")).to_be_hidden()


def test_a_widget_works_in_jupyterlab(show_in_lab, aged):
    throw(show_in_lab("from folkwidgets import Nyout\nNyout(seed=1)", script=aged))


@pytest.mark.parametrize(
    "lack",
    [
        "delete window.DecompressionStream",
        "CSS.supports = (text) => !text.includes(':has')",
        "CSS.supports = (_, value) => value !== 'subgrid'",
    ],
    ids=["safari", "firefox", "chrome"],
)
def test_the_server_tells_an_older_browser_so_in_its_language(server, visits, lack):
    page = visits.open(f"{server.url}fr/home.ipynb", script=lack)
    expect(page.get_by_role("alert")).to_contain_text("trop ancien pour cette page. Il faut au moins Safari 16.4")
