"""Each face, piece and board as a standalone SVG: drawn once by matplotlib, then kept in memory and on disk.

Importing matplotlib costs a page more than a second, so nothing here does until a drawing is missing.
"""

from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from folkwidgets.atomic import write_whole
from folkwidgets.game_list import Drawing, Game, each_game
from folkwidgets.listing import visible_in
from folkwidgets.settings import data_folder

COVER_SIZE = (300, 200, 5, False)
_COMMON = (
    *(f"die-{face}" for face in (1, 2, 3, 4, 5, 6, "blank")),
    *(f"bone-{face}" for face in ("dos", "creux", "i", "s")),
    *(f"coin-{face}" for face in ("heads", "tails")),
    *(f"stick-{side}{mark}" for mark in ("", "-marked") for side in ("flat", "round")),
    *(f"piece-{side}" for side in range(8)),
    *(f"chart-{part}" for part in ("grid", "bar", "chance")),
    "cover-throws",
    "cover-puzzles",
)

_BUNDLED = "bundled"

_drawing = Lock()  # matplotlib is not thread-safe, and a widget's callback may run on any thread.


def drawings_of(game: Game) -> dict[str, Drawing]:
    return {**game.drawings, f"cover-{game.name}": Drawing(game.cover, *COVER_SIZE)}


def names() -> tuple[str, ...]:
    return (*_COMMON, *(name for game in each_game() for name in drawings_of(game)))


if TYPE_CHECKING:
    NAMES: tuple[str, ...]
else:

    def __getattr__(name):
        """`NAMES` reads the entry points, which a page need not pay for."""
        if name != "NAMES":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return names()


def owner(name: str) -> Game | None:
    """The game that draws this sprite, or None for a common one."""
    if name in _COMMON:
        return None
    for game in each_game():
        if name in drawings_of(game):
            return game
    raise ValueError(f"There is no sprite named {name!r}. The names are: {', '.join(names())}.")


@cache
def _edition(game: Game | None) -> str:
    """Changes with the common drawing code and with the game's, so that an upgrade never shows an old drawing."""
    sources = visible_in(Path(__file__).parent, "*.py")
    if not sources:  # The static site has only bytecode, and is given its drawings.
        return _BUNDLED
    if game:
        sources += visible_in(game.folder, "**/*.py")
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


def _seal(svg: str) -> str:
    """A kept file's last line. It shows up any damage, not only a file cut short."""
    return f"<!-- {sha256(svg.encode()).hexdigest()[:16]} -->"


def _sealed(svg: str) -> bytes:
    return f"{svg}\n{_seal(svg)}".encode()


def _read(file: Path) -> str | None:
    try:
        svg, _, seal = file.read_text(encoding="utf-8").partition("\n")
    except (OSError, UnicodeError):
        return None
    return svg if seal == _seal(svg) else None


def _keep(file: Path, svg: str) -> None:
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, _sealed(svg))


@cache
def sprite(name: str) -> str:
    """The SVG text of one of ``NAMES``."""
    game = owner(name)
    try:
        file = data_folder() / "drawings" / _edition(game) / f"{name}.svg"
    except OSError:
        return _draw(name)
    svg = _read(file)
    if svg is None:
        svg = _draw(name)
        _keep(file, svg)
    return svg


def bundled() -> dict[str, bytes]:
    """Every drawing, by its path in the data folder of the static site."""
    return {f"drawings/{_BUNDLED}/{name}.svg": _sealed(sprite(name)) for name in names()}


def _draw(name: str) -> str:
    with _drawing:
        from folkwidgets.drawing.sprite_figures import render

        return render(name)
