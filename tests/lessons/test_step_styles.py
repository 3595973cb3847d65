"""marimo and Colab keep each output apart, so there a step cannot use its desk's styles."""

from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons import Desk


def test_in_a_notebook_a_step_has_the_styles_of_its_desk():
    desk = Desk(1)
    assert desk.step("predict").get_state()["_css"] == desk.get_state()["_css"]


def test_on_our_server_the_styles_are_sent_once(monkeypatch):
    for name, value in Visit("a device", "http://127.0.0.1/", reachable=False).as_environment().items():
        monkeypatch.setenv(name, value)
    desk = Desk(1)
    assert ".fw-lesson" in desk.get_state()["_css"]
    assert not desk.step("predict").get_state()["_css"]
