"""The language of everything shown, and its way of writing numbers and lists."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import SupportsFloat

from folkwidgets.listing import visible_in
from folkwidgets.words.catalogue import LOCALE, Catalogue
from folkwidgets.words.notebook import notebook_languages
from folkwidgets.words.particles import with_particles

ENGLISH = "en"

_chosen: str | None = None
_spoken: ContextVar[str | None] = ContextVar("language", default=None)
_PACKAGE = Path(__file__).parent.parent
_added: list[Path] = []


class You(str):
    """The name of a lone person against the computer. A sentence with it in a blank may have a wording of its own."""


def add_catalogues(locale: Path) -> None:
    """Also read `locale`/CODE/*.po, as for an installed game. Where both have a message, the package's own wins."""
    if locale not in _added and locale.is_dir():
        _added.append(locale)
        _catalogue.cache_clear()


def catalogue_folders(code: str) -> list[Path]:
    """Where the package keeps a language: with each game, with each lesson, and here."""
    beside = (
        found for parent in ("games", "lessons/builtin") for found in visible_in(_PACKAGE / parent, f"*/locale/{code}")
    )
    return [*sorted(beside), LOCALE / code]


def languages() -> dict[str, str]:
    """The languages that have everything, lessons too: each one's code and its name for itself, English first."""
    return {code: name for code, name in all_languages().items() if fallback(code) == code}


def fallback(code: str) -> str:
    """The language of the pages that a partial language lacks. A whole language is its own."""
    named = _catalogue(code).fields.get("Fallback", code)
    if named not in _codes() or _catalogue(named).fields.get("Fallback", named) != named:
        raise ValueError(f"The X-Fallback of {code!r} must name a language that has everything, not {named!r}.")
    return named


def notice(code: str, fallen_back: bool = False) -> str:
    """What a language says on each of its own pages, if anything, or on one that is in its fallback."""
    return _catalogue(code).fields.get("Fallback-Notice" if fallen_back else "Notice", "")


def declared(field: str) -> str:
    """What the language in use says in its header's X-`field`, if anything."""
    return _catalogue(language()).fields.get(field, "")


def all_languages() -> dict[str, str]:
    """As `languages`, with the partial ones."""
    names = {}
    for code in _codes():
        with speaking(code):
            name = pgettext("the name of your language, in your language", "English")
        names[code] = name if code == ENGLISH or name != "English" else code
    return names


def language() -> str:
    """The code of the language in use, such as "fr".

    >>> language()
    'en'
    """
    return _spoken.get() or _chosen or _default(os.environ.get("FOLKWIDGETS_LANG", ""))


def set_language(code: str) -> None:
    """Show widgets and figures in this language from now on, such as "fr". One on show changes at its next move.

    >>> from folkwidgets import Dice
    >>> set_language("fr")
    >>> Dice(1)
    Le dé montre 1.
    >>> set_language("en")
    """
    global _chosen
    _chosen = _checked(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language inside the block, in this thread or task alone."""
    token = _spoken.set(_checked(code))
    try:
        yield
    finally:
        _spoken.reset(token)


def _(message: str, /, **values: object) -> str:
    """Translate a message, then fill its {blanks}. Users' text goes in a blank, where braces mean nothing."""
    return pgettext("", message, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """As `_`, for English words that need another translation here than elsewhere."""
    catalogue = _catalogue_with(context, message)
    translated = catalogue.translate(message, context or _person(catalogue, message, values))
    return _filled(translated, values) if values else translated


def ngettext(one: str, several: str, n: int, /, **values: object) -> str:
    catalogue = _catalogue_with("", one)
    return _filled(catalogue.translate_plural(one, several, n, _person(catalogue, one, values)), {"n": n, **values})


def _filled(translated: str, values: dict[str, object]) -> str:
    return with_particles(translated, values).format(**values)


def _catalogue_with(context: str, message: str) -> Catalogue:
    """What a partial language lacks comes from its fallback, with that language's plural rule."""
    own = _catalogue(language())
    return own if (context, message) in own.forms or not own.fields else _catalogue(fallback(language()))


def _person(catalogue: Catalogue, message: str, values: dict[str, object]) -> str:
    """The context of a message's wording for "You", if it needs and has one."""
    contexts = (f"you as {blank}" for blank, value in values.items() if isinstance(value, You))
    return next((context for context in contexts if (context, message) in catalogue.forms), "")


def number(value: SupportsFloat, digits: int = 0) -> str:
    # A half rounds up, as pupils are taught: 6.25 is 6.3. Python would round it to the even digit.
    whole, _point, decimals = f"{float(value) * (1 + 1e-15):.{digits}f}".replace("-", "−").partition(".")
    return _("{whole}.{decimals}", whole=whole, decimals=decimals) if decimals else whole


def percent(share: SupportsFloat, digits: int = 0) -> str:
    return _("{number}%", number=number(100 * float(share), digits))


def listed(things: Iterable[object]) -> str:
    """As in "1, 3 and 6"."""
    *first, last = [thing if isinstance(thing, You) else str(thing) for thing in things] or [""]
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


@cache
def _codes() -> tuple[str, ...]:
    return (ENGLISH, *sorted({file.parent.name for file in visible_in(LOCALE, "*/*.po")} - {ENGLISH}))


@cache
def _catalogue(code: str) -> Catalogue:
    return Catalogue(*(locale / code for locale in _added), *catalogue_folders(code))


def _checked(code: str) -> str:
    if code not in _codes():
        raise ValueError(f"There is no language {code!r}. Choose from: {', '.join(_codes())}.")
    return code


@cache
def _default(setting: str) -> str:
    if setting:
        try:
            return _checked(setting)
        except ValueError as error:
            warnings.warn(f"FOLKWIDGETS_LANG is ignored. {error}", stacklevel=1)
    return next((code for code in notebook_languages() if code in _codes()), ENGLISH)
