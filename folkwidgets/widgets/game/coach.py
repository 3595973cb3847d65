"""The coach beside a game: the chance to win, a hint with its reason, and what each choice is worth."""

from collections.abc import Mapping
from typing import Any

from folkwidgets.play.match import S
from folkwidgets.play.seats import PERSON
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action
from folkwidgets.widgets.background import POLL_MS
from folkwidgets.widgets.elements import button, emblem
from folkwidgets.widgets.game.advice import Advice
from folkwidgets.widgets.game.coaching import Coaching
from folkwidgets.widgets.game.flow import Listener
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Child, Handler, Message, Node, el, pressed
from folkwidgets.words import _
from folkwidgets.words import coach as words


class Coach(Listener[S]):
    def __init__(self, view: View[S], on: bool) -> None:
        self._view, self._controller = view, view.controller
        self.coaching: Coaching[S] = view.controller.game.coaching(view)
        self.on: bool | None = check.flag("coach", on) or None
        """None until somebody has said, so that a save need not mention it."""
        self._shown = False
        self._polls = 0
        self._hint_for = self._gave_up_on = self._listed_for = -1
        view.controller.listeners.append(self)

    def begun(self) -> None:
        self._view.advice = None

    def table(self) -> dict[str, Any]:
        return {} if self.on is None else {"coach": self.on}

    def replaced(self, table: Mapping[str, Any]) -> None:
        if isinstance(table.get("coach"), bool):
            self.on = table["coach"]

    # Asking.

    def consult(self, paused: bool = False) -> None:
        """Bring the view's advice up to date, or start on it. While a clock runs, nothing on the page may change."""
        controller = self._controller
        self._shown = bool(self.on) and not paused and not controller.live and controller.state.actor is not None
        if not self._shown or self._in_place_of_advice():
            self._view.advice = None
            controller.jobs.cancel("advice")
        elif not controller.flow.hurried() and self._gave_up_on != controller.canvas.move:
            self._view.advice = self._advice(self.coaching.position())

    def _advice(self, state: S) -> Advice | None:
        jobs, kinds = self._controller.jobs, self._controller.kinds
        if not (job := jobs.get("advice", state)):
            first = state.actor if isinstance(state.actor, int) else state.turn
            seats = [(first + n) % state.players for n in range(state.players)]
            pupil = next((seat for seat in seats if kinds[seat] == PERSON), first)
            side = self._view.side_of(pupil, state.players)
            choosing = state.actor == pupil and kinds[pupil] == PERSON
            job = jobs.start("advice", state, self.coaching.advise, state, side, choosing)
            job.done_soon()
        return self.coaching.playable(job.result()) if job.succeeded else None

    def _poll(self, _message: Message) -> None:
        jobs = self._controller.jobs
        self._polls += 1
        if (job := jobs.get("advice", self.coaching.position())) and job.done and not job.succeeded:
            self._gave_up_on = self._controller.canvas.move
            jobs.cancel("advice")
            job.result()

    def _toggle(self, _message: Message) -> None:
        self.on, self._gave_up_on = not self.on, -1

    def _ask_hint(self, _message: Message) -> None:
        self._polls, self._hint_for = 0, self._controller.canvas.move

    @property
    def _listed(self) -> bool:
        return self._listed_for == self._controller.canvas.move

    def _toggle_list(self, _message: Message) -> None:
        self._listed_for = -1 if self._listed else self._controller.canvas.move

    # The scene.

    def switch(self) -> Node:
        on, hurried = pressed(bool(self.on)), self._controller.flow.hurried()
        return button(".quiet", _("Coach"), data_do="coach", aria_pressed=on, disabled=hurried, on=self._toggle)

    def draw(self) -> Node | None:
        if not self._shown:
            return None
        said = self._in_place_of_advice() or (self._advised(self._view.advice) if self._view.advice else self._idle())
        return el("section.coach", said, aria_label=_("Coach"), tabindex="0", data_open=self._listed, key="coach")

    def _in_place_of_advice(self) -> Node | None:
        if said := self.coaching.quiet():
            return el("p.idle", said, key="quiet")
        if self._hint_for != self._controller.canvas.move and (said := self.coaching.before_asking()):
            ask = button(".plain", _("Give me a hint"), data_do="hint", on=self._ask_hint)
            return el(".ask", el("p.idle", said), ask, key="ask")
        if self._controller.flow.hides(self._controller.state):
            return el("p.why", self.coaching.without_chances(), role="status", key="triple")
        return None

    def _idle(self) -> Node:
        move = self._controller.canvas.move
        if self._gave_up_on == move:
            return el("p.idle", _("The coach could not work this one out."), key="quiet")
        clock = None if self._controller.flow.hurried() else poller("advice", f"{move} {self._polls}", self._poll)
        return el("p.idle.thinking", _("The coach is thinking…"), clock, key="thinking")

    def _advised(self, advice: Advice) -> Child:
        coaching, name = self.coaching, self._view.sides()[advice.side]
        gauge = el(
            ".gauge",
            emblem(advice.side),
            el("span.name", coaching.goal(advice) or _("Chance to win"), el("span.spoken", name)),
            el("span.meter", css={"p": advice.chance}),
            el("b", words.chance(advice.chance)),
            el("small", words.exactness(advice.exact)),
            key="gauge",
        )
        choices, legend = len(coaching.distinct(advice.state, advice.choices)), coaching.legend(advice)
        more = button(
            ".more",
            _("Compare the {count} choices", count=choices),
            data_do="choices",
            aria_expanded=pressed(self._listed),
            disabled=self._controller.flow.hurried(),
            on=self._toggle_list,
            key="more",
        )
        return [
            gauge,
            el("p.why", hint(coaching, advice), role="status", key="why"),
            ranking(coaching, advice, {}) if choices > 1 else None,
            el("p.aside", legend, key="danger") if legend else None,
            more if choices > 1 else None,
        ]


def poller(command: str, round_: str, on: Handler) -> Node:
    """The page sends the command after a moment, once for each round."""
    return el("span.spoken", data_do=command, data_round=round_, data_after=POLL_MS, on=on)


def hint(coaching: Coaching[Any], advice: Advice) -> str:
    best = advice.best
    return words.hint(coaching.choice_name(advice.state, best), coaching.reason(advice, best)) if best else ""


def ranking(coaching: Coaching[Any], advice: Advice, notes: Mapping[Action, str]) -> Node:
    state, choices = advice.state, advice.choices
    rows = (
        el(
            "li",
            el("span", coaching.choice_name(state, action)),
            el("small", notes[action]) if notes.get(action) else None,
            el("b", words.chance(choices[action], 1)),
            css={"p": round(choices[action], 2)},
        )
        for action in coaching.distinct(state, choices)
    )
    return el(
        "ol.ranking", rows, aria_label=coaching.goal(advice) or _("Chance to win after each choice"), key="ranking"
    )
