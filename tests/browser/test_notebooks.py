"""The explanatory notebooks as pages, and the tour's live matplotlib canvas."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import PHONE, PROJECTOR, audit
from tests.notebooks.reading import NAMES, cells, read

# One language each, since tests/notebooks holds each translation to the same cells, headings and links.
AUDITED_IN = {"about-nyout": "fr", "about-chouette": "fr", "about-osselets": "fr", "tour": "en", "best-nyout": "en"}
# A canvas has no text to read, so a label says what Python made of each click.
REPORT = """
report = ipywidgets.Label("waiting").add_class("report")
figure.canvas.mpl_connect("button_press_event", lambda _: setattr(report, "value", f"{live} {live.state.pieces[0]}"))
report
"""
# Where to click, as fractions of the canvas: the sticks, a waiting piece, then station 3.
CLICKS = [(0.09, 0.81, "threw 3: click a piece"), (0.12, 0.35, "click where"), (0.295, 0.305, "['3', 'start'")]
IS_PAINTED = """() => [...document.querySelectorAll(".jupyter-matplotlib canvas")].some(
  (canvas) => canvas.width > 600 && canvas.getContext("2d").getImageData(300, 300, 1, 1).data[3])"""


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_reads_as_a_page_on_a_phone(open_page, name):
    language = AUDITED_IN.get(name, "en")
    page = open_page(name, language=language, viewport=PHONE, touch=True, reduced_motion=name in AUDITED_IN)
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator(".page-failed")).to_have_count(0)
    expect(page.locator(".fw").last).to_be_visible()
    pictures = str([cell.get("outputs") for cell in read(name).cells]).count("<Figure size")
    expect(page.locator(".page-figure img[alt]")).to_have_count(pictures)
    assert "import " not in page.inner_text("main")
    assert page.locator("script[src$='/voila.js']").count() == (name in ("odds", "tour", "contest"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("scrollY") == 0, "a widget pulled the reader away from the top"
    if name in AUDITED_IN:
        audit(page, PHONE, PROJECTOR)


def test_one_practice_table_plays_and_leaves_the_others_alone(open_page):
    pair, grelottine = (open_page("about-chouette").locator(".fw-game").all())[:2]
    grelottine.locator("[data-action=throw]").click()
    expect(grelottine.get_by_label("Die 1: 5")).to_be_visible()
    grelottine.page.wait_for_timeout(1000)  # a shout before the dice land is a wrong one
    grelottine.page.keyboard.press("s")
    expect(grelottine).to_contain_text("+25")
    expect(pair.locator("[data-action=throw]")).to_be_visible()
    expect(pair).not_to_contain_text("25")


def live_cells():
    code = cells("tour", "code")
    return code["setup"], code["live"], REPORT


def play_a_move(page):
    report, canvas = page.locator(".report"), page.locator(".jupyter-matplotlib canvas").last
    expect(report).to_have_text("waiting", timeout=60_000)
    page.wait_for_function(IS_PAINTED)
    for x, y, answer in CLICKS:
        box, before = canvas.bounding_box(), canvas.screenshot()
        canvas.click(position={"x": x * box["width"], "y": y * box["height"]})
        expect(report).to_contain_text(answer)
        for _ in range(50):
            if canvas.screenshot() != before:
                break
            page.wait_for_timeout(200)
        else:
            pytest.fail("the canvas was not redrawn")


def test_the_live_canvas_plays_in_jupyterlab(show_in_lab):
    play_a_move(show_in_lab(*live_cells(), viewport=(1366, 1400)))


def test_the_live_canvas_plays_on_a_page(show):
    play_a_move(show(*live_cells(), layout="reading"))
