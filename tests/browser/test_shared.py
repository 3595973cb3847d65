"""Several browsers at one table, and a tablet that loses its connection in a room."""

import re
from contextlib import closing

from playwright.sync_api import expect

from folkwidgets import Nyout
from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.tables import find_table, lay_table
from tests.browser import playing
from tests.browser.audit import PHONE, audit
from tests.browser.visits import wait_till_ready
from tests.conftest import share
from tests.servers import COMMAND, running


def test_two_browsers_join_a_table_by_its_code_and_race(open_page, server, visits):
    host = open_page("chouette", reduced_motion=True)
    host.locator("[name=timing][value=slow]").check()
    host.locator("[data-do=share]").click()
    code = host.locator(".fw-code").inner_text()
    guest = visits.open(f"{server.url}join/{code.lower()}", viewport=PHONE, touch=True, locale="fr-FR")
    expect(guest.locator(".fw-company")).to_contain_text("(vous)", timeout=90_000)
    assert guest.locator(".fw-invitation img").evaluate("image => image.naturalWidth")
    audit(guest)
    expect(host.locator("[data-free]")).to_have_count(0)
    playing.play(host, "[data-do=start]")
    expect(guest.locator(".fw-hint")).to_contain_text("On attend")
    expect(guest.locator("[data-action=throw]")).to_have_count(0)

    with closing(Store()) as store:
        find_table(store, code).record(["play", "dice 3 3 6"])
    guest.wait_for_selector("[data-race]", state="attached")
    playing.landed(guest)
    guest.locator("[data-do='shout 1 bleu-rouge']").tap(force=True)
    for page in (host, guest):
        expect(page.locator(".fw-seat header b")).to_have_text(["45", "45"])
    audit(guest)
    guest.locator("[data-action=throw]").tap()
    expect(host.locator(".fw-news")).to_contain_text("throws")


def test_a_pupil_types_a_friends_code_reads_the_rules_comes_back_and_leaves_all_within_the_class(
    open_page, server, visits
):
    with closing(Store()) as store:
        room = open_room(store, "nyout")
        table = lay_table(store, Nyout()._controller.save().as_data(), "a friend")
        page = visits.open(f"{server.url}join/{room.settings.code}", viewport=PHONE, touch=True)
        page.get_by_role("button", name="3", exact=True).tap()
        page.locator("[data-do=share]").wait_for(timeout=90_000)
        page.get_by_role("link", name="Code", exact=True).tap()
        page.locator("#code").fill(table.code.lower())
        page.keyboard.press("Enter")
        expect(page.locator(".fw-code")).to_have_text(table.code, timeout=90_000)
        page.get_by_role("link", name="How to play").tap()
        expect(page.locator(".page-strip")).to_be_visible()
        page.get_by_role("link", name="Back to the table").tap()
        expect(page.locator(".fw-code")).to_have_text(table.code, timeout=90_000)
        page.goto(f"{server.url}join/{room.settings.code}")
        wait_till_ready(page)
        expect(page.get_by_role("link", name="Table", exact=True)).to_have_attribute("href", re.compile(table.code))
        page.goto(f"{server.url}en/home.ipynb")
        page.get_by_role("link", name="Back to your table").tap()
        page.locator("[data-do=leave]").tap(timeout=90_000)
        page.wait_for_url(f"**/en/nyout.ipynb?room={room.settings.code}")
        wait_till_ready(page)
        assert table.events(0)[-1] == ["quit", 1]
        room.delete()


def test_entries_tapped_while_the_connection_was_gone_count_once_after_the_page_comes_back(open_page, server, visits):
    with closing(Store()) as store:
        room = open_room(store, "lesson-01")
        room.set(step=None)
        page = visits.open(f"{server.url}join/{room.settings.code}", viewport=PHONE, touch=True)
        room.put_in_group(room.places()[0].id, 3)
        page.goto(f"{server.url}en/lesson-01.ipynb?room={room.settings.code}")
        for command in ("faces 0", "faces lock", "ours dos +1"):
            page.locator(f"[data-do='{command}']").tap()
        expect(page.locator("[data-part=ours]")).to_contain_text("1 of 20")

        with page.expect_event("load"):
            (kernel,) = server.kernels()
            kernel.suspend()
            for _ in range(2):
                page.locator("[data-do='ours s +1']").tap()
            kernel.kill()
        expect(page.locator("[data-part=ours]")).to_contain_text("3 of 20", timeout=90_000)
        page.wait_for_function("!Object.keys(localStorage).some(key => key.includes('outbox'))")
        assert Pooled(room, "lesson-01").counts() == {3: {"dos": 1, "s": 2}}
        room.delete()


def test_an_entry_confirmed_on_the_page_survives_a_killed_server(visits, tmp_path, made_once, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(share(made_once, tmp_path)))
    with closing(Store()) as store:
        room = open_room(store, "lesson-01")
        room.set(step=None)
        code = room.settings.code

    def join(server):
        page = visits.open(f"{server.url}join/{code}", viewport=PHONE, touch=True)
        page.get_by_role("button", name="3", exact=True).tap()
        for command in ("faces 0", "faces lock"):
            page.locator(f"[data-do='{command}']").tap()
        return page

    with running(COMMAND) as server:
        page = join(server)
        page.locator("[data-do='ours dos +1']").tap()
        expect(page.locator("[data-part=ours]")).to_contain_text("1 of 20")
        server.process.kill()
        visits.close()
    with running(COMMAND) as server:  # Another browser, so the count can only come from the disk.
        expect(join(server).locator("[data-part=ours]")).to_contain_text("1 of 20")
        visits.close()
