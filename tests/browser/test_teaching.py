"""A class: the console, the projector and two pupils' browsers."""

from playwright.sync_api import expect

from tests.browser.audit import PHONE, PROJECTOR, audit


def press(page, *commands):
    for command in commands:
        page.locator(f"[data-do='{command}']").click()


def test_throws_pool_live_stay_hidden_until_shown_and_can_be_corrected(open_page, server, visits):
    console = visits.open(f"{server.url}en/class.ipynb?key={server.key}", reduced_motion=True)
    console.locator(".fw-class").wait_for()
    if console.locator("[data-do='tab rooms']").count():  # Another test's room.
        press(console, "tab rooms", "finish")
    console.locator(".fw-class-choices").first.wait_for()
    audit(console, PHONE)
    press(console, "choose lesson-01")
    code = console.locator(".fw-code").inner_text()
    with console.expect_popup() as opened:
        console.get_by_role("link", name="Open the projector").click()
    projector = opened.value
    projector.set_viewport_size({"width": 1024, "height": 768})

    pupils = [visits.open(f"{server.url}join/{code}", viewport=PHONE, touch=True) for _ in range(2)]
    for group, pupil in enumerate(pupils, start=1):
        pupil.get_by_role("button", name=str(group), exact=True).click()
    expect(projector.locator(".fw-wall-names li")).to_have_count(2, timeout=45_000)
    assert server.key not in projector.url + projector.content()
    audit(projector, PHONE, PROJECTOR)

    press(console, "open step 1")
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
    expect(pupils[1].locator("input[name=code]")).to_be_visible()

    console.goto(f"{server.url}en/teachers-guide.ipynb#unreachable")
    expect(console.get_by_role("heading", name="When tablets can’t reach the laptop")).to_be_in_viewport()
    audit(console, PHONE)
