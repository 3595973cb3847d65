"""Binds an Axes to the rules, so that a game plays on any interactive matplotlib canvas."""

from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from matplotlib.axes import Axes

from folkwidgets.drawing.live_game import Scene
from folkwidgets.game_list import game_of
from folkwidgets.rules import State

S = TypeVar("S", bound=State)

# By the id of the Axes, which a scene keeps alive. A weak key would never die, since its value refers to it.
_bound: WeakValueDictionary[int, Scene[Any]] = WeakValueDictionary()


def bind(ax: Axes, state: S, seed: int | None = None) -> Scene[S]:
    """Play on from a game's state, by clicking on the Axes.

    It needs a live canvas: ``%matplotlib widget`` or a desktop backend. The result has the current ``state`` and
    ``disconnect()``, and lasts as long as the figure. Binding the same Axes again replaces its game.

    >>> from matplotlib.figure import Figure
    >>> from folkwidgets.rules import nyout
    >>> game = bind(Figure().add_subplot(), nyout.start(), seed=1)
    >>> game.state.turn
    0
    >>> game.disconnect()
    """
    game = game_of(state, "bind needs a game's state")
    if game.live is None:
        raise TypeError(f"{game.title} cannot be played on a matplotlib canvas.")
    scene = game.live(ax, state, seed)
    if earlier := _bound.get(id(ax)):
        earlier.disconnect()
    _bound[id(ax)] = scene
    return cast(Scene[S], scene)
