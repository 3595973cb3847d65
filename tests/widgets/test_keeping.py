"""What a game says where only its browser keeps it."""

from folkwidgets import Nyout
from folkwidgets.classroom.visit import Visit
from folkwidgets.widgets.game import widget
from tests.widgets.screen import Screen


def thrown(**options):
    screen = Screen(Nyout(seed=1, **options))
    assert "save it" not in screen.offered
    screen.widget.play("throw 4")
    return screen


def test_the_set_up_and_the_menu_say_where_a_game_is_kept():
    assert "seven days" in Screen(Nyout(remember=True)).text("setup")
    assert "seven days" in thrown(remember=True).text("menu")


def test_the_reminder_is_there_while_a_move_is_in_no_file():
    screen = thrown(remember=True)
    screen.click("save it")
    assert "save it" not in screen.offered
    screen.widget.play("start-4")
    assert "save it" in screen.offered
    other = Screen(Nyout(remember=True))
    other.upload(*screen.files.values())
    assert other.widget.state.throws == (4,)
    assert "save it" not in other.offered


def test_nothing_is_said_of_a_game_that_is_not_kept_or_is_in_a_room(monkeypatch):
    assert "Safari" not in thrown().text()
    monkeypatch.setattr(widget, "this_visit", lambda: Visit("device", "http://localhost/", True, place=1, room="CDFHJ"))
    assert "Safari" not in thrown(remember=True).text()
