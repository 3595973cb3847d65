"""The frame around the games: layouts, links, errors, and the end of a page's kernel."""

import pytest
from playwright.sync_api import expect

from tests.servers import wait_until

PHONE, LAPTOP = (360, 740), (1366, 768)
GAMES = ["nyout", "chouette", "osselets"]

COUNTER = '''
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.innerHTML = '<div class="fw" style="height: var(--fw-height, 99px)"><button>0</button></div>';
        el.querySelector("button").onclick = () => model.send({});
        model.on("change:count", () => el.querySelector("button").textContent = model.get("count"));
    } }"""
    count = traitlets.Int(0).tag(sync=True)

counter = Counter()
counter.on_msg(lambda *_: counter.set_trait("count", counter.count + 1))
counter
'''


def overflow(page):
    """How far the page scrolls, sideways and down."""
    return page.evaluate(
        "[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"
    )


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP])
def test_a_game_fills_the_window_under_a_slim_header(show, viewport):
    page = show(COUNTER, viewport=viewport)
    header = page.get_by_role("banner").bounding_box()["height"]
    assert header <= 48
    assert page.locator(".fw").bounding_box() == {
        "x": 0,
        "y": header,
        "width": viewport[0],
        "height": viewport[1] - header,
    }
    assert overflow(page) == [0, 0]
    expect(page.locator(".page-loading")).to_be_hidden()


def test_a_widget_answers_over_plain_http(show):
    page = show(COUNTER, plain_http=True)
    assert page.evaluate("isSecureContext") is False
    page.locator(".fw button").click()
    expect(page.locator(".fw button")).to_have_text("1")


def test_a_reading_page_shows_prose_and_results_on_a_phone_but_no_code(show):
    wide_table = "|" + " heading |" * 12 + "\n|" + " --- |" * 12 + "\n|" + " 1 |" * 12
    page = show(
        f"md:# Odds & ends\n\nA chance of $\\frac{{3}}{{8}}$.\n\n{wide_table}",
        "hidden_name = 6 * 7\nprint('<b>' * 60)\nhidden_name",
        "import ipywidgets\nipywidgets.IntSlider()",
        COUNTER,
        layout="reading",
        viewport=PHONE,
    )
    expect(page).to_have_title("Odds & ends · Folkwidgets")
    expect(page.get_by_role("main")).to_contain_text("<b><b>")
    expect(page.locator("pre.page-output").last).to_have_text("42")
    expect(page.locator("mjx-container")).to_be_visible()
    assert "hidden_name" not in page.content()
    assert page.locator(".fw").bounding_box()["height"] == 99
    assert overflow(page)[0] == 0


def test_a_failing_cell_gets_a_friendly_message(show):
    page = show("raise KeyError('private detail')", may_fail=True)
    expect(page.get_by_role("alert")).to_contain_text("Something went wrong")
    assert "KeyError" not in page.content()
    assert "private detail" not in page.content()


def test_a_reload_and_a_closed_page_leave_no_kernel_behind(show, server):
    page = show(COUNTER)
    [first] = server.kernels()
    page.reload()
    expect(page.locator(".fw")).to_be_visible()
    wait_until(lambda: first not in server.kernels(), "the first kernel to end")
    assert len(server.kernels()) == 1
    page.close(run_before_unload=True)
    wait_until(lambda: not server.kernels(), "the second kernel to end")


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP])
def test_the_home_page_has_five_cards_and_needs_no_kernel(server, visits, viewport):
    page = visits.open(server.url, viewport=viewport)
    covers = page.locator(".page-card > img").evaluate_all("covers => covers.map(cover => cover.naturalWidth > 0)")
    assert covers == [True] * 5
    assert not server.kernels()
    assert overflow(page)[0] == 0
    for link in page.get_by_role("link").all():
        assert link.bounding_box()["height"] >= 44, link.inner_text()


@pytest.mark.parametrize("game", GAMES)
def test_home_leads_to_a_game_which_leads_to_its_rules_and_back(open_page, game):
    page = open_page("home", viewport=PHONE)
    page.locator(f"a[href='{game}.ipynb']:visible").click()
    expect(page.locator(".fw")).to_be_visible(timeout=90_000)
    assert overflow(page)[0] == 0
    page.get_by_role("banner").get_by_role("link", name="How to play").click()
    page.wait_for_url(f"**/about-{game}.ipynb", wait_until="commit")
    expect(page.get_by_role("banner").get_by_role("link", name="Play")).to_have_attribute("href", f"{game}.ipynb")


def test_home_leads_to_the_other_pages(open_page):
    page = open_page("home", viewport=PHONE)
    for name in ["throws", "tour"]:
        page.locator(f"a[href='{name}.ipynb']:visible").click(trial=True)


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("fetch('http://classroom.test:' + location.port).catch(() => {})", "another host"),
        ("setTimeout(() => { throw new Error('oops') })", "uncaught error"),
        ("document.querySelector('h1').className = 'fw-error'", "widget's error"),
    ],
)
def test_the_fixtures_notice_what_a_page_must_not_do(open_page, visits, script, problem):
    page = open_page("home")
    page.evaluate(script)
    wait_until(lambda: page.evaluate("1") and visits.problems, "the report")
    assert problem in visits.problems.pop()


def test_a_page_whose_widget_is_a_bare_button_finishes_loading(show):
    page = show("import ipywidgets; ipywidgets.Button(description='Go')", layout="reading")
    expect(page.get_by_role("button", name="Go")).to_be_visible()


@pytest.mark.parametrize("more", [[], ["import ipywidgets; ipywidgets.Label('x')"]], ids=["light", "voila"])
def test_a_later_widget_does_not_undo_a_game_s_own_styles(show, more):
    thrown = "from folkwidgets import *; game = Osselets(seed=1); game.play('throw'); game"
    page = show(thrown, "Dice(3)", "Nyout(seed=1)", *more, layout="reading")
    expect(page.locator(".fw")).to_have_count(3)
    expect(page.locator(".fw-ground .fw-thing").first).to_have_css("position", "absolute")
