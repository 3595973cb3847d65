"""Whatever the layout, a table gives the counts that were laid out, or a question. It never gives other counts."""

from collections import Counter

import pytest

from folkwidgets import tallies
from folkwidgets.tallies.recordings import pooled
from folkwidgets.words import speaking
from tests.tallies import layouts

SEEDS = range(1200)


def counts_of(reading):
    return dict(pooled(reading.groups, reading.recording.keys))


def verdict(case):
    """Right, wrong, asked or refused, with what the reader gave."""
    with speaking(case.language):
        reading = tallies.Spreadsheet(case.data, case.among).reading()
    if reading.doubts:
        return "asked", reading.doubts[0].text
    if reading.problem:
        return "refused", reading.problem
    return "right" if counts_of(reading) == case.counts else "wrong", counts_of(reading)


@pytest.fixture(scope="module")
def read():
    return [(case, *verdict(case)) for case in map(layouts.case, SEEDS)]


def test_no_table_gives_other_counts(read):
    wrong = [f"{case}\nread as {gave}" for case, said, gave in read if said == "wrong"]
    assert not wrong, min(wrong, key=len)


def test_most_untidy_tables_are_read_unaided(read):
    """A reader that always asked would pass the test above."""
    tried = Counter(case.kind for case, _said, _gave in read)
    right = Counter(case.kind for case, said, _gave in read if said == "right")
    assert set(tried) == {recording.kind for recording, _among in layouts.recordings("en")}
    assert {kind: right[kind] / n for kind, n in tried.items() if right[kind] < n / 2} == {}


def test_a_plain_table_needs_no_question():
    for seed in range(400):
        case = layouts.case(seed, plain=True)
        assert verdict(case) == ("right", case.counts), str(case)
