"""A first visit on a phone."""

from playwright.sync_api import expect

from tests.browser.hosts import on_both
from tests.browser.playing import arrived, play, ready


@on_both
def test_a_newcomer_is_offered_the_guide_once_and_a_reload_keeps_the_step_but_a_link_does_not(open_page):
    page = open_page("nyout", viewport=(390, 720), touch=True, reduced_motion=True)
    play(page, ".fw-guide-offer [data-do=guide]", "tap")
    play(page, "[data-action=throw]", "tap")
    play(page, "[data-action=start-3]", "tap")
    box = ready(page.locator("[data-do='next step']")).bounding_box()
    assert box["y"] + box["height"] <= 720
    play(page, "[data-do='next step']", "tap")
    page.reload()
    arrived(page)
    expect(page.locator(".fw-guide-head")).to_contain_text("Step 2 of 7")
    play(page, "[data-action=throw]", "tap")
    expect(page.locator(".fw-guide-words")).to_contain_text("A rival is two steps ahead")
    page.goto(page.url.replace("/en/", "/fr/"))
    arrived(page)
    play(page, ".fw-guide-offer [data-do=guide]", "tap")
    play(page, "[data-do='skip guide']", "tap")
    page.reload()
    arrived(page)
    expect(page.locator(".fw-setup [data-do=guide]")).to_have_text("Partie guidée")
