"""What perfect Nyout teaches: its figures as bars, and positions to try with the solved chance after each move."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from folkwidgets.drawing.palette import INK, LIGHT_WOOD, VERMILION
from folkwidgets.games.nyout import GAME
from folkwidgets.games.nyout.coaching import choice_name
from folkwidgets.games.nyout.solving import findings
from folkwidgets.games.nyout.widget import NyoutBoard
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.scene import Child, Node, el
from folkwidgets.widgets.widget import Widget
from folkwidgets.words import _, ngettext, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class _Bar(NamedTuple):
    label: str
    share: float
    note: str = ""
    strong: bool = False


def _bars(title: str, bars: Sequence[_Bar]) -> Node:
    rows = (
        el(
            "li",
            el("span", el("span", label), el("em", note) if note else None),
            el("b", percent(share, 1)),
            el("i", css={"share": share}),
            data_strong=strong,
        )
        for label, share, note, strong in bars
    )
    return el(".findings", el("p", title), el("ul", rows))


def _topics(found: dict[str, Any]) -> dict[str, tuple[str, list[_Bar]]]:
    def right(labels: dict[str, str]) -> list[_Bar]:
        return [_Bar(label, found["right"][kind][0] / found["right"][kind][1]) for kind, label in labels.items()]

    first = [
        _Bar(ngettext("{n} piece each", "{n} pieces each", pieces), chance, strong=pieces == found["pieces"])
        for pieces, chance in enumerate(found["first"], start=1)
    ]
    throws = [
        _Bar(_("After a {throw}", throw=throw), chance) for throw, chance in enumerate(found["first_throw"], start=1)
    ]
    ties = {
        "tie": _("Whenever you can tie"),
        "tie out of reach": _("No rival can hit the pair in one throw"),
        "tie in reach": _("A rival can hit the pair in one throw"),
        "tie or capture": _("You could capture instead"),
    }
    ring = {
        "ring": _("Whenever you are on W or S"),
        "ring to capture": _("The ring leads to a capture"),
        "ring to tie": _("The ring leads to a tie"),
        "ring from danger": _("Neither, but the shortcut is under threat"),
        "ring for nothing": _("None of these"),
    }
    pushes = {
        "push": _("Whenever a rival is on the board"),
        "push off a corner": _("Off W or S"),
        "push onto yourself": _("Onto a piece of yours"),
        "push elsewhere": _("Any other push"),
    }
    without = found["without_pushing"]["chance"]
    worth = [_Bar(_("Pushes when it pays"), 1 - without, strong=True), _Bar(_("Never pushes"), without)]
    return {
        "first": (_("The first player’s chance to win"), first),
        "first throw": (_("The first player’s chance, by the first throw"), throws),
        "tie": (_("How often tying is the best move"), right(ties)),
        "ring": (_("How often the ring beats the shortcut"), right(ring)),
        "push": (_("How often a push beats every move of your own"), right(pushes)),
        "rule": (_("Each player’s chance to win"), worth),
    }


class Finding(Widget):
    """The figures on one topic of the solved game."""

    def __init__(self, topic: str) -> None:
        topics = _topics(findings.read())
        self._title, self._bars = topics[check.one_of("topic", topic, tuple(topics))]
        super().__init__(Canvas(lambda: _bars(self._title, self._bars)), styles=GAME.styles)

    def __repr__(self) -> str:
        return "\n".join([self._title, *(f"{percent(bar.share, 1)} · {bar.label}" for bar in self._bars)])

    def _plot(self, ax: "Axes") -> None:
        places = range(len(self._bars))
        colours = [VERMILION if bar.strong else LIGHT_WOOD for bar in self._bars]
        bars = ax.barh(places, [bar.share for bar in self._bars], height=0.35, color=colours)
        ax.bar_label(bars, [percent(bar.share, 1) for bar in self._bars], padding=4, color=INK, size=12)
        for place, bar in zip(places, self._bars, strict=True):
            ax.text(0, place - 0.22, bar.label, color=INK, size=12, va="bottom")
        ax.set(xlim=(0, 1), ylim=(len(places) - 0.7, -0.7))
        ax.set_box_aspect(0.1 * len(places))
        ax.set_title(self._title, color=INK, size=13, weight="bold", loc="left")
        ax.set_axis_off()


class Puzzle(NyoutBoard):
    """A choice from the solved game. Once a move is made, it shows what each one was worth."""

    def __init__(self, name: str) -> None:
        examples = findings.read()["examples"]
        self._asked, self.chances = findings.example(examples[check.one_of("name", name, tuple(examples))])
        super().__init__(self._asked, seed=1)

    def _hint_and_solution(self) -> tuple[str, Child]:
        match, (hint, _none) = self._controller.match, super()._hint_and_solution()
        played = match.record[0] if match.states[0] == self._asked and match.record else None
        if played and len(match.record) == 1:
            found = self.chances[played] == max(self.chances.values())
            hint = _("You found the best move.") if found else _("There was a better move.")
        return hint, el(".solution", self._worths(played) if played else None, aria_live="polite")

    def _worths(self, played: Action) -> Node:
        best = max(self.chances.values())
        bars = [
            _Bar(choice_name(self._asked, move), chance, _("your move") if move == played else "", chance == best)
            for move, chance in sorted(self.chances.items(), key=lambda each: -each[1])
        ]
        return _bars(_("Chance to win after each choice"), bars)
