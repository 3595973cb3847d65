"""Nyout: a race round a cross inside a circle. N1 to N15 are the rulings in docs/play/nyout.md.

>>> from folkwidgets.rules import nyout
>>> nyout.start().apply("throw 2").actions()
('start-2',)
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb
from typing import Any, NoReturn, Self

from folkwidgets.rules import options as check
from folkwidgets.rules.bank import distinct, with_throw, without_throw
from folkwidgets.rules.core import CHANCE, PASS, Action, Actor, State, action
from folkwidgets.rules.stations import HOME, MERGES, START, STATIONS, USUAL_WAYS_IN, paths, step_back, way_in

__all__ = ["position", "score", "start"]

BACK_DO = -1

_DEFAULTS = {
    "players": 2,
    "pieces": None,
    "shortcuts": "optional",
    "finish": "reach",
    "stack": 2,
    "move_opponent": True,
    "flat": Fraction(1, 2),
    "bank": False,
    "back_do": False,
}
PRESETS = {
    "korean": {
        "pieces": 4,
        "shortcuts": "forced",
        "finish": "pass",
        "stack": 4,
        "move_opponent": False,
        "flat": Fraction(3, 5),
        "bank": True,
        "back_do": True,
    }
}


@dataclass(frozen=True, slots=True)
class Options:
    players: int
    pieces: int
    shortcuts: str
    finish: str
    stack: int
    move_opponent: bool
    flat: Fraction
    bank: bool
    back_do: bool

    @property
    def sides(self) -> int:
        """Four players make two teams (N11)."""
        return 3 if self.players == 3 else 2


class Move(Action):
    """`carried` pieces of `side` leave `origin` and step on each place of `path`."""

    side: int
    origin: str
    path: tuple[str, ...]
    throw: int
    carried: int
    captures: int

    @classmethod
    def of(cls, notation: str, **facts: object) -> Self:
        move = cls(notation)
        vars(move).update(facts)
        return move

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A move cannot be changed.")

    @property
    def to(self) -> str:
        return self.path[-1]


_SCORES = {
    (*flats, back_do): BACK_DO if back_do and flats[0] and sum(flats) == 1 else sum(flats) or 5
    for flats in product((False, True), repeat=4)
    for back_do in (False, True)
}


def score(flats: Sequence[bool], back_do: bool = False) -> int:
    """What four sticks are worth. The first is the marked one (N14).

    >>> score([True, False, True, False]), score([False] * 4)
    (2, 5)
    """
    if back_do not in (False, True, None):
        check.refuse("back_do", "True or False", back_do)
    try:
        marked, second, third, fourth = flats
        return _SCORES[marked, second, third, fourth, bool(back_do)]
    except (KeyError, TypeError, ValueError):
        check.refuse("flats", "four sticks, each True or 1 if its flat side is up and False or 0 if not", flats)


@lru_cache(maxsize=64)
def throw_chances(flat: Fraction, back_do: bool) -> Mapping[Action, Fraction]:
    by_score = {flats or 5: comb(4, flats) * flat**flats * (1 - flat) ** (4 - flats) for flats in (1, 2, 3, 4, 0)}
    if back_do:
        by_score = {BACK_DO: by_score[1] / 4, **by_score, 1: by_score[1] * 3 / 4}
    return {action("throw", throw): chance for throw, chance in by_score.items()}


@dataclass(frozen=True, slots=True)
class NyoutState(State):
    options: Options
    places: tuple[tuple[str, ...], ...]
    """Where each side's pieces stand, sorted, since the pieces of a side are alike."""
    turn: int = 0
    ways_in: tuple[str, ...] = USUAL_WAYS_IN
    throws: Sequence[int] = ()
    """Thrown and not yet spent, the lowest first."""
    to_throw: bool = True

    @property
    def players(self) -> int:
        return self.options.players

    @property
    def pieces(self) -> list[list[str]]:
        """One list of places for each side, as `position` takes them."""
        return [list(side) for side in self.places]

    @property
    def side(self) -> int:
        """The side of the seat whose turn it is."""
        return self.turn % len(self.places)

    @property
    def winner(self) -> int | None:
        """The side whose last piece is home, whoever moved it (N8)."""
        for side, places in enumerate(self.places):
            if places[0] == places[-1] == HOME:
                return side
        return None

    @property
    def actor(self) -> int | Actor | None:
        if self.winner is not None:
            return None
        return CHANCE if self.to_throw else self.turn

    def actions(self) -> tuple[Action, ...]:
        if self.actor is CHANCE:
            return tuple(self._chances())
        return () if self.actor is None else self.moves() or (PASS,)  # N10, N14

    def moves(self) -> tuple[Move, ...]:
        """The legal moves, with what each does."""
        if self.to_throw:
            return ()
        return tuple(move for move in self._routes() if self._tied_after(move) <= self.options.stack)  # N6

    def _routes(self) -> Iterator[Move]:
        for throw in distinct(self.throws):
            for side, places in enumerate(self.places):
                own = side == self.side
                if own or (self.options.move_opponent and throw != BACK_DO):  # N7, N14
                    for origin in dict.fromkeys(places):
                        if origin != HOME and (origin != START or (own and throw != BACK_DO)):
                            yield from (self._move(side, origin, path, throw) for path in self._paths(origin, throw))

    def _paths(self, origin: str, throw: int) -> tuple[tuple[str, ...], ...]:
        if throw == BACK_DO:
            return ((step_back(origin, self.ways_in),),)
        options = self.options
        return paths(origin, throw, options.shortcuts == "forced", self.ways_in[0] == "W2", options.finish == "reach")

    def _move(self, side: int, origin: str, path: tuple[str, ...], throw: int) -> Move:
        to = path[-1]
        rivals = [] if to == HOME else [places.count(to) for other, places in enumerate(self.places) if other != side]
        return Move.of(
            f"{origin}-{to}:{throw}" if self.options.bank else f"{origin}-{to}",
            side=side,
            origin=origin,
            path=path,
            throw=throw,
            carried=1 if origin == START else self.places[side].count(origin),
            captures=sum(rivals),
        )

    def _tied_after(self, move: Move) -> int:
        return 0 if move.to == HOME else move.carried + self.places[move.side].count(move.to)

    def _chances(self) -> Mapping[Action, Fraction]:
        return throw_chances(self.options.flat, self.options.back_do)

    def _after(self, action: Action) -> Self:
        if isinstance(action, Move):
            return self._after_move(action)
        if action == PASS:
            return replace(self, turn=(self.turn + 1) % self.players, throws=(), to_throw=True)
        (throw,) = action.numbers
        return replace(self, throws=with_throw(self.throws, throw), to_throw=self.options.bank and throw >= 4)

    def _after_move(self, move: Move) -> Self:
        places = tuple(_moved(side, pieces, move) for side, pieces in enumerate(self.places))
        last = (move.origin, *move.path)[-2]
        ways_in = tuple(
            way_in(merge, last) if merge == move.to else way for merge, way in zip(MERGES, self.ways_in, strict=True)
        )
        throws = without_throw(self.throws, move.throw)
        again = throws_again(move, self.options.bank)
        turn = self.turn if again or throws else (self.turn + 1) % self.players
        if all(place == HOME for place in places[move.side]):
            turn, throws = self.turn, ()
        ways_in = _remembered(ways_in, places, self.options)
        return type(self)(self.options, places, turn, ways_in, throws, again or not throws)

    def _why_not(self, action: Action) -> str:
        if self.to_throw:
            return "is not a throw, and the sticks are to be thrown"
        for move in self._routes():
            if move == action:
                tied = self._tied_after(move)
                return f"would tie {tied} pieces on station {move.to}, and the limit is {self.options.stack}"
        return f"is not a move with a throw of {' or '.join(map(str, distinct(self.throws)))}"


