"""Pupils who never press Enter or Check, and then reload, lose the connection or are moved on."""

from contextlib import closing

from playwright.sync_api import expect

from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from tests.browser.audit import PHONE, audit
from tests.browser.hosts import on_both
from tests.browser.test_lessons import hand_in, part, press, start_again
from tests.browser.visits import wait_till_ready

NAME = ".fw-who input"
DOS = "[data-part=ours] input[name=dos]"
CREUX = "[data-part=ours] input[name=creux]"
ANSWER = "[data-part=expect] input"
SENTENCE = "[data-part=why] textarea"


def type_in(page, texts):
    for box, text in texts.items():
        page.locator(box).focus()
        page.keyboard.type(text)


def expect_in(page, texts):
    for box, text in texts.items():
        expect(page.locator(box)).to_have_value(text)


def go_silent(page):
    """Nothing more reaches Python, in a kernel or in a worker."""
    page.evaluate("""() => {
      window.ways = [WebSocket.prototype.send, Worker.prototype.postMessage];
      WebSocket.prototype.send = Worker.prototype.postMessage = () => {};
    }""")


def reload(page):
    page.reload()
    wait_till_ready(page)


def delivered(page):
    page.wait_for_function("!Object.keys(localStorage).some(key => key.includes('outbox'))")


@on_both
def test_typing_outlasts_a_silent_connection_is_in_the_download_and_never_reaches_the_next_pupil(open_page, tmp_path):
    page = open_page("lesson-01", viewport=PHONE, touch=True, reduced_motion=True)
    press(page, "faces 0", "faces lock", "class add")
    theirs = "[data-part=class] input[name=dos]"
    page.wait_for_selector(theirs)
    typed = {NAME: "Ada L", DOS: "12", CREUX: "3", theirs: "5", ANSWER: "31", SENTENCE: "Two sides are "}
    go_silent(page)
    type_in(page, typed)
    reload(page)
    expect_in(page, typed)
    expect(part(page, "ours")).to_contain_text("15 of 20")
    expect(part(page, "class")).to_contain_text("20 real throws")

    page.locator(SENTENCE).press("End")
    page.keyboard.type("narrow.")
    with page.expect_download() as download:  # As on an iPad, where a tap leaves the focus in the box.
        page.locator("[data-do='hand in']").first.dispatch_event("click")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert file.name == "lesson-01-Ada-L.html"
    for words in ("<p>Two sides are narrow.", "Typed, not checked: 31", "<td>12<td>3"):
        assert words in file.read_text(encoding="utf-8")

    page.keyboard.type(" So")
    page.locator("[data-do=open]").set_input_files(file)
    expect(page.locator(".fw-sure")).to_contain_text("Replace it with the work of Ada L?")
    audit(page, within=".fw-desk")
    press(page, "replace")
    expect_in(page, {SENTENCE: "Two sides are narrow."})

    # This one has no pad to go to until the next pupil adds a group.
    press(page, "class group 1")
    page.wait_for_selector(theirs)
    go_silent(page)
    type_in(page, {theirs: "7", NAME: "ovelace"})
    page.evaluate("() => { [WebSocket.prototype.send, Worker.prototype.postMessage] = ways }")
    start_again(page)
    press(page, "faces 0", "faces lock", "class add")
    delivered(page)
    expect_in(page, dict.fromkeys(typed, ""))
    assert hand_in(page, tmp_path).name == "lesson-01.html"


def test_a_count_joins_the_rooms_pool_by_itself_and_the_box_is_left_alone(open_page, server, visits):
    with closing(Store()) as store:
        room = open_room(store, "lesson-01")
        room.set(step=None)
        pool = Pooled(room, "lesson-01")
        page = visits.open(f"{server.url}join/{room.settings.code}", viewport=PHONE, touch=True)
        page.get_by_role("button", name="3", exact=True).tap()
        press(page, "faces 0", "faces lock")
        type_in(page, {DOS: "012"})
        expect(part(page, "ours")).to_contain_text("12 of 20")
        expect_in(page, {DOS: "012"})

        # Leaving the box does not say 12 again, over what a partner has added since.
        pool.correct(3, {"dos": 13})
        expect(part(page, "ours")).to_contain_text("13 of 20")
        page.locator(DOS).blur()
        expect_in(page, {DOS: "13"})
        page.locator(DOS).fill("")
        page.wait_for_timeout(1300)
        assert pool.counts() == {3: {"dos": 13}}

        # A reload straight after the last key, with a tap that the released version left in the outbox.
        page.evaluate(
            """key => localStorage[key] = '[{"action":"ours s +1","move":0,"form":{},"token":"1-2-3"}]'""",
            f"folkwidgets outbox lesson 1 {room.settings.code} {room.places()[0].id}",
        )
        go_silent(page)
        page.keyboard.type("9")
        reload(page)
        expect(part(page, "ours")).to_contain_text("10 of 20")

        # The teacher moves on while a box holds a count that no pause sends.
        type_in(page, {SENTENCE: "Narrow", CREUX: "1 000"})
        with page.expect_event("load"):
            room.choose("lesson-02")
        assert pool.counts() == {3: {"dos": 9, "creux": 1000, "s": 1}}
        wait_till_ready(page)
        room.choose("lesson-01")
        expect(page.locator(SENTENCE)).to_have_value("Narrow", timeout=90_000)
        room.delete()


def test_a_box_that_holds_the_caret_follows_the_others_but_not_under_typing_fingers(open_page, server, visits):
    with closing(Store()) as store:
        room = open_room(store, "lesson-01")
        room.set(step=None)
        pool = Pooled(room, "lesson-01")
        room.put_in_group(partner := room.join("partner").id, 3)
        console = visits.open(f"{server.url}en/class.ipynb?key={server.key}", reduced_motion=True)
        pupil = visits.open(f"{server.url}join/{room.settings.code}", viewport=PHONE, touch=True)
        pupil.get_by_role("button", name="3", exact=True).tap()
        press(console, "tab throws", "correct 3")
        press(pupil, "faces 0", "faces lock")
        theirs, hers = pupil.locator(DOS), console.locator("input[name=dos]")
        theirs.focus()
        hers.focus()
        pool.enter(partner, {"dos": 2})
        expect(theirs).to_have_value("2")
        expect(hers).to_have_value("2")

        # The pupil had come to an empty box, so 80 is 80. The teacher is half-way through a number, for seconds.
        console.keyboard.type("1")
        pupil.keyboard.type("80")
        expect(console.locator(".fw-class-total")).to_have_text("80")
        pool.enter(partner, {"dos": 1})
        expect(theirs).to_have_value("81")
        console.keyboard.type("9")
        console.keyboard.press("Tab")
        expect(theirs).to_have_value("19")

        # What is no count does not stay in the box, as if it had been taken.
        hers.fill("x")
        hers.blur()
        expect(hers).to_have_value("19")
        assert pool.counts() == {3: {"dos": 19}}
        room.delete()
