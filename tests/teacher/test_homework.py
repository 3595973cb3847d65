"""The console's link for homework."""

from collections import Counter

from folkwidgets.classroom.pool import Pooled
from tests.lessons.pupil import Pupil
from tests.teacher.teacher import LESSON


def test_the_link_follows_the_rooms_pool(console, room):
    def at_home():
        address, _, wish = console.look().having("readonly")[0]["value"].partition("#")
        assert address == "https://school.example/en/lesson-01.html"
        pupil = Pupil(1)
        pupil.bar.recall(None, wish)
        return +pupil.desk.throws

    console.post({"action": "located", "address": "http://localhost:8866/en/teacher.ipynb", "published": None})
    console.click("tab homework")
    console.click("homework address", form={"address": "https://school.example"})
    assert at_home() == Counter(dos=17, creux=7, s=1)
    Pooled(room, LESSON).leave_out(2, True)
    assert at_home() == Counter(dos=13, creux=7)
