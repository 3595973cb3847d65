"""A class: the console, the projector and two pupils' browsers."""

import zipfile

from playwright.sync_api import expect

from tests.browser.audit import PHONE, PROJECTOR, audit


def press(page, *commands):
    for command in commands:
        page.locator(f"[data-do='{command}']").click()


def type_code(pupil, code):
    pupil.get_by_label("Type the code").fill(code)
    pupil.keyboard.press("Enter")


def test_two_classes_in_a_row_from_joining_to_the_export(open_page, server, visits):
    console = visits.open(f"{server.url}en/class.ipynb?key={server.key}", reduced_motion=True)
    console.locator(".fw-class").wait_for()
    if console.locator("[data-do='tab rooms']").count():  # Another test's room.
        press(console, "tab rooms", "finish")
    console.locator(".fw-class-choices").first.wait_for()
    audit(console, PHONE)
    press(console, "choose lesson-01")
    code = console.locator(".fw-code").inner_text()
    # In a window of its own: behind another tab, each of the console's clicks would wait two seconds for its frames.
    link = console.get_by_role("link", name="Open the projector").get_attribute("href")
    projector = visits.open(f"{server.url}en/{link}?key={server.key}", viewport=(1024, 768))

    pupils = [visits.open(f"{server.url}join/{code}", viewport=PHONE, touch=True) for _ in range(2)]
    for group, pupil in enumerate(pupils, start=1):
        pupil.get_by_role("button", name=str(group), exact=True).click()
    expect(projector.locator(".fw-wall-names li")).to_have_count(2, timeout=90_000)
    expect(pupils[0].get_by_role("heading", name="1. Play")).to_be_in_viewport()
    expect(pupils[0].locator("input[name=name]")).to_be_hidden()
    name = pupils[0].locator(".page-strip b").inner_text()
    assert server.key not in projector.url + projector.content()
    audit(projector, PHONE, PROJECTOR)

    console.get_by_role("button", name=name).click()
    console.locator(".fw-class-move select").press("ArrowDown")
    press(console, "open step 1")
    expect(console.locator("[data-do='open step 2']")).to_be_visible()
    expect(console.locator(".fw-class-group").first).to_contain_text(name)
    expect(console.locator(".fw-class-group")).to_have_count(2)
    for option, pupil in enumerate(pupils):
        press(pupil, f"faces {option}", "faces lock")
    expect(projector.locator(".fw-wall-count")).to_have_text("2 of 2 have predicted")
    audit(console, PHONE)
    press(console, "open step 2", "tab throws", "correct 1")
    field = console.locator("input[name=creux]")
    field.fill("1")
    press(pupils[0], "ours dos +1", "ours dos +1")
    press(pupils[1], "ours s +1")
    expect(projector.locator(".fw-wall-count h3")).to_have_text("3 real throws")
    expect(projector.locator(".fw-shares")).to_have_count(0)

    expect(console.locator(".fw-class-total")).to_have_text(["2", "1"])
    expect(field).to_be_focused()
    field.press("End")
    field.press("7")
    press(console, "show")
    pooled = projector.locator(".fw-wall-pool .fw-figures span")
    expect(pooled).to_have_text(["2", "17", "0", "1"])
    expect(pupils[0].locator("[data-part=ours]")).to_contain_text("19 of 20")
    assert projector.evaluate("document.documentElement.scrollHeight") <= 768
    audit(projector, PHONE, PROJECTOR)
    audit(console, PHONE, PROJECTOR)
    console.get_by_role("button", name="Undo that").click()
    expect(pooled).to_have_text(["2", "0", "0", "1"])

    press(console, "tab rooms")
    console.locator("input[name=label]").fill("5B")
    press(console, "next class")
    expect(projector.locator(".fw-wall-main")).to_have_text("Waiting for the class…")
    for pupil in pupils:
        expect(pupil.get_by_text("That class is over. Look for the new code.")).to_be_visible()

    phone = pupils[0]
    type_code(phone, projector.locator(".fw-code").inner_text())
    phone.get_by_role("button", name="1", exact=True).click()
    press(console, "step 2")
    press(phone, "faces 3", "faces lock", "ours i +1")
    expect(phone.locator("[data-part=ours]")).to_contain_text("1 of 20")
    expect(projector.locator(".fw-wall-count h3")).to_have_text("1 real throw")

    press(console, "tab rooms")
    past = console.locator(".fw-class-rooms li")
    with console.expect_download() as saved:
        past.filter(has_text=code).get_by_role("button", name="Export").click()
    assert saved.value.suggested_filename == f"5B-{code}.zip"
    with zipfile.ZipFile(saved.value.path()) as archive:
        assert archive.read("lesson-01-bones.csv").splitlines()[1:] == [b"Group 1,2,0,0,0", b"Group 2,0,0,0,1"]

    later = console.locator(".fw-code").inner_text()
    console.locator("input[name=label]").fill("5C")
    past.filter(has_text=code).get_by_role("button", name="Reopen").click()
    expect(past.get_by_role("alert")).to_contain_text("This ends the class in progress, 5C.")
    past.get_by_role("button", name="End it and reopen").click()
    expect(projector.locator(".fw-code")).to_have_text(code)
    type_code(phone, code)
    expect(phone.get_by_role("heading", name=f"Are you {name}?")).to_be_visible()
    phone.locator("button[name=same]").click()
    expect(phone.locator("[data-part=ours]")).to_contain_text("2 of 20", timeout=90_000)
    expect(phone.locator(".page-strip b")).to_have_text(name)
    expect(phone.locator("[data-do='faces 0']")).to_have_attribute("aria-pressed", "true")

    press(console, "tab rooms")
    for label in ("Delete", "Delete it"):
        past.filter(has_text=later).get_by_role("button", name=label).click()
    expect(past.filter(has_text=later)).to_have_count(0)

    console.goto(f"{server.url}en/teachers-guide.ipynb#unreachable")
    expect(console.get_by_role("heading", name="When tablets can’t reach the laptop")).to_be_in_viewport()
    audit(console, PHONE)
