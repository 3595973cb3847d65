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


@on_both
def test_a_double_click_is_one_move(show):
    page = show("from folkwidgets import Dice; Dice(3, seed=1, chart=True)")
    page.locator("[data-action=throw]").dblclick(delay=60)
    page.locator("[data-do='throw 10']").click()
    expect(page.locator("figcaption")).to_contain_text("11 simulated throws")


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


def test_a_slap_before_the_dice_land_is_early(show):
    page = show("from folkwidgets import Chouette; Chouette(seed=2, scores=[20, 20], window=2)")
    page.evaluate("""() => new MutationObserver((_, observer) => {
        if (!document.querySelector("[data-race]")) return;
        observer.disconnect();
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "k", bubbles: true }));
    }).observe(document.body, { childList: true, subtree: true })""")
    page.locator("[data-action=throw]").click()
    expect(page.locator(".fw-log")).to_contain_text("Player 2 shouts before the dice land")


def test_a_stop_takes_the_number_that_was_showing(show):
    page = show(
        "from folkwidgets import Chouette; g = Chouette(scores=[2, 9], pace=1.5)\n"
        "g.play('dice 4 4 4'); g.play('call 0'); g"
    )
    expect(page.locator(".fw-seat header b")).to_have_text(["?", "?"])
    page.wait_for_selector("[data-mark='2']")
    page.keyboard.press("k")
    expect(page.locator(".fw-seat header b")).to_have_text(["33", "54"])
    expect(page.locator(".fw-near .fw-note")).to_have_text("Had 2: stopped here!")


def test_one_stroke_sweeps_four_bones_and_a_mother_left_to_fall_is_dropped(show):
    page = show(
        "from folkwidgets import Osselets; g = Osselets(stages=[3, 0], timing='slow', seed=1)\n"
        "for action in ('cast dos dos dos dos dos', 'mother 4', 'gather', 'done'): g.play(action)\ng"
    )
    things = [page.locator(".fw-hand"), *page.locator(".fw-ground .fw-thing").locator("visible=true").all()]
    spots = [
        (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in (each.bounding_box() for each in things)
    ]
    page.mouse.move(*spots[0])
    page.mouse.down()
    for spot in spots[1:]:
        page.mouse.move(*spot, steps=2)
    page.mouse.up()
    assert page.locator("[data-touched]").count() == 4
    expect(page.locator(".fw-verdict")).to_contain_text("Too late")
    expect(page.locator(".fw-say h2")).to_have_text("Player 2 plays 1-dos")
