"""A lesson's page in a room."""

from contextlib import ExitStack, closing

import pytest

from folkwidgets.classroom.pool import LETTERED, Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons import Entry, builtin, desk, handin
from folkwidgets.lessons.work import Work
from folkwidgets.teacher.room_snapshot import snapshot_of
from folkwidgets.words import speaking
from folkwidgets.words.aliases import alias_name
from tests.lessons.pupil import Pupil
from tests.lessons.test_importing import paste, take


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    monkeypatch.setattr(desk, "LOOK_SECONDS", 3600)  # The tests say when a page looks.
    with closing(Store()) as store:
        room = open_room(store, "lesson-01")
        room.set(step=None)
        yield room


@pytest.fixture
def arrive(room, monkeypatch):
    def arrive(device, group=1, lesson=1, kept=None):
        room.put_in_group(place := room.join(device).id, group)
        for name, value in Visit(device, "", True, place=place).as_environment().items():
            monkeypatch.setenv(name, value)
        pupil = Pupil(lesson, kept)
        stack.enter_context(closing(pupil.desk))
        return pupil

    with ExitStack() as stack:
        yield arrive


def test_a_group_s_tablets_share_one_tally_and_the_class_pools_live(room, arrive):
    one, two, other = (arrive(device, group).predict() for device, group in (("a", 1), ("b", 1), ("c", 2)))
    for pupil in (one, two, other):
        pupil.do("ours", "dos +1")
    other.do("heaps", "throws+100")
    one.desk._look()
    assert "2 of 20" in one.text("ours")
    assert "3 real throws" in one.text("class")
    Pooled(room, "lesson-01").leave_out(1)
    one.desk._look()
    assert "2 of 20" in one.text("ours")
    assert one.desk.throws.total() == 1
    other.desk._look()
    assert ["left your group" in pupil.text("class") for pupil in (one, other)] == [True, False]
    assert not {"class add", "again", "together"} & {*one.steps["pool"].offered, *one.bar.offered}


def test_a_pupil_in_a_room_is_not_told_that_only_the_browser_has_the_work(arrive):
    pupil = arrive("a").predict()
    assert "Safari" not in pupil.everything_sent()
    assert "hand in" in pupil.bar.offered


def test_a_link_cannot_give_a_pupil_the_whole_class_s_hands(arrive):
    pupil = arrive("a")
    pupil.bar.recall(wish="together")
    assert not pupil.desk._work.together


def test_a_step_that_the_teacher_opens_is_announced_for_a_while(room, arrive):
    pupil = arrive("a").predict()
    assert not pupil.bar.text("call")
    room.set(step=2)
    pupil.desk._look()
    assert pupil.bar.text("call") == "Go to step 3: Throw"
    pupil.bar.click("called")
    assert not pupil.bar.text("call")


def test_a_latecomer_is_led_to_the_prediction_and_then_to_the_class(room, arrive):
    room.set(step=0)
    assert not arrive("early").bar.text("call")
    room.set(step=3)
    pupil = arrive("late")
    assert pupil.bar.text("call") == "Go to step 2: Predict"
    assert pupil.predict().bar.text("call") == "Go to step 4: Pool"


def test_a_download_has_the_made_up_name_until_another_is_typed(room, arrive):
    pupil = arrive("a")
    pupil.bar.click("hand in")
    pupil.bar.click("name", form={"name": "Zoé"})
    pupil.bar.click("hand in")
    assert list(pupil.bar.files) == [f"lesson-01-{name}.html" for name in (alias_name(room.places()[0].alias), "Zoé")]


def test_an_entry_sent_again_counts_once_even_to_a_new_kernel_and_is_answered(arrive):
    for pupil in (arrive("a").predict(), arrive("a")):
        pupil.do("ours", "s +1", token="tap")
        assert b'{"answered": "tap"}' in pupil.steps["throw"].sent
        assert pupil.desk.throws["s"] == 1


def test_an_entry_that_cannot_be_stored_is_not_shown_as_counted(arrive):
    pupil = arrive("a").predict()
    pupil.desk._room.room.store.rows("PRAGMA query_only = ON")
    assert "was not saved" in pupil.do("ours", "s +1")
    assert "0 of 20" in pupil.text("ours")


def test_the_teacher_opens_the_steps_and_chooses_what_is_thrown(room, arrive):
    room.set(step=1)
    pupil = arrive("a").predict()
    assert pupil.steps["throw"].text() == "Your teacher will open this step."
    room.set(step=2, recording="caps")
    pupil.desk._look()
    assert "ours top-up +1" in pupil.steps["throw"].offered
    assert pupil.steps["pool"].find("shut")


