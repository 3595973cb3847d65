"""The static site with no network, and through an update. The corner cases use a tiny site, which starts no Python."""

import hashlib
import os
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from folkwidgets.app.site import offline
from tests.browser.file_host import hosting
from tests.browser.playing import play
from tests.browser.visits import PLAIN_HOST, wait_till_ready
from tests.servers import wait_until

NO_PAUSE = "const later = setTimeout; window.setTimeout = (call) => later(call);"
PAGE = """<!DOCTYPE html><html><head><meta charset="utf-8"><title>{name}</title></head>
<body data-state="{state}" data-core="../{core}" data-lazy="../{lazy}"><h1>{name}</h1></body></html>"""


def tiny_site(folder: Path, name: str, days_old: int = 0) -> Path:
    stamp = hashlib.sha256(name.encode()).hexdigest()[:8]
    core, lazy = f"assets/core-{stamp}.txt", f"assets/lazy-{stamp}.txt"
    files = {
        core: f"core of {name}",
        lazy: f"lazy of {name}",
        "assets/shared-0.txt": "in every version",
        "en/paper/sheet.pdf": f"sheet of {name}",
        "index.html": PAGE.format(name=name, state="ready", core=core, lazy=lazy),
        "en/home.html": PAGE.format(name=name, state="ready", core=core, lazy=lazy),
        "en/game.html": PAGE.format(name=name, state="loading", core=core, lazy=lazy),
    }
    for address, text in files.items():
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        (folder / address).write_text(text, encoding="utf-8")
    offline.finish(folder, [lazy])
    # The host tells versions apart by their dates, and the browser's own cache trusts an old file for longer.
    for file in folder.rglob("*"):
        os.utime(file, (time.time() - days_old * 86400,) * 2)
    return folder


@pytest.fixture
def tiny(tmp_path):
    with hosting(tiny_site(tmp_path / "one", "one", days_old=30)) as host:
        yield host


def says(page: Page, state: str) -> None:
    expect(page.locator("html")).to_have_attribute("data-offline", state, timeout=90_000)


def first_visit(visits, url: str) -> Page:
    page = visits.open(f"{url}en/home.html", keeps_site=True, script=NO_PAUSE)
    says(page, "kept")
    return page


def fetched(page: Page, which: str) -> str | None:
    """The page's own "core" or "lazy" file, or None if it cannot be had."""
    return page.evaluate(
        "which => fetch(document.body.dataset[which]).then(got => got.ok ? got.text() : null, () => null)", which
    )


def forget_http_cache(page: Page) -> None:
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def cache_count(page: Page) -> int:
    return len(page.evaluate("caches.keys()"))


def test_after_one_visit_a_game_and_a_lesson_work_with_the_host_down(site, visits):
    page = visits.open(site.url, keeps_site=True)
    says(page, "kept")
    expect(page.locator(".site-offline")).to_contain_text("need the internet the first time")
    expect(page.locator(".site-offline small")).to_contain_text("after seven days without a visit")
    assert not [address for address in site.asked if address.startswith("assets/numpy") or address.endswith(".pdf")]
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["startUrl"] == site.url

    forget_http_cache(page)
    with site.cutting():
        page.goto(f"{site.url}fr/nyout.html")
        wait_till_ready(page)
        page.locator("[data-do='start']").click()
        play(page, "[data-action=throw]")
        page.goto(f"{site.url}en/lesson-01.html")
        wait_till_ready(page)
        page.locator("[data-do='faces 1']").click()
        expect(page.locator("[data-do='faces lock']")).to_be_enabled()


def test_nothing_is_kept_until_the_page_can_be_played(tiny, visits):
    page = visits.open(f"{tiny.url}en/game.html", keeps_site=True, script=NO_PAUSE)
    page.wait_for_timeout(300)
    assert "sw.js" not in tiny.asked
    page.evaluate("document.body.dataset.state = 'ready'")
    says(page, "kept")


def test_keeping_waits_while_the_next_page_starts(tiny, visits):
    with tiny.holding("assets/core"):
        page = visits.open(f"{tiny.url}en/home.html", keeps_site=True, script=NO_PAUSE)
        wait_until(lambda: any("assets/core" in address for address in tiny.asked), "the first download")
        page.evaluate("document.body = document.body.cloneNode(); document.body.dataset.state = 'loading'")
        page.wait_for_timeout(100)
    page.wait_for_timeout(300)
    assert "en/game.html" not in tiny.asked
    page.evaluate("document.body.dataset.state = 'ready'")
    says(page, "kept")
    assert "en/game.html" in tiny.asked


