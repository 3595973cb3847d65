"""What all the server's own pages are built on."""

import secrets
from functools import cached_property
from types import TracebackType
from typing import Any
from urllib.parse import parse_qsl, urlencode

from tornado.web import HTTPError, RequestHandler

from folkwidgets.app.pages import FALLBACK_LANGUAGE, Page, frame_words
from folkwidgets.app.server import own_lessons
from folkwidgets.app.server.accepted import accepted_language
from folkwidgets.app.server.devices import keep_device, known_device
from folkwidgets.app.server.hashed_assets import keep
from folkwidgets.app.server.rate_limit import Wait
from folkwidgets.app.server.rendering import html
from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.store import Store
from folkwidgets.drawing.sprites import NAMES, sprite
from folkwidgets.lessons.lesson_list import Broken
from folkwidgets.play.files import is_disk_full
from folkwidgets.words import _, all_languages, fallback, speaking

_LANGUAGE_COOKIE = "folkwidgets-language"
_NOT_READY_SECONDS = 10


class Handler(RequestHandler):
    """What all our pages share: their language, the key's exchange, and their errors."""

    async def prepare(self) -> None:
        """If the address holds a key, right or wrong, answer with the same address less the key."""
        pairs = parse_qsl(self.request.query, keep_blank_values=True)
        if (offered := dict(pairs).get("key")) is None:
            return
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        if not self._is_teacher:
            # Keys have a limiter of their own, so that wrong codes cannot hold the teacher up.
            limiter, device = self.settings["keys"], known_device(self) or secrets.token_hex()
            try:
                async with limiter.turn(device):
                    if not self.settings["access"].admit(self, offered):
                        limiter.slip(device)
            except Wait as wait:
                raise HTTPError(429) from wait
        rest = urlencode([pair for pair in pairs if pair[0] != "key"])
        self.redirect(f"{self.request.path}?{rest}" if rest else self.request.path, status=303)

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
            accepted_language(self.request.headers.get("Accept-Language", ""), all_languages()),
        ]
        return next((code for code in wishes if code and code in all_languages()), FALLBACK_LANGUAGE)

    def _switched_to(self) -> str | None:
        return accepted_language(dict(parse_qsl(self.request.query)).get("lang", ""), all_languages())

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

    def log_exception(
        self, typ: type[BaseException] | None, value: BaseException | None, tb: TracebackType | None
    ) -> None:
        """What the page explains is no fault of the program's, and thirty tablets would repeat it at every poll."""
        if not _explained(value):
            super().log_exception(typ, value, tb)

    def write_error(self, status_code: int, **details: Any) -> None:
        self._remember_switch()
        if status_code == 403 and not self._is_teacher and (login := self.settings["access"].login(self)):
            self.redirect(login, status=303)
            return
        with speaking(self._language()):
            if status_code == 403:
                title = _("This page is for the teacher")
                why = _(
                    "If that is you, look at the window where you started Folkwidgets, and open the link after "
                    "“For the teacher only”. This browser will then remember you."
                )
            elif status_code == 429:
                self.set_header("Refresh", 5)
                title, why = _("A bad throw"), _("One moment, please. This page will try again by itself.")
            elif status_code == 404:
                title, why = _("This one rolled off the table"), frame_words()["missing"]
            elif why := _explained(details.get("exc_info", [None, None])[1]):
                self.set_status(503)
                title = _("A bad throw")
            else:
                title, why = _("A bad throw"), frame_words()["failed"]
            self.finish(html("error", Page(title, offered=all_languages()), self.settings["base_url"], why=why))

    def head(self, *path: str) -> None:
        """Answer a proxy that asks whether we are up, with no kernel."""


def _explained(error: BaseException | None) -> str:
    if is_disk_full(error):
        return _("The teacher’s computer has no disk space left. Free some, then try again.")
    return str(error) if isinstance(error, Refused) else ""


class NotFound(Handler):
    async def prepare(self) -> None:
        raise HTTPError(404)


class Sprite(Handler):
    async def get(self, name: str) -> None:
        if name not in NAMES:
            raise HTTPError(404)
        await keep(sprite(name), ".svg").send(self)


class Translated(Handler):
    """Something whose address starts with its language."""

    async def get(self, path: str) -> None:
        code, _slash, name = path.partition("/")
        if code not in all_languages() or self._switched_to():
            return self._lead_to(name)
        with speaking(self._shown_in(code, name)):
            try:
                return await self._send(name)
            except Broken as error:
                own_lessons.tell_terminal(error)
                return await self._say_not_ready(name, error)

    def _shown_in(self, code: str, name: str) -> str:
        return fallback(code)

    async def _say_not_ready(self, name: str, error: Broken | None) -> None:
        """Only the teacher is told why: it names a file, and may quote an answer."""
        self.set_status(503)
        self.set_header("Cache-Control", "no-store")
        if error and self._is_teacher:
            why = str(error)
        else:
            self.set_header("Refresh", _NOT_READY_SECONDS)
            why = _("Tell your teacher. This page will try again by itself.")
        self.write(html("error", Page(_("This lesson is not ready")), self.settings["base_url"], why=why))

    async def _send(self, name: str) -> None:
        raise NotImplementedError
