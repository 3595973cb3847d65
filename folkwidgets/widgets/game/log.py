"""A game's log: every sentence told, the newest on top."""

from collections.abc import Iterable

from folkwidgets.widgets.elements import button
from folkwidgets.widgets.scene import Message, Node, el, pressed
from folkwidgets.words import _

PAGE = 40


class Log:
    def __init__(self) -> None:
        self.open = False
        """Whether it is unfolded on a small screen."""
        self.clear()

    def clear(self) -> None:
        self.lines: list[str] = []
        self._asides: set[int] = set()
        self._news_from = 0
        self._stale = False
        # Only the end of the log is on the page, so a move costs the same however long the game.
        self._room = PAGE
        self._from = 0

    def tell(self, lines: Iterable[str]) -> None:
        for line in lines:
            if self._stale:
                self._news_from, self._stale = len(self.lines), False
            self.lines.append(line)

    def tell_aside(self, lines: Iterable[str]) -> None:
        """For the log alone: these stay out of the news."""
        first = len(self.lines)
        self.tell(lines)
        self._asides.update(range(first, len(self.lines)))

    def shown(self) -> None:
        """What is told next replaces the news."""
        self._stale = True

    @property
    def news(self) -> str:
        return " ".join(self.lines[n] for n in range(self._news_from, len(self.lines)) if n not in self._asides)

    def fold(self) -> None:
        """Leave what has been told so far behind "Earlier moves"."""
        self._from = len(self.lines)

    def _unfold(self, _message: Message) -> None:
        self._room, self._from = self._room + 5 * PAGE, 0

    def _toggle(self, _message: Message) -> None:
        self.open = not self.open

    def switch(self) -> Node:
        return button(".quiet.log-switch", _("Log"), data_do="log", aria_expanded=pressed(self.open), on=self._toggle)

    def draw(self) -> list[Node | None]:
        first = max(self._from, len(self.lines) - self._room)
        lines = (el("li", self.lines[n], key=n) for n in range(first, len(self.lines)))
        return [
            el("ol", lines),
            None if self.lines else el("p", _("Each move will be written here.")),
            button(".quiet", _("Earlier moves"), data_do="earlier", on=self._unfold, hidden=not first),
        ]
