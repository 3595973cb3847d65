"""The image of a `Picture`: drawn by matplotlib, kept on disk for a server's pages, and bundled for a static site."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeAlias

from folkwidgets.atomic import write_whole
from folkwidgets.classroom.visit import this_visit
from folkwidgets.drawing import palette
from folkwidgets.lessons.parts.trials import described
from folkwidgets.listing import visible_in
from folkwidgets.settings import data_folder
from folkwidgets.words import _, language

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Drawing: TypeAlias = Callable[["Axes"], object]

BUNDLED = "folkwidgets/lessons/parts/pictures"
_INCHES = (4.4, 3.0)
"""Small, so that matplotlib's usual type can be read on a phone."""
_DOTS_AN_INCH = 240

_drawing = Lock()  # matplotlib is not thread-safe.


class NotDrawnError(Exception):
    """Its text is for the screen."""


def file_name(lesson: str, key: str) -> str:
    return f"{sha256(repr((lesson, key, language())).encode()).hexdigest()[:16]}.webp"


def image(lesson: str, key: str, drawing: Drawing) -> bytes:
    if not _has_matplotlib():
        try:
            return (Path(__file__).parent / "pictures" / file_name(lesson, key)).read_bytes()
        except OSError:
            raise NotDrawnError(_("This picture could not be drawn when the site was built.")) from None
    return _kept(file_name(lesson, key), drawing) if this_visit() else drawn(drawing)


@lru_cache(maxsize=1)
def _has_matplotlib() -> bool:
    try:
        return find_spec("matplotlib") is not None
    except ImportError:
        return False


@lru_cache(maxsize=32)
def _kept(name: str, drawing: Drawing) -> bytes:
    """One pupil's kernel draws it, and the rest are spared matplotlib until a file beside the lesson's changes."""
    try:
        source = Path(getattr(drawing, "func", drawing).__code__.co_filename)
        beside = [(each, each.stat().st_mtime_ns) for each in visible_in(source.parent, "*") if each.is_file()]
        edition, file = repr((source.read_bytes(), beside)).encode(), data_folder() / "drawings" / "lessons" / name
    except (AttributeError, OSError):
        return drawn(drawing)
    with suppress(OSError):
        seal, _newline, kept = file.read_bytes().partition(b"\n")
        if seal == _seal(edition, kept):
            return kept
    fresh = drawn(drawing)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, _seal(edition, fresh) + b"\n" + fresh)
    return fresh


def _seal(edition: bytes, kept: bytes) -> bytes:
    return sha256(edition + kept).hexdigest().encode()


def drawn(drawing: Drawing) -> bytes:
    """As WebP, in the language in use."""
    if isinstance(result := _drawn(drawing, language()), str):
        raise NotDrawnError(_("This picture could not be drawn: {error}", error=result))
    return result


@lru_cache(maxsize=32)
def _drawn(drawing: Drawing, _language: str) -> bytes | str:
    """Or what went wrong, which is kept too: a page is drawn again at every press."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    from folkwidgets.drawing.fonts import any_script

    with _drawing, any_script(), rc_context(_look()), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # A kernel would print them on the pupil's page.
        figure = Figure(figsize=_INCHES, layout="constrained")
        ax = figure.add_subplot()
        empty = len(ax.get_children())
        try:
            drawing(ax)
            if figure.axes == [ax] and len(ax.get_children()) == empty:
                return _("its function drew nothing on the Axes that it was given.")
            figure.savefig(file := BytesIO(), format="webp", dpi=_DOTS_AN_INCH, pil_kwargs={"lossless": True})
        except (Exception, SystemExit) as error:
            return described(error)
    return file.getvalue()


def _look() -> dict[Any, Any]:
    from matplotlib.rcsetup import cycler

    colours = [palette.LIGHT_WOOD, palette.INDIGO, palette.VERMILION, palette.FELT, palette.GOLD, palette.DARK_WOOD]
    return {
        **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], palette.INK),
        **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
        "axes.prop_cycle": cycler(color=colours),
        "axes.titlesize": 10,
        "text.parse_math": True,  # The labels are the author's code, and no pupil's text.
        "savefig.bbox": None,
    }
