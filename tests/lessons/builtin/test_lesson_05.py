from itertools import product

import pytest

from tests.lessons.pupil import Pupil

THROWS = set(product(range(1, 7), repeat=3))
GRELOTTINES = {throw for throw in THROWS if 2 * max(throw) == sum(throw)}
SIXES = {throw for throw in THROWS if 6 in throw}


@pytest.fixture
def pupil():
    return Pupil(5).predict()


def test_the_answers_agree_with_a_count_of_every_throw(pupil):
    assert (len(GRELOTTINES & SIXES), len(GRELOTTINES), len(SIXES)) == (15, 45, 91)
    assert "other way round" in pupil.answer("grelottine-given", "15/45")
    for key, answer in {"sixes": "91", "six-given": "15/45", "grelottine-given": "15/91"}.items():
        assert "Right!" in pupil.answer(key, answer)
    assert "from 20.8% to 16.5%" in pupil.do("independent", 2)


@pytest.mark.parametrize(("given", "left"), [("nothing", THROWS), ("grelottine", GRELOTTINES), ("six", SIXES)])
def test_the_grid_shrinks_to_the_condition_and_keeps_its_stars(pupil, given, left):
    pupil.do("grid", f"given={given}")
    cells = pupil.card("grid").having("title")
    tones = {tuple(map(int, cell["title"].split("-"))): cell["data-tone"] for cell in cells}
    assert {throw for throw, tone in tones.items() if tone != "out"} == left
    assert {throw for throw, tone in tones.items() if tone == "both"} == GRELOTTINES & SIXES


def test_the_class_s_table_reads_both_ways_and_takes_no_simulated_throw(pupil):
    assert "No such throw" in pupil.text("table")
    pupil.enter("ours", {"both": 2, "grelottine-only": 3, "six-only": 8, "neither": 9})
    pupil.do("simulated", "throws+1000")
    assert "Grelottine 2 3 5 No Grelottine 8 9 17 Total 10 12 22" in pupil.text("table")
    for given, said in (("grelottine", "2 out of 5, or 40%"), ("six", "2 out of 10, or 20%")):
        pupil.do("table", f"given={given}")
        assert said in pupil.text("table")
    assert "Right!" in pupil.answer("real", "3/12")
