"""Lessons as a pupil meets them, and the teacher's way in."""

import re
from pathlib import Path

from playwright.sync_api import expect

from folkwidgets.lessons import collecting
from folkwidgets.tallies import sheets
from tests.browser.audit import PHONE, PROJECTOR, audit
from tests.browser.hosts import on_both


def press(page, *commands):
    for command in commands:
        page.locator(f"[data-do='{command}']").first.click()


def part(page, key):
    return page.locator(f"[data-part='{key}']")


def answer(page, key, text, reply):
    part(page, key).locator("input").fill(text)
    page.keyboard.press("Enter")
    expect(part(page, key).locator(".fw-says")).to_contain_text(reply)


def hand_in(page, folder):
    with page.expect_download() as download:
        press(page, "hand in")
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def start_again(page):
    press(page, "again", "clear")
    expect(page.locator(".fw-shut")).not_to_have_count(0)


@on_both
def test_lesson_1_from_the_home_page_to_the_next_pupil_and_on_in_jupyterlab(open_page, show_in_lab, tmp_path):
    page = open_page("home", plain_http=True, reduced_motion=True)
    page.get_by_role("banner").get_by_role("link", name="Lessons").click()
    expect(page.get_by_role("heading", name="Lessons in chance")).to_be_in_viewport()
    page.get_by_role("link", name="Start the lesson (Lesson 1)").click()
    page.wait_for_selector("body[data-state=ready] .fw-desk", state="attached")
    expect(page.locator(".fw-shut")).to_have_count(4)
    page.get_by_label("Name, for your download").fill("Ada")
    page.locator(".fw-steps").get_by_role("button", name="Calculate").click()
    expect(page.get_by_role("heading", name="6. Calculate")).to_be_in_viewport()
    press(page, "bones throws+1", "faces 0")
    expect(page.locator("[data-do='faces 0']")).to_have_attribute("aria-pressed", "true")
    press(page, "faces lock", *["ours dos +1"] * 3, "ours s +1")
    expect(part(page, "ours")).to_contain_text("4 of 20")
    part(page, "class").locator("summary").click()
    part(page, "class").locator("textarea").fill("group;dos;creux;i;s\nOwls;6;8;1;1")
    press(page, "class paste", "class take")
    expect(part(page, "class").locator(".fw-says")).to_contain_text("16")
    press(page, "heaps throws+100")
    answer(page, "even", "five", "I cannot read that")
    answer(page, "even", "5", "Right!")
    answer(page, "share", "3/4", "That is your group’s share")
    answer(page, "share", "45 %", "Right!")
    answer(page, "expect", "75", "That is one in four")

    page.reload()
    expect(part(page, "share")).to_contain_text("Right!", timeout=90_000)
    expect(part(page, "expect").locator("input")).to_have_value("75")
    answer(page, "expect", "30", "Right!")
    press(page, "trust 1")
    expect(page.locator(".fw-look-back")).to_contain_text("The class found: dos 45%")
    part(page, "why").locator("textarea").fill("Two sides are narrow.")
    expect(part(page, "why")).to_have_attribute("data-done", "")
    file = hand_in(page, tmp_path)
    assert file.name == "lesson-01-Ada.html"
    assert "3/4 → 45 %" in file.read_text(encoding="utf-8")
    start_again(page)
    expect(page.get_by_label("Name, for your download")).to_have_value("")

    lab = show_in_lab("from folkwidgets.lessons import Desk\ndesk = Desk(1)\ndisplay(desk, desk.step('calculate'))")
    lab.locator("[data-do=open]").set_input_files(file)
    expect(part(lab, "why").locator("textarea")).to_have_value("Two sides are narrow.")
    page.locator("[data-do=open]").set_input_files(hand_in(lab, tmp_path / "lab"))
    expect(part(page, "ours")).to_contain_text("4 of 20")
    expect(part(page, "share")).to_contain_text("Right!")


