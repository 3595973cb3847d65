"""A puzzle, from its link to the browser's record."""

from playwright.sync_api import expect

from folkwidgets.games.nyout.puzzles import collection


def test_a_linked_puzzle_is_solved_shared_over_plain_http_and_remembered(open_page):
    puzzle = collection.group("tie", 3)[0]
    page = open_page("puzzles", plain_http=True, viewport=(390, 720), touch=True, reduced_motion=True)
    assert page.evaluate("navigator.clipboard") is None
    link = f"{page.url}#p={puzzle.id}"
    page.goto(link)
    expect(page.locator(".fw-say")).to_have_attribute("data-reveal", puzzle.id)
    if not page.locator(f'[data-action="{puzzle.best}"]').count():
        page.locator(f'[data-select="{puzzle.best.partition("-")[0]}"]').tap()
    page.locator(f'[data-action="{puzzle.best}"]').tap()
    expect(page.locator(".fw-move")).to_have_count(len(puzzle.worths))
    page.locator('[data-do="share"]').tap()
    expect(page.locator(".fw-share input")).to_have_value(link)
    page.locator("[data-copy]").tap()
    expect(page.locator("[data-copied]")).to_be_visible()
    page.reload()
    expect(page.locator(".fw-say")).to_contain_text("Solved at the first try")
