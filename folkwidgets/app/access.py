"""Who the teacher is. Every page and control that is the teacher's asks `Access.is_teacher`, and nothing else."""

import hmac
import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from tornado.web import RequestHandler

KEY_FILE = "teacher-key"
_KEY = re.compile(rb"[0-9a-f]{32}")
_COOKIE = "folkwidgets-teacher"
_COOKIE_DAYS = 365


class Access:
    def __init__(self, key: str | None) -> None:
        """With no key, every visitor is the teacher."""
        self._key = key

    @classmethod
    def kept_in(cls, folder: Path) -> "Access":
        """With the folder's key, or with a new one if it has none that is whole."""
        file = folder / KEY_FILE
        with suppress(FileNotFoundError):
            if _KEY.fullmatch(kept := file.read_bytes().strip()):
                with suppress(OSError):  # A memory stick may have no permissions to set.
                    file.chmod(0o600)
                return cls(kept.decode())
        key = secrets.token_hex(16)
        descriptor, draft = tempfile.mkstemp(dir=folder)  # which only its owner can read, from the start
        with os.fdopen(descriptor, "w", encoding="ascii") as written:
            written.write(key)
        Path(draft).replace(file)
        return cls(key)

    def link(self, address: str) -> str:
        """The address that makes a browser the teacher's, on its way to `address`."""
        return f"{address}?key={self._key}" if self._key else address

    def is_teacher(self, visit: RequestHandler) -> bool:
        return self._key is None or _same(visit.get_cookie(_COOKIE) or "", _cookie(self._key))

    def exchange(self, visit: RequestHandler) -> None:
        """If the address holds a key, right or wrong, answer with the same address less the key."""
        pairs = parse_qsl(visit.request.query, keep_blank_values=True)
        if (offered := dict(pairs).get("key")) is None:
            return
        if self._key and _same(offered, self._key):
            path = visit.settings["base_url"]
            visit.set_cookie(
                _COOKIE, _cookie(self._key), path=path, expires_days=_COOKIE_DAYS, httponly=True, samesite="Lax"
            )
        visit.set_header("Cache-Control", "no-store")
        visit.set_header("Referrer-Policy", "no-referrer")
        rest = urlencode([pair for pair in pairs if pair[0] != "key"])
        visit.redirect(f"{visit.request.path}?{rest}" if rest else visit.request.path, status=303)


def _cookie(key: str) -> str:
    """Made from the key, so it outlives a restart and dies with the key, but does not give the key away."""
    return hmac.new(key.encode(), b"cookie", "sha256").hexdigest()


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode())
