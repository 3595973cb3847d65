"""Each game, played to its end with the mouse, on the server and on the site."""

from folkwidgets.rules.chouette import combination
from tests.platforms.browsers.engines import WebKit

MOVE = "document.querySelector('.fw').dataset.move"


def moved_on(tab, before):
    tab.until(f"{MOVE} !== arguments[0]", before)


def play(tab, selector):
    before = tab.read(MOVE)
    tab.click(selector)
    moved_on(tab, before)


def to_the_end(tab, step):
    for _ in range(200):
        # One reading: between two, the computer could make its last move.
        before, over, computer = tab.read(
            f"[{MOVE}, ...['.fw-result', '[data-do=computer]'].map((each) => !!document.querySelector(each))]"
        )
        if over:
            tab.find("[data-do=again]")
            return
        if not computer:
            step(tab)
        moved_on(tab, before)
    raise AssertionError("the game did not end")


def nyout_step(tab):
    if not tab.all("[data-action]"):
        own = "[data-select]:not([data-rival])"
        tab.click(own if tab.all(own) else "[data-select]")
    tab.click("[data-action]")


def test_nyout_with_a_reload(tab, show):
    show("from folkwidgets import Nyout; Nyout(names=['Zoé 윷', 'Ben'], pieces=2, seed=22, remember=True)")
    play(tab, "[data-action]")
    tab.shows(".fw-log ol", "Zoé 윷 throws")
    tab.reload()
    tab.shows(".fw-log ol", "Zoé 윷 throws")
    assert bool(tab.all(".fw-save-reminder")) == isinstance(tab.engine, WebKit), "only Safari erases what is kept"
    to_the_end(tab, nyout_step)
    tab.shows(".fw-result", "2 of 2 home")
    play(tab, "[data-do=again]")
    tab.shows(".fw-yards", "Zoé 윷0 of 2 home")


def chouette_step(tab):
    """The thrower shouts whatever there is to shout, and nobody else does anything."""
    if tab.all("[data-race], .fw-clock"):
        tab.until(
            """(([bar]) => !bar || bar.currentTime > bar.effect.getTiming().delay + 20)
               (document.querySelector("[data-race]")?.getAnimations() ?? [])"""
        )
        faces = tab.read("[...document.querySelectorAll('.fw-centre .fw-die')].map((die) => die.dataset.sprite)")
        if (made := combination(sorted(int(face[-1]) for face in faces))) != "nothing":
            tab.click(f".fw-seat[data-turn] [data-do$=' {made}']")
    elif not tab.all(".fw-chant"):
        tab.click("[data-action=throw], [data-action=pass], [data-do=numbers]")


def test_chouette(tab, show):
    show("from folkwidgets import Chouette; Chouette(target=40, negative='floor', seed=3, window=3, pace=0.05)")
    to_the_end(tab, chouette_step)
    assert int(tab.text(".fw-result li b")) >= 40
    assert "wrongly" not in tab.text(".fw-log")


def osselets_step(tab):
    if tab.all("[data-action]"):
        right = "[data-action^=mother]:not([aria-label$=dos])"
        tab.click(right if tab.all(right) else "[data-action]")
        return
    size = int(tab.text(".fw-ladder [aria-current] b")[0])
    before, hand = tab.read(MOVE), tab.place(tab.find(".fw-hand"))
    bones = tab.all(".fw-thing[data-turn]")[:1] or tab.all(".fw-ground .fw-thing")[:size]
    tab.click_places(hand, *map(tab.place, bones))
    tab.driver.execute_async_script(
        """const mat = document.querySelector(".fw-mat");
           const look = () => mat.dataset.air === "up" ? setTimeout(look) : arguments[0]();
           look()"""
    )
    if tab.read(MOVE) == before:
        tab.click_places(hand)


def test_osselets(tab, show):
    show("from folkwidgets import Osselets; Osselets(goal=2, stages=[1, 0], seed=4, timing='slow')")
    to_the_end(tab, osselets_step)
    tab.shows(".fw-result", "finished")
    tab.shows(".fw-log", "sweeps 2 bones")
