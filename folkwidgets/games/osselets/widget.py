"""Osselets as a widget for a notebook."""

from collections.abc import Sequence
from typing import Any

from folkwidgets.games.osselets import GAME
from folkwidgets.play.seats import Kind
from folkwidgets.rules.osselets import OsseletsState
from folkwidgets.widgets.game.widget import GameWidget


class Osselets(GameWidget[OsseletsState]):
    """A whole game, with the options of `osselets.start`. With no arguments it opens on its set-up.

    `timing` is "normal", "slow" for a child's pace, or "untimed", where the skill model decides each toss.

    >>> game = Osselets(names=["Zoé"], timing="untimed", seed=1)
    >>> game.play("throw")
    >>> game.history[0]["action"]
    'cast creux creux creux i dos'
    """

    def __init__(
        self,
        *,
        names: Sequence[str] | None = None,
        seats: Sequence[Kind] | None = None,
        seed: int | None = None,
        setup: bool | None = None,
        remember: bool | str = False,
        coach: bool = False,
        mode: str = "screen",
        timing: str = "normal",
        **options: Any,
    ) -> None:
        options |= {"mode": mode, "timing": timing}
        super().__init__(
            GAME, names=names, seats=seats, seed=seed, setup=setup, remember=remember, coach=coach, **options
        )
