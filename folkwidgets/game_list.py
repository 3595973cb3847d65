"""The games: each folder under games/, and each `folkwidgets.games` entry point, gives one `Game`."""

import json
import re
import reprlib
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType, SimpleNamespace
from typing import Any, Generic, NamedTuple, TypeVar, cast

from folkwidgets.listing import visible_in
from folkwidgets.rules import SimpleGame, State, simple
from folkwidgets.rules.options import BadOption
from folkwidgets.words.language import add_catalogues

T = TypeVar("T")

ENTRY_POINTS = "folkwidgets.games"
_UNLISTED = "folkwidgets.widgets.game"
"""The package of a game that is on no list: its view is there."""
_FOLDER = Path(__file__).with_name("games")
_left_out: dict[str, str] = {}
_by_state: dict[type, "Game"] = {}


class _Lazy(Generic[T]):
    """A field that is given as ".module:name" and read as what that names, so that it costs nothing until used."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, game: "Game", given: str | T) -> None:
        vars(game)[self._name] = given

    def __get__(self, game: "Game | None", owner: type) -> T:
        given: Any = game and vars(game)[self._name]  # Read from the class, it is the default: None.
        if game and isinstance(given, str):
            given = vars(game)[self._name] = game.load(given)
        return cast(T, given)


class _Words:
    """A field that is given as text or as `lambda: _("...")`, and read as text in the language in use."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, game: "Game", given: str | Callable[[], str]) -> None:
        vars(game)[self._name] = given

    def __get__(self, game: "Game | None", owner: type) -> str:
        given = vars(game)[self._name] if game else ""
        return str(given() if callable(given) else given)


class Setting(NamedTuple):
    """It changes how a game is shown or timed, and is no rule. `check(name, value)` returns the value or refuses it."""

    default: Any
    check: Callable[[str, Any], Any]


class Drawing(NamedTuple):
    """`paint` names a function of a `Pen` and `arguments`. `detail` is the number of SVG units in one of the pen's."""

    paint: str
    width: int = 100
    height: int = 100
    detail: int = 4
    centred: bool = True
    arguments: tuple[object, ...] = ()


class Printout(NamedTuple):
    """`write` names a function of a `drawing.paper.flow.Sheet`."""

    title: Callable[[], str]
    write: str


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game:
    """All that the rest of the package knows about one game."""

    name: str
    """In saves and addresses. It is also the name of the game's folder or entry point."""
    package: str
    """Give `__name__`. Its folder may hold styles.css and locale/CODE/*.po, and ".module:name" is relative to it."""
    title: _Words = _Words()
    idea: _Words = _Words()
    """The game in one line."""
    state: type[State]
    start: Callable[..., State]
    """Takes the fields of `state.options` as keywords, each with a default."""

    school_title: _Words = _Words()
    """Its name in messages and before a class, if that is another."""
    order: int = 100
    position: Callable[[Any], dict[str, Any]] = lambda _state: {}
    """The keywords that give a position between turns, so that a game begun from one can be saved."""
    restore: Callable[..., State] | None = None
    """Takes the options and those keywords, if `start` does not."""
    manner: Mapping[str, Setting] = field(default_factory=dict)
    """Its settings besides `mode` and `timing`."""
    sides: Callable[[Any], int] = lambda state: state.players
    """How many can win. Seat n plays for side n % sides."""
    scores: Callable[[Any], Sequence[int | None]] = lambda _state: ()
    """How each side stands, for a game's history."""

    players: _Lazy[ModuleType | None] = _Lazy()
    """A module of `easy(state, rng)`, `steady` and `strongest`, which is best play if left out and the game has it.

    Otherwise a level left out plays as the one below, and the lowest by lot.
    """
    timed: _Lazy[Callable[[Any, Sequence[str], Random], Iterable[str]] | None] = _Lazy()
    """What happens, with no screen, when TABLE or HAND is to act. It is given each seat's level."""
    attempt: _Lazy[Callable[[Any, Any, str, Random], str] | None] = _Lazy()
    """What a player of this level really does, having chosen an action. By default, that action."""
    why_endless: Callable[[Any], str] = lambda _state: ""
    best: _Lazy[ModuleType | None] = _Lazy()
    """A module of `chances(state)` and `choices(state)`, and `best(state)` if the chances alone do not settle it."""

    view: _Lazy[Any] = _Lazy()
    coaching: _Lazy[Any] = _Lazy()
    guide: _Lazy[Any] = _Lazy()
    """A function that gives the guided game, as a list of `widgets.game.guide.GuideStep`."""
    live: _Lazy[Any] = _Lazy()
    """The `drawing.live_game.Scene` class that `bind` uses."""
    sprites: Sequence[str] = ()
    """The common drawings that its view shows. Its own `drawings` come too."""
    drawings: Mapping[str, Drawing] = field(default_factory=dict)
    cover: str = "folkwidgets.drawing.covers:throws"
    """Paints the drawing "cover-NAME", 300 by 200."""
    printouts: Mapping[str, Printout] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    @property
    def short_title(self) -> str:
        return self.school_title or self.title

    @property
    def has_guide(self) -> bool:
        return vars(self)["guide"] is not None

    @property
    def is_listed(self) -> bool:
        """False for a notebook's own game, which no other process knows."""
        return self.package != _UNLISTED

    @property
    def cover_name(self) -> str:
        """A game that is on no list has no drawings of its own."""
        return f"cover-{self.name}" if self.is_listed else "cover-throws"

    @property
    def has_best_play(self) -> bool:
        """Asked without loading it, which a page's start cannot afford."""
        return vars(self)["best"] is not None

    @property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    @property
    def styles(self) -> str:
        file = self.folder / "styles.css"
        return file.read_text(encoding="utf-8") if file.exists() else ""

    def load(self, target: str) -> Any:
        """What ".module" or ".module:name" names."""
        module, _colon, name = target.partition(":")
        found = import_module(module, self.package)
        return getattr(found, name) if name else found


