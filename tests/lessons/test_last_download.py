"""The reminder to download work that only the browser keeps."""

import pytest

from folkwidgets.app.site.scorm_desk import ScormDesk
from folkwidgets.lessons import Desk, builtin
from tests.lessons.pupil import Pupil
from tests.widgets.screen import Screen


def state(pupil):
    (note,) = pupil.bar.find("kept-work")
    assert all(end["data-state"] == note["data-state"] for end in pupil.steps["calculate"].find("kept-work"))
    return note["data-state"]


@pytest.mark.parametrize("number", builtin.numbers())
def test_work_is_due_until_it_is_downloaded_and_a_reload_remembers(number):
    pupil = Pupil(number)
    assert state(pupil) == "empty"
    assert "Safari erases it after seven days" in pupil.bar.text("kept-work")
    pupil = pupil.predict().reloaded()
    assert state(pupil) == "due"
    pupil.steps["calculate"].click("hand in")
    assert state(pupil) == state(pupil.reloaded()) == "downloaded"


def test_a_change_makes_it_due_again_but_work_from_a_file_is_not():
    pupil = Pupil(1).predict()
    pupil.bar.click("hand in")
    (file,) = pupil.bar.files.values()
    assert b'"downloaded"' not in file
    pupil.bar.click("name", form={"name": "Léa"})
    assert state(pupil) == state(pupil.reloaded()) == "due"
    pupil.bar.click("again")
    pupil.bar.click("clear")
    assert state(pupil) == "empty"
    pupil.bar.upload(file)
    assert state(pupil) == "downloaded"


def test_a_damaged_checksum_loses_no_work():
    assert state(Pupil(1, Pupil(1).predict().bar.kept | {"downloaded": ["?"]})) == "due"


@pytest.mark.parametrize("make", [lambda: Desk(1, remember=False), lambda: ScormDesk(1)])
def test_nothing_is_said_where_the_browser_is_not_what_keeps_the_work(make):
    bar = Screen(make())
    assert "Safari" not in bar.text()
    assert "hand in" in bar.offered
