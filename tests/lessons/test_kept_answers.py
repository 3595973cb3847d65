"""What a question keeps, and the mark that is worked out from it: on the page, in the CSV and in a room."""

import csv
import json
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest

from folkwidgets.classroom.pool import Pooled
from folkwidgets.lessons import Choice, Question, builtin, collecting, handin
from folkwidgets.lessons.parts import snapshot
from folkwidgets.lessons.work import Work
from folkwidgets.tallies import sheets
from folkwidgets.teacher.roster import Marker
from tests.lessons.pupil import Pupil
from tests.lessons.test_in_room import arrive, room  # noqa: F401

SAMPLES = Path(__file__).with_name("samples")
STEM = "lesson-01"


def thrown(lesson=1, **counts):
    pupil = Pupil(lesson).predict()
    pupil.enter("ours", counts)
    return pupil


def row(kept, key):
    """One task's row of the CSV, from a download or from what a browser kept."""
    work = collecting.work_in(kept if isinstance(kept, bytes) else json.dumps(kept).encode())
    (part,) = [part for part in work.lesson.parts if part.key == key]
    table = csv.DictReader(sheets.as_csv(collecting.rows({"file": work})).decode("utf-8-sig").splitlines())
    return next(each for each in table if each["Task"] == work.lesson.lettered(part))


def marked(kept, key):
    found = row(kept, key)
    return found["Pupil’s answer"], found["Mark"], found["Right answer"], found["Marked against throws"]


def box(pupil, key):
    (field,) = pupil.card(key).having("maxlength")
    return field["value"], "readonly" not in field


def format_1(**parts):
    return handin.data_in((SAMPLES / "work-1.html").read_bytes()) | {
        "parts": {"faces": {"hands": [1, 0, 0, 0], "locked": True}, **parts}
    }


def claimed(text, right=True):
    return {"attempts": [text], "right": right, "shown": False}


def done_in_console(room):  # noqa: F811
    return Marker().roster(room.roll(STEM), Work(builtin.find(1))).progress("calculate").done


def test_a_mark_stays_with_its_throws_until_the_pupil_answers_again():
    pupil = thrown(dos=20)
    pupil.answer("even", "5")
    assert "even again" not in pupil.card("even").offered
    pupil.enter("ours", {"creux": 60})
    pupil = pupil.reloaded()
    assert "Your mark stays, and you may answer again" in pupil.text("even")
    assert "80" not in pupil.text("even")
    assert marked(pupil.bar.kept, "even") == ("5", "1", "5", "20 in all (dos: 20)")
    assert row(pupil.bar.kept, "even")["Note on the mark"] == "The throws changed after this answer."

    pupil.do("even", "again")
    pupil.answer("even", "twenty-ish?")
    assert marked(pupil.bar.kept, "even")[:2] == ("5", "1")
    pupil.do("even", "keep")
    assert box(pupil, "even") == ("5", False)

    pupil.do("even", "again")
    assert box(pupil.reloaded(), "even") == ("", True)
    assert pupil.answer("even", "5").startswith("Not 5.")
    assert marked(pupil.bar.kept, "even") == ("5", "0", "20", "80 in all (dos: 20; creux: 60)")
    assert pupil.answer("even", "20").startswith("Right! 20")
    assert marked(pupil.bar.kept, "even") == ("20", "1", "20", "80 in all (dos: 20; creux: 60)")


def test_throws_that_give_the_same_answer_say_nothing_and_later_throws_earn_no_mark():
    pupil = thrown(dos=20)
    pupil.answer("even", "5")
    pupil.answer("share", "1/2")
    pupil.enter("ours", {"dos": 10, "creux": 10})
    assert "changed" not in pupil.text("even")
    assert "changed since your last try" in pupil.text("share")
    assert marked(pupil.bar.kept, "share")[1] == "0"
    assert pupil.answer("share", "1/2").startswith("Right!")


def test_a_mark_outlasts_a_change_of_object_and_of_data():
    pupil = thrown(dos=20)
    pupil.answer("even", "5")
    pupil.do("ours", "caps")
    assert marked(pupil.bar.kept, "even") == ("5", "1", "5", "20 in all (dos: 20)")
    student = thrown("10a", dos=10)
    student.do("source", "data=made-up")
    student.answer("expected", "120")
    student.do("source", "data=real")
    assert marked(student.bar.kept, "expected") == (
        *("120", "1", "120"),
        "Made-up sample (dos: 132; creux: 105; i: 39; s: 24)",
    )


