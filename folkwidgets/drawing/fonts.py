"""Fonts for users' text, which may be in a script that matplotlib's own font lacks."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from matplotlib import font_manager, rc_context

_FALLBACKS = (
    *("Malgun Gothic", "Microsoft YaHei", "Segoe UI Symbol", "Nirmala UI"),
    *("Apple SD Gothic Neo", "AppleGothic", "Hiragino Sans", "Arial Unicode MS"),
    *("Noto Sans CJK KR", "Noto Sans CJK JP", "NanumGothic", "Droid Sans Fallback", "Unifont"),
)


@cache
def families() -> list[str]:
    installed = set(font_manager.get_font_names())
    return ["DejaVu Sans", *(name for name in _FALLBACKS if name in installed)]


@contextmanager
def any_script() -> Iterator[None]:
    """Draw and save inside this. A `$` stays a `$`, and a letter that no installed font has becomes a box."""
    with rc_context({"font.family": families(), "text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=r"Glyph \d+ .* missing from")
        yield
