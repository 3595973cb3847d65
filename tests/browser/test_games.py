"""Each game, played to its end by clicking, on the server and on the site."""

from playwright.sync_api import expect

from tests.browser import playing
from tests.browser.hosts import SUFFIX, on_both
from tests.browser.playing import play, to_the_end

NAME = "<b>Zoé</b> $5$ 윷"


@on_both
def test_nyout_from_the_home_page_to_play_again(open_page, host):
    page = open_page("home", reduced_motion=True)
    page.locator(f"a[href='nyout{SUFFIX[host]}']:visible").first.click()
    playing.arrived(page)
    page.get_by_label("Name of player 1").fill(NAME)
    page.locator("[name=pieces][value='2']").check()
    play(page, "[data-do=start]")
    expect(page.locator(".fw-say h2")).to_have_text(f"{NAME} to throw")
    to_the_end(page, playing.nyout_step)
    expect(page.locator(".fw-result")).to_contain_text("2 of 2 home")
    play(page, "[data-do=again]")
    expect(page.locator(".fw-yards")).to_contain_text(f"{NAME}0 of 2 home")


@on_both
def test_chouette_to_its_end(show):
    page = show("from folkwidgets import Chouette; Chouette(target=40, negative='floor', seed=3, window=1, pace=0.05)")
    to_the_end(page, playing.chouette_step)
    assert int(page.locator(".fw-result li b").first.inner_text()) >= 40
    assert "wrongly" not in page.locator(".fw-log").inner_text()


@on_both
def test_osselets_to_its_end(show):
    page = show("from folkwidgets import Osselets; Osselets(goal=2, seed=4)")
    to_the_end(page, playing.osselets_step, most=60)
    expect(page.locator(".fw-result")).to_contain_text("finished")
    expect(page.locator(".fw-log")).to_contain_text("sweeps 2 bones")


def test_a_piece_travels_station_by_station(show):
    page = show(
        "from folkwidgets import NyoutBoard; from folkwidgets.rules import nyout\n"
        "NyoutBoard(nyout.start().apply('throw 4'))"
    )
    page.evaluate("""() => { const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            window.frames_ = frames; return animate.call(this, frames, timing) } }""")
    play(page, "[data-action=start-4]")
    assert page.evaluate("frames_.filter(frame => frame.transform.endsWith('scale(1)')).length") == 5
