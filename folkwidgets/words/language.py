"""The language of everything shown, and its way of writing numbers and lists."""

import gettext
from collections.abc import Iterable
from typing import SupportsFloat

_catalogue = gettext.NullTranslations()


def _(message: str, /, **values: object) -> str:
    """Translate a message, then fill its {blanks}. Users' text goes in a blank, where braces mean nothing."""
    translated = _catalogue.gettext(message)
    return translated.format(**values) if values else translated


def ngettext(one: str, several: str, n: int, /, **values: object) -> str:
    return _catalogue.ngettext(one, several, n).format(n=n, **values)


def number(value: SupportsFloat, digits: int = 0) -> str:
    whole, _point, decimals = f"{float(value):.{digits}f}".replace("-", "−").partition(".")
    return _("{whole}.{decimals}", whole=whole, decimals=decimals) if decimals else whole


def percent(share: SupportsFloat, digits: int = 0) -> str:
    return _("{number}%", number=number(100 * float(share), digits))


def listed(things: Iterable[object]) -> str:
    """As in "1, 3 and 6"."""
    *first, last = [str(thing) for thing in things] or [""]
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last
