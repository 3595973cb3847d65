"""The printouts. Most checks read the laid-out pages, which is far quicker than making a PDF."""

import re
import subprocess
import sys
import zlib
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import dist

import matplotlib
import numpy as np
import pytest
from matplotlib.textpath import TextToPath

from folkwidgets import printing
from folkwidgets.drawing.paper import marks
from folkwidgets.drawing.paper.flow import MARGIN, Sheet
from folkwidgets.drawing.paper.formulas import formula_box
from folkwidgets.drawing.paper.marks import Shape, Words
from folkwidgets.drawing.paper.typeface import font
from folkwidgets.games.nyout.sheets import STATION
from folkwidgets.lessons import Choice, Entry, Exercise, Lesson, Pool, Prediction, Question, Writing, builtin
from folkwidgets.lessons.work import Work
from folkwidgets.printing import key, tally, worksheet
from folkwidgets.rules import osselets, stations
from folkwidgets.tallies.recordings import Outcome, Recording
from folkwidgets.words import speaking
from folkwidgets.words.markup import spans

LANGUAGES = ("en", "fr")
MM = 72 / 25.4


@cache
def laid_out(name, size="letter", language="en"):
    with speaking(language):
        return printing.laid_out(name, size)


def written(write, lesson):
    sheet = Sheet(*printing.PAPERS["letter"], "Trial")
    write(sheet, lesson)
    return sheet.pages()


def words_on(page):
    return [mark for mark in page.marks if isinstance(mark, Words)]


def squeezed(text):
    return "".join(text.split())


def as_printed(text):
    """A lesson's text less its markup, with each formula's figures and letters in the order that they are set."""

    def letters(formula):
        return "".join(mark.text for mark in formula_box(formula, marks.BODY).marks if isinstance(mark, Words))

    return squeezed("".join(letters(span.formula) if span.formula else span.text for span in spans(text)))


def text_of(*pages):
    """Less the foot of each page."""
    return squeezed(" ".join(mark.text for page in pages for mark in words_on(page)[:-2]))


def faults(pages):
    found = []
    for page in pages:
        boxes = []
        for mark in page.marks:
            if isinstance(mark, Shape):
                xs, ys = zip(*mark.path.vertices.tolist(), strict=True)
                box = (mark.x + min(xs), mark.y + min(ys), mark.x + max(xs), mark.y + max(ys))
            elif isinstance(mark, marks.Image):
                box = (mark.x, mark.y, mark.x + mark.width, mark.y + mark.height)
                boxes.append((box, "an image"))
            else:
                right, size = mark.x + marks.width(mark.text, mark.style), mark.style.size
                box = (mark.x, mark.y - 0.8 * size, right, mark.y + 0.22 * size)
                boxes.append((box, mark.text))
            if min(box[:2]) < MARGIN - 1 or box[2] > page.width - MARGIN + 1 or box[3] > page.height - MARGIN + 1:
                found.append(f"outside the margins: {mark}")
        left, top, right, bottom = np.array([box for box, _text in boxes]).T
        before = (left[:, None] < right - 1e-6) & (top[:, None] < bottom)  # The runs of one line touch.
        found += [f"overlap: {boxes[a][1]}, {boxes[b][1]}" for a, b in np.argwhere(np.triu(before & before.T, 1))]
    return found


def long_lesson():
    wordy = "A prompt that goes on for rather longer than any line can hold, and then some more. "
    outcomes = (
        Outcome(f"{kept}{n}", f"{n}, a Bleu-Rouge or Grelottine", None, (f"die-{n}",) * 3 + ("board",), f"Roll {kept}")
        for kept in "abc"
        for n in range(1, 7)
    )
    counts = tuple(Outcome(str(n), str(n)) for n in range(40))
    return Lesson(
        number="11",
        question=wordy * 2,
        rules=wordy * 8 + "x" * 300,
        recordings=[Recording("rolls", "Rolls", tuple(outcomes)), Recording("catches", "Catches", counts)],
        timings={"play": (5, wordy * 6)},
        example={"a1": 3},
        steps={
            "predict": [Prediction("p", "Which costs $1 or $2?", [wordy * 2, "Short"], "The first")],
            "throw": [Entry("e", wordy)],
            "pool": [Pool("c", wordy)],
            "calculate": [
                Question("q", wordy * 90, Fraction(3, 8), slips={Fraction(1, 5): wordy * 3, 6: "A count"}, unit="pts"),
                Exercise("x", wordy, lambda value: None, wordy * 90),
            ],
        },
    )


