"""A game outlives its page, its kernel and its tab, and goes to a file and back."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import playing
from tests.browser.hosts import on_both
from tests.browser.playing import play

NAME = "Zoé-Kept-Here"


def begun(page):
    page.locator("[name=name-0]").fill(NAME)
    play(page, "[data-do=start]")
    for _ in range(3):
        playing.nyout_step(page, "click")
    return page.locator(".fw-log").inner_text()


def download_save(page, folder):
    page.locator(".fw-menu summary").click()
    with page.expect_download() as download:
        page.locator("[data-do=save]").click()
    download.value.save_as(saved := folder / download.value.suggested_filename)
    return saved


def shows(page, log):
    expect(page.locator(".fw-log")).to_have_text(log, use_inner_text=True, timeout=90_000)


def test_a_reload_and_a_killed_kernel_bring_the_game_back_to_this_browser_alone(
    open_page, server, temporary_data_folder
):
    page = open_page("nyout", reduced_motion=True)
    log = begun(page)
    page.reload()
    shows(page, log)

    playing.nyout_step(page, "click")
    log = page.locator(".fw-log").inner_text()
    with page.expect_event("load"):
        for kernel in server.kernels():
            kernel.kill()
    shows(page, log)
    playing.nyout_step(page, "click")

    expect(open_page("nyout").locator(".fw-setup")).to_be_visible()
    files = [
        Path(folder, name) for folder, _, names in os.walk(temporary_data_folder, followlinks=True) for name in names
    ]
    assert files
    assert not [file for file in files if b"Kept-Here" in file.read_bytes()]


@on_both
def test_the_newer_tab_takes_over_in_any_language_and_the_older_can_take_the_game_back(open_page, visits):
    older = open_page("nyout", reduced_motion=True)
    begun(older)
    newer = visits.second_tab(older, older.url.replace("/en/", "/fr/"))
    expect(older.locator(".fw-elsewhere")).to_contain_text("open in another tab")
    expect(newer.locator(".fw-log")).to_contain_text(f"{NAME} fait entrer")
    playing.nyout_step(newer, "click")
    moves = newer.locator(".fw-log li").count()

    older.locator("[data-do=recall]").click()
    expect(older.locator(".fw-log li")).to_have_count(moves)
    expect(newer.locator(".fw-elsewhere")).to_contain_text("autre onglet")
    playing.nyout_step(older, "click")


@on_both
def test_a_game_is_downloaded_undone_and_opened_and_a_video_is_refused_unread(open_page, tmp_path):
    page = open_page("nyout", reduced_motion=True)
    log = begun(page)
    saved = download_save(page, tmp_path)
    play(page, "[data-do=undo]")
    earlier = page.locator(".fw-log").inner_text()
    assert earlier != log

    with (video := tmp_path / "holiday.mp4").open("wb") as file:
        file.truncate(50_000_000)
    page.locator("[data-do=open]").set_input_files(video)
    expect(page.locator(".fw-notice")).to_contain_text("the limit is 1 MB")
    shows(page, earlier)
    page.locator("[data-do=open]").set_input_files(saved)
    play(page, "[data-do=confirm]")
    shows(page, log)
