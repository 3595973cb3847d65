"""A pupil joins a room by its code and follows it. The teacher's side is played through the store."""

from contextlib import closing

from selenium.webdriver import Keys

from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.words.aliases import alias_name


def test_a_pupil_joins_predicts_and_is_led_to_a_game(server, tab):
    with closing(Store()) as store:
        room = open_room(store, "lesson-01")
        room.set(step=None)
        tab.resize(768, 950)
        tab.open(f"{server.url}join")
        tab.type("input[name=code]", room.settings.code.lower() + Keys.ENTER)
        tab.click("button[value='2']")
        tab.arrived("lesson-01")
        [place] = room.places()
        assert place.group == 2
        tab.shows(".page-strip b", alias_name(place.alias))
        for command in ("faces 0", "faces lock", "ours dos +1"):
            tab.click(f"[data-do='{command}']")
        tab.shows("[data-part=ours]", "1 of 20")

        # Nothing but the server has it now.
        tab.read("localStorage.clear(), sessionStorage.clear()")
        tab.reload()
        tab.shows("[data-part=ours]", "1 of 20")
        room.choose("nyout")
        tab.arrived("nyout")
        tab.shows(".page-strip", "Group 2")