def test_the_teacher_is_told_of_a_mark_that_came_after_the_working():
    pupil = thrown(dos=20)
    for wrong in ("1", "2", "3"):
        pupil.answer("even", wrong)
    pupil.do("even", "show")
    pupil.enter("ours", {"dos": 24})
    pupil.do("even", "again")
    pupil.answer("even", "6")
    assert [row(pupil.bar.kept, "even")[name] for name in ("Mark", "Note on the mark")] == [
        "1",
        "The pupil was shown how.",
    ]


def test_a_choice_and_a_question_about_each_group_keep_their_throws_too():
    leads = Choice("leads", "Which leads?", [("dos", ""), ("s", "")], lambda work: int(work.pooled["s"] > 5))
    ours = Question("mine", "How many did your group throw?", lambda work: work.groups[0].counts.total(), "count")
    lesson = builtin.find(1)
    pupil = thrown(replace(lesson, steps={**lesson.steps, "calculate": [leads, ours]}), dos=5)
    pupil.do("leads", 0)
    pupil.answer("mine", "5")
    pupil.do("leads", 1)
    pupil.enter("ours", {"s": 9})
    pupil = pupil.reloaded()
    work = pupil.desk._work
    assert pupil.do("leads", 0).startswith("Right when you answered.")
    assert (leads.response(work).throws, leads.worked_as_marked(work).result) == ("5 in all (dos: 5)", "dos")
    assert work.progress("calculate") == (2, 2)
    assert pupil.do("leads", 1).startswith("Right!")
    assert leads.response(work).throws == "14 in all (dos: 5; s: 9)"


def test_a_draft_is_kept_uses_no_try_and_earns_no_mark():
    pupil = thrown()
    pupil.do("expect", "draft", form={"answer": "30"})
    assert box(pupil.reloaded(), "expect") == ("30", True)
    found = row(pupil.bar.kept, "expect")
    assert [found[name] for name in ("Pupil’s answer", "Mark", "Tries", "Typed, not checked")] == ["", "0", "0", "30"]
    pupil.answer("expect", "30")
    pupil.do("expect", "draft", form={"answer": "3"})
    pupil.steps["calculate"].send("expect check", form={"answer": "3"})
    found = row(pupil.bar.kept, "expect")
    assert [found[name] for name in ("Pupil’s answer", "Mark", "Tries", "Typed, not checked")] == ["30", "1", "1", ""]


@pytest.mark.parametrize(("typed", "tries"), [("75", "1"), ("31", "1"), ("banana", "0")])
def test_a_message_survives_more_typing_and_a_reload(typed, tries):
    pupil = thrown()
    said = pupil.answer("expect", typed)
    assert said
    assert (pupil.reloaded().text("expect", "says"), box(pupil.reloaded(), "expect")) == (said, (typed, True))
    pupil.do("expect", "draft", form={"answer": "3"})
    assert (pupil.reloaded().text("expect", "says"), box(pupil.reloaded(), "expect")) == (said, ("3", True))
    assert row(pupil.bar.kept, "expect")["Tries"] == tries


@pytest.mark.parametrize("key", ["even", "expect"])
@pytest.mark.parametrize("text", ["banana", "7"])
def test_an_edited_mark_counts_nowhere(room, arrive, key, text):  # noqa: F811
    pupil = thrown(dos=20)
    pupil.answer(key, "1")
    kept = deepcopy(pupil.bar.kept)
    kept["parts"][key] |= claimed(text)
    assert marked(kept, key)[1] == "0"
    for device, file in (("a", kept), ("b", format_1(**{key: claimed(text)}))):
        assert "Right" not in arrive(device, kept=file).text(key)
    assert len(room.work(STEM)) == 2
    assert "right" not in json.dumps(room.work(STEM))
    assert done_in_console(room) == 0


def test_throws_that_were_edited_are_shown_as_claimed_and_nothing_else_is_kept_with_them():
    pupil = thrown(dos=20)
    pupil.answer("even", "7")
    kept = deepcopy(pupil.bar.kept)
    kept["parts"]["even"]["throws"] |= {"groups": [{"dos": 28, "Zoé": 1}], "parts": {"Zoé": 1, "heaps": 3}}
    assert marked(kept, "even") == ("7", "1", "7", "28 in all (dos: 28)")
    assert "Zoé" not in Pupil(1, kept).everything_sent()


