"""Cul-de-Chouette as a widget for a notebook."""

from collections.abc import Sequence
from typing import Any

from folkwidgets.games.chouette import GAME
from folkwidgets.play.seats import Kind
from folkwidgets.rules.chouette import ChouetteState
from folkwidgets.widgets.game.widget import GameWidget


class Chouette(GameWidget[ChouetteState]):
    """A whole game, with the options of `chouette.start`. With no arguments it opens on its set-up.

    `window` is the seconds to call in, `pace` the seconds for each number of the chant, and `wording` is "game"
    or "school". `timing` is "normal", "slow" or "untimed".

    >>> game = Chouette(names=["Zoé", "Malik"], timing="untimed", seed=1)
    >>> game.play("dice 1 3 6")
    >>> "sirop 3" in game.state.actions()
    True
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
        window: float = 3,
        pace: float = 0.6,
        wording: str | None = None,
        **options: Any,
    ) -> None:
        usual = "school" if options.get("preset") == "classroom" else "game"
        options |= {"mode": mode, "timing": timing, "window": window, "pace": pace, "wording": wording or usual}
        super().__init__(
            GAME, names=names, seats=seats, seed=seed, setup=setup, remember=remember, coach=coach, **options
        )
