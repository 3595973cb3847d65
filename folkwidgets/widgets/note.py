"""A widget that only says something, for a page that has nothing else to show here."""

from folkwidgets.widgets.old_canvas import Canvas
from folkwidgets.widgets.scene import Node, el


class Note(Canvas):
    def __init__(self, text: str) -> None:
        self._text = text
        super().__init__([])

    def __repr__(self) -> str:
        return self._text

    def _draw(self) -> Node:
        return el("p.lone-note", self._text)
