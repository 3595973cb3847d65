"""Each answer is worked out again here, by other means than the lesson's."""

import ast
import re
import sys
from importlib import import_module
from math import erfc, sqrt
from pathlib import Path
from random import Random
from statistics import mean, pstdev

import numpy as np
import pytest

from folkwidgets.lessons import Picture, builtin
from folkwidgets.lessons.builtin.lesson_weldon import lesson as weldon
from folkwidgets.lessons.work import Work
from folkwidgets.words import speaking
from tests.lessons.pupil import Pupil

SOURCE = ast.parse(Path(weldon.__file__).read_text(encoding="utf-8"))
HIGH = np.repeat(np.arange(11), weldon.WELDON).sum()


def law(dice, faces=2):
    """The chance of each count, by adding one die at a time."""
    chances = np.ones(1)
    for _die in range(dice):
        chances = np.convolve(chances, [1 - faces / 6, faces / 6])
    return chances


def deviation(dice, faces=2):
    """Variances add, and both 600 and 315,672 are whole handfuls of 12."""
    return sqrt(dice / 12 * np.cov(np.arange(13), aweights=law(12, faces), ddof=0))


def test_it_uses_only_public_names():
    for node in ast.walk(SOURCE):
        assert not isinstance(node, ast.Import)
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_"))
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] not in sys.stdlib_module_names:
            names = {each.name for each in node.names}
            if (node.module, names) != ("matplotlib.axes", {"Axes"}):
                assert node.module in ("folkwidgets.lessons", "folkwidgets.words")
                assert names <= set(import_module(node.module).__all__)
    assert {file.name for file in Path(weldon.__file__).parent.glob("[!._]*")} == {"lesson.py"}


def test_the_counts_add_up():
    assert (sum(weldon.WELDON), sum(weldon.LABBY), HIGH) == (26_306, 12 * 26_306, 106_598)


def test_the_answers():
    answers = {part.key: getattr(part, "answer", None) for part in builtin.find("weldon").parts}
    average = 26_306 * np.arange(13) @ law(12)
    assert answers["expect"] == pytest.approx(average)
    assert answers["spread"] == pytest.approx(deviation(315_672))
    assert answers["far"] == pytest.approx((HIGH - average) / deviation(315_672))
    assert erfc(answers["far"] / sqrt(2)) < 1e-6
    assert answers["near"] == pytest.approx(600 * (HIGH / 315_672 - 1 / 3) / deviation(600), abs=0.002)
    sizes = np.arange(1, 100_000)
    assert answers["needed"] == sizes[2 * deviation(12) * np.sqrt(sizes / 12) / sizes <= 0.0044][0]


def test_what_the_pictures_and_notes_claim():
    fair = 26_306 * np.append(law(12)[:10], law(12)[10:].sum())
    assert weldon.expected() == pytest.approx(fair)
    assert list(np.sign(weldon.WELDON - fair)) == [-1] * 5 + [1] * 6
    labby = np.array(weldon.LABBY)
    assert list(((labby - labby.mean()) / deviation(315_672, 1)).round(1)) == [2.9, -2.4, -0.7, -1.3, -1.8, 3.2]
    assert round((labby[4:].sum() - 105_224) / deviation(315_672), 1) == 1.2
    squares = (np.square(weldon.WELDON) / fair).sum() - 26_306, 6 * labby.var() / labby.mean()
    assert squares[0] > 29.59 and squares[1] > 20.52  # The 0.1% points, for 10 and 5 degrees of freedom.
    lesson = builtin.find("weldon")
    assert re.findall(r"\d+\.\d", lesson.notes[3]) == [f"{each:.1f}" for each in squares]
    worked = next(part for part in lesson.parts if part.key == "labby").worked(Work(lesson))
    assert "2.9 and 3.2" in worked.working and "33.43%, only 1.2" in worked.slips[0][1]
    assert law(600)[177:224].sum() == pytest.approx(0.95, abs=0.01)  # 29.5% to 37.2%.


def test_a_simulated_class_cannot_tell_the_two_dice_apart():
    rng = Random(1)
    fair, tilted = (
        [int(trial(rng)[:2]) for _class in range(1500)] for trial in (weldon.fair_class, weldon.tilted_class)
    )
    assert mean(fair) == pytest.approx(100 / 3, abs=0.2) and mean(tilted) == pytest.approx(33.77, abs=0.2)
    assert pstdev(fair) == pytest.approx(deviation(600) / 6, abs=0.15)


@pytest.mark.parametrize(
    ("code", "typed"),
    [("en", ["105,224", "265", "5.2", "0.23", "46,000"]), ("fr", ["105 224", "264,9", "5,19", "0,23", "45 914"])],
)
def test_figures_may_be_typed_as_the_page_writes_them(code, typed):
    with speaking(code):
        pupil = Pupil("weldon").predict()
        for key, text in zip(["expect", "spread", "far", "near", "needed"], typed, strict=True):
            said = pupil.answer(key, text)
            assert "data-done" in pupil.card(key).tree, said
        for part in pupil.desk.lesson.parts:
            if isinstance(part, Picture):
                assert [each["alt"] for each in pupil.card(part.key).having("src")] == [part.description]


def test_the_french_has_the_same_formulas_and_its_own_spacing():
    calls = [node for node in ast.walk(SOURCE) if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say"]
    assert len(calls) > 80
    for english, french in (call.args for call in calls):
        words = "".join(
            each.value
            for each in (french.values if isinstance(french, ast.JoinedStr) else [french])
            if isinstance(each, ast.Constant)
        )
        assert not re.search(r"[ \w][?!;:»]|'", words), words
        assert words.count("$") == ast.unparse(english).count("$"), words
