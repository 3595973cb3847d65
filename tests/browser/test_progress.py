"""The home page shows what the browser remembers, and clears it."""

from playwright.sync_api import expect

from tests.widgets.test_progress import SAMPLE

KEY = "folkwidgets progress"


def test_the_home_page_follows_a_game_in_another_tab_and_clears_after_asking(open_page):
    home = open_page("home")
    results, resume = home.locator(".page-progress"), home.locator(".page-resume")

    def reload_with(text):
        home.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
        home.reload()

    for unreadable in ("{", SAMPLE.replace('"format": 1', '"format": 2')):
        reload_with(unreadable)
        expect(results).to_be_hidden()
        expect(resume).to_be_hidden()

    home.evaluate("localStorage.setItem('folkwidgets chouette', '{}')")
    reload_with(SAMPLE)
    expect(resume.locator("a:visible")).to_contain_text("<b>Léa</b>, Max")
    expect(results.locator("[data-game=nyout] td:visible")).to_have_text(["3", "5", "0", "2"])
    runs = ["Tosses: 7 (stages: 1; Normal)", "Tosses: 30 (stages: 4; No clock)"]
    expect(results.locator("[data-game=osselets] li")).to_have_text(runs)
    expect(results.locator("[data-puzzles] b")).to_have_text("3")

    game = home.context.new_page()
    game.goto(home.url.replace("home.ipynb", "nyout.ipynb#computer"))
    game.locator("[data-action=throw]").click()
    expect(resume.locator("[data-game=nyout]")).to_contain_text("Nyout · Easy computer")
    game.close()

    home.evaluate("for (const each of ['.page-clear button', '[data-clear]']) document.querySelector(each).click()")
    assert home.evaluate("key => key in localStorage", KEY), "a doubled tap cleared the results"
    home.keyboard.press("Escape")

    for answer, left in (("Keep them", 1), ("Yes, clear them", 0)):
        home.get_by_role("button", name="Clear them", exact=True).click()
        home.get_by_role("button", name=answer).click()
        expect(home.locator(".page-progress:visible")).to_have_count(left)
    assert home.evaluate("key => [localStorage[key], localStorage['folkwidgets nyout']]", KEY) == [None, None]
