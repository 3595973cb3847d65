"""The site's pages for teachers: one that anyone may read, and those that hold the answers."""

from folkwidgets.app.pages import Link, Page
from folkwidgets.app.server import guide
from folkwidgets.app.server.pdf_queue import PAPERS
from folkwidgets.app.site.writer import Writer
from folkwidgets.printing import is_key
from folkwidgets.words import _, language


def write_one_screen(writer: Writer) -> None:
    """It has no answers, so every site has it."""
    handouts = {
        card.stem: {name: title for name, title in guide.sheets(card.lesson).items() if not is_key(name)}
        for card in writer.cards()
    }
    text = guide.words()
    page = Page(str(text["teach_together"]), companions=[Link(_("Worked answers"), "teacher/index.html")] * writer.keys)
    shared = {"text": text, "papers": PAPERS, "paper_folder": "paper/"}
    writer.page("one-screen.html", "site/one_screen", page, handouts=handouts, sheets=guide.game_sheets(), **shared)


def write_keys(writer: Writer) -> None:
    public = _("These pages hold the answers. Anyone who has this site’s address can read them.")
    shared = {"text": guide.words() | {"private": public}, "papers": PAPERS}
    writer.page("teacher/index.html", "teachers", Page(_("For teachers")), sheets=guide.game_sheets(), **shared)
    for card in writer.cards():
        links = [Link(_("All lessons"), "index.html"), Link(_("Pupils’ page"), f"../{card.stem}.ipynb")]
        page = Page(_("For teachers: {lesson}", lesson=card.label), companions=links)
        answers, sheets = guide.answer_cards(card.lesson.number, language()), guide.sheets(card.lesson)
        writer.page(f"teacher/{card.stem}.html", "guide", page, card=card, answers=answers, sheets=sheets, **shared)
