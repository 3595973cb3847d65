"""The reminder to save a game is for WebKit, which Chromium imitates here by its vendor's name alone."""

from playwright.sync_api import expect

from tests.browser.playing import nyout_step, play

AS_WEBKIT = "Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})"


def test_only_webkit_is_reminded_to_save_a_game_and_a_phone_shows_it(open_page):
    page = open_page("nyout", viewport=(390, 720))
    play(page, "[data-do=start]")
    nyout_step(page, "click")
    reminder = page.locator(".fw-save-reminder")
    expect(reminder).to_be_attached()
    expect(reminder).to_be_hidden()
    page.add_init_script(AS_WEBKIT)
    page.reload()
    expect(reminder).to_be_in_viewport(ratio=1)
    table = page.locator(".fw-table").bounding_box()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save it").click()
    assert download.value.suggested_filename.startswith("nyout-")
    expect(reminder).not_to_be_attached()
    assert page.locator(".fw-table").bounding_box() == table


def test_the_menu_that_saves_stays_on_a_narrow_screen_where_the_tools_wrap(open_page):
    page = open_page("nyout", language="fr", viewport=(320, 568))
    play(page, "[data-do=start]")
    page.locator(".fw-menu summary").click()
    expect(page.locator(".fw-menu fieldset")).to_be_in_viewport(ratio=1)
