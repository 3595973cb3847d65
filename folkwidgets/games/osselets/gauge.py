"""Where the last catch fell: before the window, in it or after it."""

from folkwidgets.games.osselets.toss import Slip, Timing
from folkwidgets.widgets.scene import Node, el
from folkwidgets.words import _


def _said(timing: Timing) -> str:
    if timing.slip:
        return _("Too early") if timing.slip is Slip.EARLY else _("Too late")
    assert timing.late is not None
    if abs(timing.late) <= timing.window / 4:
        return _("Right on time")
    return _("A little early") if timing.late < 0 else _("A little late")


def gauge(timing: Timing) -> Node:
    """The window is the middle half of the bar."""
    at = 1.0 if timing.late is None else min(max(0.5 + timing.late / timing.window / 2, 0.0), 1.0)
    return el(".gauge", el("span", el("i"), css={"at": round(at, 2)}), el("b", _said(timing)), key="gauge")
