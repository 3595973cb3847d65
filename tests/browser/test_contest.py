"""A contest's standings can be read and tapped."""

from itertools import pairwise

from playwright.sync_api import expect

CONTEST = """
from folkwidgets import Tournament
from folkwidgets.rules import nyout

bots = {f"Pupil {n}": "easy" for n in range(13)} | {"Noah": lambda state: None}
contest = Tournament(nyout.start(pieces=1), bots, games=14, forfeits=True, seed=1)
contest.wait()
contest
"""


def test_the_rows_stand_apart_and_a_name_opens_its_meetings(show):
    page = show(CONTEST, layout="reading")
    rows = page.locator(".fw-standing")
    expect(rows).to_have_count(14)
    boxes = rows.evaluate_all("rows => rows.map((row) => row.getBoundingClientRect().toJSON())")
    assert all(above["bottom"] <= below["top"] + 1 for above, below in pairwise(boxes))
    page.get_by_role("button", name="Noah").click()
    expect(page.locator(".fw-meetings")).to_contain_text("0/2 against Pupil")
