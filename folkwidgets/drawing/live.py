"""Binds an Axes to the rules, so that a game plays on any interactive matplotlib canvas."""

from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from matplotlib.axes import Axes

from folkwidgets.drawing.live_game import Scene
from folkwidgets.games.chouette.live import ChouetteScene
from folkwidgets.games.nyout.live import NyoutScene
from folkwidgets.games.osselets.live import OsseletsScene
from folkwidgets.rules import State
from folkwidgets.rules.chouette import ChouetteState
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.rules.osselets import OsseletsState

S = TypeVar("S", bound=State)

_SCENES: dict[type, type[Scene[Any]]] = {
    NyoutState: NyoutScene,
    ChouetteState: ChouetteScene,
    OsseletsState: OsseletsScene,
}

# By the id of the Axes, which a scene keeps alive. A weak key would never die, since its value refers to it.
_bound: WeakValueDictionary[int, Scene[Any]] = WeakValueDictionary()


def bind(ax: Axes, state: S, seed: int | None = None) -> Scene[S]:
    """Play on from a state of any of the three games, by clicking on the Axes.

    It needs a live canvas: ``%matplotlib widget`` or a desktop backend. The result has the current ``state`` and
    ``disconnect()``, and lasts as long as the figure. Binding the same Axes again replaces its game.
    """
    if type(state) not in _SCENES:
        raise TypeError(f"bind needs a game's state, such as nyout.start(), not {type(state).__name__}.")
    scene = _SCENES[type(state)](ax, state, seed)
    if earlier := _bound.get(id(ax)):
        earlier.disconnect()
    _bound[id(ax)] = scene
    return cast(Scene[S], scene)
