"""Fonts for users' text, which may be in a script that matplotlib's own font lacks."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any, ParamSpec

from matplotlib import font_manager, rc_context
from matplotlib.artist import Artist
from matplotlib.text import Text

from folkwidgets.words.language import all_languages, fallback, language, speaking

_P = ParamSpec("_P")

_FALLBACKS = (
    *("Malgun Gothic", "Microsoft YaHei", "Segoe UI Symbol", "Nirmala UI"),
    *("Apple SD Gothic Neo", "AppleGothic", "Hiragino Sans", "Arial Unicode MS"),
    *("Noto Sans CJK KR", "Noto Sans CJK JP", "NanumGothic", "Droid Sans Fallback", "Unifont"),
)


@cache
def families() -> list[str]:
    installed = set(font_manager.get_font_names())
    return ["DejaVu Sans", *(name for name in _FALLBACKS if name in installed)]


@cache
def _letters(family: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(font_manager.findfont(family)).get_charmap())


def _can_write(text: str, fonts: list[str]) -> bool:
    return all(letter.isascii() or any(ord(letter) in _letters(font) for font in fonts) for letter in text)


@contextmanager
def legible(figure: Artist) -> Iterator[None]:
    """Words put on a figure or axes inside this get a font for their script, or else are in the fallback language."""
    code = language()
    with speaking(code if _can_write(all_languages()[code], families()) else fallback(code)):
        yield
    own, *others = families()
    for text in figure.findobj(Text):
        if not _can_write(text.get_text(), [own]):
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *others])))


def legibly(draw: Callable[_P, None]) -> Callable[_P, None]:
    """`legible`, for a function that draws on its `ax`."""

    @wraps(draw)
    def drawing(*arguments: _P.args, **options: _P.kwargs) -> None:
        ax: Any = arguments[0] if arguments else options.get("ax")
        with legible(ax):
            draw(*arguments, **options)

    return drawing


@contextmanager
def any_script() -> Iterator[None]:
    """Draw and save inside this. A `$` stays a `$`, and a letter that no installed font has becomes a box."""
    with rc_context({"font.family": families(), "text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=r"Glyph \d+ .* missing from")
        yield
