"""The guided game on screen: its offer, the step in hand, and the way on to a real game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from folkwidgets.play.match import S
from folkwidgets.rules.core import Action
from folkwidgets.widgets.elements import button, sound_switch
from folkwidgets.widgets.game import layout
from folkwidgets.widgets.game.flow import Listener
from folkwidgets.widgets.game.guide import Attempt, GuideStep
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Child, Message, Node, el, picture
from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.widgets.game.setup_panel import SetupPanel


class GuidePanel(Listener[S]):
    def __init__(self, view: View[S], setup: "SetupPanel[S]") -> None:
        self._view, self._controller, self._setup = view, view.controller, setup
        self._steps: Sequence[GuideStep] = ()
        """Empty unless the guide is on show."""
        self._at = self._tries = 0
        self.attempt: Attempt | None = None
        view.controller.listeners.append(self)

    # The real game comes back when code or another tab changes it.

    def begun(self) -> None:
        self._close()

    def played(self, before: S, action: Action) -> None:
        self._close()

    def _close(self) -> None:
        if self._steps:
            self._keep_place(None)
        self.put_aside()

    def put_aside(self) -> None:
        """Its place stays in the browser, for `resume`."""
        self._steps, self.attempt = (), None

    # What the browser remembers.

    @property
    def _is_new(self) -> bool:
        """Only where a refusal can be remembered, so never in a room or a plain notebook."""
        game, progress = self._controller.game, self._controller.progress
        return game.has_guide and progress.lasting and progress.known and game.name not in progress.get("guides")

    def _note(self, how: str) -> None:
        progress, name = self._controller.progress, self._controller.game.name
        if (guides := progress.get("guides")).get(name) != "done":
            progress.put("guides", {**guides, name: how})

    def _keep_place(self, step: int | None) -> None:
        progress, name, draft = self._controller.progress, self._controller.game.name, self._setup.draft
        places = {game: place for game, place in progress.get("guiding").items() if game != name}
        if step is not None:
            places[name] = {"step": step, **({"answers": draft.as_form()} if draft else {})}
        progress.put("guiding", places)

    def resume(self, wish: object) -> None:
        """After a reload, go back to the same step. A link leads to what it names, perhaps for the next child."""
        game, progress = self._controller.game, self._controller.progress
        match progress.get("guiding").get(game.name):
            case {"step": int(step), **place} if game.has_guide and progress.returning and wish is None:
                if isinstance(answers := place.get("answers"), dict):
                    (self._setup.draft or self._setup.fill_in()).take_up(answers)
                if 0 <= step <= len(steps := self._view.guide_steps(self._setup.settings)):
                    self._steps = steps
                    return self._go_to(step, {})
        return self._keep_place(None)

    # The commands.

    def _open(self, message: Message) -> None:
        self._steps = self._view.guide_steps(self._setup.settings)
        self._go_to(0, message)

    def _go_to(self, at: int, _message: Message) -> None:
        self._at, self._tries = at, self._tries + 1
        self._controller.moved_on()
        self._keep_place(at)
        if at < len(self._steps):
            self.attempt = Attempt(self._steps[at], self._controller.canvas, self._tries)
        else:
            self.attempt = None
            self._note("done")

    def _go_ahead(self, attempt: Attempt, _message: Message) -> None:
        attempt.held = False
        self._controller.moved_on()

    def _leave(self, _message: Message) -> None:
        self._note("skipped")
        self._close()
        self._controller.moved_on()

    def _then(self, act: Callable[[Message], None], message: Message) -> None:
        self._leave(message)
        act(message)

    # The ways in.

    def _learn(self, selector: str, label: str) -> Node:
        return button(selector, label, data_do="guide", on=self._open)

    def _offer(self) -> Node:
        refuse = button(".quiet", _("No, thanks"), data_do="no guide", on=lambda _message: self._note("skipped"))
        return el(".guide-offer", self._learn(".plain", _("New here? Learn by playing")), refuse, key="offer")

    def menu_item(self) -> Node | None:
        return self._learn(".quiet", _("Guided game")) if self._controller.game.has_guide else None

    def on_setup(self) -> Node | None:
        return self._offer() if self._is_new else self.menu_item()

    def before_first_move(self) -> Node | None:
        """For a visitor whom a link took past the set-up."""
        controller = self._controller
        waiting = controller.computers and not (controller.live or controller.flow.at_stake())
        return self._offer() if waiting and self._is_new else None

    # The scene.

    def draw(self) -> Node | None:
        """None unless the guide is on show."""
        if self.attempt:
            return self._draw_step(self.attempt)
        return self._draw_end() if self._steps else None

    def _progress(self, reached: int) -> Node:
        marks = (el("i", data_done=n < reached, data_now=n == self._at) for n in range(len(self._steps)))
        return el(".guide-marks", marks, aria_hidden="true")

    def _draw_step(self, attempt: Attempt) -> Node:
        attempt.judge()
        step, controller, view = attempt.step, attempt.controller, attempt.view
        outcome = ("passed" if attempt.passed else "failed") if attempt.over else None
        said = {"passed": step.praise or _("Well done!"), "failed": step.retry or _("Not quite. Try it again.")}
        where = _("Step {at} of {all} · A set position", at=self._at + 1, all=len(self._steps))
        controller.log.shown()
        head = el(
            ".guide-head",
            el("div", el("p", where), self._progress(self._at + attempt.passed)),
            button(".quiet", _("Skip the guide"), data_do="skip guide", on=self._leave),
            sound_switch(),
        )
        words = el(
            ".guide-words",
            el("h2", said[outcome] if outcome else step.say, data_tells=attempt.over, key=outcome or "say"),
            el("p.hint", "" if attempt.over else view.prompt()[1]),
            el("p.spoken", f"{controller.log.news} {view.spoken()}", data_tells=True),
            role="status",
            data_outcome=outcome,
        )
        table, side = view.areas()
        return el(
            f".game.guided.{controller.game.name}",
            el(".guide", head, words),
            el(".table", table, data_play=True, inert=attempt.over),
            el(".side", side, data_play=True, inert=attempt.over),
            el(".guide-foot", self._way_on(attempt), data_play=True),
            layout.notice(controller),
            None if attempt.over or attempt.held else layout.computer_clock(controller),
            key=f"guide {attempt.seed}",
        )

    def _way_on(self, attempt: Attempt) -> Child:
        if attempt.held:
            go_ahead = partial(self._go_ahead, attempt)
            return button(".main", _("I am ready"), data_do="ready", data_focus=True, on=go_ahead, key="ready")
        if not attempt.over:
            return None
        again, onward = partial(self._go_to, self._at), partial(self._go_to, self._at + 1)
        if attempt.passed:
            return button(".main", _("Next"), data_do="next step", data_focus=True, data_tells=True, on=onward)
        return [
            button(".main", _("Try again"), data_do="retry step", data_focus=True, data_tells=True, on=again),
            button(".plain", _("Go on"), data_do="skip step", data_tells=True, on=onward),
        ]

    def _draw_end(self) -> Node:
        play, choose = partial(self._then, self._setup.play_gentlest), partial(self._then, self._setup.show_form)
        back = button(".plain", _("Back to the game"), data_do="back", on=partial(self._then, self._setup.go_back))
        card = el(
            ".confirmation.guide-end",
            picture(".cover", self._view.cover(self._setup.settings)),
            self._progress(len(self._steps)),
            el("h2", _("You are ready to play!")),
            el("p", _("Those positions were set. In a real game, every throw is left to chance.")),
            button(".main", _("Play the gentle computer"), data_do="play gentle", data_focus=True, on=play),
            button(".plain", _("Choose who plays"), data_do="setup", on=choose),
            back if self._controller.unfinished else None,
        )
        return el(".confirming", card, key="guide end")
