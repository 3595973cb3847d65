"""Work says which version of its lesson it answers, and is never silently marked against other questions."""

import csv
import io
import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from folkwidgets.app.command import main
from folkwidgets.app.server import marking
from folkwidgets.app.site import scorm_suspend
from folkwidgets.app.site.scorm_desk import ScormDesk
from folkwidgets.lessons import Outcome, Question, Recording, builtin, collecting, handin, in_room
from folkwidgets.lessons.work import Work
from folkwidgets.play.files import BadFile
from folkwidgets.words import speaking
from tests.lessons.pupil import Pupil
from tests.lessons.test_in_room import arrive, room  # noqa: F401
from tests.widgets.screen import Screen

SAMPLE = Path(__file__).with_name("samples") / "work-3.html"
NOTE = "Note on the mark"


def edited(lesson, key, **changes):
    """With no changes, the part is removed."""
    steps = {
        step: [replace(part, **changes) if part.key == key else part for part in parts if changes or part.key != key]
        for step, parts in lesson.steps.items()
    }
    return replace(lesson, steps=steps)


def adapted():
    return edited(builtin.find(2), "two", prompt="What is the chance of scoring 1?", answer=Fraction(1, 4), slips={})


def worked(lesson=2):
    pupil = Pupil(lesson).predict()
    pupil.enter("ours", {"1": 7, "2": 12})
    pupil.answer("two", "3/8")
    pupil.answer("throws", "16")
    pupil.do("alike", 2)
    pupil.do("why", "write", form={"text": "Ask Zoé"})
    return pupil


def table(work):
    head, *rows = collecting.rows({"file": work})
    return {row[3].partition(".")[0]: dict(zip(head, row, strict=True)) for row in rows}


def test_a_question_adapted_in_a_notebook_is_not_marked_against_ours(tmp_path, capsys):
    pupil = Pupil(adapted()).predict()
    assert "Right!" in pupil.answer("two", "1/4")
    pupil.answer("throws", "16")
    (tmp_path / "ann.html").write_bytes(file := handin.page(pupil.desk._work))
    assert main(["collect", str(tmp_path)]) == 0
    out, said = capsys.readouterr()
    rows = {row["Task"][:2]: row for row in csv.DictReader(io.StringIO(out))}
    assert [rows[task]["Mark"] for task in ("6a", "6b", "6c")] == ["1", "", "0"]
    assert rows["6b"][NOTE] == "Not marked: the pupil answered another version of this question, with “1/4”."
    assert (rows["6b"]["Total marks"], rows["6b"]["Out of"]) == ("1", "4")
    warning = "It answers another version of the lesson. See the notes on 6b."
    assert said == f"ann.html: {warning}\n"
    assert marking.marked("ann.html", io.BytesIO(file), True)["warnings"] == [{"file": "ann.html", "why": warning}]


def test_a_question_that_the_pupil_never_had_gets_no_zero():
    lesson = builtin.find(2)
    rows = table(Work.from_data(lesson, Work(edited(lesson, "again")).as_data()))
    assert [rows[task]["Mark"] for task in ("6b", "6c")] == [0, ""]
    assert "did not have this question" in rows["6c"][NOTE]


@pytest.mark.parametrize("number", builtin.numbers())
def test_a_translation_is_the_same_version(number):
    with speaking("fr"):
        french = builtin.find(number)
        version = french.version
    assert version == builtin.find(number).version == replace(french).version


