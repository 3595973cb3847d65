"""A teacher's matplotlib drawing, as a part."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, ClassVar

from folkwidgets.lessons.part import OnPaper, Part
from folkwidgets.lessons.parts import picture_files
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.picture_files import NotDrawnError
from folkwidgets.lessons.work import Work
from folkwidgets.rules import options as check
from folkwidgets.widgets.scene import Child, el

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Picture(Part):
    """A drawing on a matplotlib Axes, shown on the page, on the worksheet and in the work that is handed in.

    On a static site it is drawn when the site is built, so import matplotlib only inside the function.

    >>> def ways(ax):
    ...     ax.bar(["no heads", "one", "two"], [1, 2, 1])
    >>> Picture("ways", "Two coins can fall in four ways.", ways, "Three bars, of 1, 2 and 1.").description
    'Three bars, of 1, 2 and 1.'
    """

    drawing: Callable[["Axes"], object]
    description: str
    """What it shows, in plain text, for a pupil who cannot see it."""

    illustrates: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if not callable(self.drawing):
            check.refuse("drawing", "a function that draws on the Axes that it is given", self.drawing)
        if not isinstance(self.description, str) or not self.description.strip():
            check.refuse("description", "a text that says what the picture shows", self.description)

    def _address(self, work: Work) -> str:
        image = picture_files.image(work.lesson.number, self.key, self.drawing)
        return f"data:image/webp;base64,{b64encode(image).decode()}"

    def draw(self, card: Card) -> Child:
        try:
            return el("img.drawn", src=self._address(card.work), alt=self.description)
        except NotDrawnError as error:
            return [el("p", self.description), el("p.says", str(error), data_mood="wrong")]

    def illustration(self, work: Work) -> str:
        try:
            return f'<img alt="{escape(self.description)}" width="520" src="{self._address(work)}">'
        except NotDrawnError:
            return f"<p>{escape(self.description)}</p>"

    def on_paper(self) -> OnPaper:
        return OnPaper(picture=self._printed)

    def _printed(self) -> bytes | str:
        try:
            return picture_files.drawn(self.drawing)
        except NotDrawnError as error:
            return f"{self.description} {error}"
