"""A new kind of part and a new lesson's folder, with no other file changed."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest

from folkwidgets import printing
from folkwidgets.app import pages
from folkwidgets.app.command import main
from folkwidgets.app.server import guide, lesson_cards
from folkwidgets.drawing.paper.flow import Sheet
from folkwidgets.drawing.paper.marks import Words
from folkwidgets.lessons import Lesson, builtin, collecting, handin
from folkwidgets.lessons.lesson import STEPS
from folkwidgets.lessons.part import OnPaper, Part, Response, Worked
from folkwidgets.lessons.work import Work
from folkwidgets.printing import key, worksheet
from folkwidgets.tallies.sheets import as_csv
from folkwidgets.teacher import activities
from folkwidgets.widgets import reading
from tests.lessons.pupil import Pupil


@dataclass(frozen=True)
class Ranking(Part):
    """Tap the likeliest first."""

    order: tuple[str, ...]
    asks = marked = True

    def draw(self, card):
        def tap(name):
            return lambda _message: card.keep([*(card.kept or []), name])

        return [card.button(".option", name, name, on=tap(name)) for name in sorted(self.order)]

    def checked(self, kept):
        return [reading.text(name) for name in reading.items(kept, len(self.order))]

    def done(self, work):
        return work.parts.get(self.key) == list(self.order)

    def response(self, work):
        return Response(" > ".join(work.parts.get(self.key, [])), self.done(work) or None)

    def worked(self, work):
        return Worked(" > ".join(self.order), "Count the ways.")

    def on_paper(self):
        return OnPaper(diagram=f"{__name__}:podium", note="Likeliest first:", key_lead="Why:")


def podium(sheet):
    sheet.text("1st 2nd")


RANKING = Ranking("rank", "Put them in order.", ("seven", "eleven"))
LESSON = Lesson(number="99", question="Which total?", steps={"calculate": [RANKING]})


def printed(pages):
    return " ".join(mark.text for page in pages for mark in page.marks if isinstance(mark, Words))


def test_a_new_kind_of_part_is_shown_kept_and_marked():
    pupil = Pupil(LESSON)
    assert pupil.text("rank") == "6a Put them in order. eleven seven"
    pupil.steps["calculate"].click("rank seven")
    pupil.steps["calculate"].click("rank eleven")
    work = Work.from_data(LESSON, pupil.reloaded().bar.kept)
    assert work.progress("calculate") == (1, 1)
    _header, absent, right = as_csv(collecting.rows({"a": Work(LESSON), "b": work})).decode().splitlines()
    task, answer = "Calculate,6a. Put them in order.", "seven > eleven,Count the ways."
    assert absent.startswith(f"99,a,{task},,0,0,,{answer},0,1,")
    assert right.startswith(f"99,b,{task},seven > eleven,1,0,,{answer},1,1,")


def test_a_new_kind_of_part_is_printed():
    for_pupil, for_teacher = (Sheet(*printing.PAPERS["a4"], "Trial") for _each in range(2))
    worksheet.write(for_pupil, LESSON)
    key.write(for_teacher, LESSON)
    assert "6a Put them in order. 1st 2nd Likeliest first:" in printed(for_pupil.pages())
    assert "seven" not in printed(for_pupil.pages())
    assert "6a Put them in order. seven > eleven Why: Count the ways." in printed(for_teacher.pages())


@pytest.fixture
def more_folders(tmp_path, monkeypatch):
    """Plain copies of lesson 3, which still call themselves "3"."""
    names = ["lesson_03b", "lesson_100", "lesson_11", "lesson_03 - Copy"]
    for name in names:
        shutil.copytree(Path(builtin.__file__).with_name("lesson_03"), tmp_path / name)
    (tmp_path / "lesson_12/__pycache__").mkdir(parents=True)  # What git leaves of a deleted lesson.
    monkeypatch.setattr(builtin, "__path__", [*builtin.__path__, str(tmp_path)])
    caches = lesson_cards._our_cards, activities._lessons, guide._answer_cards
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()
    for module in [each for each in sys.modules if set(names) & set(each.split("."))]:
        del sys.modules[module]


@pytest.mark.usefixtures("more_folders")
def test_a_new_folder_is_a_lesson_everywhere(tmp_path):
    assert builtin.numbers()[2:5] + builtin.numbers()[-4:] == ["3", "3b", "4", "10b", "11", "100", "weldon"]
    assert f"{builtin.__name__}.lesson_03b" not in sys.modules
    card = lesson_cards.cards("en")[3]
    assert (card.stem, card.label) == ("lesson-03b", "Lesson 3b")
    assert list(activities.lessons())[2:5] == ["lesson-03", "lesson-03b", "lesson-04"]
    assert "Lesson 3b" in printed(printing.laid_out("worksheet-03b", "a4"))

    page = pages.find_page(pages.NOTEBOOKS, "lesson-03b.ipynb")
    links = [link.href for link in pages.read_page(pages.NOTEBOOKS, page).companions]
    assert links == ["paper/worksheet-03b.pdf", "teacher/lesson-03b"]

    main(["lessons", str(tmp_path / "out")])
    notebook = nbformat.read(tmp_path / "out/lesson-03b.ipynb", 4)
    nbformat.validate(notebook)
    exec("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"), names := {})
    assert repr(names["desk"]) == "Lesson 3b: How often do three dice score?"
    assert [cell.id for cell in notebook.cells[3::2]] == list(STEPS)

    works = {number: collecting.work_in(handin.page(Work(builtin.find(number)))) for number in ("100", "3b", "11", "4")}
    assert list(dict.fromkeys(row[0] for row in collecting.rows(works)))[1:] == ["3b", "4", "11", "100"]
