"""Osselets for people round one screen: toss the mother, work on the bones, and catch her."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import cos, sin, tau
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.games.osselets import toss, words
from folkwidgets.games.osselets.flow import OsseletsFlow
from folkwidgets.play.seats import Kind
from folkwidgets.rules import CHANCE, HAND, osselets
from folkwidgets.rules.core import action
from folkwidgets.rules.osselets import DONE, DROPPED, FACES, GATHER, MISSED, SHEEP_ODDS, STAGES
from folkwidgets.widgets import elements
from folkwidgets.widgets.elements import button, emblem, key_cap
from folkwidgets.widgets.game import setup
from folkwidgets.widgets.game.setup import Question, counts, yes_or_no
from folkwidgets.widgets.scene import Child, Node, el, picture, pressed
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Osselets(OsseletsFlow):
    """A whole game, with the options of `osselets.start`. With no arguments it opens on its set-up.

    `timing` is "normal", "slow" for a child's pace, or "untimed", where the skill model decides each toss.
    """

    _drawings = [*elements.BONES, "hand-open", "hand-closed"]  # noqa: RUF012
    _preselected = {"goal": 4}  # noqa: RUF012

    def __init__(
        self,
        *,
        names: Sequence[str] | None = None,
        seats: Sequence[Kind] | None = None,
        seed: int | None = None,
        setup: bool | None = None,
        remember: bool | str = False,
        coach: bool = False,
        mode: str = "screen",
        timing: str = "normal",
        **options: Any,
    ) -> None:
        super().__init__(options, {"mode": mode, "timing": timing}, names, seats, seed, setup, remember, coach=coach)

    def _title(self) -> tuple[str, str]:
        return _("Osselets"), _(
            "Toss one knucklebone, the mother. While she is in the air, turn or sweep up the others. Then catch her."
        )

    def _questions(self) -> list[Question]:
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

    def _prompt(self) -> tuple[str, str]:
        state = self._now
        if self._paused:
            return _("{name} wins!", name=self._names[state.ranking[0]]), ""
        if state.actor is None or state.actor is HAND or not self._may(state.turn):
            hint = ""
        elif state.actor is CHANCE:
            hint = _("Cast the five bones, and tap in each face.") if self._referee else words.aim(state)
        elif state.mother is None:
            hint = words.mother_hint(state)
        elif self._referee:
            hint = _("The lit bones are those worked on: tap to change them. How did the toss go?")
        elif self._timed:
            hint = words.next_toss(state)
        else:
            hint = _("Now toss: tap the hand, or press T.") if self._tasks() else words.next_choice(state)
        return words.whose_turn(state, self._names), hint

    def _areas(self) -> tuple[Child, Child]:
        state, tossing = self._now, self._tossing
        hand_shown = state.mother is not None and not self._referee
        mat = el(
            ".mat",
            el(".ground", self._bones(), self._gather() if tossing and GATHER in state.actions() else None),
            None if self._referee else self._hand(),
            picture(".mother", f"bone-{state.bones[state.mother or 0]}") if hand_shown else None,
            picture(".fallen", "bone-creux") if self._match.record[-1:] == [DROPPED] and not self._referee else None,
            self._aim(),
            el("p.verdict", self._verdict(), role="status"),
            self._next(),
            data_flying=state.actor is HAND or (self._in_air and not tossing),
            data_referee=self._referee,
            css={"slowness": self._slowness},
            key="mat",
        )
        note = None
        if not (self._timed or self._referee):
            note = _("With no clock, luck decides each catch, at odds that we assumed.")
        elif self._computers:
            note = _("Luck decides the computer's catches, at odds that we assumed.")
        return mat, [self._ladder(), el("p.aside", note) if note else None]

    def _aim(self) -> Node | None:
        """The face that this stage wants, since a newcomer knows none of them by name."""
        face = self._now.stage.face
        return el(".aim", picture("", f"bone-{face}"), str(self._now.stage), aria_hidden="true") if face else None

    def _verdict(self) -> str:
        if self._practised:
            return _("Caught! Next time, touch a bone while she is in the air.")
        slips = {
            toss.Slip.EARLY: _("Too early! Wait until she is back in the ring."),
            toss.Slip.LATE: _("Too late! Tap the hand as she comes down."),
            toss.Slip.TOUCH: _("Caught, but those were not the bones to touch."),
        }
        return slips[self._slip] if self._slip else self._refusal

    def _next(self) -> Node | None:
        state = self._now
        if self._paused or self._computer_is_next() or not self._may(state.turn):
            return None
        if state.actor is CHANCE and self._referee:
            return self._keypad()
        if state.actor is CHANCE:
            cast = button(".main", _("Cast the bones"), data_action="throw", data_focus=True, on=self._plays("throw"))
            return el(".row", cast)
        # Without a referee, a toss is in the air only if it was begun from code.
        return self._outcomes() if state.actor is HAND or (self._referee and self._tossing) else None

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
                on=partial(self._enter, face),
            )
            for face in FACES
        )
        return el(".keypad", faces, elements.eraser(self._erase, bool(self._entered)), key="keypad")

    def _outcomes(self) -> Node:
        tasks = self._tasks()
        done = (
            button(
                ".main",
                _("Turned to {face}", face=task.words[1]) if len(tasks) > 1 else _("Done"),
                data_do=f"{DONE} {n}",
                data_focus=n == 0,
                on=partial(self._went, DONE, n),
            )
            for n, task in enumerate(tasks or [DONE])
        )
        failed = (
            button(".plain", label, data_action=how, on=partial(self._went, how, 0), key=how)
            for how, label in ((MISSED, _("Missed")), (DROPPED, _("Dropped")))
        )
        return el(".row.outcomes", done, failed, key="outcomes")

    def _bones(self) -> Iterator[Node]:
        """All five stay on the page, hidden when they are not on the ground, so that a cast is a small patch."""
        state, tossing = self._now, self._tossing
        turnable = {task.numbers[0] for task in state.actions() if task.verb == "turn"} if tossing else set()
        choosing = bool(state.bones) and state.mother is None and self._may(state.turn)
        picking = tossing and not self._timed
        # The focus leads along a good way: to each bone in turn, and then to the hand.
        leads = choosing or (picking and not self._referee and not self._tasks())
        wanted = (
            [bone for bone in self._likeliest().numbers or state.lying if bone not in self._picked] if leads else []
        )
        for bone, face in enumerate(state.bones or [*self._entered, *FACES[:1] * 5][:5]):
            key, choice = str(bone + 1), action("mother", bone)
            yield button(
                ".thing",
                elements.bone(face, bone, 0 if self._referee else self._match.throws),
                el("span.label", key_cap(key), face),
                aria_label=_("Bone {n}: {face}", n=key, face=face),
                aria_pressed=pressed(bone in self._picked) if picking else None,
                css=self._spot(bone),
                data_key=key,
                data_action=choice if choosing else None,
                data_select=str(bone) if picking else None,
                data_focus=bone in wanted[:1],
                data_touch=str(bone) if tossing and self._timed else None,
                data_sweep=True,
                data_turn=bone in turnable,
                data_lifted=state.task is not None and bone in state.task.numbers,
                hidden=bone not in state.lying and bone >= len(self._entered),
                disabled=not (choosing or tossing),
                on=self._plays(choice) if choosing else partial(self._pick, bone) if picking else None,
            )

    def _spot(self, bone: int) -> dict[str, float]:
        """Round the middle of the mat and never overlapping; gathered, side by side."""
        state = self._now
        if state.gathered and bone != state.mother:
            place = [other for other in range(5) if other != state.mother].index(bone)
            return {"x": 0.37 + 0.26 * (place % 2), "y": 0.31 + 0.34 * (place // 2)}
        rng = self._match.rng(f"scatter {bone}", self._match.throws - bool(state.bones))
        angle = tau * ((bone - 1.5) / 5 + rng.uniform(-0.02, 0.02))
        reach = rng.uniform(0.32, 0.37)
        return {"x": 0.5 + reach * sin(angle), "y": 0.47 - reach * cos(angle)}

    def _gather(self) -> Node:
        return el(
            "button.gather",
            el("span", _("Gather")),
            key_cap("G"),
            type="button",
            aria_pressed=None if self._timed else pressed(GATHER in self._picked),
            data_touch=GATHER if self._timed else None,
            data_select=None if self._timed else GATHER,
            data_key="G",
            on=None if self._timed else partial(self._pick, GATHER),
            key="gather",
        )

    def _hand(self) -> Node:
        state, timed = self._now, self._timed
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
            data_flight=toss.flight(self._slowness) if timed else None,
            data_windows=" ".join(map(str, toss.windows(state, self._slowness))) if timed else None,
            data_key=None if timed else "T",
            data_focus=self._tossing and (timed or bool(self._tasks())),
            disabled=not self._tossing,
            on=self._hear_toss if timed else self._toss_picked,
        )

    def _ladder(self) -> Node:
        state, goal = self._now, self._now.options.goal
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
            for seat, name in enumerate(self._names)
        )
        return el(
            ".ladder",
            el(".cycles", cycles, aria_hidden="true"),
            el("ul", rows, aria_label=_("Ladder")),
            css={"goal": goal},
            data_crowd=state.players > 4,
        )

    def _result(self) -> Node | None:
        if not self._paused:
            return super()._result()
        go_on = button(".main", _("Play on for the places"), data_do="play on", data_focus=True, on=self._play_on)
        return self._result_card(
            self._prompt()[0], go_on, button(".plain", _("Stop, and play again"), data_do="again", on=self._start_again)
        )

    def _standings(self) -> list[tuple[int, str, str]]:
        state = self._now
        rest = sorted(set(range(state.players)) - set(state.ranking), key=lambda seat: -state.stages[seat])
        return [(seat, self._names[seat], words.stage_of(state, seat)) for seat in (*state.ranking, *rest)]

    def __repr__(self) -> str:
        return words.described(self._now, self._names)

    def _plot(self, ax: "Axes") -> None:
        state = self._now
        drawing.draw_bones(ax, [state.bones[bone] for bone in state.lying])
