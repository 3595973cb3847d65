"""Rules of thumb for Nyout. Each weighs one move at a time, in throws saved or lost."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

from folkwidgets.analysis.chance import pick, pick_best
from folkwidgets.rules.core import PASS
from folkwidgets.rules.nyout import Move, NyoutState, Options, throw_chances, throws_again
from folkwidgets.rules.stations import HOME, START, STATIONS, paths

_GENTLE_SPARES = 0.7
"""How often the gentle player leaves captures out of its choices, where a beginner may move its pieces by mistake."""
_EASY_LOOKS = 0.3
"""How often the easy player compares its moves."""
_STEP = 0.3
"""About what one step is worth, in throws."""
_TIED = 0.5
"""The share of a carried piece's journey that counts as done, since its partner's throws will take it along."""


def at_random(state: NyoutState, rng: Random) -> str:
    """Any move of its own pieces: the yardstick for the others."""
    return pick(_own(state) or state.actions(), rng)


def gentle(state: NyoutState, rng: Random) -> str:
    """Moves any of its own pieces, with no plan, and may pass up a capture. It does not miss a win."""
    if winning := _winning(state):
        return winning
    harmless = [move for move in _own(state) if not move.captures]
    spares = state.options.move_opponent and rng.random() < _GENTLE_SPARES
    return pick(harmless, rng) if harmless and spares else at_random(state, rng)


def easy(state: NyoutState, rng: Random) -> str:
    """Moves only its own pieces. It sees a win, and now and then the longest stride; it never looks behind."""
    own = _own(state)
    if winning := _winning(state):
        return winning
    if not own or rng.random() >= _EASY_LOOKS:
        return at_random(state, rng)
    to_go = _Board.of(state.options).to_go
    return pick_best(own, lambda move: move.captures + move.carried * (to_go[move.origin] - to_go[move.to]), rng)


def steady(state: NyoutState, rng: Random) -> str:
    """The move that leaves it furthest ahead, allowing for what a rival could hit with one throw."""
    moves = state.moves()
    if len(moves) <= 1:
        return moves[0] if moves else PASS
    board = _Board.of(state.options)
    return pick_best(moves, lambda move: _worth(state, move, board), rng)


def _own(state: NyoutState) -> list[Move]:
    return [move for move in state.moves() if move.side == state.side]


def _winning(state: NyoutState) -> Move | None:
    return next((move for move in _own(state) if move.to == HOME and state.apply(move).winner is not None), None)


def _worth(state: NyoutState, move: Move, board: "_Board") -> float:
    after = state.apply(move)
    if after.winner is not None:
        return float("inf") if after.winner == state.side else float("-inf")
    own = after.places[state.side]
    rivals = [places for side, places in enumerate(after.places) if side != state.side]
    lead = sum(map(board.left, rivals)) / len(rivals) - board.left(own)
    at_risk = sum(board.danger(place, rivals) * (board.to_go[START] - board.to_go[place]) for place in own)
    # Charging for the steps spent keeps a banked 5 from doing what a 1 could.
    return lead - at_risk + throws_again(move, state.options.bank) - _STEP * move.throw


class _Board:
    """What a player who knows the board has by heart, read from the rules' paths. Back-do is left out."""

    def __init__(self, options: Options) -> None:
        chances = {throw.numbers[0]: float(chance) for throw, chance in throw_chances(options.flat, False).items()}
        forced, reach = options.shortcuts == "forced", options.finish == "reach"
        self.to_go = {HOME: 0.0}
        """How many throws a lone piece needs from each place, on average."""
        self.hits: dict[str, Mapping[str, float]] = {HOME: {}}
        """The chance that one throw can take a piece from each place to each other."""

        def learn(place: str) -> float:
            if place not in self.to_go:
                ends = {throw: [path[-1] for path in paths(place, throw, forced, False, reach)] for throw in chances}
                self.to_go[place] = 1 + sum(chances[throw] * min(map(learn, ends[throw])) for throw in chances)
                self.hits[place] = {end: chances[throw] for throw in chances for end in ends[throw] if end != HOME}
            return self.to_go[place]

        for place in (START, *STATIONS):
            if not (reach and place == "N"):
                learn(place)

    @staticmethod
    @lru_cache(maxsize=16)
    def of(options: Options) -> "_Board":
        return _Board(options)

    def left(self, places: tuple[str, ...]) -> float:
        """The throws that a side still needs."""
        carried = [place for place, before in zip(places[1:], places, strict=False) if place == before != START]
        return sum(self.to_go[place] for place in places) - _TIED * sum(self.to_go[place] for place in carried)

    def danger(self, place: str, rivals: list[tuple[str, ...]]) -> float:
        return sum(self.hits[origin].get(place, 0) for places in rivals for origin in dict.fromkeys(places))
