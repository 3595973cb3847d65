"""The guided game of osselets: the work with no clock, then the catch at a slow pace, then both at the real one."""

from dataclasses import replace

from folkwidgets.games.osselets.flow import OsseletsFlow
from folkwidgets.rules import osselets
from folkwidgets.rules.osselets import DONE, OsseletsState
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.guide import GuideStep
from folkwidgets.words import _

_CAST = "cast dos dos i dos dos"
_PRACTICE_TOSSES = 4


def _ready(cast: str = _CAST, left: int = 4, stage: int = 0) -> OsseletsState:
    """With the mother in hand, and this many bones on the ground."""
    state = osselets.start(players=1, goal=stage + 1, stages=[stage], gather=False).apply(cast).apply("mother 2")
    return replace(state, swept=frozenset((0, 4, 3, 1)[left:]))


def _worked(controller: Controller[OsseletsState]) -> bool:
    return DONE in controller.match.record


def _caught(controller: Controller[OsseletsState]) -> bool:
    flow = controller.flow
    return isinstance(flow, OsseletsFlow) and flow.timing is not None and flow.timing.slip is None


def _lost_the_turn(controller: Controller[OsseletsState]) -> bool:
    return not controller.state.bones


def _never_caught(controller: Controller[OsseletsState]) -> bool:
    """Practice could go on for ever, and only a step that has failed can be left."""
    flow = controller.flow
    return _lost_the_turn(controller) or (isinstance(flow, OsseletsFlow) and flow.practised >= _PRACTICE_TOSSES)


def steps() -> list[GuideStep]:
    return [
        GuideStep(
            _("Cast the bones. Then tap one to be the mother: the bone that you toss."),
            osselets.start(players=1, goal=1),
            lambda controller: controller.state.mother is not None,
            throws=[_CAST],
            praise=_("She is in your hand. Your goal is to pick up the other four."),
        ),
        GuideStep(
            _("Tap a bone, then tap the hand to toss."),
            _ready(),
            _worked,
            praise=_("You picked it up while the mother was in the air."),
        ),
        GuideStep(
            _("This bone shows the wrong face. Tap it, then toss, to turn it over."),
            _ready("cast s dos i dos dos", left=1),
            _worked,
            praise=_("Now it shows dos, as the corner asks. A bone marked ↻ must be turned first."),
        ),
        GuideStep(
            _("Now catch her yourself. Tap the hand, and tap it again when the ring turns gold."),
            _ready(),
            _caught,
            timing="slow",
            praise=_("Caught! A toss that touches no bone is free practice, in a real game too."),
            failed=_never_caught,
        ),
        GuideStep(
            _("From now on, toss first. Tap a bone while she is in the air, then catch her."),
            _ready(),
            _worked,
            timing="slow",
            praise=_("That is the whole move: toss, touch, catch."),
            failed=_lost_the_turn,
            retry=_("She fell. In a real game, that ends your turn."),
        ),
        GuideStep(
            _("Later stages take several bones at once. Toss, tap both, then catch her."),
            _ready(left=2, stage=1),
            _worked,
            timing="slow",
            praise=_("Both in one toss!"),
            failed=_lost_the_turn,
            retry=_("Tap both bones and catch her, all in one toss."),
        ),
        GuideStep(
            _("Now at the real pace, which is quicker. Pick up the last bone."),
            _ready(left=1),
            _worked,
            timing="normal",
            praise=_("That finishes a stage. The first to finish every stage wins."),
            failed=_lost_the_turn,
            retry=_("She fell. If this pace is too quick, go on: a real game can be slowed down."),
        ),
    ]
