"""What holds for each of the lessons, in each language."""

import re
from fractions import Fraction
from random import Random

import nbformat
import pytest

from folkwidgets import tallies
from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.lessons import Choice, Entry, Exercise, Pool, Prediction, Question, Writing, builtin, handin
from folkwidgets.lessons.lesson import STEPS
from folkwidgets.lessons.parts import marking
from folkwidgets.lessons.parts.card import Card, Picture, value_for
from folkwidgets.lessons.work import Work
from folkwidgets.tallies import sheets
from folkwidgets.words import languages, speaking
from folkwidgets.words.markup import plain
from tests.lessons.pupil import Pupil

each_lesson = pytest.mark.parametrize("number", builtin.numbers())


@pytest.fixture(params=languages())
def language(request):
    with speaking(request.param):
        yield request.param


def of_kind(lesson, kind):
    return [part for part in lesson.parts if isinstance(part, kind)]


def typed(value):
    return (
        str(value)
        if isinstance(value, int | Fraction) and Fraction(value).denominator < 10**9
        else f"{float(value):.9f}"
    )


def with_throws(number):
    pupil = Pupil(number).predict()
    pupil.enter(of_kind(pupil.desk.lesson, Entry)[0].key, pupil.desk.lesson.example)
    return pupil


@each_lesson
def test_a_teacher_has_all_that_she_needs(number, language):
    lesson = builtin.find(number)
    assert lesson.number == number
    assert tuple(lesson.steps) == tuple(lesson.timings) == STEPS
    assert lesson.minutes == 50
    assert all([lesson.idea, lesson.rules, lesson.materials, lesson.preparation, lesson.aim, lesson.misconceptions])
    assert all(of_kind(lesson, kind) for kind in (Prediction, Entry, Pool, Picture, Question, Writing))
    assert set(lesson.example) <= set(lesson.recordings[0].keys)
    for part in of_kind(lesson, Prediction | Question | Choice | Writing | Exercise):
        assert len(part.worked(Work.example(lesson)).working) > 12, part.key


@each_lesson
def test_the_notebook_shows_the_desk_and_the_six_steps_in_order(number, language):
    notebook = nbformat.read(NOTEBOOKS / language / f"{builtin.stem(number)}.ipynb", as_version=4)
    on_page = [cell for cell in notebook.cells if "in-notebook" not in cell.metadata.get("tags", [])]
    code = "\n".join(cell.source for cell in on_page if cell.cell_type == "code")
    assert re.search(rf'desk = Desk\("?{number}"?\)', code)
    assert tuple(re.findall(r'desk\.step\("(\w+)"\)', code)) == STEPS


@each_lesson
def test_a_pupil_earns_each_answer_and_each_usual_slip_gets_its_own_hint(number, language):
    assert all(screen.find("shut") for screen in list(Pupil(number).steps.values())[2:])
    pupil = with_throws(number)
    lesson, work = pupil.desk.lesson, pupil.desk._work
    secrets = [plain(part.worked(work).working) for part in of_kind(lesson, Question)]
    secrets += [plain(part.worked(work).working) for part in of_kind(lesson, Prediction | Writing)]
    sent = " ".join(screen.text() for screen in pupil.steps.values()) + pupil.everything_sent()
    assert not [secret for secret in secrets if secret in sent]

    for part in of_kind(lesson, Question):
        answer, slips = value_for(part.answer, work), value_for(part.slips, work)
        assert slips, part.key
        assert part.worked(work).hint, part.key
        for slip, hint in slips.items():
            if not callable(part.slips) or abs(slip - answer) > part.within:
                assert plain(hint) in pupil.answer(part.key, typed(slip)), (part.key, slip)
        assert pupil.answer(part.key, typed(answer)).endswith(" ".join(map(plain, part.worked(work)[:2])))
        assert part.response(work).right
    for part in of_kind(lesson, Choice):
        pupil.do(part.key, value_for(part.right, work))
    ending = pupil.steps["calculate"].text()
    assert all(plain(part.worked(work).working) in ending for part in of_kind(lesson, Prediction))


@each_lesson
def test_whatever_is_pressed_works_survives_a_reload_and_is_handed_in(number):
    rng = Random(1)
    for pupil in (Pupil(number).predict(), with_throws(number)):
        for part in of_kind(pupil.desk.lesson, Picture):
            for _ in range(8):
                commands = [each for each in pupil.card(part.key).offered if not each.endswith((" csv", " png"))]
                if commands:
                    pupil.screen(part.key).click(rng.choice(commands), form={"place": str(rng.randrange(3))})
    again = pupil.reloaded()
    assert [screen.text() for screen in again.steps.values()] == [screen.text() for screen in pupil.steps.values()]
    pupil.bar.click("hand in")
    (file,) = pupil.bar.files.values()
    assert handin.data_in(file) | {"downloaded": pupil.bar.kept["downloaded"]} == pupil.bar.kept
    work = pupil.desk._work
    assert (
        file.count(b"<img") == sum(bool(part.rows(work) or part.illustration(work)) for part in work.lesson.parts) > 0
    )


@each_lesson
def test_more_throws_change_no_mark_and_not_the_right_answer_that_it_was_for(number):
    work = Work.example(builtin.find(number))
    work.made_up, questions = False, of_kind(work.lesson, Question)
    for part in questions:
        part._check(Card(part, work, {}), {"form": {"answer": typed(value_for(part.answer, work))}})
    before = [part.worked(work) for part in questions]
    work.count(0, {work.recording.keys[0]: 500}, added=True)
    work = Work.from_data(work.lesson, work.as_data())
    assert all(part.response(work).right for part in questions)
    assert [part.worked_as_marked(work) for part in questions] == before


@each_lesson
def test_the_class_s_throws_read_back_in_any_language(number, language):
    lesson = builtin.find(number)
    work = Work.example(lesson)
    file = sheets.as_csv(of_kind(lesson, Pool)[0].rows(work))
    for other in languages():
        with speaking(other):
            assert tallies.read(file, builtin.find(number).recordings[:1])[1][0].counts == work.own


@each_lesson
def test_the_examples_of_how_to_write_a_number_answer_no_question(number):
    work = Work.example(builtin.find(number))
    for part in of_kind(work.lesson, Question):
        for example in re.findall(r"\d+/\d+", marking.how_to_write(part.kind)):
            assert not part._mark(work, example).right, part.key


@each_lesson
def test_the_key_never_calls_the_made_up_class_real(number):
    work = Work.example(builtin.find(number))
    assert [part.key for part in work.lesson.parts if "real throws" in part.worked(work).working] == []
