"""What a lesson reports to a SCORM platform, and what it resumes from. scorm-again stands in for the platform."""

import json
import subprocess
import zlib
from base64 import urlsafe_b64encode
from collections import Counter
from pathlib import Path
from random import Random
from string import ascii_lowercase

import pytest

from folkwidgets.app.site import runtime, scorm_desk, scorm_suspend
from folkwidgets.app.site.scorm_desk import ScormDesk
from folkwidgets.app.site.scorm_suspend import LIMIT, Copy
from folkwidgets.lessons import Choice, Entry, Question, Writing, builtin, collecting, handin
from folkwidgets.lessons.parts.card import value_for
from folkwidgets.lessons.work import Work
from folkwidgets.tallies.recordings import Group
from tests.lessons.pupil import Pupil
from tests.lessons.test_every_lesson import of_kind, typed
from tests.widgets.screen import Screen

HERE = Path(__file__).parent
SUSPENDED, SCORE, STATUS = "cmi.suspend_data", "cmi.core.score.raw", "cmi.core.lesson_status"


class Learner(Pupil):
    """A visit from a browser that has `kept`. `platform` holds the values that get through."""

    def __init__(self, number, platform, kept=None):
        self.platform = platform
        location = platform.get("cmi.core.lesson_location", "")
        self.desk = ScormDesk(number, seed=1, suspended=platform.get(SUSPENDED, ""), location=location)
        self.bar = Screen(self.desk)
        self.steps = {name: Screen(self.desk.step(name)) for name in self.desk.lesson.steps}
        hear = self.desk.send
        self.desk.send = lambda message, buffers=(): (self._take(message), hear(message, buffers))
        self.bar.recall(kept)

    def _take(self, message):
        if report := message.get("report"):
            self.report = report
            self.platform |= report["values"]

    @property
    def work(self):
        return self.desk._work

    def parts(self, kind):
        return of_kind(self.desk.lesson, kind)

    def start(self):
        self.predict().enter(self.parts(Entry)[0].key, self.desk.lesson.example)
        return self

    def answer_all(self):
        for part in self.parts(Question):
            answer, slips = value_for(part.answer, self.work), value_for(part.slips, self.work)
            self.answer(part.key, typed(max(slips, key=lambda slip: abs(slip - answer))))
            self.answer(part.key, typed(answer))
        for part in self.parts(Choice):
            self.do(part.key, value_for(part.right, self.work))
        return self

    def write(self, text):
        for part in self.parts(Writing):
            self.do(part.key, "write", form={"text": text})
        return self

    def add_groups(self, count, most, name_length=0):
        rng = Random(1)
        with self.desk._space.changing():
            for _ in range(count):
                counts = Counter({key: rng.randrange(1, most) for key in self.work.recording.keys})
                self.work.groups.append(Group(noise(name_length, rng), counts))
        return self


def noise(length, rng=None, letters=ascii_lowercase):
    return "".join((rng or Random(1)).choices(letters, k=length))


ESSAY = noise(2000, letters=[chr(code) for code in range(0x4E00, 0x9000)])  # It will not compress.


@pytest.mark.parametrize("number", builtin.numbers())
def test_a_whole_lesson_gets_collect_s_mark_and_resumes_whole_on_another_device(number):
    platform = {}
    learner = Learner(number, platform)
    assert not platform
    learner.start().add_groups(14, 30, 8)
    assert (platform[SCORE], platform[STATUS]) == ("0", "incomplete")
    learner.answer_all()
    assert (platform[SCORE], platform[STATUS]) == ("100", "incomplete")
    learner.write(noise(400))
    assert platform[STATUS] == "completed"
    head, row, *_rest = collecting.rows({"file": Work.from_data(learner.desk.lesson, learner.bar.kept)})
    assert f"Mark: {row[head.index('Total marks')]} out of {row[head.index('Out of')]}." in learner.report["mark"]
    assert not learner.report["warning"]
    before = dict(platform)
    assert Learner(number, platform).work.as_data() == learner.work.as_data()
    assert platform == before


def test_the_mark_is_a_percentage_and_starting_again_clears_it():
    learner = Learner("1", platform := {}).start()
    first = learner.parts(Question)[0]
    learner.answer(first.key, typed(value_for(first.answer, learner.work)))
    assert float(platform[SCORE]) == round(100 / len(learner.parts(Question | Choice)), 2)
    learner.bar.click("again")
    learner.bar.click("clear")
    assert platform[SCORE] == "0"
    assert not Learner("1", platform).work.parts


def test_the_newer_work_wins_even_from_a_device_whose_clock_is_behind(monkeypatch):
    school = Learner("1", platform := {}).start().write("at school")
    key = school.parts(Writing)[0].key
    monkeypatch.setattr(scorm_desk.time, "time_ns", lambda: 0)
    home = Learner("1", platform).write("at home")
    assert Learner("1", platform, school.bar.kept).work.parts[key] == "at home"

    unsent = Learner("1", dict(platform), home.bar.kept).write("with the network down")
    assert Learner("1", platform, unsent.bar.kept).work.parts[key] == "with the network down"
    assert Learner("1", platform).work.parts[key] == "with the network down"


