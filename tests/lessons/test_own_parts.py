"""What a teacher's own lesson may have: its own steps, a function to simulate, a coin, a die and a drawing."""

import os
import sys
from contextlib import suppress
from fractions import Fraction
from io import BytesIO

import numpy as np
import pytest
from matplotlib.image import imread

from folkwidgets import tallies
from folkwidgets.app.site import pictures
from folkwidgets.drawing.paper.flow import Sheet
from folkwidgets.drawing.paper.marks import Image, Words
from folkwidgets.lessons import (
    Entry,
    Lesson,
    Outcome,
    Picture,
    Pool,
    Prediction,
    Question,
    Recording,
    Simulation,
    Throwing,
    handin,
)
from folkwidgets.lessons.parts import picture_files, trials
from folkwidgets.lessons.work import Work
from folkwidgets.printing import worksheet
from folkwidgets.tallies import sheets
from folkwidgets.words import speaking
from tests.lessons.pupil import Pupil


def lesson(steps, **more):
    return Lesson(number="mine", question="Why?", steps=steps, **more)


def printed(lesson):
    sheet = Sheet(595, 842, "")
    worksheet.write(sheet, lesson)
    return [mark for page in sheet.pages() for mark in page.marks]


def test_own_steps_are_numbered_in_order_and_shut_by_a_prediction():
    mine = lesson(
        {
            "À vous": [Throwing("toss", "Toss.", "coin", 1)],
            "Guess": [Prediction("guess", "Which?", ["a", "b"], "It is b.")],
            "throw": [Entry("ours", "Count.")],
            "So?": [Pool("class", "Pool."), Question("half", "Heads?", 0.5)],
        },
        recordings=[Recording.coin()],
    )
    assert mine.letters == {"guess": "2a", "half": "4a"}
    assert [mine.step_for(job) for job in ("predict", "throw", "pool", "calculate")] == ["Guess", "throw", "So?", "So?"]
    pupil = Pupil(mine)
    assert [bool(screen.find("shut")) for screen in pupil.steps.values()] == [False, False, True, True]
    pupil.predict().answer("half", "1/2")
    assert "It is b." in pupil.reloaded().steps["So?"].text()
    assert b"<h2>So?</h2>" in handin.page(pupil.desk._work)
    titles = ["À vous", "Guess", "Throw", "So?"]
    assert list(dict.fromkeys(m.text for m in printed(mine) if isinstance(m, Words) and m.text in titles)) == titles


def test_the_usual_steps_keep_their_numbers_unless_they_are_reordered():
    assert lesson({"predict": [], "calculate": []}).step_numbers == {"predict": 2, "calculate": 6}
    assert lesson({"simulate": [], "throw": []}).step_numbers == {"simulate": 1, "throw": 2}


@pytest.mark.parametrize("steps", [{" ": []}, {3: []}, {"x" * 41: []}, {"Go": Entry("a", "")}, {"Go": ["Throw."]}])
def test_a_bad_step_is_refused(steps):
    with pytest.raises(ValueError, match="step"):
        lesson(steps)


@pytest.mark.parametrize(("kind", "recording"), [("coin", Recording.coin), ("dice", Recording.die)])
def test_a_coin_and_a_die_are_thrown_counted_and_read_back(kind, recording):
    keys, pool = recording().keys, Pool("class", "")
    pupil = Pupil(lesson({"Go": [Throwing("one", "", kind, 1), Entry("ours", ""), pool]}, recordings=[recording()]))
    seen = set()
    for _throw in range(30):
        pupil.screen("one").click("one throws+1")
        seen.add(pupil.text("one", "fell").split()[-1].rstrip("."))
    assert seen == set(keys)
    pupil.enter("ours", counts := {key: n + 3 for n, key in enumerate(keys)})
    assert tallies.read(sheets.as_csv(pool.rows(pupil.desk._work)), [recording()])[1][0].counts == counts


def test_chances_that_do_not_add_up_are_not_simulated():
    thirds = Recording("pin", "Pin", (Outcome("up", "up", Fraction(1, 3)), Outcome("down", "down", Fraction(1, 3))))
    part = Simulation("run", "Run it.")
    with pytest.raises(ValueError, match="these add up to 2/3"):
        part.counts(Work(Lesson(number="pins", question="Which way?", recordings=[thirds], steps={"Run": [part]})))


def simulated(trial, step=1000):
    part = Simulation("run", "Run it.", trial)
    pupil = Pupil(lesson({"Run": [part]}))
    pupil.do("run", f"throws+{step}")
    return pupil, dict(part.rows(pupil.desk._work)[1:])


