"""Coming to the site by a side door. No test here waits for Python."""

from playwright.sync_api import expect

from tests.browser.audit import PHONE


def test_the_language_switch_keeps_what_a_link_has_yet_to_bring(site, visits):
    with site.cutting(r"\.wasm$"):
        page = visits.open(f"{site.url}en/lesson-01.html#together", viewport=PHONE)
        page.wait_for_load_state()
        page.locator(".page-languages a[hreflang=fr]").click()
        expect(page).to_have_url(f"{site.url}fr/lesson-01.html#together")


def test_a_page_opened_from_its_folder_says_that_it_needs_a_host(site_folder, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site_folder / "en/nyout.html").as_uri())
        expect(page.locator(".site-status")).to_contain_text("Put the folder on a web host")
        expect(page.locator(".site-status").get_by_role("button")).to_be_hidden()
