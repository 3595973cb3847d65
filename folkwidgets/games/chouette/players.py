"""Rules of thumb for Cul-de-Chouette's choices. Noticing, racing and the chant are in `reflexes`."""

from random import Random

from folkwidgets.analysis.chance import pick, pick_best
from folkwidgets.rules.chouette import FACES, RAISE_LOST, ChouetteState, Combination, Phase, combination
from folkwidgets.rules.core import PASS, Action, action

_EASY_DARES = 0.5


def gentle(state: ChouetteState, rng: Random) -> str:
    """Calls what it has and guesses any face. It never raises or tries a sirop, so a beginner has less to follow."""
    if state.phase is Phase.GUESS:
        return action("guess", pick(FACES, rng))
    return _call(state) or PASS


def easy(state: ChouetteState, rng: Random) -> str:
    """Calls what it has and guesses any face. Half the time it dares a raise or a sirop, with any die."""
    if state.phase is Phase.GUESS:
        return action("guess", pick(FACES, rng))
    if call := _call(state):
        return call
    risks = _affordable(state)
    return pick(risks, rng) if risks and rng.random() < _EASY_DARES else PASS


def steady(state: ChouetteState, rng: Random) -> str:
    """Calls what it has, raises against the leader, and takes the sirop or guess that pays most on average."""
    if state.phase is Phase.GUESS:
        return action("guess", pick_best(FACES, lambda face: (sum(state.rolled(face)) + 1) // 2, rng))
    if call := _call(state):
        return call
    risks = _affordable(state)
    if risks and state.phase is Phase.RAISE:
        return pick_best(risks, lambda risk: state.scores[risk.numbers[0]], rng)
    return pick_best([*risks, PASS], lambda risk: 0 if risk == PASS else _sirop_worth(state, risk.numbers[0]), rng)


def _call(state: ChouetteState) -> Action | None:
    """A sirop from a pair fails five times in six, so a pair is always called."""
    return next((each for each in state.actions() if each.verb == "call"), None)


def _affordable(state: ChouetteState) -> list[Action]:
    """The raises or sirops that cannot put the thrower out."""
    risks = [each for each in state.actions() if each != PASS]
    if state.options.negative == "floor":
        return risks
    purse = state.scores[state.turn] - RAISE_LOST * (state.phase is Phase.RAISE or state.rival is not None)
    return [risk for risk in risks if purse >= (_worst_sirop(state, risk.numbers[0]) if state.dice else 0)]


def _endings(state: ChouetteState, rolled: int) -> list[list[int]]:
    kept = [face for face in state.dice if face != rolled]
    return [sorted([*kept, face]) for face in FACES]


def _worst_sirop(state: ChouetteState, rolled: int) -> int:
    return max(sum(dice) for dice in _endings(state, rolled) if combination(dice) is Combination.NOTHING)


def _sirop_worth(state: ChouetteState, rolled: int) -> float:
    """The points that a sirop from nothing gains on a rival, on average, less what the rival's guess will win."""
    endings = _endings(state, rolled)
    guessed = (sum(endings[-1]) + 1) // 2
    return (sum(_points(dice, state.scores[state.turn]) for dice in endings) - guessed) / len(endings)


def _points(dice: list[int], score: int) -> float:
    """Races are taken as even: a Grelottine's penalty cancels out, and a rival shares half the Bleu-Rouges."""
    low, middle, high = dice
    match combination(dice):
        case Combination.CHOUETTE:
            return middle**2
        case Combination.GRELOTTINE:
            return high**2
        case Combination.BLEU_ROUGE:
            return (low**2 + high**2) / 2
    return -min(sum(dice), score)
