"""What the server answers, besides Voila's kernel connections and scripts."""

import asyncio
import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from tornado.web import HTTPError, RequestHandler

from folkwidgets.app.accepted import accepted_language
from folkwidgets.app.devices import keep_device
from folkwidgets.app.kernels import GRACE_SECONDS, PageKernels
from folkwidgets.app.pages import FALLBACK_LANGUAGE, Page, find_page, frame_words, read_page
from folkwidgets.app.rendering import Renderer, html, notebook_renderer
from folkwidgets.app.rooms import member, seated_at
from folkwidgets.classroom.store import Refused, Store
from folkwidgets.classroom.visit import Visit
from folkwidgets.drawing.sprites import NAMES, sprite
from folkwidgets.words import _, language, languages, speaking

# A page must be sent while its kernel still waits for it.
_DEADLINE_SECONDS = GRACE_SECONDS - 20
_LANGUAGE_COOKIE = "folkwidgets-language"


class Handler(RequestHandler):
    """What all our pages share: their language, the key's exchange, and their errors."""

    def prepare(self) -> None:
        self.settings["access"].exchange(self)

    @cached_property
    def _device(self) -> str:
        return keep_device(self)

    @property
    def _store(self) -> Store:
        store: Store = self.settings["store"]()
        return store

    @property
    def _is_teacher(self) -> bool:
        return bool(self.settings["access"].is_teacher(self))

    def _require_teacher(self) -> None:
        if not self._is_teacher:
            raise HTTPError(403)

    def _language(self) -> str:
        """The first that we have of: the switch, the address, the switch last time, `--lang`, and the browser's."""
        wishes = [
            self._switched_to(),
            self.request.path.removeprefix(self.settings["base_url"]).partition("/")[0],
            self.get_cookie(_LANGUAGE_COOKIE),
            self.settings["language"],
            accepted_language(self.request.headers.get("Accept-Language", ""), languages()),
        ]
        return next((code for code in wishes if code and code in languages()), FALLBACK_LANGUAGE)

    def _switched_to(self) -> str | None:
        return accepted_language(dict(parse_qsl(self.request.query)).get("lang", ""), languages())

    def _remember_switch(self) -> None:
        if code := self._switched_to():
            self.set_cookie(_LANGUAGE_COOKIE, code, path=self.settings["base_url"], expires_days=365, samesite="Lax")

    def _lead_to(self, name: str) -> None:
        """Send the visitor to a page in their language, with the rest of their query."""
        self._remember_switch()
        self.set_header("Cache-Control", "no-store")
        pairs = parse_qsl(self.request.query, keep_blank_values=True)
        query = urlencode([pair for pair in pairs if pair[0] != "lang"])
        self.redirect(f"{self.settings['base_url']}{self._language()}/{name}{'?' if query else ''}{query}")

    def write_error(self, status_code: int, **details: Any) -> None:
        self._remember_switch()
        with speaking(self._language()):
            if status_code == 403:
                title = _("This page is for the teacher")
                why = _(
                    "If that is you, look at the window where you started Folkwidgets, and open the link after "
                    "“For the teacher only”. This browser will then remember you."
                )
            elif status_code == 404:
                title, why = _("This one rolled off the table"), frame_words()["missing"]
            elif isinstance(refusal := details.get("exc_info", [None, None])[1], Refused):
                self.set_status(503)
                title, why = _("A bad throw"), str(refusal)
            else:
                title, why = _("A bad throw"), frame_words()["failed"]
            self.finish(html("error", Page(title), self.settings["base_url"], why=why))

    def head(self, *path: str) -> None:
        """Answer a proxy that asks whether we are up, with no kernel."""


class NotFound(Handler):
    def prepare(self) -> None:
        raise HTTPError(404)


class Sprite(Handler):
    def get(self, name: str) -> None:
        if name not in NAMES:
            raise HTTPError(404)
        self.set_header("Content-Type", "image/svg+xml")
        self.finish(sprite(name))


class Goodbye(Handler):
    """A page says that it is closing. It may say so twice, which Voila's own handler takes for an error."""

    async def post(self, kernel_id: str) -> None:
        await self.settings["kernel_manager"].end(kernel_id)
        self.set_status(204)


class Translated(Handler):
    """Something whose address starts with its language."""

    async def get(self, path: str) -> None:
        code, _slash, name = path.partition("/")
        if code not in languages() or self._switched_to():
            return self._lead_to(name)
        with speaking(code):
            return await self._send(name)

    async def _send(self, name: str) -> None:
        raise NotImplementedError


class NotebookPage(Translated):
    """Sends a notebook cell by cell, as it runs. A page that is only prose gets no kernel."""

    _visitor_left = False

    def on_connection_close(self) -> None:
        self._visitor_left = True

    async def _send(self, name: str) -> None:
        notebooks = Path(self.settings["voila"].root_dir)
        if not (file := find_page(notebooks, name)):
            raise HTTPError(404)
        page = read_page(notebooks, file)
        if page.for_teacher:
            self._require_teacher()
        # A kept copy would name a kernel that has ended.
        self.set_header("Cache-Control", "no-store")
        address, reachable = self.settings["site"].address(self.request)
        visit = Visit(self._device, address, reachable, teacher=self._is_teacher)
        if not page.for_teacher and (code := self.get_query_argument("room", "")):
            inside = await asyncio.to_thread(member, self._store, code, self._device)
            if not (inside and inside.ready and inside.page == name):
                return self._lead_to_door(code)
            visit, page = replace(visit, place=inside.place.id), replace(page, room=inside.strip())
        if code := self.get_query_argument("code", ""):
            if not (table := await asyncio.to_thread(seated_at, self._store, code, self._device)):
                return self._lead_to_door(code)
            visit = replace(visit, table=table)
        renderer = await notebook_renderer(file, page, self.request.query, self.settings)
        if page.has_code:
            await self._run(renderer, visit, folder=file.parent.relative_to(notebooks).as_posix())
        else:
            self.write(await renderer.generate_content_str())
        return None

    def _lead_to_door(self, code: str) -> None:
        """For an address that was passed on by a friend, or that the class has left behind."""
        self.redirect(f"{self.settings['base_url']}join/{quote(code[:40], safe='')}?lang={language()}")

    async def _run(self, renderer: Renderer, visit: Visit, folder: str) -> None:
        kernels: PageKernels = self.settings["kernel_manager"]
        environment = {**os.environ, **visit.as_environment(), "FOLKWIDGETS_LANG": language()}
        kernel_id = await kernels.start_for_page(folder, environment)
        sent = False
        try:
            pieces = renderer.generate_content_generator(kernel_id, kernels.get_kernel(kernel_id))
            async with asyncio.timeout(_DEADLINE_SECONDS) as deadline:
                async for piece, _resources in pieces:
                    self.write(piece)
                    self.flush()
                    # Voila takes the timeout for one failed cell, and would go on to the next.
                    if deadline.expired() or self._visitor_left:
                        return
            sent = True
        finally:
            if not sent:
                await kernels.end(kernel_id)
                renderer.hang_up()
