"""Cul-de-Chouette: three dice, and a combination counts only if it is called. C1 to C12: see docs/play/chouette.md.

>>> from folkwidgets.rules import chouette
>>> chouette.start().apply("dice 1 3 6").actions()
('sirop 1', 'sirop 3', 'sirop 6', 'pass')
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple, Self

from folkwidgets.rules import options as check
from folkwidgets.rules.core import CHANCE, PASS, TABLE, Action, Actor, State, action, round_the_table

__all__ = ["combination", "start"]

FACES = range(1, 7)
RAISE, RAISE_FROM, RAISE_LOST = 15, 44, 5
TIMEOUT = action("timeout")

_DEFAULTS = {"players": 2, "target": 100, "negative": "exclude", "scores": None, "turn": 0}
PRESETS = {"classroom": {"negative": "floor"}}
_THROWS = {action("dice", *dice): Fraction(1, 216) for dice in product(FACES, repeat=3)}
_SIROPS = {action("die", face): Fraction(1, 6) for face in FACES}


class Combination(StrEnum):
    NOTHING = "nothing"
    CHOUETTE = "chouette"
    GRELOTTINE = "grelottine"
    BLEU_ROUGE = "bleu-rouge"
    SLOUBI = "sloubi"


RACES = (Combination.GRELOTTINE, Combination.BLEU_ROUGE)


class Phase(StrEnum):
    RAISE = "raise"
    THROW = "throw"
    CHOICE = "choice"
    GUESS = "guess"
    SIROP = "sirop"
    RACE = "race"
    CHANT = "chant"
    SETTLE = "settle"  # Never seen from outside: `apply` settles at once.
    OVER = "over"


class Reason(StrEnum):
    CHOUETTE = "chouette"
    GRELOTTINE = "grelottine"
    LAST_TO_SLAP = "last to slap"
    BLEU_ROUGE = "bleu-rouge"
    VOLETTE = "volette"
    SLOUBI = "sloubi"
    SLOUBI_STOPPED = "sloubi stopped"
    RIGHT_STOP = "right stop"
    WRONG_STOP = "wrong stop"
    NO_STOP = "no stop"
    FAILED_SIROP = "failed sirop"
    RIGHT_GUESS = "right guess"
    RAISE_WON = "raise won"
    RAISED = "raised"
    RAISE_LOST = "raise lost"


class Entry(NamedTuple):
    """One gain or loss of a turn."""

    seat: int
    points: int
    reason: Reason


def combination(dice: Sequence[int]) -> Combination:
    """What three dice make: "nothing", "chouette", "grelottine", "bleu-rouge" or "sloubi".

    >>> print(combination((6, 6, 1)))
    chouette
    """
    try:
        first, second, third = dice
        return _COMBINATIONS[first, second, third]
    except (KeyError, TypeError, ValueError):
        check.refuse("dice", "three faces from 1 to 6, such as (1, 3, 6)", dice)


def _made(low: int, middle: int, high: int) -> Combination:
    if low == high:
        return Combination.SLOUBI
    if low + middle == high:
        return Combination.BLEU_ROUGE if low == middle else Combination.GRELOTTINE
    return Combination.CHOUETTE if middle in (low, high) else Combination.NOTHING


_COMBINATIONS = {dice: _made(*sorted(dice)) for dice in product(FACES, repeat=3)}


@dataclass(frozen=True, slots=True)
class Options:
    players: int
    target: int
    negative: str


@dataclass(frozen=True, slots=True)
class ChouetteState(State):
    options: Options
    scores: tuple[int, ...]
    """As settled at the end of the last turn (C10)."""
    turn: int
    phase: Phase
    have_raised: frozenset[int] = frozenset()
    rival: int | None = None
    dice: tuple[int, ...] = ()
    sirop: int | None = None
    """Which of the dice is, or was, rolled again."""
    guesses: tuple[int | None, ...] = ()
    called: frozenset[int] = frozenset()
    ledger: tuple[Entry, ...] = ()

    @property
    def players(self) -> int:
        return self.options.players

    @property
    def out(self) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(self.scores) if score < 0)

    @property
    def still_in(self) -> list[int]:
        """The seats that are in, from the thrower round the table."""
        return [seat for seat in round_the_table(self.turn, self.players) if self.scores[seat] >= 0]

    @property
    def winner(self) -> int | None:
        """The highest score; a tie goes to the thrower, then round the table (C12)."""
        return max(self.still_in, key=self.scores.__getitem__) if self.phase is Phase.OVER else None

    @property
    def chant_end(self) -> int:
        """The next multiple of ten above the top score (C5)."""
        return max(self.scores) // 10 * 10 + 10

    @property
    def actor(self) -> int | Actor | None:
        match self.phase:
            case Phase.RAISE | Phase.CHOICE:
                return self.turn
            case Phase.GUESS:
                return self.still_in[1 + len(self.guesses)]  # C8
            case Phase.THROW | Phase.SIROP:
                return CHANCE
            case Phase.RACE | Phase.CHANT:
                return TABLE
        return None

    def actions(self) -> tuple[Action, ...]:
        match self.phase:
            case Phase.RAISE:
                return (*(action("raise", rival) for rival in self._rivals()), PASS)
            case Phase.THROW | Phase.SIROP:
                return tuple(self._chances())
            case Phase.CHOICE:
                calls = [] if combination(self.dice) is Combination.NOTHING else [action("call", self.turn)]
                return (*calls, *(action("sirop", face) for face in self._siropable()), PASS)
            case Phase.GUESS:
                return (*(action("guess", face) for face in FACES), PASS)
            case Phase.RACE:
                return (*(action("call", seat) for seat in self.still_in if seat not in self.called), TIMEOUT)
            case Phase.CHANT:
                stops = product(self.still_in[1:], range(1, self.chant_end + 1))
                return (*(action("stop", seat, number) for seat, number in stops), TIMEOUT)
        return ()

    def settlement(self, action: str) -> tuple[Entry, ...]:
        """The gains and losses that this action settles, with their reasons. Empty if the turn goes on."""
        state = self._step(self.parse(action))
        return state._closed_ledger() if state.phase is Phase.SETTLE else ()

    def rolled(self, face: int) -> tuple[int, ...]:
        """The dice if the sirop shows this face."""
        return tuple(face if die == self.sirop else shown for die, shown in enumerate(self.dice))

    def _rivals(self) -> list[int]:
        """Those who have 44 or more and lead by at least 15, once a game (C9)."""
        if self.turn in self.have_raised:
            return []
        least = max(RAISE_FROM, self.scores[self.turn] + RAISE)
        return [seat for seat, score in enumerate(self.scores) if score >= least]

    def _siropable(self) -> list[int]:
        """Any die of nothing, or the odd die of a Chouette, once a turn (C6)."""
        return [] if self.sirop is not None else [face for face in self.dice if self.dice.count(face) == 1]

    def _chances(self) -> Mapping[Action, Fraction]:
        return _THROWS if self.phase is Phase.THROW else _SIROPS

    def _after(self, action: Action) -> Self:
        state = self._step(action)
        return state._settled() if state.phase is Phase.SETTLE else state

    def _step(self, action: Action) -> Self:
        numbers = action.numbers
        match self.phase:
            case Phase.RAISE if numbers:
                return replace(self, phase=Phase.THROW, rival=numbers[0], have_raised=self.have_raised | {self.turn})
            case Phase.RAISE:
                return replace(self, phase=Phase.THROW)
            case Phase.THROW:
                return self._landed(numbers)
            case Phase.CHOICE if action.verb == "sirop":
                return replace(self, phase=Phase.GUESS, sirop=self.dice.index(numbers[0]))
            case Phase.CHOICE:
                return self._shouted() if numbers else self._ended()  # C1
            case Phase.GUESS:
                guesses = (*self.guesses, numbers[0] if numbers else None)
                last = len(guesses) == len(self.still_in) - 1
                return replace(self, guesses=guesses, phase=Phase.SIROP if last else Phase.GUESS)
            case Phase.SIROP:
                return self._siroped(numbers[0])
            case Phase.RACE:
                return self._raced(numbers[0] if numbers else None)
        return self._sung(*numbers)

    def _landed(self, dice: tuple[int, ...]) -> Self:
        return replace(self, dice=dice, phase=Phase.RACE if combination(dice) in RACES else Phase.CHOICE)

    def _ended(self, *entries: Entry) -> Self:
        return replace(self, phase=Phase.SETTLE, ledger=self.ledger + entries)

    def _shouted(self) -> Self:
        pair = sorted(self.dice)[1]
        if combination(self.dice) is Combination.CHOUETTE:
            return self._ended(Entry(self.turn, pair**2, Reason.CHOUETTE))
        if max(self.scores) > 0:
            return replace(self, phase=Phase.CHANT)
        return self._ended(Entry(self.turn, pair**2 + 2 * pair, Reason.SLOUBI))  # C5

    def _siroped(self, face: int) -> Self:
        dice = self.rolled(face)
        total = sum(dice)  # C7
        guessers = zip(self.still_in[1:], self.guesses, strict=True)
        won = tuple(Entry(seat, (total + 1) // 2, Reason.RIGHT_GUESS) for seat, guess in guessers if guess == face)
        state = replace(self, dice=dice, guesses=(), ledger=won)
        if sirop_succeeds(self.dice, dice):
            return state._landed(dice)
        return state._ended(Entry(self.turn, -total, Reason.FAILED_SIROP))

    def _raced(self, caller: int | None) -> Self:
        low, _, high = sorted(self.dice)
        if caller is None and not self.called:
            return self._ended()  # C1
        if caller is not None and combination(self.dice) is Combination.BLEU_ROUGE:  # C3
            points = low**2 + high**2
            first = [] if caller == self.turn else [Entry(caller, points, Reason.VOLETTE)]
            return self._ended(Entry(self.turn, points, Reason.BLEU_ROUGE), *first)
        silent = [seat for seat in self.still_in if seat != caller and seat not in self.called]
        if caller is not None and len(silent) > 1:  # C2
            return replace(self, called=self.called | {caller})
        losses = (Entry(seat, -sum(self.dice), Reason.LAST_TO_SLAP) for seat in silent)
        return self._ended(Entry(self.turn, high**2, Reason.GRELOTTINE), *losses)

    def _sung(self, stopper: int | None = None, number: int = 0) -> Self:
        face, total = self.dice[0], sum(self.dice)
        sung = Entry(self.turn, face**2 + 2 * face, Reason.SLOUBI)
        if stopper is None:
            return self._ended(sung, *(Entry(seat, -total, Reason.NO_STOP) for seat in self.still_in[1:]))
        if number not in self.scores:  # C5
            return self._ended(sung, Entry(stopper, -total, Reason.WRONG_STOP))
        stopped = Entry(self.turn, face**2 + 3 * total, Reason.SLOUBI_STOPPED)  # C4
        return self._ended(stopped, Entry(stopper, 2 * total, Reason.RIGHT_STOP))

    def _closed_ledger(self) -> tuple[Entry, ...]:
        """A raise is won by a called Chouette, Bleu-Rouge or Sloubi, and lost otherwise (C9)."""
        if self.rival is None:
            return self.ledger
        winning = (Reason.CHOUETTE, Reason.BLEU_ROUGE, Reason.SLOUBI, Reason.SLOUBI_STOPPED)
        if any(entry.reason in winning for entry in self.ledger):
            return (*self.ledger, Entry(self.turn, RAISE, Reason.RAISE_WON), Entry(self.rival, -RAISE, Reason.RAISED))
        return (*self.ledger, Entry(self.turn, -RAISE_LOST, Reason.RAISE_LOST))

    def _settled(self) -> Self:
        scores = list(self.scores)
        for entry in self._closed_ledger():  # C10
            scores[entry.seat] += entry.points
        if self.options.negative == "floor":  # C11
            scores = [max(score, 0) for score in scores]
        state = type(self)(self.options, tuple(scores), self.turn, Phase.OVER, self.have_raised)
        if max(scores) >= self.options.target or len(state.still_in) == 1:  # C12
            return state
        return state._opened(next(seat for seat in state.still_in if seat != self.turn))

    def _opened(self, turn: int) -> Self:
        state = replace(self, turn=turn, phase=Phase.THROW)
        return replace(state, phase=Phase.RAISE) if state._rivals() else state

    def _why_not(self, action: Action) -> str:
        if self.phase is Phase.CHOICE and action.verb == "sirop":
            if self.sirop is not None:
                return "would be a second sirop, and a turn has one"
            return "is not a die that may be rolled again: any die of nothing, or the odd die of a pair"
        return f"is not legal at the {self.phase}"


def sirop_succeeds(before: Sequence[int], after: Sequence[int]) -> bool:
    """From nothing any combination succeeds; from a Chouette only a Sloubi does (C6)."""
    if combination(before) is Combination.NOTHING:
        return combination(after) is not Combination.NOTHING
    return combination(after) is Combination.SLOUBI


def start(**options: Any) -> ChouetteState:
    """A new game. Options: `players`, `target`, `negative`, `preset`, and `scores` and `turn` for a position.

    >>> start(players=3, target=50).options.target
    50
    """
    chosen = check.settle(options, _DEFAULTS, PRESETS)
    players = check.whole("players", chosen["players"], 2, 8)
    target = check.whole("target", chosen["target"], 20, 203)
    negative = check.one_of("negative", chosen["negative"], ("exclude", "floor"))
    scores = check.for_each_seat("scores", chosen["scores"], players, target - 1)
    turn = check.whole("turn", chosen["turn"], 0, players - 1)
    return ChouetteState(Options(players, target, negative), scores, turn, Phase.THROW)._opened(turn)
