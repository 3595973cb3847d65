"""What the class thinks: on the console, on the projector and in the export. Pupils answer on real pages."""

import io
import json
import zipfile
from contextlib import ExitStack, closing
from dataclasses import replace
from fractions import Fraction

import pytest

from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons import Choice, Lesson, Prediction, Question, Writing, collecting, desk, handin, lesson_list
from folkwidgets.lessons.work import Work
from folkwidgets.teacher import Console, Projector, activities, exports, roster
from folkwidgets.teacher.room_snapshot import snapshot_of
from tests.lessons.pupil import Pupil
from tests.teacher.teacher import names, table

TWO = Question(
    "two",
    "The chance of **two**?",
    Fraction(3, 8),
    slips={Fraction(1, 16): "That is one way of six."},
    working="Six ways in sixteen.",
    out_of=16,
)
OURS = Question(
    "ours",
    "Your group's share of dos?",
    lambda work: Fraction(work.own["dos"], work.own.total()) if work.own.total() else None,
    slips=lambda work: {Fraction(work.own["creux"], work.own.total() or 1): "That is creux."},
)
PICK = Choice("pick", "Which?", [("*Red*", "Too few."), ("Green", "It has most."), ("Blue", "Too rare.")], 1)
GUESS = Prediction("guess", "Guess.", ["Heads", "Tails"], "Neither is likelier.")
LESSON = Lesson(
    number="ours",
    question="Why?",
    steps={"predict": [GUESS], "calculate": [TWO, OURS, PICK, Writing("why", "Say why.")]},
)
ACTIVITY = "lesson-ours"


@pytest.fixture
def lessons(monkeypatch):
    listed = {ACTIVITY: LESSON}
    monkeypatch.setattr(activities, "lessons", lambda: listed)
    monkeypatch.setattr(lesson_list, "find", lambda _name: listed[ACTIVITY])
    return listed


@pytest.fixture
def room(store, lessons):
    room = open_room(store, ACTIVITY)
    room.set(step=None)
    return room


@pytest.fixture
def arrive(room, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(room.store.folder))
    monkeypatch.setattr(desk, "LOOK_SECONDS", 3600)

    def arrive(*attempts, group=1, throws=None):
        device = f"tablet {len(room.places())}"
        room.put_in_group(place := room.join(device).id, group)
        if throws:
            Pooled(room, ACTIVITY).enter(place, throws)
        for name, value in Visit(device, "", True, place=place).as_environment().items():
            monkeypatch.setenv(name, value)
        pupil = Pupil("ours").predict()
        stack.enter_context(closing(pupil.desk))
        for text in attempts:
            pupil.answer("two", text)
        return pupil

    with ExitStack() as stack:
        yield arrive


def mistakes(room, key):
    return [tuple(each) for each in snapshot_of(room).roster.answers(key).mistakes]


def test_equal_answers_count_together_and_the_console_follows(console, room, arrive):
    console.click("tab answers")
    for attempts in (["6/16"], ["1/16", "37.5%"], ["0.0625", "2/32"], ["6.3%", "0,5"], ["50%", "0.375"], []):
        last = arrive(*attempts)
    assert mistakes(room, "two") == [
        (["1/16 = 6.25%"], "That is one way of six.", 3, 1),
        (["8/16 = 1/2 = 50%"], "", 2, 1),
    ]
    split = "1 right with one try 2 right with more tries 2 not right yet 1 with no answer"
    assert console.look().text("class-split").startswith(split)
    assert "1/16 = 6.25% 3 1 That is one way of six." in console.text("class-mistakes")
    assert "Right answer: 6/16 = 3/8 = 37.5%" in " ".join(console.text().split())
    last.answer("two", "3/8")
    room.remove(4)
    assert (
        console.look().text("class-split").startswith("2 right with one try 2 right with more tries 1 not right yet 0")
    )


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("0.374", "37.4%"), ("0.3741", "37.41%"), ("1/3", "1/3 ≈ 33.3%"), ("-2", "−2"), ("-1e30", "−1.00e+30")],
)
def test_a_wrong_number_is_written_from_its_value(room, arrive, typed, shown):
    arrive(typed)
    assert mistakes(room, "two") == [([shown], "", 1, 1)]


def test_each_group_is_marked_against_its_own_throws_even_after_they_change(room, arrive):
    one, two = arrive(throws={"dos": 1, "creux": 4}), arrive(group=2, throws={"dos": 3, "creux": 7})
    one.answer("ours", "4/5")
    one.answer("ours", "1/5")
    two.answer("ours", "1/5")
    two.answer("ours", "0.7")
    Pooled(room, ACTIVITY).enter(1, {"dos": 5})
    answers = snapshot_of(room).roster.answers("ours")
    assert (answers.answered, answers.right) == (2, 1)
    assert mistakes(room, "ours") == [(["4/5 = 80%", "7/10 = 70%"], "That is creux.", 2, 1)]
    one.desk._look()
    one.do("ours", "again")
    assert "Right!" in one.answer("ours", "6/10")
    assert not any("1/5" in label for labels, *_more in mistakes(room, "ours") for label in labels)


