"""What only the static site has to do: start Python, fetch what it needs and no more, and say when it cannot."""

import re

from playwright.sync_api import expect

from tests.browser import playing
from tests.browser.audit import PHONE, audit
from tests.browser.playing import play
from tests.browser.test_coming_back import begun, download_save, shows
from tests.browser.test_lessons import answer, hand_in, part, press
from tests.browser.visits import wait_till_ready

WASM, NUMPY = r"\.wasm$", r"/numpy-"


def fetched(site, pattern):
    return [address for address in site.asked if re.search(pattern, address)]


def status(page):
    return page.locator(".site-status")


def test_a_page_is_drawn_before_python_and_an_early_tap_is_told_to_wait(site, visits):
    with site.holding(WASM):
        page = visits.open(f"{site.url}en/throws.html", viewport=PHONE, touch=True)
        expect(status(page)).to_contain_text("Getting ready")
        expect(status(page).get_by_role("progressbar")).to_be_in_viewport()
        page.wait_for_selector(".site-status[data-watched]")
        throw = page.locator("[data-action=throw]").first
        throw.scroll_into_view_if_needed()
        box = throw.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(status(page)).to_contain_text("not ready yet")
    wait_till_ready(page)
    expect(status(page)).to_be_hidden()
    assert throw.bounding_box() == box, "the scene jumped when Python took over"
    throw.tap()
    expect(page.locator("figcaption").first).to_contain_text(re.compile(r"\b1 simulated throw"))


def test_a_failed_download_is_tried_again_and_numpy_waits_for_the_coach(site, visits):
    with site.cutting(r"/assets/.*site\.js$|^assets/.*site\.js$"):
        page = visits.open(f"{site.url}en/nyout.html", reduced_motion=True)
        expect(status(page)).to_contain_text("A download did not finish")
    retry = status(page).get_by_role("button", name="Try again")
    with site.cutting(WASM):
        with page.expect_event("load"):
            retry.click()
        expect(status(page)).to_contain_text("A download did not finish")
        assert fetched(site, WASM)
        audit(page, PHONE, within=".site-status")
    retry.click()
    wait_till_ready(page)
    begun(page)
    assert not fetched(site, NUMPY)
    assert len(page.workers) == 1

    with site.cutting(NUMPY):
        playing.ready(page.locator("[data-do=coach]")).press("Enter")
        expect(retry).to_be_visible(timeout=90_000)
    assert fetched(site, NUMPY)
    expect(page.locator("body")).to_have_attribute("data-state", "ready")
    retry.click()
    expect(page.locator(".fw-coach .fw-gauge")).to_be_visible(timeout=60_000)
    expect(status(page)).to_be_hidden()


def test_a_browser_that_is_too_old_is_told_so_and_downloads_no_python(site, visits):
    for name, lack in (("home", "CSS"), ("nyout", "DecompressionStream"), ("nyout", "WebAssembly")):
        page = visits.open(f"{site.url}fr/{name}.html", viewport=PHONE, script=f"delete window.{lack};")
        expect(page.get_by_role("alert").first).to_contain_text(
            "trop ancien pour cette page. Il faut au moins Safari 16.4"
        )
        expect(status(page)).to_be_hidden()
        assert not page.workers
    assert not fetched(site, WASM)


def test_a_save_crosses_from_the_server_to_the_site_and_back(open_page, site, visits, tmp_path):
    served = open_page("nyout", reduced_motion=True)
    page = visits.open(f"{site.url}en/nyout.html", reduced_motion=True)
    log = begun(served)
    wait_till_ready(page)
    page.locator("[data-do=open]").set_input_files(download_save(served, tmp_path / "server"))
    shows(page, log)

    # The throws to come are in the save too, so both go on alike.
    served.locator(".fw-menu").evaluate("menu => { menu.open = false }")
    for each in (page, served):
        for _ in range(2):
            playing.nyout_step(each, "click")
    shows(page, served.locator(".fw-log").inner_text())

    playing.nyout_step(page, "click")
    served.locator("[data-do=open]").set_input_files(download_save(page, tmp_path / "site"))
    play(served, "[data-do=confirm]")
    shows(served, page.locator(".fw-log").inner_text())


def test_work_crosses_from_the_server_to_the_site_and_back(open_page, site, visits, tmp_path):
    served = open_page("lesson-01", reduced_motion=True)
    page = visits.open(f"{site.url}en/lesson-01.html", reduced_motion=True)
    served.get_by_label("Name, for your download").fill("Zoé 윷")
    press(served, "faces 0", "faces lock", *["ours dos +1"] * 3)
    expect(part(served, "ours")).to_contain_text("3 of 20")
    wait_till_ready(page)
    page.locator("[data-do=open]").set_input_files(hand_in(served, tmp_path / "server"))
    expect(part(page, "ours")).to_contain_text("3 of 20")
    expect(page.get_by_label("Name, for your download")).to_have_value("Zoé 윷")

    press(page, "ours s +1")
    expect(part(page, "ours")).to_contain_text("4 of 20")
    answer(page, "even", "1", "Right!")
    served.locator("[data-do=open]").set_input_files(hand_in(page, tmp_path / "site"))
    press(served, "replace")
    expect(part(served, "ours")).to_contain_text("4 of 20")
    expect(part(served, "even")).to_contain_text("Right!")


RUN_EACH = """async (names) => {
  const { Python, readPage } = await import(new URL("python.js", document.querySelector("[src$='/site.js']").src));
  const python = new Python(readPage());
  const stopped = python.next("stopped");
  const faults = {};
  for (const name of names) {
    const page = readPage(new DOMParser().parseFromString(await (await fetch(name)).text(), "text/html"));
    python.send("run", { program: page.program, language: page.language });
    const { scenes, error } = await Promise.race([python.next("ran"), stopped]);
    if (error) return { [name]: error };
    if (scenes.length !== page.canvases.length || scenes.some((scene) => scene.includes("fw-error"))) {
      faults[name] = scenes;
    }
  }
  return faults;
}"""


def test_every_page_s_program_runs_on_the_python_that_the_site_ships(site, site_folder, visits):
    """In one worker, since each start takes seconds."""
    files = sorted((site_folder / "fr").glob("*.html"))
    names = [file.name for file in files if b"data-canvas" in file.read_bytes()]
    assert {"chouette.html", "about-osselets.html", "lesson-10b.html", "throws.html"} <= set(names)
    with site.cutting(r"/site\.js$"):
        page = visits.open(f"{site.url}fr/nyout.html")
    assert page.evaluate(RUN_EACH, names) == {}
