"""A lesson keeps its answers over a reload, and hands them in as a file."""

from selenium.webdriver import Keys


def press(tab, *commands):
    for command in commands:
        tab.click(f"[data-do='{command}']")


def answer(tab, key, text, reply):
    tab.type(f"[data-part={key}] input", text + Keys.ENTER)
    tab.shows(f"[data-part={key}] .fw-says", reply)


def test_lesson_1_from_the_home_page_with_a_reload_and_a_download(tab, address):
    tab.open(address("home"))
    tab.click("a[href^='lesson-01.']")
    tab.arrived("lesson-01")
    tab.type("input[name=name]", "Ada")
    press(tab, "bones throws+1", "faces 0")
    tab.find("[data-do='faces 0'][aria-pressed=true]")
    press(tab, "faces lock", *["ours dos +1"] * 3, "ours s +1")
    tab.shows("[data-part=ours]", "4 of 20")
    tab.click("[data-part=class] summary")
    tab.type("[data-part=class] textarea", f"group;dos;creux;i;s{Keys.ENTER}Owls;6;8;1;1")
    press(tab, "class paste", "class take")
    tab.shows("[data-part=class] .fw-says", "16")
    press(tab, "heaps throws+100")
    answer(tab, "even", "5", "Right!")
    answer(tab, "share", "3/4", "That is your group’s share")

    tab.reload()
    tab.shows("[data-part=ours]", "4 of 20")
    tab.shows("[data-part=even]", "Right!")
    answer(tab, "share", "45 %", "Right!")
    file = tab.download("[data-do='hand in']", "lesson-01-Ada.html")
    assert "3/4 → 45 %" in file.read_text(encoding="utf-8")

    press(tab, "again", "clear")
    tab.find(".fw-shut")
    tab.driver.find_element("css selector", "[data-do=open]").send_keys(str(file))
    tab.shows("[data-part=share]", "Right!")