def throws_again(move: Move, bank: bool) -> bool:
    """A 4, a 5 or a capture earns one more throw (N9). A banked 4 or 5 has had its throw already (N13)."""
    if bank:
        return move.captures > 0 and move.throw < 4
    return move.captures > 0 or move.throw >= 4


def _moved(side: int, places: tuple[str, ...], move: Move) -> tuple[str, ...]:
    if side == move.side:
        first = places.index(move.origin)
        return tuple(sorted(places[:first] + (move.to,) * move.carried + places[first + move.carried :]))
    if move.captures:
        return tuple(sorted(START if place == move.to else place for place in places))
    return places


def _remembered(ways_in: tuple[str, ...], places: tuple[tuple[str, ...], ...], options: Options) -> tuple[str, ...]:
    """A way in is forgotten once the station is empty (N4), or where no rule could ask for it."""
    matters = (options.back_do or options.shortcuts == "optional", options.back_do, options.back_do)
    return tuple(
        way if asked and any(merge in side for side in places) else usual
        for merge, way, usual, asked in zip(MERGES, ways_in, USUAL_WAYS_IN, matters, strict=True)
    )


def _options(given: Mapping[str, Any]) -> Options:
    chosen = check.settle(given, _DEFAULTS, PRESETS)
    players = check.whole("players", chosen["players"], 2, 4)
    usual = 3 if players == 3 else 4
    options = Options(
        players=players,
        pieces=usual if chosen["pieces"] is None else check.whole("pieces", chosen["pieces"], 1, 4),
        shortcuts=check.one_of("shortcuts", chosen["shortcuts"], ("optional", "forced")),
        finish=check.one_of("finish", chosen["finish"], ("reach", "pass")),
        stack=check.whole("stack", chosen["stack"], 1, 4),
        move_opponent=check.flag("move_opponent", chosen["move_opponent"]),
        flat=check.chance("flat", chosen["flat"]),
        bank=check.flag("bank", chosen["bank"]),
        back_do=check.flag("back_do", chosen["back_do"]),
    )
    if options.back_do and options.finish != "pass":
        check.refuse("finish", "'pass' when back_do is on, since a piece on 1 steps back to N", options.finish)
    return options