def test_each_lesson_has_three_printouts_and_only_its_key_is_the_teachers():
    names = printing.names()
    assert names[:3] == ["worksheet-01", "key-01", "tally-01"]
    assert names[-6:] == ["board", "score-sheet", "ladder", "tally-bones", "tally-sticks", "tally-dice"]
    assert len({printing.title(name) for name in names}) == len(names) == 3 * len(builtin.numbers()) + 6
    assert list(filter(printing.is_key, names)) == names[1:-6:3]


@pytest.mark.parametrize(("name", "size", "named"), [("key-99", "a4", "key-99"), ("board", "a3", "a3")])
def test_an_unknown_name_or_paper_is_refused(name, size, named):
    with pytest.raises(ValueError, match=named):
        printing.pdf(name, size)


def test_listing_the_printouts_imports_no_matplotlib():
    code = "import sys; from folkwidgets.lessons import paper; [*map(paper.title, paper.names())]; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "folkwidgets.printing" in loaded
    assert "matplotlib" not in loaded


@pytest.mark.parametrize(("size", "millimetres"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_a_pdf_has_the_papers_size_real_text_and_no_date(size, millimetres):
    data = printing.pdf("board", size)
    (box,) = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", data)
    assert [float(side) / MM for side in box] == pytest.approx(millimetres, abs=0.01)
    assert b"/ToUnicode" in data
    assert b"Date" not in data
    streams = re.findall(rb"/FlateDecode[^>]*>>\nstream\n(.*?)\nendstream", data, re.DOTALL)
    assert max(zlib.decompress(stream).count(b"BT\n") for stream in streams) >= len(stations.STATIONS)


def test_a_pdf_is_the_same_whatever_the_users_matplotlib_settings():
    plain = printing.pdf("board", "a4")
    odd = {"savefig.bbox": "tight", "pdf.use14corefonts": True, "font.family": "serif", "savefig.facecolor": "red"}
    with matplotlib.rc_context(odd):
        assert printing.pdf("board", "a4") == plain


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", printing.names())
def test_nothing_leaves_the_margins_overlaps_or_lacks_a_letter(name, language):
    for size in printing.PAPERS:
        assert faults(laid_out(name, size, language)) == []
    for look in product((False, True), repeat=2):
        every = (mark for page in laid_out(name, "a4", language) for mark in words_on(page))
        used = (mark for mark in every if (mark.style.bold, mark.style.italic) == look)
        face = matplotlib.font_manager.get_font(font(10, *look).get_file())
        assert [
            each for each in {each for mark in used for each in mark.text} if not face.get_char_index(ord(each))
        ] == []


@pytest.mark.parametrize("write", [worksheet.write, key.write, tally.write_for])
def test_a_very_long_lesson_flows_and_loses_nothing(write):
    lesson = long_lesson()
    pages = written(write, lesson)
    assert faults(pages) == []
    if write is tally.write_for:
        assert text_of(*pages).count(squeezed("a Bleu-Rouge or Grelottine")) == 2 * 18
    else:
        assert squeezed(lesson.parts[3].prompt) in text_of(*pages)


def test_the_same_outcomes_under_several_headings_share_one_table():
    lesson = long_lesson()
    pages = written(worksheet.write, replace(lesson, recordings=lesson.recordings[:1]))
    assert faults(pages) == []
    assert [text_of(*pages).count(squeezed(each)) for each in ("Roll b", "6, a Bleu-Rouge or Grelottine")] == [2, 2]


def test_the_check_for_faults_finds_them():
    page = laid_out("board")[0]
    spoilt = page._replace(marks=[*page.marks, words_on(page)[0].moved(1, 1), Words(page.width - 50, 99, "Too far")])
    assert sorted(fault.split(":")[0] for fault in faults([spoilt])) == ["outside the margins", "overlap"]


def test_lines_are_measured_as_matplotlib_sets_them():
    for mark in words_on(laid_out("key-01", language="fr")[0]):
        true = TextToPath().get_text_width_height_descent(mark.text, font(*mark.style[:2]), False)[0]
        assert marks.width(mark.text, mark.style) == pytest.approx(true, abs=3)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("number", builtin.numbers())
def test_a_worksheet_asks_everything_and_its_key_answers_everything(number, language):
    sheet, answers = (text_of(*laid_out(f"{kind}-{number.zfill(2)}", "a4", language)) for kind in ("worksheet", "key"))
    with speaking(language):
        lesson = builtin.find(number)
        work = Work.example(lesson)
        for part in lesson.parts:
            assert as_printed(part.prompt) in sheet
            if isinstance(part, Prediction | Question | Choice | Writing):
                result, working, *_hints = part.worked(work)
                assert as_printed(result) + as_printed(working) in answers
                assert as_printed(working) not in sheet
    for said in (lesson.aim, lesson.preparation, *lesson.notes, *(remedy for _belief, remedy in lesson.misconceptions)):
        assert as_printed(said) in answers


def test_a_key_whose_answers_need_no_throws_has_no_made_up_class():
    assert "made-up" not in text_of(*written(key.write, long_lesson()))


def test_a_worksheet_is_the_same_whatever_the_answers():
    lesson = builtin.find(1)
    other = {
        Prediction: {"outcome": "Other"},
        Question: {"answer": 7, "slips": {}, "hint": "Other", "working": "Other"},
        Choice: {"right": 0},
        Writing: {"model": "Other"},
    }
    steps = {
        step: [replace(part, **other.get(type(part), {})) for part in parts] for step, parts in lesson.steps.items()
    }
    changed = replace(lesson, steps=steps, example={"dos": 1})
    for write, same in ((worksheet.write, True), (key.write, False)):
        assert (text_of(*written(write, lesson)) == text_of(*written(write, changed))) is same


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("number", builtin.numbers())
def test_a_prediction_shares_its_page_with_no_later_question(number, language):
    with speaking(language):
        lesson = builtin.find(number)
    later = [part for step in ("simulate", "calculate") for part in lesson.steps[step]]
    for size in printing.PAPERS:
        pages = [text_of(page) for page in laid_out(f"worksheet-{number.zfill(2)}", size, language)]
        for part in lesson.steps["predict"]:
            (page,) = (page for page in pages if squeezed(part.prompt) in page)
            assert not [each.key for each in later if squeezed(each.prompt) in page]


def test_a_key_gives_the_slips_and_says_that_its_class_is_made_up():
    text = text_of(*laid_out("key-01"))
    for said in ("this made-up class", "Count 117 124 32 27", "75 — That is one in four.", "124 — That is how many"):
        assert as_printed(said) in text
    assert text.count(squeezed("(With the made-up class.)")) == 3


def test_a_tally_sheet_has_the_group_in_front_and_the_class_behind_for_each_object():
    pages = [text_of(page) for page in laid_out("tally-01")]
    titles = ("Bones: our group", "Bones: the whole class", "Bottle caps: our group", "Bottle caps: the whole class")
    assert all(squeezed(title) in page for title, page in zip(titles, pages, strict=True))
    assert [squeezed("on its edge") in page for page in pages] == [False, False, True, True]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", printing.PAPERS)
def test_each_game_takes_one_page_and_each_tally_sheet_two_an_object(size, language):
    assert [len(laid_out(name, size, language)) for name in printing.names()[-6:]] == [1, 1, 1, 2, 2, 2]
    for number in builtin.numbers():
        objects = len(tally.distinct(builtin.find(number).recordings))
        assert len(laid_out(f"tally-{number.zfill(2)}", size, language)) == 2 * objects


def test_the_board_has_every_station_with_room_for_a_coin():
    named = {mark.text: mark for mark in words_on(laid_out("board")[0])}
    centres = [(named[name].x + marks.width(name, named[name].style) / 2, named[name].y) for name in stations.STATIONS]
    assert min(dist(*pair) for pair in combinations(centres, 2)) > 2 * STATION >= 19 * MM


def test_the_ladder_climbs_from_the_first_stage_to_the_last():
    height = {mark.text: mark.y for mark in words_on(laid_out("ladder")[0])}
    rungs = [height[str(stage)] for stage in osselets.STAGES]
    assert rungs == sorted(set(rungs), reverse=True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_score_sheet_uses_the_school_wording(language):
    text = text_of(*laid_out("score-sheet", language=language))
    assert "LaChouette" in text
    assert "Cul" not in text


@pytest.mark.parametrize("name", ["worksheet-03", "worksheet-05"])
def test_the_grid_has_a_square_to_shade_for_each_throw(name):
    sides = [mark.path.get_extents().size for mark in laid_out(name)[1].marks if isinstance(mark, Shape)]
    assert sum(3.5 * MM < width < 4.5 * MM and abs(width - height) < 0.01 for width, height in sides) >= 6**3
