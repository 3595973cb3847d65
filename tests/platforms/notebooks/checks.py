"""What a person does with the widgets, whichever program shows the notebook. Each test module imports these tests."""

import re

from playwright.sync_api import expect

from folkwidgets.play import saves
from tests.browser.playing import ready

CELLS = {
    "nyout": "folkwidgets.Nyout(seats=['person', 'strongest'], pieces=1, seed=1, coach=True)",
    "chouette": "folkwidgets.Chouette(players=2, seed=1)",
    "osselets": "folkwidgets.Osselets(players=2, seed=1)",
    "dice": "folkwidgets.Dice(3, chart='sum', seed=1)",
    "tournament": "folkwidgets.Tournament(nyout.start(pieces=1), ['steady', 'easy'], 200, seed=1, playing=False)",
    "desk": "desk",
    **{step: f"desk.step('{step}')" for step in ("predict", "throw", "pool")},
}
FIRST_CELL = (
    "import folkwidgets; from folkwidgets.lessons import Desk; from folkwidgets.rules import nyout; desk = Desk(1)"
)
PAPER = "rgb(247, 239, 223)"
HAS_FOCUS = "element => element.contains(element.getRootNode().activeElement)"


def all_shown(page):
    """Playwright's selectors look inside shadow roots."""
    expect(page.locator(".fw")).to_have_count(len(CELLS), timeout=60_000)
    return page


def widget(page, name):
    found = page.locator(".fw").nth(list(CELLS).index(name))
    found.scroll_into_view_if_needed()
    return found


def moves(game, press):
    before = game.get_attribute("data-move")
    press()
    expect(game).not_to_have_attribute("data-move", before)
    assert not game.locator(".fw-error").count()


def test_a_move_in_each_game_with_its_drawings_and_styles(page):
    for name in ("nyout", "chouette", "osselets"):
        game = widget(page, name)
        moves(game, game.locator("[data-action]:enabled").locator("visible=true").first.click)
        expect(game).to_have_css("background-color", PAPER)
        widths = game.locator("img").evaluate_all(
            "all => Promise.all(all.map(i => i.decode().then(() => i.naturalWidth)))"
        )
        assert widths
        assert all(widths)


def test_the_coach_answers(page):
    expect(widget(page, "nyout").locator(".fw-coach")).to_contain_text("%", timeout=60_000)


def test_the_keyboard_plays_and_the_focus_stays_in_the_game(page):
    game = widget(page, "nyout")
    offered = game.locator("[data-action][data-focus]").locator("visible=true").first
    offered.focus()
    for _ in range(2):
        ready(offered)
        moves(game, lambda: page.keyboard.press("Enter"))
        assert game.evaluate(HAS_FOCUS)


def test_a_throw_by_click_and_by_key(page):
    dice = widget(page, "dice")
    throw = dice.locator("[data-action=throw]").first
    moves(dice, throw.click)
    ready(throw)
    dice.focus()
    moves(dice, lambda: page.keyboard.press("Space"))


def test_a_tournament_reports_from_its_thread(page):
    tournament = widget(page, "tournament")
    tournament.locator("[data-do=play]").click()
    expect(tournament).to_contain_text("Tournament over")


def test_a_lesson_goes_from_step_to_step_and_takes_typing(page):
    predict, throw, pool = (widget(page, name) for name in ("predict", "throw", "pool"))
    widget(page, "desk").locator("[data-goes=predict]").first.click()
    expect(predict).to_be_focused()
    expect(predict.locator(".fw-part")).to_have_css("display", "grid")
    predict.locator("[data-do='faces 0']").click()
    predict.locator("[data-do='faces lock']").click()
    expect(throw.locator(".fw-shut")).to_have_count(0)
    box = throw.locator("input[data-count]").first
    box.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("137", delay=400)
    page.keyboard.press("Enter")
    expect(pool).to_contain_text(re.compile(r"\b137\b"))
    expect(box).to_have_value("137")


def test_a_download(page):
    with page.expect_download() as download:
        game = widget(page, "chouette")
        game.locator("details[data-menu] summary").first.click()
        game.locator("[data-do=save]").click()
    assert saves.read(download.value.path().read_bytes()).match.state.players == 2