def test_the_projector_has_no_name_no_typed_text_and_no_answer_until_it_is_shown(console, room, arrive, view):
    for attempts in (["Kevin smells: 1/2"], ["0.5", "3/8"], ["1/16"], ["0.8008"]):
        arrive(*attempts).do("why", "write", form={"text": "Kevin again"})
    console.look().clicks("tab answers", "project two")
    assert "project why" not in console.offered
    projector = view(Projector)
    assert projector.text("wall-tried") == "8/16 = 1/2 = 50% 2 1/16 = 6.25% 1"
    scene = json.dumps(projector.tree, ensure_ascii=False)
    assert [text for text in ("Kevin", "3/8", "37.5", "six", "Six", "**", *names(room)) if text in scene] == []

    view(Console).clicks("tab answers", "reveal two")  # As after a reload.
    assert "6/16 = 3/8 = 37.5%" in view(Projector).text("wall-answer")
    assert "That is one way of six." in projector.look().text("wall-tried")
    assert "Kevin" not in json.dumps([projector.tree, console.look().tree])
    console.click("project pick")
    assert not projector.look().find("wall-answer")


def test_a_projected_choice_gives_first_picks_and_does_not_show_who_has_since_got_it_right(console, arrive, view):
    pupils = [arrive() for _pupil in range(3)]
    for pupil, option in zip(pupils, (0, 0, 1), strict=True):
        pupil.do("pick", option)
    console.look().clicks("tab answers", "project pick")
    projector = view(Projector)
    before = projector.tree
    assert projector.text("wall-tried") == "Red 2 Green 1 Blue 0"
    pupils[0].do("pick", 1)
    assert projector.look().tree == before
    assert console.look().text("class-mistakes").endswith("Red 2 1 Too few.")
    console.click("reveal pick")
    assert " ".join(projector.look().text("wall-tried").split()) == "Red 2 Too few. ✓ Green 1 Blue 0 Too rare."
    console.click("project guess")
    assert (projector.look().text("wall-tried"), projector.find("wall-answer")) == ("Heads 3 Tails 0", [])
    console.click("reveal guess")
    assert "Neither is likelier." in projector.look().text("wall-answer")


@pytest.mark.parametrize(
    "commands",
    [["take off"], ["take off two"], ["show"], ["step 1"], ["change", "choose nyout", "change", f"choose {ACTIVITY}"]],
)
def test_a_question_comes_off_the_projector_and_goes_back_with_its_answer_hidden(console, view, commands):
    console.clicks("tab answers", "project two", "reveal two", *commands)
    assert not view(Projector).find("wall-question")
    console.clicks("tab answers", "project two")
    assert not view(Projector).find("wall-answer")


def test_answers_to_a_question_that_was_edited_are_apart(room, arrive, lessons, view):
    arrive("3/8").do("pick", 1)
    arrive()
    edited = replace(TWO, prompt="The chance of one?", answer=Fraction(1, 4))
    lessons[ACTIVITY] = replace(LESSON, steps={**LESSON.steps, "calculate": [edited, OURS, PICK]})
    answers = snapshot_of(room).roster.answers("two")
    assert (answers.answered, answers.changed, answers.waiting, answers.mistakes) == (0, 1, 1, [])
    assert "1 pupil answered another version" in view(Console).clicks("tab answers").text()
    row = list(exports.marks(snapshot_of(room)))[1]
    assert row[2:-1] == [1, 2, "", 0, 1]
    assert row[-1].startswith("6a. Not marked")


def test_the_export_has_the_marks_that_collect_gives(console, room, arrive):
    pupils = [arrive("1/16", "3/8", throws={"dos": 1, "creux": 4}), arrive("=1/2"), arrive(group=2)]
    pupils[0].answer("ours", "20%")
    pupils[1].do("pick", 1)
    Pooled(room, ACTIVITY).enter(1, {"dos": 5})
    with zipfile.ZipFile(io.BytesIO(exports.everything(room))) as archive:
        header, *rows = table(archive.read(f"{ACTIVITY}-marks.csv"))
    assert header[:5] == ["Pupil", "Group", "Total marks", "Out of", "6a. The chance of two?"]
    assert [row[1:-1] for row in rows] == [list("123110"), list("113001"), list("203000")]
    for row, pupil in zip(rows, pupils, strict=True):
        pupil.desk._look()
        pupil.bar.click("hand in")
        (page,) = pupil.bar.files.values()
        collected = list(collecting.rows({"file": Work.from_data(LESSON, handin.data_in(page))}))[1:]
        assert row[4:-1] == [str(task[5]) for task in collected if task[5] != ""]
    assert "export marks" in console.look().clicks("tab rooms").offered


def test_only_the_place_whose_work_changed_is_marked_again(console, room, arrive, monkeypatch):
    pupils = [arrive(f"1/{n}") for n in (2, 3, 4)]
    console.look().click("tab answers")
    marked, standing = [], roster._standing
    monkeypatch.setattr(roster, "_standing", lambda work, stored: marked.append(stored) or standing(work, stored))
    Pooled(room, ACTIVITY).enter(1, {"dos": 5})
    room.put_in_group(2, 3)
    console.look()
    assert marked == []
    pupils[0].answer("two", "3/8")
    console.look()
    assert len(marked) == 1


def test_an_outcome_that_needs_throws_waits_for_them(room, lessons, view):
    guess = replace(GUESS, outcome=lambda work: f"{work.pooled['dos'] / work.pooled.total()} were dos.")
    lessons[ACTIVITY] = replace(LESSON, steps={"predict": [guess]})
    console = view(Console).clicks("tab answers")
    assert console.text("class-key") == "The answer depends on the throws."
    room.put_in_group(room.join("tablet").id, 1)
    Pooled(room, ACTIVITY).enter(1, {"dos": 1, "creux": 3})
    assert "0.25 were dos." in console.look().text("class-key")
