"""Pages, made into a PDF whose text can be selected and searched."""

from collections.abc import Sequence
from io import BytesIO
from threading import Lock
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.transforms import Affine2D

from folkwidgets.drawing.paper.flow import Page
from folkwidgets.drawing.paper.marks import Image, Words
from folkwidgets.drawing.paper.typeface import font

_INCH = 72
_SETTINGS: dict[Any, Any] = {
    "pdf.fonttype": 42,  # In Type 3, a copied word loses its curly apostrophe.
    "pdf.use14corefonts": False,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "path.sketch": None,
    "savefig.bbox": None,
    "text.usetex": False,
}
"""Whatever the user's own matplotlibrc says."""

_printing = Lock()  # matplotlib is not thread-safe, and a server may be asked for two at once.


class _Ink(Artist):
    """Hands a page's marks straight to the renderer: an artist for each would lay the text out all over again."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page

    def draw(self, renderer: RendererBase) -> None:
        height = self._page.height
        for mark in self._page.marks:
            pen = renderer.new_gc()
            if isinstance(mark, Words):
                pen.set_foreground((mark.style.grey,) * 3)
                face = font(mark.style.size, mark.style.bold, mark.style.italic)
                renderer.draw_text(pen, mark.x, height - mark.y, mark.text, face, 0)
            elif isinstance(mark, Image):
                dots = imread(BytesIO(mark.file), format="webp")[::-1]
                scaled = Affine2D().scale(mark.width, mark.height)
                renderer.draw_image(pen, mark.x, height - mark.y - mark.height, dots, scaled)
            else:
                pen.set_foreground((mark.grey,) * 3)
                pen.set_linewidth(mark.stroke)
                pen.set_capstyle("round")
                pen.set_dashes(0, [2.5, 2.5] if mark.dashed else None)
                upright = Affine2D().scale(1, -1).translate(mark.x, height - mark.y)
                renderer.draw_path(pen, mark.path, upright, None if mark.fill is None else (mark.fill,) * 3)
            pen.restore()


def printed(pages: Sequence[Page], title: str) -> bytes:
    file = BytesIO()
    about = {"Title": title, "Creator": "Folkwidgets", "CreationDate": None}
    with _printing, rc_context(_SETTINGS), PdfPages(file, metadata=about) as document:
        for page in pages:
            figure = Figure((page.width / _INCH, page.height / _INCH), frameon=False)
            figure.add_artist(_Ink(page))
            document.savefig(figure)
    return file.getvalue()
