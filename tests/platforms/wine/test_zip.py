"""The zip, started by its launchers. The browsers are Linux's Chromium."""

import shutil
import socket
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import playing
from tests.browser.audit import PHONE
from tests.browser.test_teaching import press
from tests.platforms.wine.computer import KERNEL, SERVER
from tests.servers import wait_until

SLOWLY = {"timeout": 90_000}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


def test_play_opens_the_browser_on_a_game_and_a_pdf(computer, unzipped, visits, tmp_path):
    with computer.serving(unzipped / "Play.cmd", tmp_path / "log", "--port", free_port()) as server:
        page = visits.open(computer.opened()[-1], reduced_motion=True)
        page.locator("a[href$='nyout.ipynb']:visible").first.click()
        playing.arrived(page)
        page.get_by_label("Name of player 1").fill("Zoé 윷")
        page.locator("[name=pieces][value='2']").check()
        playing.play(page, "[data-do=start]")
        playing.to_the_end(page, playing.nyout_step)
        expect(page.locator(".fw-result")).to_contain_text("2 of 2 home")
        expect(page.locator(".fw-result")).to_contain_text("Zoé 윷")

        status, pdf = server.ask("fr/paper/worksheet-01.pdf")
        assert (status, pdf[:4], pdf.rstrip()[-5:]) == (200, "%PDF", "%%EOF")
        visits.close()
        assert "Traceback" not in server.output()


def test_a_kill_leaves_no_kernel_and_the_class_carries_on_from_a_read_only_copy(
    computer, unzipped, read_only_copy, visits, tmp_path
):
    launcher, port = "Teach a class.cmd", free_port()
    with computer.serving(unzipped / launcher, tmp_path / "first", "--port", port) as server:
        console = visits.open(computer.opened()[-1], reduced_motion=True)
        console.goto(f"{server.url}en/class.ipynb")
        press(console, "choose lesson-01")
        code = console.locator(".fw-code").inner_text()
        pupils = [visits.open(f"{server.url}join/{code}", viewport=PHONE, touch=True) for _ in range(3)]
        for group, pupil in enumerate(pupils, start=1):
            pupil.get_by_role("button", name=str(group), exact=True).click()
        for pupil in pupils:
            expect(pupil.get_by_role("heading", name="1. Play")).to_be_visible(**SLOWLY)
        press(console, "open step 1")
        for option, pupil in enumerate(pupils):
            press(pupil, f"faces {option}", "faces lock")
        press(console, "open step 2", "tab throws")
        for pupil in pupils:
            press(pupil, "ours dos +1")
        expect(console.locator(".fw-class-total")).to_have_text(["1", "1", "1"])
        names = [pupil.locator(".page-strip b").inner_text() for pupil in pupils]
        assert "Traceback" not in server.output()

        assert len(computer.processes(KERNEL)) > 1 + len(pupils), "each page has a kernel, and there are spares"
        computer.kill(SERVER)
        wait_until(lambda: not computer.processes(KERNEL), "every kernel and spare to end", 60)
        # Left open, each would reload by itself, at a moment that the test cannot know.
        addresses = {page: page.url for page in (console, *pupils)}
        for page in addresses:
            page.goto("about:blank")

    with computer.serving(read_only_copy / launcher, tmp_path / "second", "--port", port) as server:
        for page, address in addresses.items():
            page.goto(address, wait_until="commit")
        expect(console.locator(".fw-code")).to_have_text(code, **SLOWLY)
        for name, pupil in zip(names, pupils, strict=True):
            expect(pupil.locator("[data-part=ours]")).to_contain_text("1 of 20", **SLOWLY)
            expect(pupil.locator(".page-strip b")).to_have_text(name)
        press(pupils[0], "ours s +1")
        press(console, "tab throws")
        expect(console.locator(".fw-class-total")).to_have_text(["2", "1", "1"])

        press(console, "tab rooms")
        with console.expect_download() as saved:
            press(console, "export")
        with zipfile.ZipFile(saved.value.path()) as archive:
            rows = archive.read("lesson-01-bones.csv").splitlines()[1:]
        assert rows == [b"Group 1,1,0,0,1", b"Group 2,1,0,0,0", b"Group 3,1,0,0,0"]
        visits.close()
        assert "Traceback" not in server.output()
    assert (computer.home / "AppData/Local/folkwidgets/classroom.sqlite").exists()


def test_a_launcher_opened_from_inside_the_zip_says_to_unzip(computer, unzipped, tmp_path):
    (alone := computer.home / "Alone").mkdir()
    window = computer.double_click(Path(shutil.copy(unzipped / "Play.cmd", alone)), tmp_path / "log")
    assert window.process.wait(60) == 1
    wait_until(lambda: "Unzip Folkwidgets first" in window.output(), "the advice")


def test_a_failure_stays_on_screen_until_a_key_is_pressed(computer, unzipped, tmp_path):
    (computer.drive / "file").touch()
    window = computer.double_click(unzipped / "Play.cmd", tmp_path / "log", "--data", r"C:\file\data")
    assert window.process.wait(90) == 1
    wait_until(lambda: "Press any key" in window.output(), "the pause")
    assert "The data folder cannot be written to" in window.output()
