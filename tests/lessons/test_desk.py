"""A pupil's work: locked, kept, cleared, handed in and opened again. Lesson 1 stands for all."""

from pathlib import Path

import pytest

from folkwidgets.lessons import Desk, Exercise, Lesson, handin
from tests.lessons.pupil import Pupil

SAMPLE = Path(__file__).with_name("samples") / "work-1.html"
NAME = "</script><b>Zoé $5$ 윷"


def worked():
    pupil = Pupil(1).predict()
    pupil.bar.click("name", form={"name": NAME})
    pupil.enter("ours", {"dos": 9, "creux": 7, "i": 3})
    pupil.do("ours", "s +1")
    pupil.answer("share", "1/4")
    pupil.answer("share", "45 %")
    pupil.do("why", "write", form={"text": "=1+1\n<i>broad</i>"})
    return pupil


def test_a_locked_prediction_cannot_be_changed_and_only_then_do_the_steps_open():
    pupil = Pupil(1)
    assert "Choose one first" in pupil.do("faces", "lock")
    pupil.do("faces", 1)
    assert pupil.steps["simulate"].offered == []
    pupil.do("faces", "lock")
    pupil.steps["predict"].send("faces 2")
    assert pupil.reloaded().desk._work.parts["faces"]["hands"] == [0, 1, 0, 0]
    assert "heaps throws+10" in pupil.steps["simulate"].offered


def test_a_link_turns_on_the_one_screen_form_and_keeps_the_work():
    pupil = Pupil(1)
    pupil.bar.recall(worked().bar.kept, wish="together")
    assert pupil.desk._work.together
    assert pupil.desk.throws.total() == 20
    assert pupil.reloaded().desk._work.together
    assert not Pupil(1).desk._work.together


def test_a_question_about_the_class_waits_for_throws_and_then_follows_them():
    assert "real throws first" in Pupil(1).predict().answer("share", "0.4")
    pupil = worked()
    assert "9/20 = 45%" in pupil.text("share")
    pupil.do("ours", "creux +1")
    assert "Right when you answered. The answer was 9/20 = 45%." in pupil.text("share")
    assert "The throws have changed since. Your mark stays, and you may answer again" in pupil.text("share")


def test_three_wrong_tries_earn_the_working_but_no_tick():
    pupil = Pupil(1).predict()
    for wrong in ("1", "2", "2", "3"):
        assert "expect show" not in pupil.steps["calculate"].offered
        pupil.answer("expect", wrong)
    assert pupil.do("expect", "show").startswith("The answer is 30. 3 hundreds")
    assert "3 ✗".encode() in handin.page(pupil.desk._work)


def test_simulated_throws_never_join_the_real_ones():
    pupil = worked()
    pupil.do("heaps", "throws+1000")
    pupil.do("bones", "throws+1")
    assert pupil.desk.throws.total() == 20
    assert "1000 simulated throws" in pupil.text("heaps")
    assert "20 real throws" in pupil.text("class")


@pytest.mark.parametrize("typed", ["-1", "2.5", "lots"])
def test_a_bad_count_changes_nothing(typed):
    pupil = worked()
    assert "not a count" in pupil.do("ours", "type", field="dos", form={"dos": typed})
    assert pupil.desk.throws["dos"] == 9


def test_start_again_asks_first_and_then_leaves_nothing():
    pupil = worked()
    pupil.bar.click("again")
    assert pupil.desk.throws.total() == 20
    pupil.bar.click("clear")
    assert pupil.bar.kept == Pupil(1).bar.kept
    assert pupil.steps["calculate"].find("shut")


def test_the_download_is_readable_and_reopens_the_lesson():
    pupil, other = worked(), Pupil(1)
    pupil.bar.click("hand in")
    ((name, file),) = pupil.bar.files.items()
    assert name == "lesson-01-script-b-Zoé-5-윷.html"
    for readable in ("&lt;/script&gt;&lt;b&gt;Zoé", "1/4 → 45 %", "&lt;i&gt;broad", "about 25 times", "<td>9<td>7"):
        assert readable in file.decode()
    other.bar.upload(file.replace(b"\n", b"\r\n"))
    assert other.bar.kept == pupil.bar.kept


def test_the_sample_of_format_1_opens_whole():
    pupil = Pupil(1)
    pupil.bar.upload(SAMPLE.read_bytes())
    same = worked()
    same.bar.click("hand in")
    assert pupil.bar.kept == same.bar.kept


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: b"", "is empty"),
        (lambda file: file[:900], "cut short"),
        (lambda file: file[:-40], "cut short"),
        (lambda file: b"<html>a recipe</html>", "not work"),
        (lambda file: file.replace(b'"format": 1', b'"format": 4'), "newer version"),
        (lambda file: file.replace(b'"lesson": "1"', b'"lesson": "7"'), "lesson 7"),
        (lambda file: file.replace(b'"dos": 9', b'"dos": -9'), "cannot read"),
        (lambda file: file + b" " * 5_000_000, "limit is 5 MB"),
    ],
)
def test_a_bad_file_names_its_cause_and_the_work_stays(change, cause):
    pupil = Pupil(1).predict()
    kept = dict(pupil.bar.kept)
    pupil.bar.upload(change(SAMPLE.read_bytes()))
    assert cause in pupil.bar.text("says")
    assert pupil.bar.kept == kept


