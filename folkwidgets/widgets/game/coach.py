"""The coach beside a game: the chance to win, a hint with its reason, and what each choice is worth."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action
from folkwidgets.widgets.background import POLL_MS
from folkwidgets.widgets.elements import button, emblem
from folkwidgets.widgets.game.advice import Advice, advise, distinct
from folkwidgets.widgets.game.base import S
from folkwidgets.widgets.game.screen import Game
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed
from folkwidgets.words import _
from folkwidgets.words import coach as words


class Coached(Game[S]):
    def __init__(self, *arguments: Any, coach: bool) -> None:
        self._coach: bool | None = check.flag("coach", coach) or None
        """None until somebody has said, so that a save need not mention it."""
        self._advice: Advice | None = None
        self._asked = 0
        self._hint_for = self._gave_up_on = self._listed_for = -1
        super().__init__(*arguments)

    # What each game says.

    def _quiet(self) -> str:
        """Why the coach says nothing now, in words that give nothing away."""
        return ""

    def _must_ask(self) -> bool:
        """Whether even the chance to win would do a player's noticing."""
        return False

    def _question(self) -> S:
        """The state to advise on."""
        return self._now

    def _playable(self, advice: Advice) -> Advice:
        """Without what the rules allow but this table no longer does."""
        return advice

    def _choice_name(self, state: S, action: Action) -> str:
        raise NotImplementedError

    def _reason(self, advice: Advice, action: Action) -> str:
        raise NotImplementedError

    def _sides(self) -> list[str]:
        """The name of each side that has a chance to win."""
        return self._names

    # Asking.

    @property
    def _coaching(self) -> bool:
        return bool(self._coach) and not self._draft and not self._live and self._now.actor is not None

    @property
    def _withheld(self) -> bool:
        return bool(self._quiet()) or (self._must_ask() and self._hint_for != self._move)

    def _pupil(self, state: S) -> int:
        """The person to act, or else the next one round the table."""
        first = state.actor if isinstance(state.actor, int) else state.turn
        seats = [(first + n) % state.players for n in range(state.players)]
        return next((seat for seat in seats if self._kinds[seat] == PERSON), first)

    def _consult(self) -> None:
        """Bring the advice up to date, or start on it. While a clock runs, nothing on the page may change."""
        if not self._coaching or self._withheld or self._hides(self._now):
            self._advice = None
            self._errands.cancel("advice")
            return
        state = self._question()
        if self._hurried() or self._gave_up_on == self._move or (self._advice and self._advice.state == state):
            return
        seat, fresh = self._pupil(state), not self._errands.get("advice", state)
        side, choosing = self._side_of(seat, state.players), state.actor == seat and self._kinds[seat] == PERSON
        errand = self._errands.send("advice", state, lambda _errand: advise(state, side, choosing))
        if fresh:
            errand.done_soon()
        self._advice = self._playable(errand.result()) if errand.succeeded else None

    def _poll_advice(self, _message: Message) -> None:
        self._asked += 1
        if (errand := self._errands.get("advice", self._question())) and errand.done and not errand.succeeded:
            self._gave_up_on = self._move
            self._errands.cancel("advice")
            errand.result()

    def _compose(self) -> None:
        self._consult()
        super()._compose()

    def _begun(self) -> None:
        super()._begun()
        self._advice = None  # The same position may now have other people at it.

    def _toggle_coach(self, _message: Message) -> None:
        self._coach, self._gave_up_on = not self._coach, -1

    def _ask_hint(self, _message: Message) -> None:
        self._asked = 0
        self._hint_for = self._move

    def _toggle_list(self, _message: Message) -> None:
        self._listed_for = -1 if self._listed_for == self._move else self._move

    # What a reload must not forget.

    def _save(self) -> Save[S]:
        save = super()._save()
        return save if self._coach is None else replace(save, table=save.table | {"coach": self._coach})

    def _reopened(self, table: Mapping[str, Any]) -> None:
        if isinstance(table.get("coach"), bool):
            self._coach = table["coach"]

    # The scene.

    def _coach_switch(self) -> Node | None:
        return button(
            ".quiet",
            _("Coach"),
            data_do="coach",
            aria_pressed=pressed(bool(self._coach)),
            disabled=self._hurried(),
            on=self._toggle_coach,
        )

    def _panel(self) -> Node | None:
        if not self._coaching:
            return None
        listed = self._listed_for == self._move
        return el(
            "section.coach", self._coach_says(), aria_label=_("Coach"), tabindex="0", data_open=listed, key="coach"
        )

    def _coach_says(self) -> Child:
        if quiet := self._quiet():
            return el("p.idle", quiet, key="quiet")
        if self._withheld:
            ask = button(".plain", _("Give me a hint"), data_do="hint", on=self._ask_hint)
            return el(".ask", el("p.idle", _("Look at the dice first.")), ask, key="ask")
        if self._hides(self._now):
            return el("p.why", words.triple(), role="status", key="triple")
        if advice := self._advice:
            return self._advised(advice)
        if self._gave_up_on == self._move:
            return el("p.idle", _("The coach could not work this one out."), key="quiet")
        clock = None if self._hurried() else self._poller("advice", self._poll_advice)
        return el("p.idle.thinking", _("The coach is thinking…"), clock, key="thinking")

    def _poller(self, name: str, on: Any) -> Node:
        return el("span.spoken", data_do=name, data_round=f"{self._move} {self._asked}", data_after=POLL_MS, on=on)

    def _advised(self, advice: Advice) -> Child:
        title = _("Chance to clear the stage") if advice.of_stage else _("Chance to win")
        gauge = el(
            ".gauge",
            emblem(advice.side),
            el("span.name", title, el("span.spoken", self._sides()[advice.side])),
            el("span.meter", css={"p": advice.chance}),
            el("b", words.chance(advice.chance)),
            el("small", words.exactness(advice.exact)),
            key="gauge",
        )
        why = ""
        if best := advice.best:
            why = words.hint(self._choice_name(advice.state, best), self._reason(advice, best))
        danger = _("A red tag is the chance, in %, that a piece there is captured next turn.")
        choices = len(distinct(advice.state, advice.choices))
        more = button(
            ".more",
            _("Compare the {count} choices", count=choices),
            data_do="choices",
            aria_expanded=pressed(self._listed_for == self._move),
            disabled=self._hurried(),
            on=self._toggle_list,
            key="more",
        )
        return [
            gauge,
            el("p.why", why, role="status", key="why"),
            self._ranking(advice) if choices > 1 else None,
            el("p.aside", danger, key="danger") if advice.dangers else None,
            more if choices > 1 else None,
        ]

    def _ranking(self, advice: Advice, notes: Mapping[Action, str] | None = None) -> Node:
        state, choices = advice.state, advice.choices
        rows = (
            el(
                "li",
                el("span", self._choice_name(state, action)),
                el("small", notes[action]) if notes and action in notes else None,
                el("b", words.chance(choices[action], 1)),
                css={"p": round(choices[action], 2)},
            )
            for action in distinct(state, choices)
        )
        title = _("Chance to clear the stage") if advice.of_stage else _("Chance to win after each choice")
        return el("ol.ranking", rows, aria_label=title, key="ranking")
