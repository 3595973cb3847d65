"""How long is the way home, and who wins Nyout?"""

import pytest

from folkwidgets.analysis import win_chances
from folkwidgets.lessons.builtin.lesson_10b.flow import Races, spread, wins
from folkwidgets.rules import nyout
from tests.lessons.pupil import Pupil


def test_a_lone_piece_needs_7_42_throws():
    mean = sum(1 - spread(n).get("home", 0) for n in range(21))
    assert round(float(mean), 2) == 7.42
    pupil = Pupil("10b").predict()
    assert pupil.answer("mean", "7.42").startswith("Right!")
    assert pupil.desk.check("mean_throws", mean).startswith("✓")
    assert "One short" in pupil.desk.check("mean_throws", mean - 1)
    assert "Rows" in pupil.desk.check("step", lambda spread, matrix: spread)


def test_the_race_agrees_with_the_solver_and_the_simulation():
    first = win_chances(nyout.start(pieces=1, shortcuts="forced", move_opponent=False))[0]
    assert wins()["start", "start"] == pytest.approx(first, abs=1e-4)
    assert wins()["18", "N2"] == pytest.approx(13 / 16)
    pupil = Pupil("10b").predict()
    for _ in range(10):
        pupil.do("races", "races+1000")
    assert Races("races", "").counts(pupil.desk._work)[0] / 10_000 == pytest.approx(first, abs=0.015)


def test_the_chance_flows_throw_by_throw():
    pupil = Pupil("10b").predict()
    pupil.do("flow", "throws+1")
    assert "2 (37.5%)" in pupil.text("flow", "flow-told")
    for _ in range(2):
        pupil.do("flow", "throws+1")
    assert "Already home: 0.6%" in pupil.text("flow", "flow-told")


def test_the_chart_counts_journeys():
    pupil = Pupil("10b").predict()
    pupil.enter("ours", {pupil.desk.lesson.recordings[0].keys[0]: 6})
    assert "6 real journeys" in pupil.text("class")


def test_the_piece_walks_home_and_counts_each_journey_from_nothing():
    pupil = Pupil("10b")
    for _journey in range(2):
        pupil.do("sticks", "throws+1")
        throws = 1
        while "Home" not in (said := pupil.text("sticks", "fell")):
            pupil.do("sticks", "throws+1")
            throws += 1
        assert said.endswith(f"the finish. Home in {throws} throws.")
    assert "W1" in pupil.predict().text("flow", "lone-name").split()
