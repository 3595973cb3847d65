"""Cul-de-Chouette for people round one screen. Noticing is the game, so the screen never does it for them."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.games.chouette import words
from folkwidgets.games.chouette.calling import Verdict, shouts
from folkwidgets.games.chouette.coaching import ChouetteCoach
from folkwidgets.games.chouette.flow import HIGHEST_STOP
from folkwidgets.games.chouette.places import Place, crib, edges, key_for
from folkwidgets.play.seats import Kind
from folkwidgets.rules import chouette
from folkwidgets.rules.chouette import FACES, TIMEOUT, Combination, Phase
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.widgets import elements
from folkwidgets.widgets.elements import button, key_cap
from folkwidgets.widgets.game import setup
from folkwidgets.widgets.game.setup import Question, counts
from folkwidgets.widgets.scene import Child, Handler, Node, el, picture, pressed
from folkwidgets.words import _, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

READY_MS = 1500
TICK_MS = 250


class Chouette(ChouetteCoach):
    """A whole game, with the options of `chouette.start`. With no arguments it opens on its set-up.

    `window` is the seconds to call in, `pace` the seconds for each number of the chant, and `wording` is "game"
    or "school". `timing` is "normal", "slow" or "untimed".
    """

    _drawings = [*elements.DICE, "die-blank"]  # noqa: RUF012
    _preselected = {"negative": "floor"}  # noqa: RUF012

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
        window: float = 3,
        pace: float = 0.6,
        wording: str | None = None,
        **options: Any,
    ) -> None:
        usual = "school" if options.get("preset") == "classroom" else "game"
        manner = {"mode": mode, "timing": timing, "window": window, "pace": pace, "wording": wording or usual}
        super().__init__(options, manner, names, seats, seed, setup, remember, coach=coach)

    def _title(self) -> tuple[str, str]:
        idea = _("Three dice and quick eyes. A combination scores only if somebody notices it and shouts in time.")
        return words.title(self._school), idea

    def _questions(self) -> list[Question]:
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

    def _prompt(self) -> tuple[str, str]:
        state = self._now
        if self._calling:
            return words.has_thrown(self._names[state.turn]), words.hint(state, Phase.RACE, self._timed)
        if self._referee:
            hint = words.referee_hint(state)
        elif state.phase is Phase.CHOICE:
            hint = words.choice_hint(state, may_shout=not self._has_called(state.turn))
        else:
            hint = words.hint(state, state.phase, self._timed)
        return words.whose_turn(state, self._names), "" if self._computer_is_next() else self._refusal or hint

    def _spoken(self) -> str:
        return words.standing(self._now, self._names) if self._now.phase in (Phase.RAISE, Phase.THROW) else ""

    def _areas(self) -> tuple[Child, Child]:
        state = self._now
        far, near = edges([self._place(seat) for seat in range(state.players)], state.turn, state.out, self._near())
        centre = el(".centre", self._thrown(), self._next())
        return el(".round", far, centre, near, data_referee=self._referee, key="round"), crib(self._school)

    def _near(self) -> int | None:
        """The one seat that has this screen to itself, if there is one."""
        return None

    @property
    def _entering(self) -> bool:
        return self._referee and not self._live and self._now.phase in (Phase.RAISE, Phase.THROW)

    def _thrown(self) -> Node:
        state = self._now
        if self._entering:
            faces = (picture(".die", f"die-{face}") for face in [*self._entered, *["blank"] * 3][:3])
            return el(".thrown", (el(".thing", face) for face in faces), key="entered")
        choosing = state.phase is Phase.CHOICE and not self._calling and self._may(state.turn)
        dice = (
            button(
                ".thing",
                elements.die(face, n, 0 if self._referee else self._falls[n]),
                aria_label=_("Die {n}: {face}", n=n + 1, face=face),
                data_action=f"sirop {face}" if choosing else None,
                data_lifted=state.phase is Phase.GUESS and n == state.sirop,
                disabled=not choosing,
                on=partial(self._sirop, face),
            )
            for n, face in enumerate(self._dice)
        )
        return el(".thrown", dice, data_unthrown=not any(self._falls) and not state.dice, css={"count": 3}, key="dice")

    def _chant(self) -> Node:
        beat = 1000 * self._manner["pace"] if self._count else READY_MS
        return el(
            "p.chant",
            el("span", "Sloubi" if self._count else _("Ready…")),
            el("b", str(self._count or ""), aria_live="assertive"),
            data_do=f"sing {self._count}",
            data_mark=self._count,
            data_round=self._count,
            data_after=round(beat * self._slowness),
            on=self._sing,
            key="chant",
        )

    def _next(self) -> Node:
        """The one obvious thing to do, or the clock."""
        state, window = self._now, self._window
        if self._live or self._computer_is_next():
            choices = []
        elif window and window.open and self._timed:
            bar = el(
                "span",
                data_race=sum(self._falls),
                data_window=self._window_ms,
                data_tick=TICK_MS if self._ticks() else None,
                data_do="race",
                on=partial(self._hear_race, window),
            )
            return el(".clock", bar, key="clock")
        elif window and window.open:
            choices = [_main(_("Go on"), partial(self._go_on, window), data_do="go on")]
        elif state.phase is Phase.CHANT and self._timed:
            return self._chant()
        elif self._referee and state.phase in (Phase.RAISE, Phase.THROW, Phase.GUESS, Phase.SIROP):
            return self._keypad()
        else:
            choices = self._choices()
        cry = el("p.cry", f"« {words.SIROP_CRY} »", lang="fr", key="cry") if state.phase is Phase.GUESS else None
        return el(".row", choices, cry, key="next")

    def _choices(self) -> list[Node]:
        state = self._now
        call = action("call", state.turn)
        match state.phase:
            case Phase.CHOICE if self._referee and call in state.actions():
                passed = button(".plain", _("Not called"), data_action=PASS, on=self._plays(PASS))
                return [_main(_("Called"), self._plays(call), data_action=call), passed]
            case Phase.CHOICE:
                return [_main(_("Pass"), self._plays(PASS), data_action=PASS)]
            case Phase.RACE:  # Without a referee, only a state that was set from code.
                label = _("Nobody else") if state.called else _("Nobody called")
                return [button(".plain", label, data_action=TIMEOUT, on=self._plays(TIMEOUT))]
            case Phase.CHANT if self._referee:
                peek = _("Count to {end}", end=state.chant_end) if self._peeking else _("For the singer's eyes")
                return [
                    _main(_("Score it"), self._hear_numbers, data_do="numbers"),
                    button(".plain", peek, data_do="peek", aria_pressed=pressed(self._peeking), on=self._peek),
                    button(
                        ".plain",
                        _("Score it anyway"),
                        data_do="anyway",
                        hidden=not self._warned,
                        on=self._score_numbers,
                    ),
                ]
            case Phase.CHANT:
                return [_main(_("Sing"), self._hear_numbers, data_do="numbers")]
            case Phase.OVER:
                return []
        return [_main(_("Throw") if state.sirop is None else _("Roll the die"), self._throw, data_action="throw")]

    def _keypad(self) -> Node:
        faces = (
            button(
                ".key",
                picture("", f"die-{face}"),
                aria_label=str(face),
                data_do=f"enter {face}",
                data_key=str(face),
                data_repeats=True,
                data_focus=face == 1,
                on=partial(self._enter, face),
            )
            for face in FACES
        )
        return el(".keypad", faces, elements.eraser(self._erase, bool(self._entered)), key="keypad")

    def _place(self, seat: int) -> Place:
        state, hidden = self._now, self._hides(self._now)
        note, mood = self._note(seat)
        change = "" if hidden or not self._changes[seat] else words.signed(self._changes[seat])
        controls: list[Node | None] = [None] * 3
        if self._may(seat):
            calls = self._called_buttons(seat) if self._referee else self._shouts(seat)
            controls = [calls, self._guess_buttons(seat), self._stop_button(seat)]
        controls.append(self._raise_button(seat))
        return Place(self._names[seat], "?" if hidden else number(state.scores[seat]), change, note, mood, controls)

    def _note(self, seat: int) -> tuple[str, str | None]:
        state, call = self._now, self._window.calls.get(seat) if self._window else None
        if seat in state.out:
            return _("Out"), None
        if self._stopped:
            stopper, sung = self._stopped.numbers
            if self._match.states[-2].scores[seat] == sung:
                return _("Had {score}: stopped here!", score=sung), "right"
            if seat == stopper:
                return _("Stopped at {number}", number=sung), None
        if state.phase is Phase.GUESS and seat != state.turn and self._may(seat):
            return (_("Guesses {face}", face=self._guesses[seat]) if self._guesses.get(seat) else "File-sirop"), None
        if call and call.verdict is Verdict.RIGHT:
            seconds = _("{seconds} s", seconds=number(call.ms / 1000, 2))
            return (f"✓ {seconds}" if call.shout in chouette.RACES and self._timed else "✓"), "right"
        if seat in state.called:
            return "✓", "right"
        if call:
            return "✗ " + (_("Too early") if call.verdict is Verdict.EARLY else _("Wrong call")), "wrong"
        if seat == state.rival:
            return _("Raised by 15"), None
        return _("Owes {seconds} s", seconds=self._owed[seat]) if self._owed[seat] else "", None

    def _shouts(self, seat: int) -> Node:
        state = self._now
        used = self._has_called(seat)
        may = (
            seat in state.still_in
            and not used
            and (self._calling or (state.phase is Phase.CHOICE and seat == state.turn))
        )
        buttons = (
            button(
                ".shout",
                el("span", words.shout(made, self._school)),
                key_cap(key_for(seat, made)),
                aria_description=words.when_to_shout(made),
                aria_keyshortcuts=key_for(seat, made),
                data_action=f"call {seat}",
                data_do=f"shout {seat} {made}",
                data_caller=str(seat) if self._timed else None,
                data_key=key_for(seat, made),
                hidden=made not in shouts(state, seat),
                on=partial(self._shout, seat, made),
            )
            for made in (*chouette.RACES, Combination.CHOUETTE, Combination.SLOUBI)
        )
        busy = seat != state.turn and (state.phase in (Phase.GUESS, Phase.CHANT) or self._raise_of(seat) is not None)
        return el("fieldset.shouts", buttons, disabled=not may, hidden=busy)

    def _called_buttons(self, seat: int) -> Node | None:
        """For a referee to say who called."""
        state, call = self._now, action("call", seat)
        if state.phase is not Phase.RACE or call not in state.actions():
            return None
        several = sum(other.verb == "call" for other in state.actions()) > 2
        last = several and chouette.combination(state.dice) is Combination.GRELOTTINE
        return el(
            ".shouts.called",
            button(
                ".shout",
                _("Slapped") if last else _("Called first"),
                data_action=call,
                data_focus=call == state.actions()[0],
                on=self._plays(call),
            ),
            button(".shout", _("Last"), data_do=f"last {seat}", hidden=not last, on=partial(self._slapped_last, seat)),
            key="called",
        )

    def _guess_buttons(self, seat: int) -> Node:
        state = self._now
        faces = (
            button(
                ".guess",
                picture("", f"die-{face}"),
                aria_label=_("Guess {face}", face=face),
                aria_pressed=pressed(self._guesses.get(seat) == face),
                data_select=f"{seat} {face}",
                on=partial(self._guess, seat, face),
            )
            for face in FACES
        )
        return el(".guesses", faces, hidden=state.phase is not Phase.GUESS or seat not in state.still_in[1:])

    def _stop_button(self, seat: int) -> Node:
        state, key = self._now, key_for(seat, Combination.GRELOTTINE)
        idle = state.phase is not Phase.CHANT or seat not in state.still_in[1:]
        if not self._timed:
            stop = self._numbers.get(seat) or self._mistyped.get(seat)
            typed = el("input", name="number", type="number", inputmode="numeric", min=1, max=HIGHEST_STOP, value=stop)
            label = el("label", _("Stop at"), None if idle else typed)
            hear = partial(self._type_number, seat)
            return el(
                "form.number", label, data_do=f"number {seat}", novalidate=True, hidden=idle, on=hear, key="typed"
            )
        return button(
            ".shout.stop",
            el("span", _("Stop!")),
            key_cap(key),
            data_do=f"stop {seat}",
            data_press=True,
            data_key=key,
            hidden=idle,
            on=partial(self._stop, seat),
        )

    def _raise_of(self, seat: int) -> Action | None:
        state, raising = self._now, action("raise", seat)
        return raising if state.phase is Phase.RAISE and self._may(state.turn) and raising in state.actions() else None

    def _raise_button(self, seat: int) -> Node:
        raising = action("raise", seat)
        label = _("Raise {name} by 15", name=self._names[seat])
        return button(
            ".plain.raise", label, data_action=raising, hidden=not self._raise_of(seat), on=self._plays(raising)
        )

    def _standings(self) -> list[tuple[int, str, str]]:
        state = self._now
        order = sorted(range(state.players), key=lambda seat: (seat != state.winner, -state.scores[seat]))
        return [(seat, self._names[seat], number(state.scores[seat])) for seat in order]

    def __repr__(self) -> str:
        return words.described(self._now, self._names)

    def _plot(self, ax: "Axes") -> None:
        drawing.draw_dice(ax, self._dice)


def _main(label: str, on: Handler, **attributes: Any) -> Node:
    return button(".main", label, on=on, data_focus=True, **attributes)