def test_one_screen_takes_the_show_of_hands_and_each_group_s_counts():
    teacher = Pupil(1)
    teacher.bar.click("together")
    teacher.do("faces", "hands", field="0", form={"0": "17"})
    teacher.do("faces", "2 +1")
    teacher.do("faces", "lock")
    assert "18 predictions" in teacher.text("faces")
    teacher.enter("class", {"dos": 12, "i": 8})
    teacher.do("class", "add")
    teacher.enter("class", {"dos": 3})
    teacher.do("class", "name", form={"name": "=1+1"})
    assert "23 real throws" in teacher.text("class")
    assert "ours csv" not in teacher.steps["throw"].offered
    teacher.do("class", "csv")
    teacher.do("class", "png")
    table, image = teacher.steps["pool"].files.values()
    assert table.decode("utf-8-sig").splitlines()[1:] == ["Group 1,12,0,8,0", "'=1+1,3,0,0,0"]
    assert image.startswith(b"\x89PNG")
    teacher.steps["pool"].upload(table, action="class file")
    teacher.do("class", "take")
    assert [group.counts.total() for group in teacher.desk._work.groups] == [20, 3]


def test_the_teacher_goes_from_group_to_group_and_keeps_the_one_screen_for_the_next_class():
    teacher = Pupil(1).predict()
    teacher.bar.click("together")
    for count in (5, 7):
        teacher.enter("class", {"dos": count})
        teacher.do("class", "next")
    teacher.do("class", "group 0")
    teacher.do("class", "next")
    assert [group.counts["dos"] for group in teacher.desk._work.groups] == [5, 7, 0]
    fields = teacher.card("class").having("inputmode")
    assert [(each["value"], "data-focus" in each) for each in fields] == [(7, True), *[("", False)] * 3]
    teacher.bar.click("again")
    teacher.bar.click("clear")
    assert (teacher.desk._work.together, teacher.desk.throws.total()) == (True, 0)


@pytest.mark.parametrize(("counts", "end"), [((3, 3, 3, 1), "30%"), ((7, 3, 0, 0), "80%"), ((0, 0, 0, 0), "100%")])
def test_the_bars_have_a_scale_that_just_holds_them(counts, end):
    pupil = Pupil(1).predict()
    pupil.enter("ours", dict(zip(("dos", "creux", "i", "s"), counts, strict=True)))
    ticks = pupil.text("class", "graduations").split()
    assert (ticks[0], ticks[-1]) == ("0%", end)


def test_bottle_caps_have_outcomes_of_their_own_and_the_questions_follow():
    pupil = worked()
    pupil.do("ours", "caps")
    pupil.enter("ours", {"top-up": 10, "top-down": 18, "on-edge": 2})
    assert "30 ÷ 3" in pupil.answer("even", "10")
    pupil.do("ours", "bones")
    assert pupil.desk.throws.total() == 20


def test_a_code_exercise_checks_itself():
    doubling = Exercise("double", "Double it.", lambda double: None if double(2) == 4 else "Twice as much.")
    desk = Desk(Lesson(number="mine", question="?", steps={"calculate": [doubling]}))
    said = [
        desk.check("double", answer) for answer in (..., lambda n: ..., lambda n: n, lambda n: n / 0, lambda n: 2 * n)
    ]
    assert [each[0] for each in said] == ["R", "R", "✗", "✗", "✓"]
    assert "ZeroDivisionError" in said[3]
    assert desk._work.parts["double"] == [False, False, True]


@pytest.mark.parametrize(
    "touch",
    [
        lambda pupil: pupil.bar.click("name", form={"name": "Bo"}),
        lambda pupil: pupil.do("faces", 2),
        lambda pupil: pupil.predict().enter("ours", {"dos": 1}),
        lambda pupil: pupil.predict().do("why", "write", form={"text": "Mine"}),
    ],
)
def test_open_my_work_asks_before_it_replaces_anything(touch):
    pupil, sample = Pupil(1), Pupil(1)
    sample.bar.upload(SAMPLE.read_bytes())
    touch(pupil)
    kept = dict(pupil.bar.kept)
    pupil.bar.upload(SAMPLE.read_bytes())
    assert f"Replace it with the work of {NAME}?" in pupil.bar.text("sure")
    pupil.bar.click("keep")
    pupil.bar.send("replace")
    assert pupil.bar.kept == kept
    pupil.bar.upload(SAMPLE.read_bytes())
    pupil.bar.click("replace")
    assert pupil.bar.kept == sample.bar.kept
    assert not pupil.bar.find("sure")


def test_open_my_work_does_not_ask_when_nothing_would_be_lost_even_after_a_bad_file():
    pupil = Pupil(1)
    pupil.do("bones", "throws+1")
    pupil.bar.upload(b"a recipe")
    for _again in range(2):
        pupil.bar.upload(SAMPLE.read_bytes())
        assert "back on the page" in pupil.bar.text("says")


def test_a_typed_count_that_is_sent_again_does_not_undo_a_later_tap():
    pupil = Pupil(1).predict()
    pupil.do("ours", "type", field="dos", form={"dos": "12"}, token="1-2-3")
    pupil.do("ours", "dos +1")
    pupil.do("ours", "type", field="dos", form={"dos": "12"}, token="1-2-3")
    assert pupil.desk.throws["dos"] == 13
    assert pupil.steps["throw"].sent[-1] == b'{"answered": "1-2-3"}'


def test_typing_that_arrives_after_start_again_is_not_the_next_pupil_s():
    pupil = worked()
    pupil.bar.click("again")
    before = pupil.bar.move
    pupil.bar.click("clear")
    pupil.bar.send("name", move=before, form={"name": "Ada"}, token="1-2-3")
    assert pupil.bar.kept["name"] == ""
