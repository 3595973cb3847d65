"""The frame and the prose, in each language: the switch, and the audit at the smallest and largest size."""

from itertools import product

import pytest
from playwright.sync_api import expect

from folkwidgets.words import languages
from tests.browser.audit import PHONE, PROJECTOR, audit


def test_a_page_follows_the_browser_and_then_the_switch(server, visits):
    page = visits.open(server.url, locale="fr-CA", viewport=PHONE)
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page.locator("a[href='chouette.ipynb']:visible").click()
    expect(page.locator(".fw")).to_contain_text("Joueurs", timeout=90_000)
    audit(page, within=".page-header")
    for width in (521, 600, 768, PHONE[0]):
        page.set_viewport_size({"width": width, "height": PHONE[1]})
        assert page.locator(".page-header h1").evaluate("title => title.scrollWidth <= title.clientWidth"), width
    page.locator(".page-languages summary").click()
    page.get_by_role("banner").get_by_role("link", name="English").click()
    expect(page).to_have_url(f"{server.url}en/chouette.ipynb")
    expect(page.locator(".fw")).to_contain_text("Players", timeout=90_000)
    assert visits.second_tab(page, server.url).url == f"{server.url}en/home.ipynb"


PAGES = ["home", "nowhere", "throws"]
"""test_notebooks.py audits the long ones, which are slow to open."""


# The site has the server's templates and prose, so one page of each kind is enough there.
@pytest.mark.parametrize(
    ("host", "name", "language"),
    [
        *product(["server"], PAGES, languages()),
        ("site", "home", "fr"),
        ("site", "about-nyout", "en"),
    ],
)
def test_a_page_shuts_nobody_out(open_page, name, language):
    page = open_page(name, language=language, viewport=PHONE, reduced_motion=True)
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator(".page-failed")).to_have_count(0)
    audit(page, PHONE, PROJECTOR)
