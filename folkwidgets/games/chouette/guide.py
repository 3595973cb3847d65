"""The guided game: each shout in the crib's order with no clock, then a slow clock, then the real pace."""

from dataclasses import dataclass, replace
from typing import cast

from folkwidgets.games.chouette.calling import Verdict
from folkwidgets.games.chouette.crib import EXAMPLES, ORDER
from folkwidgets.games.chouette.flow import ChouetteFlow
from folkwidgets.rules.chouette import ChouetteState, Combination, Phase, start
from folkwidgets.rules.core import action
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.guide import GuideStep
from folkwidgets.words import _

_REMEMBERED = 4


@dataclass(frozen=True)
class ShoutStep(GuideStep):
    shouts: tuple[Combination, ...] = ORDER
    """Those that have a button and a line in the crib."""


def _scored(controller: Controller[ChouetteState]) -> bool:
    return controller.state.scores[0] > controller.match.states[0].scores[0]


def _shouted(controller: Controller[ChouetteState]) -> bool:
    """A thrower also scores from a Grelottine that the computer calls."""
    return action("call", 0) in controller.match.record


def _missed(controller: Controller[ChouetteState]) -> bool:
    window = cast(ChouetteFlow, controller.flow).calls.window
    return window is not None and (not window.open or any(c.verdict != Verdict.RIGHT for c in window.calls.values()))


def _chant_over(controller: Controller[ChouetteState]) -> bool:
    return bool(controller.match.record) and controller.state.phase in (Phase.RAISE, Phase.THROW)


def _bring_in(made: Combination, say: str, praise: str, thrower: int = 0) -> GuideStep:
    return ShoutStep(
        say,
        start(negative="floor", scores=[0, 10], turn=thrower),  # The computer has points to lose.
        _shouted,
        throws=[action("dice", *EXAMPLES[made])],
        praise=praise,
        failed=_missed,
        retry=_("That was another shout. Try again, and tap the picture that looks like the dice."),
        shouts=ORDER[: ORDER.index(made) + 1],
    )


def _against_the_clock(dice: str, timing: str, say: str, praise: str, retry: str) -> GuideStep:
    return ShoutStep(say, start(negative="floor"), _shouted, [dice], timing, praise=praise, failed=_missed, retry=retry)


def steps(wording: str = "game") -> list[GuideStep]:
    return [replace(step, manner={**step.manner, "wording": wording}) for step in _steps()]


def _steps() -> list[GuideStep]:
    return [
        _bring_in(
            Combination.CHOUETTE,
            _("Throw the dice. If two are alike, tap the shout with that picture."),
            _("A pair of 5s scores 5 × 5, but only if you shout."),
        ),
        _bring_in(
            Combination.GRELOTTINE,
            _("Throw again. If two dice add up to the third, tap the new shout."),
            _("The thrower scores 4 × 4. This shout is a race: the slowest player loses points."),
        ),
        _bring_in(
            Combination.BLEU_ROUGE,
            _("The computer throws. A pair that adds up to the third die has its own shout. Tap it!"),
            _("You shouted first, so you score as much as the thrower."),
            thrower=1,
        ),
        _bring_in(
            Combination.SLOUBI,
            _("Throw. If all three are alike, tap the last shout."),
            _("Now you know all four shouts."),
        ),
        _against_the_clock(
            "dice 2 3 5",
            "slow",
            _("Now with a slow clock. Throw, and choose your shout before the bar runs out."),
            _("Well spotted, and in time!"),
            _("2 + 3 = 5. Tap the shout for dice that add up, before the computer does."),
        ),
        ShoutStep(
            _(
                "After three alike, the thrower counts aloud. Tap “Stop!” when the count is on your score, {score}.",
                score=_REMEMBERED,
            ),
            start(negative="floor", scores=[_REMEMBERED, 0], turn=1),
            _scored,
            throws=["dice 3 3 3"],
            timing="slow",
            manner={"pace": 0.8},
            praise=_("A stop on a score wins points. Scores are hidden during the count, so remember yours."),
            failed=_chant_over,
            retry=_("Wait for “Sloubi {score}”, then tap “Stop!” at once.", score=_REMEMBERED),
            shouts=(),
        ),
        _against_the_clock(
            "dice 3 6 3",
            "normal",
            _("Now at the real pace. Throw, and shout!"),
            _("Just right! When no shout fits, pass, or risk a sirop: tap a die to roll it again."),
            _("3 + 3 = 6. Tap the shout for a pair that adds up, before the computer does."),
        ),
    ]
