"""Pupils' browsers join a room and follow it. The teacher's side is played through the store."""

import re
from contextlib import closing

from playwright.sync_api import expect

from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.words.aliases import alias_name
from tests.browser.audit import PHONE, audit
from tests.browser.visits import PLAIN_HOST
from tests.servers import write_notebook


def type_code(page, room):
    page.get_by_label("Type the code").fill(room.settings.code.lower())
    page.keyboard.press("Enter")


def pick_group(page, number):
    page.get_by_role("button", name=str(number), exact=True).click()
    expect(page.locator(".page-strip")).to_contain_text(f"Group {number}")


def test_two_classes_in_a_row_on_the_same_two_browsers(server, notebooks, visits, open_page):
    write_notebook(notebooks / "en" / "test-first.ipynb", "md:# First activity")
    with closing(Store()) as store:
        room, root = open_room(store, "test-first"), server.url.replace("127.0.0.1", PLAIN_HOST)
        phone, tablet = pages = [visits.open(f"{root}join", viewport=size) for size in ((360, 740), (1024, 768))]
        audit(phone, PHONE)
        for page in pages:
            type_code(page, room)
            expect(page.get_by_role("heading")).to_have_text("Which group are you in?")
        audit(phone, PHONE)
        for number, page in enumerate(pages, 1):
            pick_group(page, number)
        audit(phone, PHONE)
        first, second = room.places()
        expect(phone.locator(".page-strip b")).to_have_text(alias_name(first.alias))

        phone.get_by_role("link", name="I am someone else").click()
        phone.get_by_role("button", name="Yes, give me a new name").click()
        pick_group(phone, 3)
        assert [(place.id == first.id, place.group) for place in room.places()] == [(False, 2), (False, 3)]

        room.remove(second.id)
        expect(tablet.get_by_role("heading")).to_have_text("Your teacher has taken this device out of the room.")
        room.remove(second.id, removed=False)
        room.choose("nyout")
        for page in pages:
            page.wait_for_url(f"{root}en/nyout.ipynb?room={room.settings.code}")
            page.wait_for_selector("body[data-state=ready]", state="attached")
        assert tablet.evaluate("document.documentElement.scrollHeight <= innerHeight")

        later = room.next_class("6b")
        later.choose("test-first")
        for page in pages:
            expect(page.get_by_text("That class is over. Look for the new code.")).to_be_visible()
            type_code(page, later)
            pick_group(page, 4)
        assert [[place.group for place in each.places()] for each in (room, later)] == [[2, 3], [4, 4]]
        tablet.goto(root)
        expect(tablet).to_have_url(re.compile(f"room={later.settings.code}$"))
        later.delete()
        expect(tablet.get_by_label("Type the code")).to_be_visible()