def test_a_function_is_simulated_with_no_chances_and_a_reload_shows_the_same():
    tracing = sys.gettrace()
    pupil, counts = simulated(lambda rng: rng.randint(1, 6) + rng.randint(1, 6))
    assert list(counts) == [str(total) for total in range(2, 13)] and sum(counts.values()) == 1000
    assert counts["7"] == pytest.approx(167, abs=40) and counts["2"] == pytest.approx(28, abs=18)
    assert "simulated throws" in pupil.text("run") and "Exact chance" not in pupil.text("run")
    assert not pupil.desk._work.pooled.total() and sys.gettrace() is tracing
    trials.trials.cache_clear()
    assert pupil.reloaded().text("run") == pupil.text("run")


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([True, np.False_], ["Yes", "No"]),
        ([0.1 + 0.2, 0.3, 2.5], ["0.3", "2.5"]),
        ([1, 2, np.int64(4)], ["1", "2", "3", "4"]),
        (["10 heads", "2 heads"], ["2 heads", "10 heads"]),
        ([("H", "T"), "<b>$", 7], ["7", "<b>$", "H-T"]),
    ],
)
def test_the_results_that_a_function_may_give(values, labels):
    assert list(simulated(lambda rng: rng.choice(values), 100)[1]) == labels


def endless(_rng):
    while True:
        with suppress(Exception):
            sum(range(9))


@pytest.mark.parametrize(
    ("trial", "says"),
    [
        (lambda rng: 1 / rng.randrange(5), "ZeroDivisionError: division by zero (test_own_parts.py:"),
        (lambda _rng: sys.exit(), "SystemExit"),
        (lambda: 1, "takes 0 positional arguments"),
        (lambda _rng: None, "It returned None."),
        (lambda _rng: float("nan"), "It returned nan."),
        (lambda rng: rng.random(), "more than 40 different results"),
        (endless, "stopped after 0 of 1000 runs"),
    ],
)
def test_a_faulty_function_is_named_and_charts_nothing(trial, says, monkeypatch):
    if trial is endless:
        monkeypatch.setattr(trials, "SECONDS", 0.02)
    pupil, counts = simulated(trial)
    assert says in pupil.text("run", "says") and not counts
    assert pupil.do("run", "clear") == ""


def red(ax):
    ax.axhspan(0, 1, color="#ff0000")


def test_a_picture_is_on_screen_on_paper_and_handed_in():
    pupil = Pupil(mine := lesson({"Look": [Picture("red", "See.", red, 'All "red".')]}))
    (shown,) = pupil.card("red").having("src")
    assert shown["alt"] == 'All "red".'
    assert f'alt="All &quot;red&quot;." width="520" src="{shown["src"]}"' in handin.page(pupil.desk._work).decode()
    (image,) = [mark for mark in printed(mine) if isinstance(mark, Image)]
    assert list(imread(BytesIO(image.file), format="webp")[300, 500, :3]) == [255, 0, 0]


@pytest.mark.parametrize(("drawing", "says"), [(lambda ax: ax.bars(), "AttributeError"), (id, "drew nothing")])
def test_a_picture_that_fails_leaves_its_description(drawing, says):
    pupil = Pupil(lesson({"Look": [Picture("bad", "See.", drawing, "Three bars.")]}))
    assert says in pupil.text("bad", "says") and "Three bars." in pupil.text("bad")
    assert b"Three bars." in handin.page(pupil.desk._work)


def test_a_site_shows_the_pictures_that_its_build_drew_in_each_language(tmp_path, monkeypatch):
    files = pictures.drawn()
    for path, image in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(image)
    monkeypatch.setattr(picture_files, "__file__", str(tmp_path / "folkwidgets/lessons/parts/picture_files.pyc"))
    monkeypatch.setattr(picture_files, "_has_matplotlib", lambda: False)
    shown = set()
    for code in ("en", "fr"):
        with speaking(code):
            shown |= {picture_files.image("weldon", key, red) for key in ("weldon", "luck", "faces")}
    assert len(shown) == 6 and shown <= set(files.values())
    assert "when the site was built" in Pupil(lesson({"Look": [Picture("red", "", red, "Red.")]})).text("red")


def test_a_served_picture_is_drawn_once_until_a_file_beside_it_changes(tmp_path, monkeypatch):
    (file := tmp_path / "mine.py").write_text("def drawing(ax): pass")
    (data := tmp_path / "counts.csv").write_text("1")
    images = iter([b"first", b"second"])
    monkeypatch.setattr(picture_files, "drawn", lambda _drawing: next(images))

    def in_a_new_kernel():
        exec(compile(file.read_text(), str(file), "exec"), names := {})
        return picture_files._kept("test.webp", names["drawing"])

    assert in_a_new_kernel() == in_a_new_kernel() == b"first"
    os.utime(data, (1, 1))
    assert in_a_new_kernel() == b"second"