def test_past_the_limit_things_are_left_out_in_order_and_no_mark_or_throw_is(monkeypatch):
    learner = Learner("1", {}).start().add_groups(14, 30, 8).answer_all().write(noise(400))
    lesson, whole = learner.desk.lesson, Copy(learner.work.as_data(), 1)
    stages = []
    text, shortened = scorm_suspend.packed(lesson, whole)
    while text:
        assert len(text) <= scorm_suspend.LIMIT
        resumed = Work.from_data(lesson, scorm_suspend.unpacked(text).work)
        assert collecting.marks(resumed) == collecting.marks(learner.work)
        assert [group.counts for group in resumed.groups] == [group.counts for group in learner.work.groups]
        stages.append(set(shortened))
        monkeypatch.setattr(scorm_suspend, "LIMIT", len(text))
        assert scorm_suspend.packed(lesson, whole)[0] == text
        monkeypatch.setattr(scorm_suspend, "LIMIT", len(text) - 1)
        text, shortened = scorm_suspend.packed(lesson, whole)
    tries, written = ({part.key for part in learner.parts(kind)} for kind in (Question, Writing))
    assert stages[0] == set()
    assert stages[-2:] == [tries | {""}, tries | {""} | written]
    assert whole.work == learner.work.as_data()


def test_what_was_left_out_is_told_still_counts_and_comes_back_on_the_device_that_has_it():
    school = Learner("1", platform := {}).start().answer_all().write(ESSAY)
    key, question = school.parts(Writing)[0].key, school.parts(Question)[0].key
    assert f"what you wrote for {school.desk.lesson.letters[key]}" in school.report["warning"]
    assert school.bar.kept["parts"][key] == ESSAY

    home = Learner("1", platform)
    home.bar.send("name", form={"name": "Ada"})
    home = Learner("1", platform, home.bar.kept)
    assert "You answered this on another device" in home.text(key)
    assert (platform[SCORE], platform[STATUS]) == ("100", "completed")
    assert len(home.work.parts[question]["attempts"]) == 1

    back = Learner("1", platform, school.bar.kept)
    assert back.work.as_data() == school.work.as_data() | {"name": "Ada"}

    home.write("Shorter.")
    assert Learner("1", platform, school.bar.kept).work.parts[key] == "Shorter."


def test_throws_that_cannot_fit_are_told_on_both_devices_and_the_mark_stands():
    school = Learner("7", platform := {}).start().add_groups(99, 900_000).answer_all()
    assert "no room for so many throws" in school.report["warning"]
    assert platform[SCORE] == "100"
    before = dict(platform)
    home = Learner("7", platform)
    assert "too large" in home.report["warning"]
    assert Learner("7", platform, school.bar.kept).work.as_data() == school.work.as_data()
    assert platform == before
    home.bar.upload(json.dumps(school.work.as_data()).encode())
    home.bar.click("replace")
    assert home.work.as_data() == school.work.as_data()


def wrapped(data):
    return "1." + urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:-8],
        lambda text: "2" + text[1:],
        lambda text: "1.é",
        lambda text: wrapped(b"[" * 100_000),
        lambda text: wrapped(b'{"work": {}, "changed": 1, "shortened": {}}'),
    ],
)
def test_unreadable_work_on_the_platform_is_told_and_left_until_there_is_better(spoil):
    school = Learner("1", platform := {}).start().answer_all()
    good = dict(platform)
    platform[SUSPENDED] = spoil(platform[SUSPENDED])
    assert "cannot be read" in Learner("1", platform).report["warning"]
    assert platform[SCORE] == "100"
    assert not Learner("1", platform, school.bar.kept).report["warning"]
    assert platform == good


def test_the_sample_of_format_1_resumes():
    learner = Learner("1", {SUSPENDED: (HERE / "samples/suspend-1.txt").read_text().strip()})
    assert learner.report["values"][SCORE] == "100"
    assert learner.report["values"][STATUS] == "completed"
    assert learner.work.pooled == Counter(learner.desk.lesson.example)


def test_a_download_has_nothing_of_the_platform():
    learner = Learner("1", {}).predict()
    learner.bar.click("hand in")
    (file,) = learner.bar.files.values()
    assert handin.data_in(file) == learner.work.as_data()


def test_the_session_against_scorm_again():
    """With a real report whose text is as long as the limit."""
    learner = Learner("1", {}).start().answer_all()
    lesson, key, whole = learner.desk.lesson, learner.parts(Writing)[0].key, learner.work.as_data()
    fits = []
    for length in range(800, 1400):
        whole["parts"][key] = ESSAY[:length]
        text, shortened = scorm_suspend.packed(lesson, Copy(whole, 1))
        if shortened:
            break
        fits.append(text)
    assert LIMIT - 8 < len(fits[-1]) <= LIMIT
    values = json.dumps(learner.report["values"] | {SUSPENDED: fits[-1]})
    done = subprocess.run(
        [*runtime.node(), str(HERE / "scorm_session.js")], input=values, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