@on_both
def test_lesson_2_in_french_on_a_phone(open_page, host, tmp_path):
    page = open_page("lesson-02", language="fr", viewport=PHONE, touch=True, locale="fr-FR", reduced_motion=True)
    header = page.get_by_role("banner")
    for_teachers = {"server": "teacher/lesson-02", "site": "one-screen.html#lesson-02"}[host]
    expect(header.get_by_role("link", name="Enseignants")).to_have_attribute("href", for_teachers)
    expect(header.get_by_role("link", name="Fiche élève")).to_have_attribute("href", "paper/worksheet-02.pdf")
    audit(page, within=".page-header")
    page.set_viewport_size({"width": 320, "height": PHONE[1]})
    expect(header.get_by_role("link", name="English")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    press(page, "sticks throws+1", "most 4")
    expect(page.locator("[data-do='most 4']")).to_have_attribute("aria-pressed", "true")
    press(page, "most lock")
    for score in "2213":
        page.locator(f"[data-do='ours {score} +1']").tap()
    expect(part(page, "ours").locator("input[name='2']")).to_have_value("2")
    press(page, "many throws+1000")
    answer(page, "throws", "8", "Il partage chaque bout en deux")
    answer(page, "throws", "16", "Exact")
    answer(page, "two", "1/5", "Il y a cinq scores")
    answer(page, "two", "0,375", "Exact")

    page.reload()
    expect(part(page, "two")).to_contain_text("Exact", timeout=90_000)
    file = hand_in(page, tmp_path)
    assert "1/5 → 0,375" in file.read_text(encoding="utf-8")
    start_again(page)
    page.locator("[data-do=open]").set_input_files(file)
    expect(part(page, "two").locator("input")).to_have_value("0,375")


def test_the_key_leaves_the_address_bar_and_opens_the_teachers_pages(server, visits, tmp_path):
    page = visits.open(server.url)
    page.get_by_role("link", name="For teachers").click()
    expect(page.get_by_role("heading")).to_have_text("This page is for the teacher")

    page.goto(f"{server.url}?key={server.key}")
    assert page.url == f"{server.url}en/home.ipynb"
    assert page.evaluate("document.cookie + document.referrer") == ""
    audit(page, PHONE, PROJECTOR)
    page.get_by_role("link", name="For teachers").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("For teachers")
    sample = (Path(__file__).parents[1] / "lessons/samples/work-1.html").read_bytes()
    (cut := tmp_path / "cut.html").write_bytes(sample[:-40])
    (zoe := tmp_path / "zoé.html").write_bytes(re.sub(rb'"name": "[^"]+"', '"name": "Zoé"'.encode(), sample, count=1))
    (other := tmp_path / "other.html").write_bytes(sample)
    with page.expect_download() as download:
        page.locator(".guide-marking input").set_input_files([zoe, cut, other])
    works = {file.name: collecting.work_in(file.read_bytes()) for file in (zoe, other)}
    assert download.value.path().read_bytes() == sheets.as_csv(collecting.rows(works))
    expect(page.locator(".guide-marking li")).to_have_text("cut.html This file is cut short: its end is missing.")
    audit(page, PHONE)
    page.get_by_role("link", name="A bone has four faces").click()
    page.get_by_role("link", name="Français").click()
    expect(page.get_by_role("heading", name="Réponses détaillées")).to_be_visible()
    audit(page, PHONE, PROJECTOR)
    assert not server.kernels()


def test_a_teacher_types_a_group_s_counts_with_enter_between_them(server, visits):
    page = visits.open(f"{server.url}en/lesson-01.ipynb#together")
    press(page, "faces 0 +1", "faces lock")
    part(page, "class").locator(".fw-pads input").first.click()
    page.keyboard.type("9\n6\n3\n2\n", delay=30)
    expect(page.locator("[data-do='class group 0'] small")).to_have_text("20")
    audit(page, (1100, 700), PROJECTOR)
