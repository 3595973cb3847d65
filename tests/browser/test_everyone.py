"""Playing by keyboard alone, by touch on a phone, and with a screen reader's needs in mind."""

import pytest
from playwright.sync_api import expect

from tests.browser import playing
from tests.browser.audit import PHONE, PROJECTOR, audit
from tests.browser.hosts import SUFFIX, on_both
from tests.browser.playing import play, press, to_the_end

QUICK = (
    "from folkwidgets import Chouette, Dice, Nyout, Osselets\n"
    "from folkwidgets.widgets.game import layout; layout.COMPUTER_MS = 30\n"
)
ODDS = "from folkwidgets.analysis import dice; dice(2).map(sum)"
BY_KEYS = {
    "Nyout(seats=['person', 'easy'], pieces=1, seed=2, setup=True)": playing.nyout_step,
    "Chouette(timing='untimed', target=20, seed=3, setup=True)": playing.chouette_step,
    "Osselets(timing='untimed', goal=1, seed=4, setup=True)": playing.osselets_step,
}
FOCUS = """() => { const element = document.activeElement;
    return element.matches(".fw") || (element.closest(".fw") && getComputedStyle(element).outlineStyle === "solid") }"""


# The site handles keys with the same script, so one game is enough there.
@pytest.mark.parametrize(
    ("host", "game"),
    [*(("server", game) for game in BY_KEYS), ("site", [*BY_KEYS][1])],
    ids=lambda given: given.partition("(")[0],
)
def test_a_game_by_keyboard_alone_keeps_its_focus_and_announces_each_move(show, game):
    page = show(QUICK + game, reduced_motion=True)
    audit(page, PHONE, PROJECTOR)
    play(page, "[data-do=start]", "keys")

    def step(page, how):
        assert page.evaluate(FOCUS)
        BY_KEYS[game](page, how)
        told = page.evaluate("[...document.querySelectorAll('.fw-log li:last-child, [role=status] .fw-news')]"
                             ".map(each => each.textContent)")  # fmt: skip
        assert told[-1] in told[0]

    for _ in range(2):
        step(page, "keys")
    audit(page, PHONE, PROJECTOR)
    to_the_end(page, step, "keys")
    expect(page.locator("[data-do=again]")).to_be_focused()
    audit(page, PHONE)


@on_both
def test_a_child_with_a_phone_is_one_tap_from_the_computer(open_page, host):
    page = open_page("home", viewport=PHONE, touch=True, plain_http=True)
    page.locator(f"a[href$='nyout{SUFFIX[host]}#computer']").tap()
    playing.arrived(page)
    for _ in range(2):
        expect(page.locator(".fw-say h2")).to_contain_text("Your ", timeout=90_000)
        playing.nyout_step(page, "tap")
    expect(page.locator(".fw-yards")).to_contain_text("Computer")
    assert "#" not in page.url


@on_both
def test_a_timed_game_by_touch_on_a_phone(show):
    page = show(QUICK + "Osselets(seats=['person', 'easy'], goal=1, seed=4)", viewport=PHONE, touch=True)
    page.set_viewport_size({"width": 740, "height": 340})
    expect(page.locator(".fw-table")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    to_the_end(page, playing.osselets_step, "tap", most=60)
    assert page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_two_fingers_at_once_are_two_slaps(show):
    page = show(
        QUICK + "g = Chouette(players=3, scores=[20] * 3, window=30); g.play('dice 1 2 3'); g",
        viewport=PHONE,
        touch=True,
    )
    audit(page)
    boxes = [page.locator(f"[data-do='shout {seat} grelottine']").bounding_box() for seat in (1, 2)]
    fingers = [{"x": box["x"] + 20, "y": box["y"] + 20, "id": n} for n, box in enumerate(boxes)]
    page.context.new_cdp_session(page).send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    expect(page.locator(".fw-news")).to_contain_text("Player 1 −6: last to slap")


def test_a_shout_is_heard_from_a_keyboard_of_another_alphabet(show):
    page = show(QUICK + "g = Chouette(timing='untimed', seed=1); g.play('dice 5 5 2'); g")
    page.locator(".fw").dispatch_event("keydown", {"key": "ㅎ", "code": "KeyG"})
    expect(page.locator("[data-mood=right]")).to_be_visible()


def test_the_referees_keys_fit_a_phone_and_take_a_quick_double(show):
    games = (
        "Chouette(players=8, mode='referee'), Osselets(mode='referee', goal=4), Nyout(preset='korean', mode='referee')"
    )
    page = show(QUICK + f"import ipywidgets; ipywidgets.VBox([{games}])", viewport=PHONE, layout="reading")
    audit(page, within=".fw")
    page.locator("[data-do='enter 4']").dblclick(delay=40)
    page.locator("[data-do='enter 1']").click()
    expect(page.locator(".fw-chouette .fw-hint")).to_contain_text("the pair of 4")


def test_the_widgets_read_well_in_jupyterlab_s_dark_theme(show_in_lab):
    page = show_in_lab(QUICK + "display(Dice(3, chart=True), Nyout(), Chouette(seed=1), Osselets(seed=1))", ODDS)
    expect(page.locator(".fw")).to_have_count(4, timeout=90_000)
    page.evaluate("jupyterapp.commands.execute('apputils:change-theme', { theme: 'JupyterLab Dark' })")
    page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    expect(page.locator(".jp-OutputArea table")).to_be_attached()
    audit(page, within=".fw, .jp-OutputArea table")
    expect(page.locator(".fw-shout").first).to_have_css("border-radius", "10px")
    press(page, page.locator(".fw-thrower [data-action=throw]"), "click")
    expect(page.locator("figcaption")).to_contain_text("1 simulated throw")