def games() -> list[Game]:
    """Every game that works, in order."""
    return sorted(each_game(), key=lambda game: (game.order, game.name))


def each_game() -> Iterator[Game]:
    """Ours come first, so a search that ends among them never pays for reading the entry points."""
    yield from _built_in()
    yield from _installed()


def game_named(name: object) -> Game:
    if isinstance(name, Game):
        return name
    for game in each_game():
        if game.name == name:
            return game
    if isinstance(name, str) and name in _left_out:
        raise BadOption("game", _left_out[name])
    choices = " or ".join(repr(game.name) for game in games())
    raise BadOption("game", f"game must be {choices}, not {reprlib.repr(name)}.")


def game_of(state: object, complaint: str = "This needs a state") -> Game:
    if game := _by_state.get(type(state)):  # A simulation asks at every move.
        return game
    for game in each_game():
        if isinstance(state, game.state):
            return _by_state.setdefault(type(state), game)
    if isinstance(state, SimpleGame):
        return _by_state.setdefault(type(state), _entry_for(state))
    kind = type(state).__name__
    if not isinstance(state, State):
        raise TypeError(f"{complaint}, such as nyout.start() or game.state, not {kind}.")
    missing = f"No game has the state {kind}. Give it a folder under games/, or a {ENTRY_POINTS} entry point."
    raise TypeError(" ".join([missing, *_left_out.values()]))


def _entry_for(state: SimpleGame) -> Game:
    """It joins no list: a notebook defines its class anew each time that the cell runs."""
    simple.check_class(state)
    kind = type(state)
    # A dataclass with no docstring is given its signature for one.
    idea = "" if (kind.__doc__ or "").startswith(f"{kind.__name__}(") else (kind.__doc__ or "").strip()
    players = SimpleNamespace(steady=lambda state, rng: state.computer() or rng.choice(state.actions()))
    return Game(
        name=kind.__name__,
        package=_UNLISTED,
        title=kind.__name__,
        idea=idea.partition("\n")[0],
        state=kind,
        start=partial(simple.with_fields, kind),
        position=lambda state: json.loads(json.dumps(simple.changed_fields(state), default=repr)),
        scores=lambda state: [state.score(seat) for seat in range(state.players)],
        players=cast(ModuleType, players),
        view=".simple_view:SimpleView",
        sprites=[f"die-{face}" for face in range(1, 7)],
    )


@cache
def _built_in() -> list[Game]:
    names = sorted({file.parent.name for file in visible_in(_FOLDER, "*/__init__.py*")})  # The site has only .pyc.
    return _working([(name, partial(import_module, f"folkwidgets.games.{name}")) for name in names], [])


@cache
def _installed() -> list[Game]:
    from importlib.metadata import entry_points

    found = _working([(point.name, point.load) for point in entry_points(group=ENTRY_POINTS)], _built_in())
    for game in found:
        add_catalogues(game.folder / "locale")
    return found


def _working(offered: Iterable[tuple[str, Callable[[], object]]], earlier: Sequence[Game]) -> list[Game]:
    found: list[Game] = []
    for name, load in offered:
        try:
            loaded = load()
            found.append(_checked(name, getattr(loaded, "GAME", loaded), [*earlier, *found]))
        except Exception as error:
            _left_out[name] = f"The game {name!r} is left out. {type(error).__name__}: {error}"
            warnings.warn(_left_out[name], stacklevel=1)
    return found


def _checked(name: str, game: object, others: Sequence[Game]) -> Game:
    if not isinstance(game, Game):
        raise TypeError("Its package must define GAME = Game(...).")
    if game.name != name or not re.fullmatch("[a-z][a-z0-9_]*", name):
        raise ValueError(f"Its name, {game.name!r}, must be that of its folder or entry point, in a-z, 0-9 and _.")
    if not vars(game)["title"] or not game.folder.is_dir() or not issubclass(game.state, State):
        raise ValueError("It needs a title, a package that is a folder, and a subclass of State.")
    for other in others:
        if name == other.name or issubclass(game.state, other.state) or game.drawings.keys() & other.drawings.keys():
            raise ValueError(f"It shares its name, its state or a drawing's name with the game {other.name!r}.")
    return game
