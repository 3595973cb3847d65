"""A room on a lesson that chose its own steps."""

from functools import cache

from folkwidgets.classroom.rooms import open_room
from folkwidgets.teacher import Console, Projector, activities

SOURCE = """
from folkwidgets.lessons import Entry, Lesson, Pool, Prediction, Question, Recording

lesson = Lesson(
    number="coins",
    question="Is a coin fair?",
    recordings=[Recording.coin()],
    steps={
        "Guess": [Prediction("guess", "Which comes more?", ["Heads", "Tails"])],
        "Toss": [Entry("ours", "Toss it 20 times."), Pool("class", "Pool them.")],
        "Think": [Question("half", "What is the chance of heads?", 0.5)],
    },
)
"""


def test_the_console_and_the_projector_follow_them(view, store, tmp_path, monkeypatch):
    (tmp_path / "coins.py").write_text(SOURCE)
    monkeypatch.setenv("FOLKWIDGETS_LESSONS", str(tmp_path))
    monkeypatch.setattr(activities, "_lessons", cache(activities._lessons.__wrapped__))
    room = open_room(store, "lesson-coins")
    room.keep_work(room.join("tablet").id, "lesson-coins", {"guess": {"hands": [1, 0], "locked": True}})
    console, projector = view(Console), view(Projector)
    assert projector.text("wall-steps") == "1 Guess 2 Toss 3 Think"
    assert "1 Guess 1/1 pupil" in console.text("class-steps")
    assert "Which comes more?" in projector.text() and "1 of 1 has predicted" in projector.text()
    console.click("open step 1")
    assert "Toss it 20 times." in projector.look().text()
    console.click("open step 2")
    assert "0 of 1 have finished" in projector.look().text()
    assert not [command for command in console.offered if command.startswith("open step")]
