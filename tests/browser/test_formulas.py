"""Formulas are real MathML, which the browser sets."""

LESSON = r"""
from folkwidgets.lessons import Desk, Lesson, Question
from folkwidgets.tallies import recordings

question = Question("q", "How many?", 7, "count", hint=r"Start from $\frac{14}{2}$.")
steps = {"calculate": [question]}
lesson = Lesson(number="x", question="Why?", idea="", ages=(11, 14), recordings=[recordings.sticks()], steps=steps)
Desk(lesson).step("calculate")
"""


def test_a_fraction_that_comes_with_a_hint_is_stacked(show):
    page = show(LESSON, layout="reading")
    page.get_by_label("How many?").fill("3")
    page.get_by_role("button", name="Check").click()
    top, bottom = (page.locator(".fw-says mfrac > mn").nth(n).bounding_box() for n in range(2))
    assert top["y"] + top["height"] <= bottom["y"]
