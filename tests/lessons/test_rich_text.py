import re

import pytest

from folkwidgets.app.markdown_formulas import typeset
from folkwidgets.drawing.paper.flow import MARGIN, Sheet
from folkwidgets.drawing.paper.marks import BODY, Words
from folkwidgets.drawing.paper.pdf_file import printed
from folkwidgets.drawing.paper.rich_lines import rich_lines
from folkwidgets.lessons import Choice, Lesson, Prediction, Question, builtin, handin
from folkwidgets.lessons.answers import answers
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.rich_text import rich, rich_html
from folkwidgets.lessons.work import Work
from folkwidgets.printing import key, worksheet
from folkwidgets.tallies import recordings
from folkwidgets.widgets.markup import as_html
from folkwidgets.widgets.scene import el, tree
from folkwidgets.words import formula_signs, speaking
from folkwidgets.words.markup import Span, plain, spans


def lesson_of(*parts):
    guess = Prediction("guess", "Is it **likely**?", [r"$\frac12$", "*No*"])
    steps = {"predict": [guess], "calculate": parts}
    return Lesson(number="x", question="Why?", idea="", ages=(11, 14), recordings=[recordings.sticks()], steps=steps)


def drawn(part, work):
    return as_html(tree(el("div", part.draw(Card(part, work, {})))), lambda _name: {})


def test_a_formula_is_mathml_and_text_stays_text():
    html = rich_html(r"<i> **a** $\frac{1}{x^2}\text{<u>}$")
    assert '<mfrac><mn>1</mn><msup><mi mathvariant="normal">x</mi><mn>2</mn></msup></mfrac>' in html
    assert "<strong><span>a</span></strong>" in html
    assert "<i>" not in html
    assert "<u>" not in html
    assert rich("$5 and $6") == "$5 and $6"


def test_a_pupils_answer_is_shown_as_typed_before_a_hint():
    question = Question("q", "?", 7, "number", hint="Try $2^3$.")
    work = Work(lesson_of(question))
    work.parts["q"] = {"attempts": ["2*3"]}
    html = drawn(question, work)
    assert "Not 2*3. Try " in html
    assert html.count("<msup>") == 1


@pytest.mark.parametrize("name", ["*Stars*", "$x$", "$", "*", "**", "a\\", r"$\frac12$"])
def test_a_name_in_a_working_is_not_markup(name):
    def words(work):
        return f"{work.group_name(0)} {work.name} {work.parts['q']['draft']} has $x^2$ **now**"

    question = Question("q", "?", 7, "count", hint=words, working=words, slips=lambda work: {1: words(work)})
    work = Work(lesson_of(question))
    work.name = work.groups[0].name = name
    work.parts["q"] = {"attempts": [], "draft": name}
    worked = question.worked(work)
    for text in (worked.hint, worked.working, worked.slips[0][1]):
        assert spans(text)[0] == Span(f"{name} {name} {name} has ")
        assert plain(text).endswith("has x² now")


def test_the_hand_in_file_sets_the_prompt_and_keeps_the_answer_plain():
    choice = Choice("c", r"Which is $\sqrt4$?", [(r"$\frac42$", ""), ("**3**", "")], 0)
    work = Work(lesson_of(choice))
    work.parts = {"guess": {"hands": [1, 0], "locked": True}, "c": {"picked": [1, 0]}}
    page = handin.page(work).decode()
    assert all(each in page for each in ("<msqrt>", ".fw-formula", "<p>1/2</p>", "3 → 4/2"))


@pytest.mark.parametrize("code", ["en", "fr"])
def test_every_formula_of_our_lessons_is_understood(code):
    with speaking(code):
        lessons = [builtin.find(number) for number in builtin.numbers()]
        texts = [text for lesson in lessons for text in (lesson.aim, *lesson.notes, *sum(lesson.misconceptions, ()))]
        texts += [part.prompt for lesson in lessons for part in lesson.parts]
        for worked in (answer.worked for lesson in lessons for answer in answers(lesson)):
            texts += [worked.result, worked.working, worked.hint, *sum(worked.slips, ())]
    assert sum(bool(span.formula) for text in texts for span in spans(text)) > 50
    assert [text for text in texts if re.search(r"[$\\{}]", plain(text))] == []


def test_on_paper_a_fraction_is_stacked_and_makes_its_line_taller():
    (line,) = rich_lines(r"It is $\frac{1}{6}$ or *less*.", BODY, 400)
    words = {mark.text.strip(): mark for mark in line.marks if isinstance(mark, Words)}
    assert 0 < words["1"].y < words["It is"].y < words["6"].y < line.height
    assert line.height > BODY.leading
    assert words["less"].style.italic


@pytest.mark.filterwarnings("error:Glyph")
def test_every_sign_prints_and_long_formulas_stay_on_the_page():
    every = " ".join(f"$x\\{name} y$" for name in formula_signs.SIGNS)
    long = "$" + "+".join(["x^2"] * 90) + "$ ${" + "+".join(["y"] * 90) + "}$"
    lesson = lesson_of(Question("q", f"{every} **{every}** {long}", 1, "count", working=long))
    sheet = Sheet(595, 842, "x")
    worksheet.write(sheet, lesson)
    key.write(sheet, lesson)
    words = [mark for page in sheet.pages() for mark in page.marks if isinstance(mark, Words)]
    assert max(mark.x for mark in words) < 595 - MARGIN
    assert not any("\\" in mark.text or "*" in mark.text for mark in words)
    assert printed(sheet.pages(), "x").startswith(b"%PDF")


def test_markdown_gets_mathml_outside_code_only():
    untouched = "`$x$` costs $5 or $6, $\\foo$\n\n```\n$y$\n```\n"
    assert typeset(untouched) == untouched
    html = typeset(r"Take $a_1 * [b]_2$ and $$\frac12$$")
    assert html.count("<msub>") == 2
    assert "<mfrac>" in html
    assert not set(html) & set("$*_[")
