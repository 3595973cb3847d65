"""How a table's last game ended, kept in words once the game itself is gone."""

from typing import NamedTuple

from folkwidgets.widgets.elements import emblem
from folkwidgets.widgets.scene import Node, el
from folkwidgets.words import _


class Outcome(NamedTuple):
    headline: str
    standings: list[tuple[int, str, str]]
    """An emblem, a name and a figure for each side, the winner first."""

    def draw(self, selector: str, close: Node | None = None) -> Node:
        rows = (el("li", emblem(side), el("span", name), el("b", figure)) for side, name, figure in self.standings)
        return el(
            f"section.outcome{selector}",
            el("p", _("Last result")),
            el("h3", self.headline),
            el("ol", rows),
            close,
            aria_label=_("Last result"),
            key="outcome",
        )
