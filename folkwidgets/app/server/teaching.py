"""The handlers of the teacher's pages and of the PDFs. None needs a kernel."""

import asyncio
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile

from tornado.http1connection import HTTP1Connection
from tornado.web import HTTPError, stream_request_body

from folkwidgets import printing
from folkwidgets.app.handed_in import LARGEST_ZIP
from folkwidgets.app.lesson_pages import lesson_on
from folkwidgets.app.pages import Link, Page
from folkwidgets.app.server import guide, marking, own_lessons
from folkwidgets.app.server.handlers import Handler, Translated
from folkwidgets.app.server.lesson_cards import cards
from folkwidgets.app.server.pdf_queue import PAPERS, usual_paper
from folkwidgets.app.server.rendering import html
from folkwidgets.lessons import lesson_list
from folkwidgets.play.files import MEGABYTE
from folkwidgets.widgets import binder_notice
from folkwidgets.words import _, fallback, language, speaking

_UPLOAD_SECONDS = 300


class Entrance(Handler):
    def get(self) -> None:
        self._lead_to("teacher/")


@stream_request_body
class TeacherPage(Translated):
    def initialize(self) -> None:
        self._upload = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115 - It lasts as long as the request.

    async def prepare(self) -> None:
        """Runs before the body is read. Only the teacher may send more than the server's small limit."""
        await super().prepare()
        connection = self.request.connection
        if self.request.method == "POST" and self._is_teacher and isinstance(connection, HTTP1Connection):
            connection.set_max_body_size(LARGEST_ZIP)
            connection.set_body_timeout(_UPLOAD_SECONDS)

    def data_received(self, chunk: bytes) -> None:
        if not self._upload.closed:
            self._upload.write(chunk)

    def on_finish(self) -> None:
        self._upload.close()

    async def _send(self, name: str) -> None:
        self._require_teacher()
        self.set_header("Cache-Control", "no-store")
        base_url, stem = self.settings["base_url"], name.removeprefix("teacher/")
        shared = {"text": guide.words(), "papers": PAPERS, "has_key": self.settings["access"].has_key}
        await (own_lessons.tried(lesson_on(f"{stem}.ipynb")) if stem else own_lessons.all_tried())
        if not stem:
            shared |= {"broken": lesson_list.broken(wait=False), "folder": lesson_list.folder()}
            shared |= {"sheets": guide.game_sheets(), "marking": marking.for_script()}
            shared["no_joining"] = binder_notice.sentences() if self.settings["site"].on_binder else None
            self.write(html("teachers", Page(_("For teachers")), base_url, **shared))
        elif card := next((card for card in cards(language()) if card.stem == stem), None):
            # Some answers take a solver a moment.
            answers = await asyncio.to_thread(guide.answer_cards, card.lesson.number, language())
            links = [Link(_("All lessons"), "./"), Link(_("Pupils’ page"), f"../{stem}.ipynb")]
            page = Page(_("For teachers: {lesson}", lesson=card.label), companions=links)
            self.write(
                html("guide", page, base_url, card=card, answers=answers, sheets=guide.sheets(card.lesson), **shared)
            )
        else:
            raise HTTPError(404)

    async def post(self, path: str) -> None:
        """The index marks one file or zip at a time."""
        self._require_teacher()
        if not path.endswith("/"):
            raise HTTPError(405)
        self.set_header("Cache-Control", "no-store")
        with speaking(fallback(self._language())):
            name, alone = self.get_query_argument("file", ""), self.get_query_argument("alone", "") == "true"
            async with self.settings.setdefault("marking", asyncio.Lock()):  # One zip in memory at a time.
                self._upload.seek(0)
                self.write(await asyncio.to_thread(marking.marked, name, self._upload, alone))


class NewKey(Handler):
    """The new key goes to the terminal and to this browser's cookie, never onto a page."""

    def get(self) -> None:
        self._require_key()
        with speaking(fallback(self._language())):
            why = _(
                "Do this if someone else may have seen your link. Every other browser will need the new one. "
                "Rooms and their codes stay as they are."
            )
            self._write(_("Replace the teacher’s key"), why, confirm=_("Replace it"))

    async def post(self) -> None:
        self._require_key()
        access = self.settings["access"]
        with speaking(fallback(self._language())):
            access.replace_key(self)
        print(_("For the teacher only: {link}", link=access.link(f"{self.settings['site'].url()}teacher/")), flush=True)
        await self.settings["kernel_manager"].end_teachers()
        with speaking(fallback(self._language())):
            why = _("This browser has it already. The new link is in the window where you started Folkwidgets.")
            self._write(_("The key is replaced"), why)

    def _require_key(self) -> None:
        self._require_teacher()
        if not self.settings["access"].has_key:
            raise HTTPError(404)

    def _write(self, title: str, why: str, confirm: str = "") -> None:
        self.set_header("Cache-Control", "no-store")
        page = Page(title, companions=[Link(_("For teachers"), "./")])
        self.write(html("key", page, self.settings["base_url"], why=why, confirm=confirm))


class Printout(Translated):
    async def _send(self, name: str) -> None:
        sheet = PurePosixPath(name).stem
        size = self.get_query_argument("paper", usual_paper(self.request.headers.get("Accept-Language", "")))
        number = printing.lesson_of(sheet)
        if not (number or sheet in printing.game_sheets()) or size not in PAPERS:
            raise HTTPError(404)
        if printing.is_key(sheet):
            self._require_teacher()
        await own_lessons.tried(number)
        pdf = await self.settings["pdfs"].pdf(sheet, size, lesson_list.others().get(number or ""))
        self.set_header("Content-Type", "application/pdf")
        self.set_header("Content-Disposition", f'inline; filename="{sheet}-{language()}-{size}.pdf"')
        self.set_header("Cache-Control", "no-store")
        self.write(pdf)
