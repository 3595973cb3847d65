"""The panel that gives a link to a position. The link opens on the puzzles' page."""

import re

from folkwidgets.games.nyout.position_code import LONGEST, WISH, code_of
from folkwidgets.rules.nyout import NyoutState
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.page_address import is_local
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.words import _

_OUR_PAGE = re.compile(r"(?<=/)(?:nyout|puzzles)(?=(?:\.ipynb|\.html)?$)")


class Sharing:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._link = ""

    @property
    def _puzzles_page(self) -> str:
        """Empty in JupyterLab, where an address leads to no page of ours."""
        here = self._canvas.page.here if self._canvas.page else ""
        address, found = _OUR_PAGE.subn("puzzles", here)
        return address if found and not re.search(r"/(?:lab|doc)/(?:.*/)?tree/", here) else ""

    def button(self, state: NyoutState, label: str) -> Node | None:
        def share(_message: Message) -> None:
            self._link = f"{self._puzzles_page}#{WISH}{code_of(state)}"

        return button(".quiet", label, data_do="share", on=share) if self._puzzles_page else None

    def close(self, _message: Message | None = None) -> None:
        self._link = ""

    def draw(self) -> Node | None:
        if not self._link:
            return None
        title = _("A link to this position")
        field = el("input", value=self._link, readonly=True, aria_label=title)
        # static/links.js copies without the clipboard API, which plain http lacks.
        copy = el("button.plain", _("Copy"), type="button", data_copy=True, data_do="copy link")
        fits = len(self._link.partition(WISH)[2]) <= LONGEST
        return el(
            "section.share",
            el("h3", title),
            el(".share-line", field, copy, key=self._link) if fits else el("p", _("This address is too long.")),
            el("p", _("It opens only where this server can be reached.")) if is_local(self._link) else None,
            button(".plain", _("OK"), data_do="shared", data_focus=True, on=self.close),
            aria_label=title,
            data_reveal=self._link,
            key="share",
        )