def test_another_device_handed_the_place_has_its_answers_but_no_words_reach_the_store(room, arrive, tmp_path):
    pupil = arrive("a").predict()
    pupil.bar.click("name", form={"name": "Zoé Private"})
    pupil.do("why", "write", form={"text": "Private thoughts"})
    pupil.answer("expect", "30")
    assert not [file for file in tmp_path.glob("classroom*") if b"Private" in file.read_bytes()]
    assert arrive("a", kept=pupil.bar.kept).desk._work.parts["why"] == "Private thoughts"
    room.hand_over(room.place_of("a").id, to=room.join("b").id)
    assert "Right!" in arrive("b").text("expect")


def test_a_written_answer_still_counts_on_the_device_that_is_handed_the_place(room, arrive):
    def standing():
        return snapshot_of(room).roster.members[0].standing.tasks["calculate"]

    arrive("a").predict().do("why", "write", form={"text": "Private thoughts"})
    room.hand_over(room.place_of("a").id, to=room.join("b").id)
    arrive("b").answer("expect", "30")
    reloaded = arrive("b", kept=arrive("b").bar.kept)
    assert standing() == reloaded.desk._work.progress("calculate") == (2, 5)
    assert "on another device" in reloaded.text("why")
    assert "why" not in reloaded.desk._work.as_data()["parts"]
    for text in ("Other words", ""):
        reloaded.do("why", "write", form={"text": text})
    assert standing() == (1, 5)


def test_the_download_of_a_group_that_was_left_out_does_not_pool_it(room, arrive, monkeypatch):
    pool = Pooled(room, "lesson-01")
    pool.correct(1, {"dos": 80})
    pool.correct(LETTERED[0], {"s": 3})
    pool.leave_out(1)
    pupil = arrive("a").predict()
    assert pupil.desk._work.group_names() == ["Group 1", "Group A"]
    pupil.bar.click("hand in")
    (page,) = pupil.bar.files.values()
    work = Work.from_data(pupil.desk.lesson, handin.data_in(page.decode()))
    assert (+work.own, +work.pooled) == ({"dos": 80}, {"s": 3})
    monkeypatch.delenv("FOLKWIDGETS_VISIT")
    at_home = Pupil(1, work.as_data())
    with closing(at_home.desk):
        assert "3 real throws" in at_home.text("class")
        assert "left your group" in at_home.text("class")
    work.remove_groups([0])
    work.count(0, {"dos": 8})
    assert work.pooled.total() == 11


def test_a_prediction_locked_in_the_room_outlasts_an_edited_browser(arrive):
    kept = arrive("a").predict().bar.kept
    kept["parts"]["faces"] = {"hands": [0, 0, 1, 0], "locked": True}
    assert arrive("a", kept=kept).desk._work.parts["faces"]["hands"] == [1, 0, 0, 0]


@pytest.mark.parametrize("number", builtin.numbers())
def test_every_lesson_draws_a_class_s_throws(room, arrive, number):
    pupil = arrive("a", lesson=number).predict()
    lesson = pupil.desk.lesson
    Pooled(room, builtin.stem(number)).correct(7, lesson.example)
    (entry,) = [part for part in lesson.parts if isinstance(part, Entry)]
    pupil.do(entry.key, f"{lesson.recordings[0].keys[0]} +1")
    assert pupil.desk.throws.total() == sum(lesson.example.values()) + 1


def test_a_table_read_again_replaces_itself_from_any_of_the_group_s_devices(room, arrive):
    pupil = arrive("a", group=2).predict()
    take(pupil, "dos,9\ncreux,8", part="ours")
    pupil.do("ours", "s +1")
    pupil.do("ours", "dos -1")
    with speaking("fr"):
        take(other := arrive("b", group=2).predict(), "dos,8\ncreux,9", part="ours")
    assert +other.desk.throws == {"dos": 8, "creux": 9, "s": 1}
    take(other, "group,dos,creux\nGroupe 1,5,5\nGroupe 2,7,6", "earlier all", part="ours")
    pool = Pooled(room, "lesson-01")
    assert pool.counts() == {2: {"dos": 7, "creux": 6}}
    assert sum(sum(entry[3].values()) for entry in pool.entries()) == 13
    assert not other.desk._work.tapped()


def test_a_table_that_cannot_be_stored_waits_to_be_taken_again(arrive):
    pupil = arrive("a").predict()
    paste(pupil, "dos,9\ncreux,8", "ours")
    pupil.desk._room.room.store.rows("PRAGMA query_only = ON")
    assert "was not saved" in pupil.do("ours", "take")
    pupil.desk._room.room.store.rows("PRAGMA query_only = OFF")
    assert pupil.do("ours", "take") == "Read: 17 real throws."
