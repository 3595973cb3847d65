"""The handlers of the teacher's pages and of the PDFs. None needs a kernel."""

import asyncio
from pathlib import PurePosixPath

from tornado.web import HTTPError

from folkwidgets.app import guide
from folkwidgets.app.handlers import Handler, Translated
from folkwidgets.app.pages import Link, Page
from folkwidgets.app.press import PAPERS, usual_paper
from folkwidgets.app.rendering import html
from folkwidgets.app.shelf import cards
from folkwidgets.lessons import paper
from folkwidgets.words import _, language


class Entrance(Handler):
    def get(self) -> None:
        self._lead_to("teacher/")


class TeacherPage(Translated):
    async def _send(self, name: str) -> None:
        self._require_teacher()
        self.set_header("Cache-Control", "no-store")
        base_url, stem = self.settings["base_url"], name.removeprefix("teacher/")
        shared = {"text": guide.words(), "papers": PAPERS}
        if not stem:
            self.write(html("teachers", Page(_("For teachers")), base_url, sheets=guide.game_sheets(), **shared))
        elif card := next((card for card in cards(language()) if card.stem == stem), None):
            # Some answers take a solver a moment.
            answers = await asyncio.to_thread(guide.answers, card.lesson.number, language())
            links = [Link(_("All lessons"), "./"), Link(_("Pupils’ page"), f"../{stem}.ipynb")]
            page = Page(_("For teachers: {lesson}", lesson=card.label), companions=links)
            self.write(html("guide", page, base_url, card=card, answers=answers, sheets=guide.sheets(stem), **shared))
        else:
            raise HTTPError(404)


class Printout(Translated):
    async def _send(self, name: str) -> None:
        sheet = PurePosixPath(name).stem
        size = self.get_query_argument("paper", usual_paper(self.request.headers.get("Accept-Language", "")))
        if sheet not in paper.names() or size not in PAPERS:
            raise HTTPError(404)
        if paper.is_key(sheet):
            self._require_teacher()
        pdf = await self.settings["press"].pdf(sheet, size)
        self.set_header("Content-Type", "application/pdf")
        self.set_header("Content-Disposition", f'inline; filename="{sheet}-{language()}-{size}.pdf"')
        self.set_header("Cache-Control", "no-store")
        self.write(pdf)
