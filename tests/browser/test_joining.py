"""Pupils' browsers join a room and follow it. The teacher's side is played through the store."""

import json
import re
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from folkwidgets import widgets
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.widgets.widget import joined
from folkwidgets.words.aliases import alias_name
from tests.browser.audit import PHONE, audit
from tests.browser.playing import play
from tests.browser.visits import PLAIN_HOST, wait_till_ready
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
            expect(page.get_by_role("heading", level=1)).to_have_text("Which group are you in?")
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
        expect(tablet.get_by_role("heading", level=1)).to_have_text(
            "Your teacher has taken this device out of the room."
        )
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


def set_hidden(page, hidden):
    """Headless tabs are all in view."""
    page.evaluate(
        """value => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_shared_tablet_shows_nobody_the_last_pupils_game_or_answers(server, visits, open_page):
    with closing(Store()) as store:
        room = open_room(store, "nyout")
        room.set(step=None)
        page = visits.open(f"{server.url}join/{room.settings.code}", viewport=PHONE, reduced_motion=True)
        pick_group(page, 1)
        page.locator("[name=name-0]").fill("Ada Lovelace")
        play(page, "[data-do=start]")
        expect(page.locator("main")).to_contain_text("Ada Lovelace")
        page.get_by_role("link", name="I am someone else").click()
        page.get_by_role("button", name="Yes, give me a new name").click()
        pick_group(page, 2)
        expect(page.locator("[name=name-0]")).to_have_value("")

        page.goto(f"{server.url}join/AAAAA")
        expect(page.get_by_role("main").get_by_role("link", name="Back to your class")).to_be_visible()
        room.choose("lesson-01")
        sentence = page.locator("[data-part=why] textarea")
        for action in ("faces 0", "faces lock"):
            page.locator(f"[data-do='{action}']").click()
        sentence.fill("Two sides are narrow.")
        sentence.blur()

        # The tab is left open, and the room is put away and reopened behind its back.
        name, output = page.locator(".page-strip b").inner_text(), page.locator(".page-output", has=sentence)
        set_hidden(page, True)
        set_hidden(page, False)
        expect(output).to_have_css("opacity", "1")
        set_hidden(page, True)
        room.set(put_away=True)
        room.set(put_away=False)
        expect(output).to_have_css("opacity", "0")
        set_hidden(page, False)
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Are you {name}?")
        audit(page, PHONE)
        page.go_back()
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Are you {name}?")
        page.get_by_role("button", name=f"Yes, I am {name}").click()
        expect(sentence).to_have_value("Two sides are narrow.")

        room.set(put_away=True)
        room.set(put_away=False)
        page.goto(f"{server.url}en/lesson-01.ipynb?room={room.settings.code}")
        page.get_by_role("button", name="No, I am someone else").click()
        pick_group(page, 3)
        wait_till_ready(page)
        for action in ("faces 0", "faces lock"):
            page.locator(f"[data-do='{action}']").click()
        expect(sentence).to_have_value("")


def test_a_tablet_keeps_its_latest_places_and_all_that_was_kept_outside_rooms(server, visits):
    page = visits.open(f"{server.url}join")
    *stages, refusals = page.evaluate(
        """async source => {
          const { Memory } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
          const stored = () => Object.keys(localStorage);
          let refusals = 0;
          const keep = (name, size) => {
            const memory = new Memory(name, () => refusals++);
            memory.claim();
            memory.replace({ text: "x".repeat(size) });
            return stored();
          };
          keep("nyout", 10);
          for (let place = 1; place <= 120; place++) {
            localStorage[`folkwidgets lesson 1 CDFHJ ${place}`] = "x".repeat(40_000);
            localStorage[`folkwidgets lesson 1 CDFHJ ${place} owner`] = `${1000 - place} 0.5`;
            localStorage[`folkwidgets outbox lesson 1 CDFHJ ${place}`] = "[]";
          }
          return [keep("nyout KMNPR 7", 10), keep("nyout KMNPR 7", 9e6), keep("osselets", 2e6), refusals];
        }""",
        joined(Path(widgets.__file__).parent / "static", "js"),
    )
    counted, too_large, full = ({int(n) for n in re.findall(r"CDFHJ (\d+)", json.dumps(each))} for each in stages)
    assert counted == too_large == set(range(1, 100))
    assert 50 < len(full) < 99
    assert full == set(range(1, len(full) + 1))
    assert {"folkwidgets nyout", "folkwidgets osselets", "folkwidgets nyout KMNPR 7"} <= set(stages[-1])
    assert refusals == 1
