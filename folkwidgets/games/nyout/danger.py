"""The chance that a Nyout piece is hit on the next turn."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from folkwidgets.rules.bank import counted
from folkwidgets.rules.nyout import NyoutState, Options, throw_chances, throws_again
from folkwidgets.rules.options import one_of, refuse, whole
from folkwidgets.rules.stations import START, STATIONS

THROWS = 3
"""How many throws of the turn are followed. With fair sticks and no capture, 1 turn in 512 has more."""
MOST_THROWS = 6
MOST_HELD = 5
"""The ways to spend throws multiply with each. The coach follows this many, those in hand first."""


def hit_chance(state: NyoutState, station: str, side: int | None = None, *, throws: int = THROWS) -> Fraction:
    """The chance that a piece of `side` on `station` is hit in the next rival turn, by a rival who tries to.

    `side` is by default the one that stands there, or else the one whose turn it is. If no piece of its own is there,
    one is imagined, and whatever stood there has gone back to the start.

    The rival is the side that is playing, with the throws that it holds; in `side`'s own turn, the side that plays
    next. It moves only its own pieces: pushing the piece, or pushing others onto it, is not counted, whatever
    `move_opponent` says. Extra throws for a 4, a 5 or a capture count, and so do banked throws and back-do, up to
    `throws` throws in all. The chance is exact for those, and a longer turn can only add to it.

    >>> from folkwidgets.rules import nyout
    >>> hit_chance(nyout.position([["8"], ["6"]]), "8", throws=1)
    Fraction(3, 8)
    """
    hunter, side = _hunter(state, side, str(station))
    throws = whole("throws", throws, 1, MOST_THROWS)
    return _chance(hunter, side, one_of("station", str(station), STATIONS), throws)


def dangers(state: NyoutState, side: int, *, throws: int = THROWS) -> dict[str, Fraction]:
    """`hit_chance` for each of the 29 stations, as if a piece of `side` stood there.

    >>> from folkwidgets.rules import nyout
    >>> dangers(nyout.position([["8"], ["6"]]), side=0, throws=1)["8"]
    Fraction(3, 8)
    """
    hunter, side = _hunter(state, side, None)
    throws = whole("throws", throws, 1, MOST_THROWS)
    return {station: _chance(hunter, side, station, throws) for station in STATIONS}


def quick_dangers(state: NyoutState, side: int) -> dict[str, Fraction]:
    """`dangers` at a bounded cost, however many throws the rival holds."""
    held = () if state.side == side else _followed(state)
    if len(held) + THROWS <= MOST_HELD:
        return dangers(state, side)
    hunter, side = _hunter(replace(state, throws=held), side, None)
    return {station: _chance(hunter, side, station, MOST_HELD - len(held)) for station in STATIONS}


def _hunter(state: NyoutState, side: int | None, station: str | None) -> tuple[NyoutState, int]:
    """The state in which the rival plays, and the side that it hunts."""
    if not isinstance(state, NyoutState):
        refuse("state", "a Nyout state, such as nyout.start() or game.state", state)
    if side is None:
        side = next((each for each, places in enumerate(state.places) if station in places), state.side)
    side = whole("side", side, 0, len(state.places) - 1)
    if state.side == side:
        state = replace(state, turn=(state.turn + 1) % state.players, throws=(), to_throw=True)
    return replace(state, options=replace(state.options, move_opponent=False)), side


def _followed(state: NyoutState) -> tuple[int, ...]:
    """One of each throw in hand, then a second of each, and so on."""
    counts = counted(state.throws)
    in_rounds = [throw for taken in range(MOST_HELD) for throw, count in counts.items() if count > taken]
    return tuple(sorted(in_rounds[:MOST_HELD]))


def _chance(hunter: NyoutState, side: int, station: str, throws: int) -> Fraction:
    if hunter.winner is not None:
        return Fraction(0)
    if any(station in places for other, places in enumerate(hunter.places) if other != side):
        cleared = (tuple(sorted(START if place == station else place for place in each)) for each in hunter.places)
        hunter = replace(hunter, places=tuple(cleared))
    return Fraction(_hits(hunter, throws).get(station, 0), _ways(hunter.options)[0] ** throws)


@lru_cache(maxsize=16)
def _ways(options: Options) -> tuple[int, dict[int, int]]:
    """The sticks' chances as whole numbers over one total, since fractions would take most of the time."""
    total = options.flat.denominator**4 * 4
    chances = throw_chances(options.flat, options.back_do)
    return total, {throw.numbers[0]: int(chance * total) for throw, chance in chances.items()}


@lru_cache(maxsize=64)
def _hits(start: NyoutState, throws: int) -> dict[str, int]:
    """One search serves every station, because a piece is in nobody's way until it is hit."""
    options = start.options
    total, ways = _ways(options)
    known: dict[object, dict[str, int]] = {}

    def search(state: NyoutState, left: int, runner: str | None) -> dict[str, int]:
        key = (state.places, state.ways_in, state.throws, state.to_throw, left, runner)
        if key not in known:
            known[key] = thrown(state, left) if state.to_throw and left else moved(state, left, runner)
        return known[key]

    def thrown(state: NyoutState, left: int) -> dict[str, int]:
        hits: dict[str, int] = {}
        if left == 1 and not state.throws:
            for throw, station in _landings(state):
                hits[station] = hits.get(station, 0) + ways[throw]
            return hits
        for throw, weight in ways.items():
            held = tuple(sorted((*state.throws, throw)))
            after = NyoutState(options, state.places, state.turn, state.ways_in, held, options.bank and throw >= 4)
            for station, count in search(after, left - 1, None).items():
                hits[station] = hits.get(station, 0) + weight * count
        return hits

    def moved(state: NyoutState, left: int, runner: str | None) -> dict[str, int]:
        hits: dict[str, int] = {}
        for move in (replace(state, to_throw=False) if state.to_throw else state).moves():
            if runner not in (None, move.origin):
                continue
            hits[move.to] = total**left
            again = throws_again(move, options.bank)
            if (len(state.throws) > 1 or (again and left)) and (after := state._after(move)).winner is None:
                # Banked throws are worth spending on one piece, unless it captures or a full stack may be in the way.
                free = again or move.captures or options.stack < options.pieces
                for station, count in search(after, left, None if free else move.to).items():
                    if count > hits.get(station, 0):
                        hits[station] = count
        return hits

    return search(start, throws, None)


def _landings(state: NyoutState) -> set[tuple[int, str]]:
    """Each throw with each place that it can reach. Most of a search is last throws, so no move is made for them."""
    own, stack = state.places[state.side], state.options.stack
    return {
        (throw, to)
        for origin in set(own)
        for throw, to in _reach(state.options, state.ways_in, origin)
        if to not in own or own.count(to) + (1 if origin == START else own.count(origin)) <= stack
    }


@lru_cache(maxsize=1024)
def _reach(options: Options, ways_in: tuple[str, ...], origin: str) -> tuple[tuple[int, str], ...]:
    alone = NyoutState(options, ((origin,), (START,)), 0, ways_in, tuple(_ways(options)[1]), to_throw=False)
    return tuple((move.throw, move.to) for move in alone.moves())
