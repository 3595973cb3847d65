"""The players' places round the Chouette table: each one's score, and the buttons for what they could say."""

from collections import Counter
from functools import partial

from folkwidgets.games.chouette import crib, words
from folkwidgets.games.chouette.calling import Verdict, shouts
from folkwidgets.games.chouette.flow import ChouetteFlow
from folkwidgets.rules.chouette import RACES, ChouetteState, Combination, Phase, combination
from folkwidgets.rules.core import Action, action
from folkwidgets.widgets.elements import button, emblem, key_cap
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.words import _, number

# Two neighbouring keys for each seat, spread so that hands don't meet. Only the thrower has the other two shouts.
# These letters are in the same places on QWERTY, AZERTY and QWERTZ.
_RACE_KEYS = ("SD", "KL", "12", "90", "ER", "UI", "56", "XC")
_THROWER_KEYS = {Combination.CHOUETTE: "G", Combination.SLOUBI: "H"}


def key_for(seat: int, shout: Combination) -> str:
    return _THROWER_KEYS.get(shout) or _RACE_KEYS[seat][shout is Combination.BLEU_ROUGE]


class Places:
    def __init__(self, flow: ChouetteFlow) -> None:
        self._flow, self._controller = flow, flow.controller
        self._changes: Counter[int] = Counter()
        """What the last action won or lost."""
        self._stopped: Action | None = None

    def played(self, before: ChouetteState, action: Action) -> None:
        self._stopped = action if action.verb == "stop" else None
        self._changes = Counter(dict(enumerate(self._controller.state.scores)))
        self._changes.subtract(dict(enumerate(before.scores)))

    def edges(self) -> tuple[Node, Node]:
        """The far edge and the near one. Seats go clockwise from the near right, so the next player is on the left."""
        seats = [self._place(seat) for seat in range(self._controller.state.players)]
        if self._flow.reports and (mine := self._flow.reports.mine) is not None:
            return el(".edge.far", seats[mine + 1 :] + seats[:mine], data_wraps=True), el(".edge.near", seats[mine])
        near = len(seats) // 2
        crowd = len(seats) - near
        return el(".edge.far", seats[near:], data_crowd=crowd), el(".edge.near", seats[:near], data_crowd=near)

    def _place(self, seat: int) -> Node:
        controller, flow, state = self._controller, self._flow, self._controller.state
        name, hidden, (note, mood) = controller.names[seat], flow.hides(state), self._note(seat)
        score = "?" if hidden else number(state.scores[seat])
        change = "" if hidden or not self._changes[seat] else words.signed(self._changes[seat])
        controls: list[Node | None] = [None] * 3
        if controller.may(seat):
            calls = self._called_buttons(seat) if controller.referee else self._shouts(seat)
            controls = [calls, flow.guesses.buttons(seat, flow.inputs.guess), self._stop_button(seat)]
        return el(
            "section.seat",
            el("header", emblem(seat), el("span.name", name), el("i", change), el("b", score)),
            el("p.note", note, data_mood=mood),
            [*controls, self._raise_button(seat)],
            aria_label=name,
            data_turn=seat == state.turn,
            data_out=seat in state.out,
        )

    def _note(self, seat: int) -> tuple[str, str | None]:
        """What the player just shouted or guessed, or owes, and whether it was right."""
        controller, flow, state = self._controller, self._flow, self._controller.state
        if flow.reports and seat == flow.reports.mine and flow.reports.by_seat.get(seat):
            return _("Heard!"), None
        if seat in state.out:
            return _("Out"), None
        if self._stopped:
            stopper, sung = self._stopped.numbers
            if controller.match.states[-2].scores[seat] == sung:
                return _("Had {score}: stopped here!", score=sung), "right"
            if seat == stopper:
                return _("Stopped at {number}", number=sung), None
        if state.phase is Phase.GUESS and seat != state.turn and controller.may(seat):
            face = flow.guesses.faces.get(seat)
            return (_("Guesses {face}", face=face) if face else "File-sirop"), None
        call = flow.calls.window.calls.get(seat) if flow.calls.window else None
        if call and call.verdict is Verdict.RIGHT:
            seconds = _("{seconds} s", seconds=number(call.ms / 1000, 2))
            return (f"✓ {seconds}" if call.shout in RACES and controller.timed else "✓"), "right"
        if seat in state.called:
            return "✓", "right"
        if call:
            return "✗ " + (_("Too early") if call.verdict is Verdict.EARLY else _("Wrong call")), "wrong"
        if seat == state.rival:
            return _("Under challenge"), None
        owed = flow.calls.owed[seat]
        return _("Owes {seconds} s", seconds=owed) if owed else "", None

    def _shouts(self, seat: int) -> Node:
        controller, flow, state = self._controller, self._flow, self._controller.state
        in_time = flow.calling or (state.phase is Phase.CHOICE and seat == state.turn)
        may = in_time and seat in state.still_in and not flow.inputs.has_called(seat)
        ours = shouts(state, seat)
        # Against one computer there is room for all four, so each button keeps its place from turn to turn.
        shown = crib.taught(controller) if state.players == 2 and controller.computers else ours
        buttons = (
            button(
                ".shout",
                crib.example(made),
                el("span", words.shout(made, words.for_school(controller.manner))),
                key_cap(key_for(seat, made)),
                aria_description=words.when_to_shout(made),
                aria_keyshortcuts=key_for(seat, made),
                data_action=f"call {seat}",
                data_do=f"shout {seat} {made}",
                data_caller=str(seat) if controller.timed else None,
                data_key=key_for(seat, made),
                disabled=made not in ours,
                hidden=made not in shown,
                on=partial(flow.inputs.shout, seat, made),
            )
            for made in crib.ORDER
        )
        busy = seat != state.turn and (state.phase in (Phase.GUESS, Phase.CHANT) or self._may_raise(seat))
        return el("fieldset.shouts", buttons, disabled=not may, hidden=busy)

    def _called_buttons(self, seat: int) -> Node | None:
        """For a referee to say who called."""
        state, call = self._controller.state, action("call", seat)
        if state.phase is not Phase.RACE or call not in state.actions():
            return None
        several = sum(other.verb == "call" for other in state.actions()) > 2
        last = several and combination(state.dice) is Combination.GRELOTTINE
        return el(
            ".shouts.called",
            button(
                ".shout",
                _("Slapped") if last else _("Called first"),
                data_action=call,
                data_focus=call == state.actions()[0],
                on=self._controller.plays(call),
            ),
            button(".shout", _("Last"), data_do=f"last {seat}", hidden=not last, on=partial(self._slapped_last, seat)),
            key="called",
        )

    def _slapped_last(self, last: int, _message: Message) -> None:
        for seat in self._controller.state.still_in:
            if seat != last and seat not in self._controller.state.called:
                self._controller.play(action("call", seat))

    def _stop_button(self, seat: int) -> Node:
        flow = self._flow
        if flow.reports and seat in flow.reports.by_seat:
            return el("span", hidden=True)
        return flow.chant.stop_button(seat, key_for(seat, Combination.GRELOTTINE), flow.inputs.stop)

    def _may_raise(self, seat: int) -> bool:
        controller, state = self._controller, self._controller.state
        return state.phase is Phase.RAISE and controller.may(state.turn) and action("raise", seat) in state.actions()

    def _raise_button(self, seat: int) -> Node:
        raising, label = action("raise", seat), _("Challenge {name} for 15", name=self._controller.names[seat])
        hidden = not self._may_raise(seat)
        return button(".plain.raise", label, data_action=raising, hidden=hidden, on=self._controller.plays(raising))