def test_format_1_keeps_its_marks_and_says_which_cannot_be_checked():
    assert marked((SAMPLES / "work-1.html").read_bytes(), "share") == (
        *("'45 %", "1", "9/20 = 45%"),
        "20 in all (dos: 9; creux: 7; i: 3; s: 1)",
    )
    kept = Pupil(1, format_1(even=claimed("1"), share=claimed("banana"), trust=[0, 1])).reloaded().bar.kept
    assert kept["format"] == 3
    assert marked(kept, "even") == ("1", "1", "", "")
    assert "earlier version" in row(kept, "even")["Note on the mark"]
    assert [marked(kept, key)[1] for key in ("share", "trust")] == ["0", "1"]
    pupil = Pupil(1, kept)
    pupil.do("even", "again")
    pupil.answer("even", "5")
    assert marked(pupil.bar.kept, "even")[:3] == ("5", "1", "5")


def test_what_a_room_and_its_browser_stored_in_format_1_keeps_its_marks(room, arrive):  # noqa: F811
    kept = format_1(even=claimed("5"), share=claimed("banana"), expect=claimed("30"), trust=[1]) | {"groups": []}
    Pooled(room, STEM).correct(7, {"dos": 80})
    room.keep_work(room.join("a").id, STEM, kept["parts"])
    assert done_in_console(room) == 3
    assert arrive("a", kept=kept).text("even", "says") == "Right when you answered."
    assert done_in_console(room) == 3


def test_a_live_pool_takes_no_mark_away_and_a_draft_stays_out_of_the_store(room, arrive):  # noqa: F811
    pupil, pool = arrive("a").predict(), Pooled(room, STEM)
    pool.correct(7, {"dos": 20})
    pupil.desk._look()
    pupil.answer("even", "5")
    pupil.answer("expect", "ask Zoé")
    pupil.do("share", "draft", form={"answer": "ask Zoé"})
    cards = set()
    for count in (40, 41, 90):
        pool.correct(7, {"dos": count})
        pupil.desk._look()
        cards.add(pupil.text("even"))
    assert len(cards) == 1
    assert done_in_console(room) == 1
    assert "ask Zo" not in json.dumps(room.work(STEM))
    again = arrive("a", kept=pupil.bar.kept)
    assert (again.text("even"), box(again, "share")) == (cards.pop(), ("ask Zoé", True))


@pytest.mark.parametrize(("more", "seconds", "mark"), [(20, 60, "1"), (20, 121, "0"), (100, 1, "0")])
def test_an_answer_worked_from_the_pool_of_a_moment_ago_is_right(room, arrive, monkeypatch, more, seconds, mark):  # noqa: F811
    pupil, pool = arrive("a").predict(), Pooled(room, STEM)
    monkeypatch.setattr(snapshot, "monotonic", lambda: 0)
    for count in (200, 200 + more):
        pool.correct(7, {"dos": count})
        pupil.desk._look()
    monkeypatch.setattr(snapshot, "monotonic", lambda: seconds)
    pupil.answer("even", "50")
    total = 200 if mark == "1" else 200 + more
    assert marked(pupil.bar.kept, "even")[1:] == (mark, str(total // 4), f"{total} in all (dos: {total})")


def test_the_sample_of_format_2_opens_whole():
    file = (SAMPLES / "work-2.html").read_bytes()
    now = collecting.work_in(file).as_data()
    assert {name: now[name] for name in now.keys() - {"version", "asked"}} == handin.data_in(file) | {"format": 3}
    assert marked(file, "even") == ("5", "1", "5", "20 in all (dos: 9; creux: 7; i: 3; s: 1)")
    assert [marked(file, key)[1] for key in ("share", "expect", "trust")] == ["1", "0", "1"]
    assert [row(file, "expect")[name] for name in ("Pupil’s answer", "Typed, not checked")] == ["75", "3"]


def response_in_format_1(number, key, kept, counts):
    lesson = builtin.find(number)
    data = Work(lesson).as_data() | {"format": 1, "groups": [{"name": "", "counts": counts}], "parts": {key: kept}}
    [question] = [part for part in lesson.parts if part.key == key]
    return question.response(Work.from_data(lesson, data))


def test_the_teacher_is_told_why_an_answer_that_format_1_accepted_has_no_mark():
    response = response_in_format_1(2, "two", {"attempts": ["0.37"], "right": True}, {})
    assert response.right is False
    assert "cut off" in response.note


def test_a_mark_that_cannot_be_checked_comes_with_the_answer_for_the_file_s_throws():
    response = response_in_format_1(1, "even", {"attempts": ["5"], "right": True}, {"dos": 80})
    assert response.right
    assert response.note.endswith("The throws in this file give 20.")
