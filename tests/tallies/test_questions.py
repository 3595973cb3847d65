"""Tables that look clean, but whose counts hang on a guess."""

import pytest

from folkwidgets import tallies
from folkwidgets.play.files import BadFile

COLUMNS = "face,{}\ndos,9,7,{}\ncreux,8,9,4\ni,2,1,1\ns,1,3,6"


@pytest.mark.parametrize(("headings", "dos"), [("Group 1,Group 2,Mass", 8), ("Owls,Bats,", 8), ("Owls,Bats,Mass", 61)])
def test_a_column_unlike_the_groups_is_asked_about(headings, dos):
    table = COLUMNS.format(headings, dos)
    with pytest.raises(BadFile, match="What is column D"):
        tallies.read(table)
    assert [group.counts.total() for group in tallies.read(table, choices={"column D": "passed"})[1]] == [20, 20]


def test_a_column_like_the_groups_is_one():
    assert [group.name for group in tallies.read(COLUMNS.format("Owls,Bats,Foxes", 8))[1]] == ["Owls", "Bats", "Foxes"]


@pytest.mark.parametrize(
    "table",
    ["dso\ncreux\ndos\ni\ndos", "j\ncreux\ndos\ni", "dso,9\ncreux,8\ni,2\ns,1", "dso: 9\ncreux: 8\ni: 2"],
)
def test_a_misspelt_first_line_is_not_taken_for_headings(table):
    with pytest.raises(BadFile, match="What is row 1"):
        tallies.read(table)
    with pytest.raises(BadFile, match="Row 1"):
        tallies.read(table, choices={"row 1": "counted"})


def test_a_name_may_head_a_list():
    assert tallies.read("Owls\ncreux\ndos\ndos")[1][0].counts == {"dos": 2, "creux": 1}
