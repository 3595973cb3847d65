"""Nyout's guided game: enter, capture, tie, throw again, take the shortcut, move a rival and go home."""

from collections.abc import Callable, Sequence
from typing import Any

from folkwidgets.rules import nyout
from folkwidgets.rules.stations import HOME, START
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.guide import GuideStep
from folkwidgets.words import _


def _standing_on(*places: str) -> Callable[[Controller[Any]], bool]:
    return lambda controller: sorted(controller.state.places[0]) == sorted(places)


def steps(korean: bool = False, board: str | None = None, move_opponent: bool = False) -> list[GuideStep]:
    rules: dict[str, Any] = {"preset": "korean"} if korean else {}

    def step(
        say: str, own: Sequence[str], rival: str, throws: Sequence[int], goal: Sequence[str], **more: Any
    ) -> GuideStep:
        start = nyout.position([own, [rival, START]], move_opponent=False, **rules)
        thrown = [f"throw {throw}" for throw in throws]
        return GuideStep(say, start, _standing_on(*goal), thrown, manner={"board": board}, **more)

    back_do = step(
        _("One stick has a mark. Throw, and see what it does when it alone lies flat."),
        ["6", HOME],
        "12",
        [nyout.BACK_DO],
        ["W", HOME],
        praise=_("That is a back-do: one step back."),
    )
    moving_a_rival = GuideStep(
        _("You may move a rival instead. Throw, tap the rival, and move it past the big station."),
        nyout.position([["11", START], ["4", START]], move_opponent=True, **rules),
        lambda controller: "6" in controller.state.places[1],
        ["throw 2"],
        manner={"board": board},
        praise=_("It has missed its shortcut."),
        retry=_("That was your own piece. Tap the rival’s."),
    )
    return [
        step(
            _("Throw the sticks, then bring a piece onto the board."),
            [START, START],
            START,
            [3],
            ["3", START],
            praise=_("Three flat sides up make three steps."),
        ),
        step(
            _("A rival is two steps ahead of your piece. Throw, and land on it."),
            ["6", HOME],  # The only piece to move selects itself, so a tap on the rival captures.
            "8",
            [2],
            ["8", HOME],
            praise=_("Captured! It goes back to the start. Rivals can do the same to you."),
        ),
        step(
            _("Throw, and bring your waiting piece onto your other one."),
            ["3", START],
            "12",
            [3],
            ["3", "3"],
            praise=_("Tied! They now move together, and can be captured together."),
            retry=_("They are still apart. Try again, with the piece that waits at the start."),
        ),
        step(
            _("A 4 or a 5 earns another throw. Throw twice, and use both."),
            ["11", "11"],  # Past the shortcuts, so that banked throws end on one station in either order.
            "7",
            [4, 2],
            ["17", "17"],
            praise=_("Four flat sides make a 4, and none makes a 5."),
        ),
        *([back_do] if korean else []),
        step(
            _("A shortcut begins where your piece has stopped. Throw, and take it to the centre."),
            ["W", HOME],
            "12",
            [3],
            ["C", HOME],
            praise=_("Only a piece that stops on a big station can turn there."),
            retry=_("That is the long way round. Choose the arrow in the centre."),
        ),
        *([moving_a_rival] if move_opponent else []),
        step(
            _("Your last piece is nearly home. Throw, and bring it in."),
            ["N1", HOME],
            "12",
            [2],
            [HOME, HOME],
            praise=_("The first to bring every piece home wins."),
        ),
    ]
