"""A tap meant for one thing never lands on the next, and quick play stays quick."""

from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from folkwidgets import Chouette, Dice, Nyout, Osselets
from folkwidgets.games.osselets.toss import FLIGHT_MS
from folkwidgets.rules.chouette import combination
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.scene import el
from folkwidgets.widgets.widget import Widget
from tests.browser.stepped import LAG_MS
from tests.widgets.test_shared_tables import Devices

PHONE, TABLET = (390, 720), (1180, 820)
THROW = "[data-action=throw]"
PACE_MS = 650
"""Between a brisk player's taps. Each of them must count."""


def slap(seat):
    return f"[data-do='shout {seat} grelottine']"


def slapped(on_screen, save, viewport, order, gaps, **device):
    game = Chouette(seed=1)
    game.load(Path(__file__).parent / "saves" / save)
    screen = on_screen(game, viewport, **device)
    screen.tap(THROW, then=900)
    for spot, gap in zip([screen.find(slap(seat)) for seat in order], [*gaps, 1500], strict=True):
        screen.touch(spot)
        screen.wait(gap)
    return screen


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_last_slap_does_not_play_again(on_screen, reduced_motion):
    screen = slapped(on_screen, "last-slap-wins.json", PHONE, (1, 2, 0), (250, 250), reduced_motion=reduced_motion)
    assert set(screen.commands) == {"resend", "throw", "race"}
    assert screen.widget.state.winner is not None
    screen.tap("[data-do=again]", then=100)
    assert screen.record == []


def test_a_result_takes_no_tap_until_it_can_be_seen(on_screen):
    game = Nyout(pieces=1, seed=1)
    screen = on_screen(game, PHONE)
    while game.state.actor is not None:
        game.play(game.state.actions()[-1])
    screen.wait(LAG_MS + 580)
    screen.tap("[data-do=again]", then=500)
    assert screen.record
    screen.tap("[data-do=again]", then=100)
    assert not screen.record


def test_the_last_slap_spends_nobodys_raise(on_screen):
    screen = slapped(on_screen, "last-slap-raises.json", TABLET, (1, 2, 0), (0, 300))
    assert set(screen.commands) == {"resend", "throw", "race"}
    screen.tap(".fw-raise", then=100)
    assert screen.record[-1].verb == "raise"


