"""Who the teacher is. Every page and control that is the teacher's asks `Access.is_teacher`, and nothing else."""

import hmac
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado.web import RequestHandler

from folkwidgets.app.server.bookings import Bookings
from folkwidgets.atomic import write_whole
from folkwidgets.classroom.errors import Refused
from folkwidgets.play.files import why_failed
from folkwidgets.words import _

KEY_FILE = "teacher-key"
_KEY = re.compile(rb"[0-9a-f]{32}")
_COOKIE = "folkwidgets-teacher"
_COOKIE_DAYS = 365


class Access:
    def __init__(self, key: str | None, folder: Path | None = None) -> None:
        """With no key, every visitor is the teacher."""
        self._key, self._folder = key, folder

    @classmethod
    def kept_in(cls, folder: Path, afresh: bool = False) -> "Access":
        """With the folder's key, or with a new one if it has none that is whole."""
        file = folder / KEY_FILE
        with suppress(FileNotFoundError):
            if not afresh and _KEY.fullmatch(kept := file.read_bytes().strip()):
                with suppress(OSError):  # A memory stick may have no permissions to set.
                    file.chmod(0o600)
                return cls(kept.decode(), folder)
        return cls(_new_key(folder), folder)

    def link(self, address: str) -> str:
        """The address that makes a browser the teacher's, on its way to `address`."""
        return f"{address}?key={self._key}" if self._key else address

    def is_teacher(self, visit: RequestHandler) -> bool:
        return self._key is None or _same(visit.get_cookie(_COOKIE) or "", _cookie(self._key))

    def admit(self, visit: RequestHandler, offered: str) -> bool:
        """If the key is right, make this browser the teacher's."""
        if right := bool(self._key and _same(offered, self._key)):
            self._remember(visit)
        return right

    @property
    def has_key(self) -> bool:
        return self._key is not None

    def replace_key(self, visit: RequestHandler) -> None:
        """Every browser but this one stops being the teacher's."""
        assert self._folder
        self._key = _new_key(self._folder)
        self._remember(visit)

    # A key needs none of these five. A login that is kept elsewhere does: see `hub.Hub`.

    def login(self, visit: RequestHandler) -> str | None:
        """Where a visitor can show that they are the teacher, and then come back."""
        return None

    def expects(self, visit: RequestHandler) -> bool:
        """Whether this visitor is likely a teacher on their way in."""
        return False

    def routes(self) -> list[tuple[str, type[RequestHandler], dict[str, Any]]]:
        return []

    def note(self, visit: RequestHandler) -> None:
        """Called for each request that has been answered."""

    async def keep_up(self, bookings: Bookings) -> None:
        """Runs beside the server."""

    def _remember(self, visit: RequestHandler) -> None:
        assert self._key
        path = visit.settings["base_url"]
        visit.set_cookie(
            _COOKIE, _cookie(self._key), path=path, expires_days=_COOKIE_DAYS, httponly=True, samesite="Lax"
        )


def _new_key(folder: Path) -> str:
    key = secrets.token_hex(16)
    try:
        write_whole(folder / KEY_FILE, key.encode(), mode=0o600)
    except OSError as error:
        line = _("A new teacher’s key could not be saved in {folder}, so nothing has changed. {why}")
        raise Refused(line.format(folder=folder, why=why_failed(error))) from error
    return key


def _cookie(key: str) -> str:
    """Made from the key, so it outlives a restart and dies with the key, but does not give the key away."""
    return hmac.new(key.encode(), b"cookie", "sha256").hexdigest()


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode())