def test_a_teacher_s_lesson_in_two_languages_is_one_version(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_LESSONS", str(tmp_path))
    (tmp_path / "both.py").write_text(
        "from folkwidgets.lessons import Choice, Lesson\n"
        "from folkwidgets.words import language\n"
        "def lesson():\n"
        "    yes, no = {'en': ('Yes', 'No'), 'fr': ('Oui', 'Non')}[language()]\n"
        "    return Lesson(number='', question='?', steps={'Go': [Choice('a', yes, [(yes, ''), (no, '')], 0)]})\n"
    )
    with speaking("fr"):
        pupil = Pupil("both")
        pupil.do("a", 0)
        file = handin.page(pupil.desk._work)
    work = collecting.work_in(file)
    assert (collecting.marks(work), collecting.warning(work)) == ({"a": 1}, "")


def test_hints_and_emphasis_are_no_new_version():
    lesson = adapted()
    assert (
        edited(lesson, "two", hint="Count.", prompt="What is the  chance of **scoring** $1$?").version == lesson.version
    )


def test_a_step_changed_in_place_is_a_new_version():
    lesson = builtin.find(2)
    before = lesson.version
    lesson.steps["calculate"].append(Question("more", "And?", 1))
    assert lesson.version != before


def test_another_function_of_the_throws_is_another_question():
    lesson = builtin.find(1)
    shares = [edited(lesson, "share", answer=lambda work, face=face: work.pooled[face]) for face in ("dos", "s")]
    assert len({each.version for each in [lesson, *shares]}) == 3


def test_an_edit_loses_no_answer_and_taking_it_back_restores_it():
    before = worked().bar.kept
    pupil = Pupil(adapted(), before).reloaded()
    assert "Look again at 6b." in pupil.bar.text()
    assert "changed since you answered “3/8”" in pupil.text("two")
    assert "Right!" in pupil.text("throws")
    assert Pupil(2, pupil.bar.kept).bar.kept == before
    assert "Right!" in pupil.answer("two", "1/4")
    assert "changed" not in pupil.text("two") + pupil.bar.text()
    assert collecting.warning(pupil.desk._work) == ""
    assert "Right!" in Pupil(2, pupil.bar.kept).text("two")


def test_a_new_wording_keeps_the_mark_and_is_flagged_until_the_answer_changes():
    lesson = edited(edited(builtin.find(2), "two", prompt="Chance of a 2?"), "why", prompt="Why?")
    pupil = Pupil(lesson, worked().bar.kept).reloaded()
    assert "reworded" in pupil.text("two")
    pupil.do("why", "write", form={"text": "Because."})
    rows = table(Work.from_data(lesson, pupil.bar.kept))
    assert (rows["6b"]["Mark"], rows["6b"][NOTE]) == (1, "The pupil answered this question in another wording.")
    assert rows["6f"][NOTE] == ""


def test_options_in_another_order_are_another_question():
    lesson = builtin.find(2)
    options = next(part.options for part in lesson.parts if part.key == "alike")
    row = table(Work.from_data(edited(lesson, "alike", options=options[::-1]), worked().bar.kept))["6e"]
    assert (row["Mark"], row["Pupil’s answer"]) == ("", "")
    assert "option 3" in row[NOTE]


def test_what_has_lost_its_question_or_its_outcomes_is_still_handed_in():
    other = Recording("sticks", "Sticks", (Outcome("low", "low", Fraction(1, 2)), Outcome("2", "2", Fraction(1, 2))))
    lesson = replace(edited(builtin.find(2), "why"), recordings=[other], example={})
    pupil = Pupil(lesson, worked().bar.kept).reloaded()
    assert pupil.desk.throws.total() == 0
    assert "Ask Zoé" in pupil.bar.text()
    rows = table(Work.from_data(lesson, handin.data_in(handin.page(pupil.desk._work))))
    assert [rows[task]["Pupil’s answer"] for task in ("why", "Counts of throws")] == ["Ask Zoé", "1: 7; 2: 12"]
    assert b"Ask Zo" in handin.page(pupil.desk._work).partition(b"<script")[0]


@pytest.mark.parametrize("change", [{"asked": []}, {"asked": {"two": 1}}, {"version": None}, {"aside": [1]}])
def test_a_damaged_version_is_refused(change):
    with pytest.raises(BadFile, match="edited"):
        Work.from_data(builtin.find(2), Work(builtin.find(2)).as_data() | change)


def test_a_room_keeps_an_earlier_answer_unmarked_and_takes_no_words_of_the_pupil_s(room, arrive):  # noqa: F811
    pupil = arrive("a").predict()
    pupil.answer("expect", "30")
    pupil.do("why", "write", form={"text": "Ask Zoé"})
    lesson = edited(edited(builtin.find(1), "expect", answer=31), "why")
    later = in_room.RoomWork(lesson, room, place := pupil.desk._room.place)
    later.take_up(Work.from_data(lesson, pupil.bar.kept))
    later.hand_in_progress()
    stored = room.work("lesson-01")[place]
    assert "Zo" not in json.dumps(stored)
    (console := Work(lesson)).read_stored(stored)
    assert console.earlier.unmarked(console) == {"expect"}
    assert "expect" not in collecting.marks(console)
    (console := Work(builtin.find(1))).read_stored(stored)
    assert collecting.marks(console)["expect"] == 1


def test_a_course_s_score_still_counts_a_question_that_is_asked_again():
    first = Screen(ScormDesk(2)).recall(worked().bar.kept).widget
    first._copy.changed = 1
    assert first._report()["mark"] == "Mark so far: 3 out of 5."
    bar = Screen(ScormDesk(adapted(), suspended=first._report()["values"]["cmi.suspend_data"])).recall(None)
    assert bar.widget._report()["mark"] == "Mark so far: 2 out of 5."
    assert "Look again at 6b." in bar.text()


def test_the_sample_of_format_3_opens_whole():
    """It answers our lesson 2, with an answer set aside. If this fails, work that pupils hold would lose marks."""
    work = collecting.work_in(SAMPLE.read_bytes())
    assert work.as_data() == handin.data_in(SAMPLE.read_bytes())
    assert collecting.marks(work) == {"throws": 1, "two": 1, "again": 0, "ones": 0, "alike": 1}
    assert work.earlier.answer_to("two") == "1/4"


def test_a_long_answer_that_was_set_aside_does_not_crowd_the_rest_out_of_a_course():
    data = worked().desk._work.as_data()
    data["aside"] = [{"key": "gone", "stamp": "0", "kept": Random(1).randbytes(5000).hex()}]
    text, _shortened = scorm_suspend.packed(builtin.find(2), whole := scorm_suspend.Copy(data))
    resumed = scorm_suspend.unpacked(text)
    assert resumed.work["parts"] == data["parts"]
    resumed.fill_from(whole)
    assert resumed.work == data


def test_opening_a_file_asks_before_it_replaces_an_answer_that_was_set_aside():
    first = Pupil(2).predict()
    file = handin.page(first.desk._work)
    first.answer("two", "3/8")
    pupil = Pupil(adapted(), first.bar.kept)
    pupil.bar.upload(file)
    assert "already has work" in pupil.bar.text()
