"""The Chouette table's scene and words. Noticing is the game, so the screen never does it for the players."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.games.chouette import GAME, crib, words
from folkwidgets.games.chouette.flow import ChouetteFlow
from folkwidgets.games.chouette.places import Places
from folkwidgets.games.chouette.shared import Reports
from folkwidgets.rules.chouette import TIMEOUT, ChouetteState, Phase
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.game import setup
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.setup import Question, counts
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Child, Handler, Node, el
from folkwidgets.words import _, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from folkwidgets.widgets.game.guide import GuideStep

TICK_MS = 250


class ChouetteView(View[ChouetteState]):
    preselected = {"negative": "floor"}  # noqa: RUF012

    def __init__(self, controller: Controller[ChouetteState]) -> None:
        self.flow = ChouetteFlow(controller)
        super().__init__(controller, self.flow)

    def begun(self) -> None:
        self._places = Places(self.flow)

    def played(self, before: ChouetteState, action: Action) -> None:
        self._places.played(before, action)

    # The set-up.

    def title(self, settings: Mapping[str, Any]) -> tuple[str, str]:
        return GAME.short_title if words.for_school(settings) else GAME.title, GAME.idea

    def questions(self) -> list[Question]:
        windows = [(seconds, _("{seconds} s", seconds=seconds)) for seconds in (2, 3, 6)]
        paces = [(1.0, _("slowly")), (0.6, _("steadily")), (0.35, _("briskly"))]
        return [
            Question("players", _("Players"), counts(2, 8)),
            setup.mode(_("With real dice")),
            setup.timing(_("Slow")),
            Question("target", _("Points to win"), range(20, 204)),
            Question("negative", _("A score below zero"), [("floor", _("stops at 0")), ("exclude", _("puts you out"))]),
            Question("window", _("Time to shout"), windows, more=True, on_screen=True),
            Question("pace", _("The chant is sung"), paces, more=True, on_screen=True),
            Question("wording", _("Words"), [("game", _("The game's own")), ("school", _("For school"))], more=True),
        ]

    def guide_steps(self, settings: Mapping[str, Any]) -> "list[GuideStep]":
        return list(GAME.guide(settings["wording"]))

    # The words.

    def told(self, before: ChouetteState, action: Action) -> list[str]:
        controller = self.controller
        told = words.told(before, action, controller.state, controller.names, words.for_school(controller.manner))
        return told[1:] if action == self.flow.calls.failed_sirop else told  # Its dice were told as they landed.

    def prompt(self) -> tuple[str, str]:
        state, names = self.controller.state, self.controller.names
        if self.controller.guided:  # Its step says what to do.
            return words.whose_turn(state, names), ""
        if self.flow.calling:
            here = [seat for seat in state.still_in if self.controller.may(seat)]
            spent = bool(here) and all(map(self.flow.inputs.has_called, here))
            hint = "" if spent else words.hint(state, Phase.RACE, self.controller.timed)
            return words.has_thrown(names[state.turn]), hint
        return words.whose_turn(state, names), self._hint()

    def waiting_hint(self) -> str:
        state = self.controller.state
        singing = self.flow.reports and state.phase is Phase.CHANT and self.controller.may(state.turn)
        return _("Only you can see the scores. The others are trying to stop the count.") if singing else ""

    def _hint(self) -> str:
        controller, flow, state = self.controller, self.flow, self.controller.state
        if flow.computer_is_next():
            return ""
        if refusal := flow.dice.refusal or flow.chant.refusal:
            return refusal
        if controller.referee:
            return words.referee_hint(state)
        if state.phase is Phase.CHOICE:
            return words.choice_hint(state, may_shout=not flow.inputs.has_called(state.turn))
        return words.hint(state, state.phase, controller.timed)

    def spoken(self) -> str:
        state = self.controller.state
        return words.standing(state, self.controller.names) if state.phase in (Phase.RAISE, Phase.THROW) else ""

    def described(self) -> str:
        return words.described(self.controller.state, self.controller.names)

    def standings(self) -> list[tuple[int, str, str]]:
        state, names = self.controller.state, self.controller.names
        order = sorted(range(state.players), key=lambda seat: (seat != state.winner, -state.scores[seat]))
        return [(seat, names[seat], number(state.scores[seat])) for seat in order]

    # The table.

    def plot(self, ax: "Axes") -> None:
        drawing.draw_dice(ax, self.flow.dice.faces)

    def areas(self) -> tuple[Child, Child]:
        flow, (far, near) = self.flow, self._places.edges()
        next_step = self._next_on_device(flow.reports) if flow.reports else self._next()
        centre = el(".centre", flow.dice.draw(flow.calling), next_step)
        table = el(".round", far, centre, near, data_referee=self.controller.referee, key="round")
        return table, crib.crib(crib.taught(self.controller), words.for_school(self.controller.manner))

    def _next_on_device(self, reports: Reports) -> Node:
        state, mine = self.controller.state, reports.mine
        if state.phase is Phase.GUESS and mine is not None and mine in reports.silent():
            no_guess = partial(reports.guess, mine, 0)
            return el(
                ".row", button(".main", "File-sirop", data_do="no guess", data_focus=True, on=no_guess), key="next"
            )
        singing = (
            state.phase is Phase.CHANT and self.controller.timed and (mine == state.turn or not reports.reporters())
        )
        return self._next() if singing or mine in self.flow.awaited() else el(".row", key="next")

    def _next(self) -> Node:
        """The one obvious thing to do, or the clock."""
        controller, flow = self.controller, self.flow
        phase, window = controller.state.phase, flow.calls.open_window
        choices: Child
        step_is_over = controller.guided and not controller.may(0)
        if controller.live or step_is_over or flow.computer_is_next():
            choices = []
        elif window and controller.timed:
            bar = el(
                "span",
                data_race=flow.dice.falls,
                data_window=flow.calls.window_ms,
                # Ticks bring the computers' shouts in, and a device's first says that it has shown the throw.
                data_tick=TICK_MS if controller.computers or flow.reports else None,
                data_do="race",
                on=partial(flow.inputs.race, window),
            )
            return el(".clock", bar, key="clock")
        elif window and controller.guided:  # Each step has something to shout.
            choices = []
        elif window:
            choices = [_main(_("Go on"), partial(flow.inputs.go_on, window), data_do="go on")]
        elif phase is Phase.CHANT and controller.timed:
            return flow.chant.draw(flow.inputs.sing)
        elif controller.referee and phase in (Phase.RAISE, Phase.THROW, Phase.GUESS, Phase.SIROP):
            return flow.dice.keypad(flow.enter)
        else:
            choices = self._choices()
        cry = el("p.cry", f"« {words.SIROP_CRY} »", lang="fr", key="cry") if phase is Phase.GUESS else None
        return el(".row", choices, cry, key="next")

    def _choices(self) -> list[Node]:
        controller, flow, state = self.controller, self.flow, self.controller.state
        call = action("call", state.turn)
        match state.phase:
            case Phase.CHOICE if controller.referee and call in state.actions():
                passed = button(".plain", _("Not called"), data_action=PASS, on=controller.plays(PASS))
                return [_main(_("Called"), controller.plays(call), data_action=call), passed]
            case Phase.CHOICE:
                return [_main(_("Pass"), controller.plays(PASS), data_action=PASS)]
            case Phase.RACE:  # Without a referee, only a state that was set from code.
                label = _("Nobody else") if state.called else _("Nobody called")
                return [button(".plain", label, data_action=TIMEOUT, on=controller.plays(TIMEOUT))]
            case Phase.CHANT if controller.referee:
                score = _main(_("Score it"), flow.inputs.hand_in_stops, data_do="numbers")
                return [score, *flow.chant.referee_buttons(flow.inputs.score_stops)]
            case Phase.CHANT:
                return [_main(_("Sing"), flow.inputs.hand_in_stops, data_do="numbers")]
            case Phase.OVER:
                return []
        return [_main(_("Throw") if state.sirop is None else _("Roll the die"), flow.throw, data_action="throw")]


def _main(label: str, on: Handler, **attributes: Any) -> Node:
    return button(".main", label, on=on, data_focus=True, **attributes)
