"""Moves that count only at the right moment, made on the stepped clock."""

from playwright.sync_api import expect

from folkwidgets import Chouette, Osselets
from folkwidgets.games.chouette.chant import READY_MS
from tests.browser.stepped import LAG_MS

LAPTOP = (1366, 768)


def test_a_slap_before_the_dice_land_is_early(on_screen):
    screen = on_screen(Chouette(seed=2, scores=[20, 20], window=2), LAPTOP)
    screen.tap("[data-action=throw]", then=LAG_MS + 100)
    screen.key("k", then=4000)
    expect(screen.page.locator(".fw-log")).to_contain_text("Player 2 shouts before the dice land")


def test_a_stop_takes_the_number_that_was_showing(on_screen):
    game = Chouette(scores=[2, 9], pace=1.5)
    game.play("dice 4 4 4")
    game.play("call 0")
    screen = on_screen(game, LAPTOP)
    scores = screen.page.locator(".fw-seat header b")
    expect(scores).to_have_text(["?", "?"])
    screen.wait(READY_MS + 1500)
    while screen.commands[-1] != "sing 2":
        screen.wait(10)
    # The count is on 3 in Python, and still on 2 on the screen.
    assert screen.find("[data-mark='2']")
    screen.key("k", then=1000)
    expect(scores).to_have_text(["33", "54"])
    expect(screen.page.locator(".fw-near .fw-note")).to_have_text("Had 2: stopped here!")


def test_one_stroke_sweeps_four_bones_and_a_mother_left_to_fall_is_dropped(on_screen):
    game = Osselets(stages=[3, 0], timing="slow", seed=1)
    for action in ("cast dos dos dos dos dos", "mother 4", "gather", "done"):
        game.play(action)
    screen = on_screen(game, LAPTOP)
    page, bones = screen.page, [screen.find(f"[data-touch='{bone}']") for bone in range(4)]
    page.mouse.move(*screen.find(".fw-hand"))
    page.mouse.down()
    for spot in bones:
        page.mouse.move(*spot, steps=2)
    page.mouse.up()
    assert page.locator("[data-touched]").count() == 4
    screen.wait(6000)
    expect(page.locator(".fw-verdict")).to_contain_text("Too late")
    expect(page.locator(".fw-say h2")).to_have_text("Player 2 plays 1-dos")