def test_lazy_files_are_kept_when_asked_for_and_so_are_the_next_versions(tiny, visits, tmp_path):
    page = first_visit(visits, tiny.url)
    with tiny.cutting():
        assert fetched(page, "lazy") is None
        page.get_by_role("button", name="Keep everything (1 MB)").click()
        says(page, "failed")
        sheet = page.context.new_page()
        sheet.goto(f"{tiny.url}en/paper/sheet.pdf")
        expect(sheet.locator("body")).to_contain_text("not kept on this device yet")
    page.get_by_role("button", name="Try again").click()
    says(page, "keptAll")

    tiny.folder = tiny_site(tmp_path / "two", "two")
    page.reload()
    says(page, "keptAll")
    forget_http_cache(page)
    with tiny.cutting():
        page.reload()
        assert fetched(page, "lazy") == "lazy of two"
        assert page.evaluate("fetch('paper/sheet.pdf').then(got => got.text())") == "sheet of two"


def test_a_lazy_file_used_before_the_worker_began_is_kept(tiny, visits):
    page = visits.open(f"{tiny.url}en/game.html", keeps_site=True, script=NO_PAUSE)
    assert fetched(page, "lazy") == "lazy of one"
    page.evaluate("document.body.dataset.state = 'ready'")
    says(page, "kept")
    forget_http_cache(page)
    with tiny.cutting():
        assert fetched(page, "lazy") == "lazy of one"


def test_an_open_page_keeps_its_own_version_through_an_update(tiny, visits, tmp_path):
    old = first_visit(visits, tiny.url)
    assert fetched(old, "lazy") == "lazy of one"
    old.evaluate("localStorage.work = 'mine'")
    tiny.folder = tiny_site(tmp_path / "two", "two")
    tiny.asked.clear()
    forget_http_cache(old)

    new = visits.second_tab(old)
    says(new, "kept")
    new.reload()
    says(new, "kept")
    assert "assets/shared-0.txt" not in tiny.asked
    assert (new.title(), fetched(new, "core"), fetched(new, "lazy")) == ("two", "core of two", "lazy of two")
    assert (old.title(), fetched(old, "core"), fetched(old, "lazy")) == ("one", "core of one", "lazy of one")

    old.goto("about:blank")
    new.reload()
    says(new, "kept")
    assert cache_count(new) == 1
    assert new.evaluate("localStorage.work") == "mine"


@pytest.mark.parametrize("fault", ["a page is still the old one", "a file is cut short", "a file is not there yet"])
def test_half_an_update_is_not_used(tiny, visits, tmp_path, fault):
    page = first_visit(visits, tiny.url)
    whole = tiny_site(tmp_path / "two", "two")
    half = shutil.copytree(whole, tmp_path / "half")
    [core] = half.glob("assets/core-*")
    if fault == "a page is still the old one":
        shutil.copy2(tiny.folder / "en/game.html", half / "en/game.html")
    elif fault == "a file is cut short":
        core.write_text("core")
        os.utime(core, (time.time() - 3600,) * 2)
    else:
        core.unlink()

    def after_two_reloads() -> tuple[str, str | None]:
        for _ in range(2):
            page.reload()
            says(page, "kept")
        return page.title(), fetched(page, "core")

    tiny.folder = half
    assert after_two_reloads() == ("one", "core of one")
    tiny.folder = whole
    assert after_two_reloads() == ("two", "core of two")


def test_a_site_inside_anothers_folder_keeps_its_own_files(tiny, visits, tmp_path):
    inner = tiny_site(tiny.folder / "inner", "inner")
    page = first_visit(visits, tiny.url)
    page.goto(f"{tiny.url}inner/en/home.html")
    says(page, "kept")

    tiny.folder = tiny_site(tmp_path / "two", "two")
    shutil.copytree(inner, tiny.folder / "inner")
    for _ in range(2):
        page.goto(f"{tiny.url}en/home.html")
        says(page, "kept")
    assert cache_count(page) == 2
    forget_http_cache(page)
    with tiny.cutting():
        for address, name in [("", "two"), ("inner/en/home.html?from=a#link", "inner")]:
            page.goto(tiny.url + address)
            assert page.title() == name
        assert fetched(page, "core") == "core of inner"


def test_over_plain_http_the_page_says_that_it_needs_the_internet(tiny, visits):
    page = visits.open(f"{tiny.url.replace('127.0.0.1', PLAIN_HOST)}en/home.html", keeps_site=True)
    expect(page.get_by_role("status")).to_contain_text("needs the internet here")
    expect(page.get_by_role("button")).to_have_count(0)
    assert fetched(page, "lazy") == "lazy of one"


def test_finishing_twice_changes_nothing(tmp_path):
    folder = tiny_site(tmp_path, "one")
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    offline.finish(folder, [file.relative_to(folder).as_posix() for file in folder.glob("assets/lazy-*")])
    assert {file: file.read_bytes() for file in folder.rglob("*.*")} == before
