"""What a Cul-de-Chouette throw or sirop is worth to the thrower, found by playing it through the rules.

Every combination is called, the thrower is never last to slap, and nobody stops the chant, guesses or raises.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from folkwidgets.analysis import odds
from folkwidgets.analysis.distribution import Distribution
from folkwidgets.analysis.plain import plain
from folkwidgets.rules import chouette
from folkwidgets.rules.chouette import TIMEOUT, ChouetteState, Phase, sirop_succeeds
from folkwidgets.rules.core import PASS, action
from folkwidgets.rules.options import is_list, refuse, whole

_TARGET = 203


@dataclass(frozen=True, slots=True)
class Sirop:
    success: Fraction
    points: Distribution[int]
    """What the thrower gains or loses."""
    dice: Distribution[tuple[int, ...]]
    """The three dice afterwards."""
    by_face: tuple[int, ...]
    """The points if the die shows 1, 2, and so on."""

    def __repr__(self) -> str:
        return f"Sirop(success={self.success}, points.mean()={self.points.mean()})"


def chouette_points() -> Distribution[int]:
    """The thrower's points from one throw, with no sirop.

    >>> chouette_points().mean()
    Fraction(637, 54)
    """
    start = _start(50)
    return odds.dice(3).map(lambda dice: _gain(start.apply(action("dice", *dice))))


def sirop(dice: Sequence[int], again: int, score: int = 50) -> Sirop:
    """Rolling again the die that shows `again`. A failure costs no more than the thrower's `score`.

    >>> sirop((1, 3, 6), again=3).points.mean()
    Fraction(43, 6)
    """
    if not is_list(plain(dice)) or len(dice) != 3:
        refuse("dice", "three faces, such as (1, 3, 6)", dice)
    faces = [whole("each of dice", face, 1, 6) for face in dice]
    score = whole("score", score, 0, _TARGET - 1)
    thrown = _start(score).apply(action("dice", *faces))
    allowed = [each.numbers[0] for each in thrown.actions() if each.verb == "sirop"]
    if not allowed:
        raise ValueError(f"{tuple(faces)} is a {chouette.combination(faces).title()}, which allows no sirop.")
    if whole("again", again, 1, 6) not in allowed:
        refuse("again", f"the face of a die that may be rolled again: {' or '.join(map(str, allowed))}", again)
    rolling = thrown.apply(action("sirop", again)).apply(PASS)
    rolls = Distribution(rolling.chances())
    after = rolls.map(lambda roll: rolling.rolled(roll.numbers[0]))
    success = after.chance(lambda rolled: sirop_succeeds(faces, rolled))
    gains = {roll.numbers[0]: _gain(rolling.apply(roll), score) for roll in rolls}
    by_face = tuple(gains[face] for face in chouette.FACES)
    return Sirop(success, rolls.map(lambda roll: gains[roll.numbers[0]]), after, by_face)


def _start(score: int) -> ChouetteState:
    return chouette.start(scores=[score] * 2, target=_TARGET, negative="floor")


def _gain(state: ChouetteState, score: int = 50) -> int:
    while state.turn == 0 and state.actor is not None:
        call = action("call", 0)
        state = state.apply(TIMEOUT if state.phase is Phase.CHANT else call if call in state.actions() else PASS)
    return state.scores[0] - score
