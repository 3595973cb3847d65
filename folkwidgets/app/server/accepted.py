"""Which of our languages a browser asks for."""

import re
from collections.abc import Collection

_WISH = re.compile(r"([a-z0-9-]+)(?:;q=([01](?:\.\d*)?))?")
_MOST_WISHES = 50


def accepted_language(header: str, offered: Collection[str]) -> str | None:
    """The best of `offered` for an Accept-Language header. `fr-CA` is met by `fr_CA`, or else by `fr`."""
    codes = {code.lower().replace("_", "-"): code for code in offered}
    parts = "".join(header.lower().split()).split(",")[:_MOST_WISHES]
    wishes = [(wish[1], float(wish[2] or 1)) for wish in map(_WISH.fullmatch, parts) if wish]
    for tag, weight in sorted(wishes, key=lambda wish: -wish[1]):
        if weight and (code := codes.get(tag) or codes.get(tag.partition("-")[0])):
            return code
    return None