@pytest.mark.parametrize("viewport", [PHONE, TABLET])
def test_a_doubled_slap_keeps_a_shared_table_at_its_result(on_screen, viewport, tmp_path, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    monkeypatch.setattr("folkwidgets.widgets.shared.widget.LOOK_SECONDS", 3600)
    with ExitStack() as stack:
        devices = Devices(stack, Chouette(seed=1, scores=[50, 20], target=51), 2).started()
        screen = on_screen(devices[0].widget, viewport)
        devices.table.record(["play", "dice 3 3 6"])
        devices.look()
        screen.wait(900)
        spot = screen.tap("[data-do='shout 0 bleu-rouge']", then=80)
        devices[1].widget._look()
        devices.report(1)
        screen.wait(200)
        assert screen.find(".fw-result")
        heard = len(screen.commands)
        for again in (spot, screen.find(".fw-result .fw-main")):
            screen.touch(again)
            screen.wait(100)
        assert screen.commands[heard:] == []


def about_to_toss():
    game = Osselets(seed=1)
    for action in ("cast creux creux dos dos dos", "mother 4"):
        game.play(action)
    return game


@pytest.mark.parametrize("how", ["touch", "keys"])
def test_a_doubled_catch_is_no_new_toss(on_screen, how):
    screen = on_screen(about_to_toss(), PHONE)
    hand = partial(screen.tap, ".fw-hand") if how == "touch" else partial(screen.key, "Space")
    hand(then=60)
    (partial(screen.tap, "[data-touch='0']") if how == "touch" else partial(screen.key, "1"))(then=FLIGHT_MS - 60)
    hand(then=180)
    hand(then=2 * FLIGHT_MS)
    assert screen.record[-1] == "done"
    assert screen.widget.state.turn == 0


def click_twice(screen, selector, gap):
    """With a mouse, whose system counts the two as a double click."""
    mouse = screen.page.mouse
    mouse.move(*screen.find(selector))
    for count, then in ((1, gap), (2, PACE_MS)):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        screen.wait(then)


def test_a_double_click_is_one_move(on_screen):
    screen = on_screen(Dice(3, seed=1, chart=True), TABLET)
    for gap, throws in ((60, 1), (340, 2), (360, 4)):
        click_twice(screen, THROW, gap)
        expect(screen.page.locator("figcaption")).to_contain_text(f"in {throws} simulated throw")
    screen.tap("[data-do='throw 10']", then=100)
    expect(screen.page.locator("figcaption")).to_contain_text("in 14 simulated throws")


def test_a_double_click_on_a_referees_key_is_two_dice(on_screen):
    screen = on_screen(Chouette(mode="referee", setup=False), TABLET)
    click_twice(screen, "[data-do='enter 4']", 60)
    screen.tap("[data-do='enter 1']", then=100)
    assert screen.record == ["dice 4 4 1"]


def test_a_doubled_tap_on_a_guides_next_makes_no_move_in_the_next_step(on_screen):
    screen = on_screen(Nyout(), PHONE)
    for selector in ("[data-do=guide]", THROW, "[data-action=start-3]"):
        screen.tap(selector, then=2000)
    heard = len(screen.commands)
    screen.touch(screen.tap("[data-do='next step']", then=150))
    screen.wait(1000)
    assert screen.commands[heard:] == ["next step"]
    expect(screen.page.locator(".fw-guide-head")).to_contain_text("Step 2 of 7")


def test_a_doubled_enter_does_not_press_what_takes_the_focus(on_screen):
    screen = on_screen(Nyout(seed=1), TABLET, reduced_motion=True)
    for moves in (1, 2, 3):
        screen.key("Enter", then=200)
        screen.key("Enter", then=PACE_MS - 200)
        assert len(screen.record) == moves


class Asking(Widget):
    """As a lesson or the console asks before it erases. With `same`, only the button's words change."""

    def __init__(self, same):
        self.same, self.presses = same, 0
        super().__init__(Canvas(self._draw))

    def _press(self, _message):
        self.presses += 1

    def _draw(self):
        step = 0 if self.same else self.presses
        label = "Yes, erase" if self.presses else "Erase it all"
        return el(".row", button(".main", label, data_do=f"erase {step}", data_focus=True, on=self._press, key=step))


@pytest.mark.parametrize("same", [False, True])
def test_a_question_is_not_answered_by_the_press_that_asked_it(on_screen, same):
    for how in ("touch", "mouse", "Enter", "Space"):
        screen = on_screen(Asking(same), PHONE)
        spot = screen.find("button")
        ways = {"touch": partial(screen.touch, spot), "mouse": partial(screen.page.mouse.click, *spot)}
        for gap, presses in ((450, 1), (200, 1), (100, 2)):
            ways.get(how, partial(screen.key, how))()
            screen.wait(gap)
            assert screen.widget.presses == presses, how


def test_quick_play_stays_quick(on_screen):
    screen = on_screen(Chouette(mode="referee", setup=False), PHONE)
    for _ in range(3):
        screen.tap("[data-do='enter 4']", then=90)
    assert screen.record[-1] == "dice 4 4 4"

    screen = on_screen(Dice(3, seed=1, chart=True), PHONE)
    for _ in range(4):
        screen.tap(THROW, then=360)
    assert "4 simulated throws" in repr(screen.widget)

    game = Chouette(seed=1)
    game.load(Path(__file__).parent / "saves/last-slap-raises.json")
    screen = on_screen(game, TABLET)
    screen.tap(THROW, then=LAG_MS + 500)
    for seat in (1, 2):
        screen.tap(slap(seat))
    screen.wait(200)
    assert {"call 1", "call 2"} <= set(screen.record)


class Hand:
    """Taps at a brisk pace. With a seed it doubles each tap, and adds those that come too late to count."""

    def __init__(self, screen, seed=None):
        self.screen, self.strays = screen, 0
        self._rng = None if seed is None else Random(seed)

    def tap(self, selector):
        self.stray(self.screen.tap(selector))

    def stray(self, spot):
        gap = self._rng.randint(100, 500) if self._rng else 0
        if gap:
            self.screen.wait(gap)
            self.screen.touch(spot)
            self.strays += 1
        self.screen.wait(PACE_MS - gap)


def nyout_step(screen, hand):
    hand.tap("[data-action]" if screen.find("[data-action]") else "[data-select]:not([data-rival])")


def chouette_step(screen, hand):
    state = screen.widget.state
    if screen.find(".fw-chant"):
        screen.wait(2000)
    elif not screen.find(".fw-clock"):
        hand.tap(f"{THROW}, [data-action=pass]")
    elif (made := combination(screen.widget._controller.flow.dice.faces)) in ("grelottine", "bleu-rouge"):
        *first, last = [screen.find(f"[data-do='shout {seat} {made}']") for seat in state.still_in[::-1]]
        for spot in first if made == "grelottine" else first[:1]:
            screen.touch(spot)
        hand.stray(last)
    elif made != "nothing":
        hand.tap(f"[data-do='shout {state.turn} {made}']")
    else:
        screen.wait(3500)


def osselets_step(screen, hand):
    if screen.find("[data-action]"):
        hand.tap("[data-action]")
        return
    start, spot = screen.now, screen.find(".fw-hand")
    hand.tap(".fw-hand")
    hand.tap(".fw-thing[data-turn]" if screen.find(".fw-thing[data-turn]") else ".fw-ground .fw-thing")
    screen.wait(start + FLIGHT_MS - screen.now)
    if "dropped" in screen.record:
        hand.tap(".fw-hand")
    else:  # The first catch comes after she has fallen.
        screen.wait(430)
        hand.stray(spot)


GAMES = {
    "nyout": (partial(Nyout, pieces=1, seed=3), nyout_step),
    "chouette": (partial(Chouette, players=3, scores=[20] * 3, target=70, negative="floor", seed=5), chouette_step),
    "osselets": (partial(Osselets, goal=1, seed=4), osselets_step),
}


@pytest.mark.parametrize("name", GAMES)
def test_doubled_and_late_taps_leave_the_record_of_clean_play(on_screen, name):
    game, step = GAMES[name]
    records = []
    for viewport, seed in ((TABLET, None), (PHONE, 1), (TABLET, 2)):
        with closing(game()) as widget:
            screen = on_screen(widget, viewport)
            hand = Hand(screen, seed)
            while not screen.find(".fw-result"):
                assert screen.now < 200_000, "the game did not end"
                step(screen, hand)
                assert not records or screen.record == records[0][: len(screen.record)]
            screen.wait(2000)
            records.append(screen.record)
            assert seed is None or hand.strays >= 8
    assert records[1:] == [records[0]] * 2
