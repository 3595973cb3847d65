"""A widget that only says something, for a page that has nothing else to show here."""

from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.scene import el
from folkwidgets.widgets.widget import Widget


class Note(Widget):
    def __init__(self, text: str) -> None:
        self._text = text
        super().__init__(Canvas(lambda: el("p.lone-note", text)))

    def __repr__(self) -> str:
        return self._text
