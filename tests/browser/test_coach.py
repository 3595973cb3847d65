"""The coach and the review in a browser, by keyboard, on a phone and on a projector."""

from playwright.sync_api import expect

from tests.browser.audit import PHONE, PROJECTOR, audit
from tests.browser.hosts import on_both
from tests.browser.playing import ready

GAME = """
from folkwidgets import Nyout
game = Nyout(pieces=1, seed=1)
for action in ["throw 3", "start-3", "throw 1", "start-1", "throw 2", "3-W", "throw 1", "1-2", "throw 1", "W-6",
               "throw 4", "2-6", "throw 4", "6-S", "throw 5", "S-N1", "throw 1"]:
    game.play(action)
game
"""


@on_both
def test_a_hint_a_review_and_a_second_try(show):
    page = show(GAME, reduced_motion=True)
    ready(page.locator("[data-do=coach]")).press("Enter")
    expect(page.locator(".fw-why")).to_contain_text("That wins the game!", timeout=60_000)
    audit(page, PHONE, PROJECTOR)
    ready(page.locator("[data-action='N1-home']")).press("Enter")
    ready(page.locator("[data-do=review]")).press("Enter")
    expect(page.locator(".fw-curve polygon")).to_be_visible()
    page.locator(".fw-area input").press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".fw-moment")).to_contain_text("Player 1 throws 3")
    audit(page, PHONE, PROJECTOR)
    ready(page.locator("[data-do='retry 1']")).press("Enter")
    expect(page.locator(".fw-tries")).to_be_visible()
    audit(page, PHONE)
    ready(page.locator(".fw-tries button").first).press("Enter")
    expect(page.locator("[data-do=branch]")).to_be_focused()
    audit(page, PHONE, PROJECTOR)
    ready(page.locator("[data-do=review]")).press("Enter")
    ready(page.locator("[data-do=live]")).press("Enter")
    expect(page.locator(".fw-result")).to_contain_text("Player 2 wins!")


CROWDED = """
from folkwidgets import Nyout
from folkwidgets.rules import nyout
game = Nyout(coach=True, seed=1)
game.state = nyout.position([["4", "start", "S", "W2"], ["1", "2", "W1", "E1"]]).apply("throw 1")
game
"""
# How deep each tag goes into the square inside each piece, or into another tag.
OVERLAPS = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const depth = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
  const tags = boxes(".fw-tags > *").filter((tag) => tag.width);
  return tags.flatMap((tag, n) => [
    ...boxes(".fw-piece").map((piece) => depth(tag, piece) - 0.15 * piece.width),
    ...tags.slice(0, n).map((other) => depth(tag, other)),
  ]);
}"""


def test_on_a_phone_the_tags_hide_no_piece_and_the_list_opens_whole(show):
    page = show(CROWDED, viewport=PHONE, touch=True, reduced_motion=True)
    expect(page.locator(".fw-worth")).to_have_count(8, timeout=60_000)
    assert max(page.evaluate(OVERLAPS)) < 4
    page.locator("[data-do=choices]").tap()
    expect(page.locator(".fw-ranking li").last).to_be_in_viewport(ratio=1)
    audit(page)
