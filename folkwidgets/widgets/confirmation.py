"""A question that takes the place of a game or its set-up, before something is lost."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from folkwidgets.widgets.elements import button
from folkwidgets.widgets.scene import Child, Handler, Node, el


@dataclass(frozen=True)
class Confirmation:
    question: str
    details: Sequence[Child]
    yes: str
    act: Callable[[], None]
    replaces: bool = False
    """Whether a game is at stake, and not only a choice in the set-up."""

    def draw(self, on_yes: Handler, on_no: Handler, no: str, *others: Node | None) -> Node:
        """The answer that loses nothing has the focus, so a second Enter does no harm."""
        return el(
            "section.confirmation",
            el("h2", self.question),
            self.details,
            button(".main", no, data_do="cancel", data_focus=True, on=on_no),
            button(".plain", self.yes, data_do="confirm", on=on_yes),
            others,
            role="alertdialog",
            aria_label=self.question,
        )
