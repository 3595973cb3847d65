"""How a computer player notices, races and remembers in Cul-de-Chouette.

The times and chances are this project's assumption, chosen to make a good game. They were not measured on people.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp
from random import Random

from folkwidgets.analysis.chance import pick
from folkwidgets.rules.chouette import RACES, TIMEOUT, ChouetteState, Combination, Phase, combination
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.rules.options import one_of

_WINDOW_MS = 3000
# A triple leaps out, a pair is soon seen, and the races need a sum.
_READING = {
    Combination.SLOUBI: 0.65,
    Combination.CHOUETTE: 0.75,
    Combination.GRELOTTINE: 1.0,
    Combination.BLEU_ROUGE: 1.0,
}


@dataclass(frozen=True, slots=True)
class Reflexes:
    median_ms: int
    """From the dice landing to the call, in a race."""
    spread: float
    """The standard deviation of the time's logarithm."""
    sees_sum: float
    """The chance of noticing a Grelottine or a Bleu-Rouge."""
    sees_pair: float
    """The chance of noticing a Chouette. A Sloubi shows itself."""
    stops: float
    """The chance of trying to stop the chant."""
    recalls: float
    """The chance of remembering a score exactly."""
    slip: int
    """The most that a misremembered score is out by."""

    def reaction(self, made: Combination, rng: Random) -> int | None:
        """Milliseconds from the dice landing to the call. None if it fails to notice, or there is nothing to call."""
        sees = self.sees_sum if made in RACES else self.sees_pair if made == Combination.CHOUETTE else 1
        if made == Combination.NOTHING or rng.random() >= sees:
            return None
        bell = 2 * (rng.random() + rng.random() + rng.random()) - 3  # Nearly normal, with no freak times.
        return round(self.median_ms * _READING[made] * exp(self.spread * bell))

    def stop(self, state: ChouetteState, seat: int, rng: Random) -> int | None:
        """Where this seat would stop the chant, which may be past its end. None if it lets it run, or has no say."""
        scores = [score for score in state.scores if score > 0]
        if seat not in state.still_in[1:] or not scores or rng.random() >= self.stops:
            return None
        # People know their own score best. With none, the lowest comes up first.
        aim = state.scores[seat] or min(scores)
        if rng.random() < self.recalls:
            return aim
        return pick([number for number in range(max(aim - self.slip, 1), aim + self.slip + 1) if number != aim], rng)


_REFLEXES = {
    "gentle": Reflexes(median_ms=4400, spread=0.1, sees_sum=0.4, sees_pair=0.6, stops=0.4, recalls=0.2, slip=6),
    "easy": Reflexes(median_ms=2300, spread=0.12, sees_sum=0.65, sees_pair=0.85, stops=0.7, recalls=0.35, slip=6),
    "steady": Reflexes(median_ms=1400, spread=0.22, sees_sum=0.92, sees_pair=0.98, stops=0.95, recalls=0.65, slip=3),
    "strongest": Reflexes(median_ms=1300, spread=0.22, sees_sum=0.96, sees_pair=0.99, stops=0.95, recalls=0.75, slip=2),
}


def reflexes(level: str) -> Reflexes:
    return _REFLEXES[one_of("level", level, tuple(_REFLEXES))]


def window_factor(levels: Iterable[str]) -> int:
    """A gentle player at the table doubles everyone's time to shout."""
    return 2 if "gentle" in levels else 1


def attempt(state: ChouetteState, chosen: Action, level: str, rng: Random) -> Action:
    """A thrower who fails to notice a combination does not call it."""
    unnoticed = chosen.verb == "call" and reflexes(level).reaction(combination(state.dice), rng) is None
    return PASS if unnoticed else chosen


def race_or_chant(state: ChouetteState, levels: Sequence[str], rng: Random) -> list[Action]:
    table = [reflexes(level) for level in levels]
    if state.phase is Phase.RACE:
        return _race(state, table, _WINDOW_MS * window_factor(levels), rng)
    return _chant(state, table, rng)


def _race(state: ChouetteState, table: Sequence[Reflexes], window_ms: int, rng: Random) -> list[Action]:
    """The calls in order of time, then the timeout. A tie goes to the thrower, then round the table."""
    made = combination(state.dice)
    times = {seat: table[seat].reaction(made, rng) for seat in state.still_in if seat not in state.called}
    heard = {seat: ms for seat, ms in times.items() if ms is not None and ms <= window_ms}
    return [*(action("call", seat) for seat in sorted(heard, key=heard.__getitem__)), TIMEOUT]


def _chant(state: ChouetteState, table: Sequence[Reflexes], rng: Random) -> list[Action]:
    aims = {seat: table[seat].stop(state, seat, rng) for seat in state.still_in[1:]}
    reached = {seat: number for seat, number in aims.items() if number is not None and number <= state.chant_end}
    first = min(reached, key=reached.__getitem__, default=None)
    return [TIMEOUT if first is None else action("stop", first, reached[first])]
