"""What every widget is: a canvas in the hands of a host."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import traitlets

from folkwidgets.drawing.sprites import sprite
from folkwidgets.listing import visible_in
from folkwidgets.widgets.arguments import checked_traits
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.hosts import host

if TYPE_CHECKING:
    from anywidget import AnyWidget as Base
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
else:
    Base = host().Base

_STATIC = Path(__file__).parent / "static"
# What follows it in `_css` must come after every widget's copy of what precedes it. styles.js and light.py look for it.
OWN_STYLES = "/* own styles */"


@cache
def joined(folder: Path, suffix: str) -> str:
    """anywidget loads one module, so ours are joined and their imports of each other left out."""
    files = visible_in(folder, f"**/*.{suffix}")
    return "\n".join(re.sub(r"(?m)^import .*$", "", file.read_text(encoding="utf-8")) for file in files)


class Widget(Base):
    _esm = joined(_STATIC, "js")
    _css = joined(_STATIC, "css")

    # All are output only. Patches travel as messages; a page that opens later asks for the state and gets today's.
    _scene = traitlets.Unicode().tag(sync=True, to_json=lambda _value, widget: widget._canvas.snapshot())
    _sprites = traitlets.Dict().tag(sync=True)
    _memory = traitlets.Dict().tag(sync=True)

    def __init__(self, canvas: Canvas, sprites: Sequence[str] = (), styles: str = "", **traits: Any) -> None:
        """Call it last, once the canvas can be drawn. `styles` are added to those that every widget has."""
        traits = checked_traits(self, traits)
        self._canvas = canvas
        canvas.compose()
        if styles:
            self._css += OWN_STYLES + styles
        super().__init__(_sprites={name: sprite(name) for name in sprites}, _memory=canvas.storage, **traits)
        # anywidget holds this message, and the display behind it, until our script has loaded. So any_signal.js has
        # run before a view needs it.
        self.send({})
        canvas.carry = lambda message, buffers: self.send(message, list(buffers))
        self.on_msg(lambda _widget, message, buffers: canvas.receive(message, buffers))

    def _plot(self, ax: "Axes") -> None:
        raise NotImplementedError

    @property
    def figure(self) -> "Figure":
        """A new matplotlib figure of what is shown, to save or restyle.

        >>> from folkwidgets import Dice
        >>> Dice(2).figure.savefig("dice.svg")
        """
        from matplotlib.figure import Figure

        from folkwidgets.drawing.fonts import legible
        from folkwidgets.drawing.showing import show_figures

        show_figures()
        figure = Figure(layout="constrained")
        with legible(figure):
            self._lay_out(figure)
        return figure

    def _lay_out(self, figure: "Figure") -> None:
        self._plot(figure.add_subplot())

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """A browser can set any synced trait, and ours have nothing to learn from it."""
