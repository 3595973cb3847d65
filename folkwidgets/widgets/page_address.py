"""Where a page is, and where its links should lead. static/links.js reports the one and keeps the other."""

import ipaddress
import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlsplit

from folkwidgets.play.files import BadFile
from folkwidgets.widgets.scene import Message
from folkwidgets.words import _, all_languages, language

FORMAT = 1
LONGEST = 300


class PageAddress:
    def __init__(self, send: Callable[[dict[str, Any]], object]) -> None:
        self._send = send
        self.here = ""
        """The page's own address, once the browser has said."""
        self.on_site = False
        """Whether the page is part of the static site, and not a server's."""
        self.published = ""
        """The root of the static site, as the teacher gave it."""

    def hear(self, message: Message) -> None:
        here = message.get("address")
        usable = isinstance(here, str) and len(here) <= 2000 and re.fullmatch(r"https?://[!-~]+", here)
        self.here, self.on_site = str(here) if usable else "", message.get("site") is True
        with suppress(TypeError, ValueError, KeyError, AttributeError, BadFile):
            kept = json.loads(message.get("published", "")[: 2 * LONGEST])
            if kept["format"] == FORMAT and not self.on_site:
                self.published = site_root(kept["address"])

    def publish(self, typed: str) -> None:
        self.published = site_root(typed)
        self._send({"published": json.dumps({"format": FORMAT, "address": self.published})})

    def from_home(self, page: str) -> str:
        """The address at which a pupil at home finds this page, such as "lesson-01". Empty if none is known."""
        if self.on_site:
            return self.here
        return self.published and f"{self.published}{language()}/{page}.html"


def site_root(typed: str) -> str:
    """From the address of the site or of any page in it, or BadFile."""
    text = re.split("[?#]", typed.strip(), maxsplit=1)[0]
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise BadFile(_not_an_address()) from error
    named = re.fullmatch(r"[\w-]+(\.[\w-]+)+|localhost", name)
    if parts.scheme not in ("http", "https") or not named or "@" in parts.netloc or not text.isprintable():
        raise BadFile(_not_an_address())
    if parts.path.endswith(".ipynb"):
        raise BadFile(_("That is a page of the server. Give the address at which you published the site."))
    folder = re.sub(rf"(/({'|'.join(all_languages())}))?/[^/]*\.html$", "", parts.path[:LONGEST]).rstrip("/")
    root = f"{parts.scheme}://{name}{f':{port}' if port else ''}{quote(folder, safe='/%~@:+,=', errors='replace')}/"
    if len(root) > LONGEST:
        raise BadFile(_("This address is too long."))
    return root


def _not_an_address() -> str:
    return _("That is not a web address. Open the site, and copy its address from the browser.")


def is_local(address: str) -> bool:
    """Whether it can be reached only from this computer or its own network."""
    try:
        name = urlsplit(address).hostname or ""
    except ValueError:
        return False
    with suppress(ValueError):
        return not ipaddress.ip_address(name).is_global
    return "." not in name or name.endswith((".local", ".localhost", ".lan", ".internal"))
