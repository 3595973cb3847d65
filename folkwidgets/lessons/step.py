"""One step of a lesson as a widget. Its desk holds the work."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from folkwidgets.classroom.visit import this_visit
from folkwidgets.lessons import handin, stills
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.parts.asking import answered
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.rich_text import rich
from folkwidgets.lessons.workspace import Workspace
from folkwidgets.tallies import sheets
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.scene import Child, Message, Node, el
from folkwidgets.widgets.widget import Widget, joined
from folkwidgets.words import _
from folkwidgets.words.markup import plain

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Step(Widget):
    def __init__(self, space: Workspace, name: str) -> None:
        self._space, self._name = space, name
        self._parts = [part for part in space.work.lesson.steps[name] if not part.in_notebook]
        sprites = {sprite for part in self._parts for sprite in part.sprites(space.work)}
        canvas = Canvas(self._draw, follows=space.kept_as)
        # On our server's pages the desk's styles reach every step. marimo and Colab keep each output apart.
        if served := this_visit():
            self._css = ""
        super().__init__(canvas, sorted(sprites), "" if served else joined(Path(__file__).parent, "css"))
        space.add_step(canvas)

    def __repr__(self) -> str:
        work, name = self._space.work, self._space.work.lesson.step_titles[self._name]
        if not work.is_open(self._name):
            return _("{step}: lock your prediction first.", step=name)
        return _("{step}: {prompts}", step=name, prompts=" ".join(plain(part.prompt) for part in self._parts))

    def _draw(self) -> Node:
        if why := self._space.work.why_shut(self._name):
            return el(".lesson.shut", el("p", why), data_place=self._name, key="shut")
        ending = self._ending() if self._name == list(self._space.work.lesson.steps)[-1] else None
        cards = (self._card(part) for part in self._parts)
        return el(".lesson", cards, ending, data_place=self._name, key=self._space.opened)

    def _card(self, part: Part) -> Node:
        card, letter = self._space.card(part), self._space.work.lesson.letters.get(part.key)
        return el(
            "section.part",
            el("p.prompt", el("span.letter", letter) if letter else None, rich(part.prompt)),
            el("p.changed", changed) if (changed := card.work.earlier.for_pupil(card.work, part)) else None,
            el(".body", part.draw(card)),
            self._downloads(card) if part.rows(card.work) else None,
            data_done=part.done(card.work),
            data_part=part.key,
            key=part.key,
        )

    def _downloads(self, card: Card) -> Node:
        return el(
            ".row.downloads",
            card.button(".quiet", "csv", "↓ CSV", aria_label=_("Download as CSV"), on=partial(self._csv, card)),
            card.button(
                ".quiet", "png", f"↓ {_('Image')}", aria_label=_("Download as an image"), on=partial(self._png, card)
            ),
        )

    def _csv(self, card: Card, _message: Message) -> None:
        self._canvas.download(
            f"{self._space.file_stem(card.part.key)}.csv", "text/csv", sheets.as_csv(card.part.rows(card.work))
        )

    def _png(self, card: Card, _message: Message) -> None:
        name = f"{self._space.file_stem(card.part.key)}.png"
        if handin.can_plot():
            self._canvas.download(name, "image/png", handin.image(card.part, card.work, titled=True))
        else:
            still = stills.markup(card.part, card.work, titled=True)
            html = f"<style>{stills.styles(still)}</style>{still}"
            self._canvas.send({"file": {"name": name, "type": "image/png", "still": True}}, [html.encode()])

    def _ending(self) -> Node:
        """Back to the predictions, once the questions are answered; and the work to hand in."""
        work = self._space.work
        earned = answered(work)
        looks: list[Child] = [
            el(
                ".look-back",
                el("p.prompt", rich(part.prompt)),
                el("p", _("Predicted: {answer}", answer=response.answer)),
                el("p.outcome-told", rich(part.worked(work).working)),
            )
            for part in work.lesson.parts
            if part.predicts and earned and (response := part.response(work))
        ]
        return el("section.part.ending", looks, self._space.hand_in_button(".main"), key="ending")

    def _lay_out(self, figure: "Figure") -> None:
        work = self._space.work
        charted = [part for part in self._parts if work.is_open(self._name) and part.rows(work)]
        for n, part in enumerate(charted, start=1):
            part.plot(figure.add_subplot(len(charted), 1, n), work)