def start(**options: Any) -> NyoutState:
    """The opening position.

    Options: `players`, `pieces`, `shortcuts`, `finish`, `stack`, `move_opponent`, `flat`, `bank`, `back_do`, `preset`.

    >>> start(players=2, pieces=2).pieces[0]
    ['start', 'start']
    """
    chosen = _options(options)
    return NyoutState(chosen, ((START,) * chosen.pieces,) * chosen.sides)


def position(
    pieces: Sequence[Sequence[str]],
    turn: int = 0,
    centre_from: str = "S",
    east_from: str = "14",
    north_from: str = "19",
    **options: Any,
) -> NyoutState:
    """Any position, with the throw to come. `pieces` has one list of places for each side.

    >>> position([["W", "start"], ["8", "home"]], turn=1).turn
    1
    """
    if not check.is_list(pieces) or len(pieces) not in (2, 3) or not all(map(check.is_list, pieces)):
        check.refuse("pieces", "one list of places for each of 2 or 3 sides", pieces)
    chosen = _options({"players": len(pieces), **options, "pieces": len(pieces[0])})
    _check_places(pieces, chosen)
    places = tuple(tuple(sorted(side)) for side in pieces)
    ways_in = (
        check.one_of("centre_from", centre_from, ("W", "S")) + "2",
        check.one_of("east_from", east_from, ("14", "E1")),
        check.one_of("north_from", north_from, ("19", "N1")),
    )
    turn = check.whole("turn", turn, 0, chosen.players - 1)
    return NyoutState(chosen, places, turn, _remembered(ways_in, places, chosen))


def _check_places(pieces: Sequence[Sequence[str]], options: Options) -> None:
    if len(pieces) != options.sides or any(len(side) != options.pieces for side in pieces):
        check.refuse("pieces", f"{options.sides} sides of equal size for {options.players} players", pieces)
    for place in (place for side in pieces for place in side):
        if place not in (START, HOME, *STATIONS):
            check.refuse("each place in pieces", f"start, home or a station ({' '.join(STATIONS)})", place)
        if place == "N" and options.finish == "reach":
            raise ValueError("pieces has a piece on N, which is home under finish='reach'. Write 'home'.")
    for station in STATIONS:
        standing = [side.count(station) for side in pieces if station in side]
        if len(standing) > 1:
            raise ValueError(f"pieces has two colours on station {station}, and a station holds one.")
        if standing and standing[0] > options.stack:
            raise ValueError(f"pieces has {standing[0]} on station {station}, and stack is {options.stack}.")
    if sum(set(side) == {HOME} for side in pieces) > 1:
        raise ValueError("pieces has more than one side all home, and the game ends with the first.")
