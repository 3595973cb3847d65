"""Made-up tables in layouts that teachers, forms, R and pandas produce, and that were once misread."""

import json
from pathlib import Path

import pytest

from folkwidgets import tallies
from folkwidgets.play.files import BadFile
from folkwidgets.tallies.recordings import pooled

TABLES = Path(__file__).with_name("tables")
EXPECTED = json.loads((TABLES / "expected.json").read_text(encoding="utf-8"))
REFUSED = {"formulas-not-computed.xlsx": r"[A-Z]\d", "one-die.csv": "faces of one die"}


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - REFUSED.keys()))
def test_the_counts_are_right_and_every_filled_cell_has_its_roles(name):
    expected, reading = EXPECTED[name], tallies.Spreadsheet((TABLES / name).read_bytes()).reading()
    assert not reading.problem
    assert expected.get("may_ask") or not reading.doubts
    assert pooled(reading.groups, reading.recording.keys) == expected["counts"]
    names = [group.name for group in reading.groups]
    assert expected.get("groups", names) in (names, len(names))
    assert all(part.label and part.why for part in (*reading.rows(), *reading.columns))


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    with pytest.raises(BadFile, match=REFUSED[name]):
        tallies.read((TABLES / name).read_bytes())
