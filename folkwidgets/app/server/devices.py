"""A device is a browser that holds one of our cookies. Only a hash of the cookie is stored or passed on."""

import hashlib
import re
import secrets

from tornado.web import RequestHandler

COOKIE = "folkwidgets-device"
_ID = re.compile(r"[0-9a-f]{32}")
_DAYS = 400  # the most that browsers allow


def known_device(visit: RequestHandler) -> str | None:
    """None for a browser that sent no cookie."""
    held = visit.get_cookie(COOKIE) or ""
    return hashed(held) if _ID.fullmatch(held) else None


def keep_device(visit: RequestHandler) -> str:
    """Renew the browser's cookie, or give it one."""
    held = visit.get_cookie(COOKIE) or ""
    held = held if _ID.fullmatch(held) else secrets.token_hex(16)
    visit.set_cookie(COOKIE, held, path=visit.settings["base_url"], expires_days=_DAYS, httponly=True, samesite="Lax")
    return hashed(held)


def hashed(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]
