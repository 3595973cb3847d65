"""A group's link and a homework link, from one browser to another."""

from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.hosts import on_both
from tests.browser.test_lessons import part, press


@on_both
def test_a_groups_counts_reach_the_teacher_and_go_home(open_page, host):
    pupil = open_page("lesson-01", viewport=PHONE, reduced_motion=True)
    press(pupil, "faces 0", "faces lock", "ours dos +1", "ours s +1")
    expect(part(pupil, "ours")).to_contain_text("2 of 20")
    press(pupil, "ours code", "copy link")
    expect(pupil.locator("[data-copied]")).to_be_visible()
    link, code = pupil.get_by_label("The link", exact=True).input_value(), pupil.locator(".fw-link-code").inner_text()
    audit(pupil, PHONE, within=".fw-link-fold")

    teacher = open_page("lesson-01", reduced_motion=True)
    press(teacher, "faces 0", "faces lock", "together")
    expect(teacher.get_by_role("switch")).to_be_checked()
    teacher.goto("about:blank")
    teacher.goto(link)
    expect(teacher.locator(".fw-link-said")).to_contain_text("Added as Group 1", timeout=90_000)
    assert "#" not in teacher.url
    press(teacher, "class codes")
    teacher.get_by_label("A group’s code or link").fill(code.lower())
    teacher.keyboard.press("Enter")
    expect(part(teacher, "class")).to_contain_text("already counted")
    expect(teacher.get_by_label("A group’s code or link")).to_be_focused()
    press(teacher, "class homework")
    if host == "server":
        teacher.get_by_label("The address of your published site").fill("school.example/games")
        teacher.keyboard.press("Enter")
        expect(teacher.locator(".fw-link-qr")).to_be_visible()
        teacher.reload()
        teacher.wait_for_selector("body[data-state=ready]")
        press(teacher, "class homework")
    address, _, wish = teacher.get_by_label("The link", exact=True).input_value().partition("#")
    assert address == (teacher.url if host == "site" else "https://school.example/games/en/lesson-01.html")

    pupil.goto(f"{pupil.url}#{wish}")  # Only the fragment changes, so the page stays open.
    expect(pupil.locator(".fw-link-asks")).to_be_in_viewport()
    press(pupil, "link 0")
    expect(part(pupil, "class")).to_contain_text("not added again")
    expect(part(pupil, "class")).to_contain_text("2 real throws")
