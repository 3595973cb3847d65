"""Osselets for people round one screen: toss the mother, work on the bones, and catch her."""

from collections.abc import Iterator, Sequence
from math import cos, sin, tau
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.play import toss
from folkwidgets.rules import CHANCE, HAND, osselets
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action, action
from folkwidgets.rules.osselets import DROPPED, FACES, GATHER, SHEEP_ODDS, STAGES, OsseletsState
from folkwidgets.widgets import parts, reading
from folkwidgets.widgets.canvas import Unreadable
from folkwidgets.widgets.game import Game
from folkwidgets.widgets.parts import button, emblem, key_cap
from folkwidgets.widgets.scene import Child, Message, Node, el, picture
from folkwidgets.widgets.setup import Question, counts, yes_or_no
from folkwidgets.words import _
from folkwidgets.words import osselets as words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SLOWNESS = {"normal": 1.0, "slow": 1.8}


class Osselets(Game[OsseletsState]):
    """A whole game, with the options of `osselets.start`. With no arguments it opens on its set-up.

    `timing` is "normal", or "slow" for a child's pace.
    """

    _name = "osselets"
    _drawings = [*parts.BONES, "hand-open", "hand-closed"]  # noqa: RUF012
    _preselected = {"goal": 4}  # noqa: RUF012
    _start = staticmethod(osselets.start)

    def __init__(
        self,
        *,
        names: Sequence[str] | None = None,
        seed: int | None = None,
        setup: bool | None = None,
        timing: str = "normal",
        **options: Any,
    ) -> None:
        super().__init__(options, {"timing": check.one_of("timing", timing, SLOWNESS)}, names, seed, setup)

    def _title(self) -> tuple[str, str]:
        return _("Osselets"), _(
            "Toss one knucklebone, the mother. While she is in the air, turn or sweep up the others. Then catch her."
        )

    def _questions(self) -> list[Question]:
        lengths = [(1, _("One stage")), (4, _("Short: 4 stages")), (8, _("Half: 8")), (len(STAGES), _("Whole: all 17"))]
        even = osselets.checked_odds(["1/4"] * 4)
        return [
            Question("players", _("Players"), counts(1, 8)),
            Question("goal", _("Length"), lengths),
            Question("timing", _("Pace"), [("normal", _("Normal")), ("slow", _("A child's pace"))]),
            Question("gather", _("May the bones be gathered before a sweep?"), yes_or_no(), more=True),
            Question(
                "tries", _("Misses in a row that lose the turn"), [(None, _("No limit")), *counts(1, 3)], more=True
            ),
            Question(
                "odds",
                _("The bones fall"),
                [(SHEEP_ODDS, _("like sheep bones")), (even, _("on every face alike"))],
                more=True,
            ),
        ]

    # The flow.

    def _begun(self) -> None:
        super()._begun()
        self._slip: toss.Slip | None = None
        self._practised = False
        self._playing_on = False

    def _played(self, before: OsseletsState, action: Action) -> None:
        super()._played(before, action)
        self._slip, self._practised = None, False

    def _told(self, before: OsseletsState, action: Action) -> list[str]:
        return words.told(before, action, self._now, self._names)

    @property
    def _slowness(self) -> float:
        return SLOWNESS[self._screen["timing"]]

    def _hear_toss(self, message: Message) -> None:
        things: dict[str, int | str] = {str(bone): bone for bone in self._now.lying} | {GATHER: GATHER}
        named = reading.items(message.get("touched"), len(things))
        if not all(isinstance(name, str) and name in things for name in named):
            raise Unreadable
        caught = None if message.get("caught") is None else reading.milliseconds(message["caught"])
        actions, slip = toss.judge(self._now, [things[name] for name in dict.fromkeys(named)], caught, self._slowness)
        for played in actions:
            self._play(played)
        self._slip, self._practised = slip, not actions
        self._moved_on()

    def _play_on(self, _message: Message) -> None:
        self._playing_on = True

    @property
    def _paused(self) -> bool:
        """The winner is named at once, and the others choose whether to play on (O8)."""
        return bool(self._now.ranking) and self._now.actor is not None and not self._playing_on

    # The scene.

    def _prompt(self) -> tuple[str, str]:
        state = self._now
        if self._paused:
            return _("{name} wins!", name=self._names[state.ranking[0]]), ""
        if state.actor is None or state.actor is HAND:
            hint = ""
        elif state.actor is CHANCE:
            hint = words.aim(state)
        else:
            hint = words.mother_hint(state) if state.mother is None else words.next_toss(state)
        return words.whose_turn(state, self._names), hint

    def _areas(self) -> tuple[Child, Child]:
        state = self._now
        tossing = state.actor == state.turn and state.mother is not None
        mat = el(
            ".mat",
            el(".ground", self._bones(tossing), self._gather() if tossing and GATHER in state.actions() else None),
            self._hand(tossing),
            picture(".mother", f"bone-{state.bones[state.mother]}") if state.mother is not None else None,
            picture(".fallen", "bone-creux") if self._match.record[-1:] == [DROPPED] else None,
            el("p.verdict", self._verdict()),
            self._next(),
            key="mat",
        )
        return mat, self._ladder()

    def _verdict(self) -> str:
        if self._practised:
            return _("Caught! Next time, touch a bone while she is in the air.")
        slips = {
            toss.Slip.EARLY: _("Too early! Wait until she is back in the ring."),
            toss.Slip.LATE: _("Too late! Tap the hand as she comes down."),
            toss.Slip.TOUCH: _("Caught, but those were not the bones to touch."),
        }
        return slips[self._slip] if self._slip else ""

    def _next(self) -> Node | None:
        state = self._now
        if state.actor is CHANCE and not self._paused:
            return el(
                ".row",
                button(".main", _("Cast the bones"), data_action="throw", data_focus=True, on=self._plays("throw")),
            )
        if state.actor is HAND:  # A toss that was begun from code.
            labels = zip(state.actions(), (_("Done"), _("Missed"), _("Dropped")), strict=True)
            return el(".row", (button(".plain", label, data_action=how, on=self._plays(how)) for how, label in labels))
        return None

    def _bones(self, tossing: bool) -> Iterator[Node]:
        """All five stay on the page, hidden when they are not on the ground, so that a cast is a small patch."""
        state = self._now
        turnable = {task.numbers[0] for task in state.actions() if task.verb == "turn"} if tossing else set()
        for bone, face in enumerate(state.bones or FACES[:1] * 5):
            key, choice = str(bone + 1), action("mother", bone)
            choosing = bool(state.bones) and state.mother is None
            yield button(
                ".thing",
                parts.bone(face, bone, self._match.throws),
                el("span.label", key_cap(key), face),
                aria_label=_("Bone {n}: {face}", n=key, face=face),
                css=self._spot(bone),
                data_key=key,
                data_action=choice if choosing else None,
                data_focus=choosing and bone == 0,
                data_touch=None if choosing else str(bone),
                data_sweep=True,
                data_turn=bone in turnable,
                hidden=bone not in state.lying,
                disabled=state.actor is HAND,
                on=self._plays(choice) if choosing else None,
            )

    def _spot(self, bone: int) -> dict[str, float]:
        """Round the middle of the mat and never overlapping; gathered, side by side."""
        state = self._now
        if state.gathered and bone != state.mother:
            place = [other for other in range(5) if other != state.mother].index(bone)
            return {"x": 0.37 + 0.26 * (place % 2), "y": 0.31 + 0.34 * (place // 2)}
        rng = self._match.rng(f"scatter {bone}", self._match.throws)
        angle = tau * ((bone - 1.5) / 5 + rng.uniform(-0.02, 0.02))
        reach = rng.uniform(0.32, 0.37)
        return {"x": 0.5 + reach * sin(angle), "y": 0.47 - reach * cos(angle)}

    def _gather(self) -> Node:
        return el(
            "button.gather",
            el("span", _("Gather")),
            key_cap("G"),
            type="button",
            data_touch=GATHER,
            data_key="G",
            key="gather",
        )

    def _hand(self, tossing: bool) -> Node:
        state = self._now
        return button(
            ".hand",
            picture(".open", "hand-open"),
            picture(".closed", "hand-closed"),
            el("span.ring"),
            el("span.label", el("span.toss", _("Toss")), el("span.catch", _("Catch!")), key_cap(_("Space"))),
            aria_label=_("Toss the mother, then catch her"),
            data_do="toss",
            data_flight=toss.flight(self._slowness),
            data_windows=" ".join(map(str, toss.windows(state, self._slowness))),
            data_focus=tossing,
            disabled=not tossing,
            on=self._hear_toss,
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
