"""The osselets mat: toss the mother, work on the bones, and catch her."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import cos, sin, tau
from typing import TYPE_CHECKING

from folkwidgets import drawing
from folkwidgets.games.osselets import gentle, toss, words
from folkwidgets.games.osselets.flow import OsseletsFlow
from folkwidgets.games.osselets.gauge import gauge
from folkwidgets.rules import CHANCE, HAND, osselets
from folkwidgets.rules.core import Action, action
from folkwidgets.rules.osselets import DONE, DROPPED, FACES, GATHER, MISSED, SHEEP_ODDS, STAGES, OsseletsState
from folkwidgets.widgets import elements
from folkwidgets.widgets.elements import button, emblem, key_cap
from folkwidgets.widgets.game import setup
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.setup import Question, counts, yes_or_no
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Child, Message, Node, el, picture, pressed
from folkwidgets.words import _, ngettext

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class OsseletsView(View[OsseletsState]):
    preselected = {"goal": 4}  # noqa: RUF012

    def __init__(self, controller: Controller[OsseletsState]) -> None:
        self.flow = OsseletsFlow(controller)
        super().__init__(controller, self.flow)

    def told(self, before: OsseletsState, action: Action) -> list[str]:
        controller = self.controller
        is_gentle = controller.kinds[before.turn] == "gentle"
        if action == DROPPED and is_gentle and gentle.hands_over(controller.match.states[:-1]):
            return [words.handed_over(controller.names[before.turn])]
        return words.told(before, action, controller.state, controller.names)

    def questions(self) -> list[Question]:
        lengths = [(1, _("One stage")), (4, _("Short: 4 stages")), (8, _("Half: 8")), (len(STAGES), _("Whole: all 17"))]
        even = osselets.checked_odds(["1/4"] * 4)
        return [
            Question("players", _("Players"), counts(1, 8)),
            setup.mode(_("With real bones")),
            setup.timing(_("A child's pace")),
            Question("goal", _("Length"), lengths),
            Question("gather", _("May the bones be gathered before a sweep?"), yes_or_no(), more=True),
            Question(
                "tries", _("Misses in a row that lose the turn"), [(None, _("No limit")), *counts(1, 3)], more=True
            ),
            Question(
                "odds",
                _("The bones fall"),
                [(SHEEP_ODDS, _("like sheep bones")), (even, _("on every face alike"))],
                more=True,
                on_screen=True,
            ),
        ]

    def prompt(self) -> tuple[str, str]:
        controller = self.controller
        state = controller.state
        if self.flow.paused:
            return _("{name} wins!", name=controller.names[state.ranking[0]]), ""
        if state.actor is None or state.actor is HAND or not controller.may(state.turn):
            hint = ""
        elif controller.guided and not self.flow.tasks():
            hint = ""  # The step says what to do.
        elif state.actor is CHANCE:
            hint = _("Cast the five bones, and tap in each face.") if controller.referee else words.aim(state)
        elif state.mother is None:
            hint = words.mother_hint(state)
        elif controller.referee:
            hint = _("The lit bones are those worked on: tap to change them. How did the toss go?")
        elif controller.timed:
            hint = words.next_toss(state)
        else:
            hint = _("Now toss: tap the hand, or press T.") if self.flow.tasks() else words.next_choice(state)
        return words.whose_turn(state, controller.names), hint

    def areas(self) -> tuple[Child, Child]:
        controller = self.controller
        state, tossing = controller.state, self.flow.tossing
        hand_shown = state.mother is not None and not controller.referee
        mat = el(
            ".mat",
            el(".ground", self._bones(), self._gather() if tossing and GATHER in state.actions() else None),
            None if controller.referee else self._hand(),
            picture(".mother", f"bone-{state.bones[state.mother or 0]}") if hand_shown else None,
            picture(".fallen", "bone-creux")
            if controller.match.record[-1:] == [DROPPED] and not controller.referee
            else None,
            self._aim(),
            el("p.verdict", self._verdict(), role="status"),
            self._beside_the_hand(),
            self._next(),
            data_flying=state.actor is HAND or (self.flow.in_air and not tossing),
            data_referee=controller.referee,
            css={"slowness": controller.slowness},
            key="mat",
        )
        return mat, None if controller.guided else [self._ladder(), self._run()]

    def _beside_the_hand(self) -> Node:
        flow = self.flow
        free = _("Practice is free: toss and touch nothing.") if flow.tossing and self.controller.timed else ""
        return el(".beside", gauge(flow.timing) if flow.timing else None, el("p", free) if free else None, key="beside")

    def _run(self) -> Node | None:
        run = self.flow.own_best
        if not run.is_run:
            return None
        return el("p.own-best", el("b", _("Tosses: {count}", count=run.tosses)), el("span", run.against()))

    def menu_items(self) -> Child:
        controller = self.controller
        if controller.referee or (controller.timed and not controller.computers):
            return None
        return button(".quiet", _("How catches are decided"), data_do="assumptions", on=self._explain)

    def _explain(self, _message: Message) -> None:
        controller = self.controller
        if controller.timed:
            said = [_("Luck decides the computer's catches, at odds that we assumed.")]
        else:
            said = [_("With no clock, luck decides each catch, at odds that we assumed.")]
        if "gentle" in controller.kinds:
            said.append(_("The gentle computer finishes one stage a turn at most."))
        controller.notice = " ".join(said)

    def _aim(self) -> Node | None:
        """The face that this stage wants, since a newcomer knows none of them by name."""
        face = self.controller.state.stage.face
        return (
            el(".aim", picture("", f"bone-{face}"), str(self.controller.state.stage), aria_hidden="true")
            if face
            else None
        )

    def _verdict(self) -> str:
        if self.flow.practised and self.flow.slip is toss.Slip.EARLY:
            return _("Too early, but practice is free. Wait for the gold ring.")
        if self.flow.practised and self.flow.slip:
            return _("Too late, but practice is free. Tap the hand when the ring turns gold.")
        if self.flow.practised:
            return _("Caught! Next time, touch a bone while she is in the air.")
        slips = {
            toss.Slip.EARLY: _("Too early! Wait until she is back in the ring."),
            toss.Slip.LATE: _("Too late! Tap the hand as she comes down."),
            toss.Slip.TOUCH: _("Caught, but those were not the bones to touch."),
            toss.Slip.TOO_FEW: _("Caught, but this stage takes more bones in one toss."),
        }
        return slips[self.flow.slip] if self.flow.slip else self.flow.refusal

    def _next(self) -> Node | None:
        controller, flow = self.controller, self.flow
        state = controller.state
        if flow.may_skip:
            return button(".plain.skip-run", _("Skip ahead"), data_do="skip", data_key="S", on=flow.skip, key="skip")
        if flow.paused or flow.computer_is_next() or not controller.may(state.turn):
            return None
        if state.actor is CHANCE and controller.referee:
            return self._keypad()
        if state.actor is CHANCE:
            cast = button(
                ".main", _("Cast the bones"), data_action="throw", data_focus=True, on=controller.plays("throw")
            )
            slower = button(".plain", _("Too quick? Slow down"), data_do="slow down", on=flow.slow_down)
            return el(".row", cast, slower if flow.may_slow_down else None)
        # Without a referee, a toss is in the air only if it was begun from code.
        return self._outcomes() if state.actor is HAND or (controller.referee and flow.tossing) else None

    def _keypad(self) -> Node:
        faces = (
            button(
                ".key",
                picture("", f"bone-{face}"),
                el("i", face),
                data_do=f"enter {face}",
                data_key=face[0].upper(),
                data_repeats=True,
                data_focus=face == FACES[0],
                on=partial(self.flow.enter, face),
            )
            for face in FACES
        )
        return el(".keypad", faces, elements.eraser(self.flow.erase, bool(self.flow.entered)), key="keypad")

    def _outcomes(self) -> Node:
        tasks = self.flow.tasks()
        done = (
            button(
                ".main",
                _("Turned to {face}", face=task.words[1]) if len(tasks) > 1 else _("Done"),
                data_do=f"{DONE} {n}",
                data_focus=n == 0,
                on=partial(self.flow.went, DONE, n),
            )
            for n, task in enumerate(tasks or [DONE])
        )
        failed = (
            button(".plain", label, data_action=how, on=partial(self.flow.went, how, 0), key=how)
            for how, label in ((MISSED, _("Missed")), (DROPPED, _("Dropped")))
        )
        return el(".row.outcomes", done, failed, key="outcomes")

    def _bones(self) -> Iterator[Node]:
        """All five stay on the page, hidden when they are not on the ground, so that a cast is a small patch."""
        controller, flow = self.controller, self.flow
        state, tossing = controller.state, flow.tossing
        turnable = {task.numbers[0] for task in state.actions() if task.verb == "turn"} if tossing else set()
        choosing = bool(state.bones) and state.mother is None and controller.may(state.turn)
        picking = tossing and not controller.timed
        # The focus leads along a good way: to each bone in turn, and then to the hand.
        leads = choosing or (picking and not controller.referee and not flow.tasks())
        wanted = [bone for bone in flow.likeliest().numbers or state.lying if bone not in flow.picked] if leads else []
        for bone, face in enumerate(state.bones or [*flow.entered, *FACES[:1] * 5][:5]):
            key, choice = str(bone + 1), action("mother", bone)
            yield button(
                ".thing",
                elements.bone(face, bone, 0 if controller.referee else controller.match.throws),
                el("span.label", key_cap(key), face),
                aria_label=_("Bone {n}: {face}", n=key, face=face),
                aria_pressed=pressed(bone in flow.picked) if picking else None,
                css=self._spot(bone),
                data_key=key,
                data_action=choice if choosing else None,
                data_select=str(bone) if picking else None,
                data_focus=bone in wanted[:1],
                data_touch=str(bone) if tossing and controller.timed else None,
                data_sweep=True,
                data_turn=bone in turnable,
                data_lifted=state.task is not None and bone in state.task.numbers,
                hidden=bone not in state.lying and bone >= len(flow.entered),
                disabled=not (choosing or tossing),
                on=controller.plays(choice) if choosing else partial(flow.pick, bone) if picking else None,
            )

    def _spot(self, bone: int) -> dict[str, float]:
        """Round the middle of the mat and never overlapping; gathered, side by side."""
        state = self.controller.state
        if state.gathered and bone != state.mother:
            place = [other for other in range(5) if other != state.mother].index(bone)
            return {"x": 0.37 + 0.26 * (place % 2), "y": 0.31 + 0.34 * (place // 2)}
        rng = self.controller.match.rng(f"scatter {bone}", self.controller.match.throws - bool(state.bones))
        angle = tau * ((bone - 1.5) / 5 + rng.uniform(-0.02, 0.02))
        reach = rng.uniform(0.32, 0.37)
        return {"x": 0.5 + reach * sin(angle), "y": 0.47 - reach * cos(angle)}

    def _gather(self) -> Node:
        controller = self.controller
        return el(
            "button.gather",
            el("span", _("Gather")),
            key_cap("G"),
            type="button",
            aria_pressed=None if controller.timed else pressed(GATHER in self.flow.picked),
            data_touch=GATHER if controller.timed else None,
            data_select=None if controller.timed else GATHER,
            data_key="G",
            on=None if controller.timed else partial(self.flow.pick, GATHER),
            key="gather",
        )

    def _hand(self) -> Node:
        controller, flow = self.controller, self.flow
        state, timed = controller.state, controller.timed
        return button(
            ".hand",
            picture(".open", "hand-open"),
            picture(".closed", "hand-closed"),
            el("span.ring"),
            el(
                "span.label",
                el("span.toss", _("Toss")),
                el("span.catch", _("Catch!")),
                key_cap(_("Space") if timed else "T"),
            ),
            aria_label=_("Toss the mother, then catch her") if timed else _("Toss"),
            data_do="toss",
            data_flight=toss.flight(controller.slowness) if timed else None,
            data_windows=" ".join(map(str, toss.windows(state, controller.slowness))) if timed else None,
            data_key=None if timed else "T",
            data_focus=flow.tossing and (timed or bool(flow.tasks())),
            disabled=not flow.tossing,
            on=flow.hear_toss if timed else flow.toss_picked,
        )

    def _ladder(self) -> Node:
        state, goal = self.controller.state, self.controller.state.options.goal
        cycles = (
            el("span", picture("", f"bone-{face}"), face, css={"rungs": min(4, goal - 4 * n)})
            for n, face in enumerate(FACES)
            if 4 * n < goal
        )
        rows = (
            el(
                "li",
                el("span.name", name),
                el("b", words.stage_of(state, seat)),
                el("span.rungs", emblem(seat), css={"done": state.stages[seat]}),
                aria_current="true" if seat == state.turn else None,
            )
            for seat, name in enumerate(self.controller.names)
        )
        return el(
            ".ladder",
            el(".cycles", cycles, aria_hidden="true"),
            el("ul", rows, aria_label=_("Ladder")),
            css={"goal": goal},
            data_crowd=state.players > 4,
        )

    def result_choices(self, again: Node, new_game: Node) -> Sequence[Node]:
        if self.flow.own_best.is_run:
            return el("p.own-best", self.flow.own_best.against()), again, new_game
        if not self.flow.paused:
            return again, new_game
        record = self.controller.record
        return (
            button(".main", _("Play on for the places"), data_do="play on", data_focus=True, on=self.flow.play_on),
            button(".plain", _("Stop, and play again"), data_do="again", on=lambda _message: record.start_again()),
        )

    def standings(self) -> list[tuple[int, str, str]]:
        state = self.controller.state
        if self.flow.own_best.is_run:
            return [(0, self.controller.names[0], ngettext("{n} toss", "{n} tosses", self.flow.own_best.tosses))]
        rest = sorted(set(range(state.players)) - set(state.ranking), key=lambda seat: -state.stages[seat])
        return [(seat, self.controller.names[seat], words.stage_of(state, seat)) for seat in (*state.ranking, *rest)]

    def described(self) -> str:
        return words.described(self.controller.state, self.controller.names)

    def plot(self, ax: "Axes") -> None:
        state = self.controller.state
        drawing.draw_bones(ax, [state.bones[bone] for bone in state.lying])
