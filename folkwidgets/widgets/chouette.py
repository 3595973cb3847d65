"""Cul-de-Chouette for people round one screen. Noticing is the game, so the screen never does it for them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.play.calling import Verdict, Window, shouts
from folkwidgets.rules import chouette
from folkwidgets.rules import options as check
from folkwidgets.rules.chouette import FACES, TIMEOUT, ChouetteState, Combination, Phase
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.widgets import parts, reading
from folkwidgets.widgets.canvas import Unreadable
from folkwidgets.widgets.chouette_seats import Place, edges, key_for
from folkwidgets.widgets.game import Game
from folkwidgets.widgets.parts import button, key_cap
from folkwidgets.widgets.scene import Child, Message, Node, el, picture, pressed
from folkwidgets.widgets.setup import Question, counts
from folkwidgets.words import _, number
from folkwidgets.words import chouette as words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

READY_MS = 1500


class Chouette(Game[ChouetteState]):
    """A whole game, with the options of `chouette.start`. With no arguments it opens on its set-up.

    `window` is the seconds to call in, `pace` the seconds for each number of the chant, and `wording` is "game"
    or "school".
    """

    _name = "chouette"
    _drawings = parts.DICE
    _preselected = {"negative": "floor"}  # noqa: RUF012
    _start = staticmethod(chouette.start)

    def __init__(
        self,
        *,
        names: Sequence[str] | None = None,
        seed: int | None = None,
        setup: bool | None = None,
        window: float = 3,
        pace: float = 0.6,
        wording: str | None = None,
        **options: Any,
    ) -> None:
        usual = "school" if options.get("preset") == "classroom" else "game"
        screen = {
            "window": check.seconds("window", window),
            "pace": check.seconds("pace", pace),
            "wording": check.one_of("wording", wording or usual, ("game", "school")),
        }
        super().__init__(options, screen, names, seed, setup)

    @property
    def _school(self) -> bool:
        return bool((self._draft.values if self._draft else self._screen)["wording"] == "school")

    def _title(self) -> tuple[str, str]:
        idea = _("Three dice and quick eyes. A combination scores only if somebody notices it and shouts in time.")
        return words.title(self._school), idea

    def _questions(self) -> list[Question]:
        return [
            Question("players", _("Players"), counts(2, 8)),
            Question("target", _("Points to win"), range(20, 204)),
            Question("negative", _("A score below zero"), [("floor", _("stops at 0")), ("exclude", _("puts you out"))]),
            Question("window", _("Time to shout"), [(s, _("{seconds} s", seconds=s)) for s in (2, 3, 6)], more=True),
            Question(
                "pace",
                _("The chant is sung"),
                [(1.0, _("slowly")), (0.6, _("steadily")), (0.35, _("briskly"))],
                more=True,
            ),
            Question("wording", _("Words"), [("game", _("The game's own")), ("school", _("For school"))], more=True),
        ]

    # The flow.

    def _begun(self) -> None:
        super()._begun()
        self._owed: Counter[int] = Counter()
        self._window: Window | None = None
        self._guesses: dict[int, int] = {}
        self._dice: tuple[int, ...] = self._now.dice or (1, 3, 6)
        self._falls = [0, 0, 0]
        self._changes: Counter[int] = Counter()
        self._count = 0
        self._stopped: Action | None = None
        self._refusal = ""
        self._failed_sirop: Action | None = None

    def _played(self, before: ChouetteState, action: Action) -> None:
        state = self._now
        if words.scores_hidden(before) and not words.scores_hidden(state):
            self._log.fold()
        super()._played(before, action)
        self._refusal, self._count = "", 0
        self._stopped = action if action.verb == "stop" else None
        self._changes = Counter(
            {seat: now - was for seat, (was, now) in enumerate(zip(before.scores, state.scores, strict=True))}
        )
        if action.verb in ("dice", "die") and action != self._failed_sirop:
            self._land(before, action)
        if self._window and state.phase is not Phase.RACE and not (action.verb in ("dice", "die") and state.dice):
            self._window.open = False
        self._failed_sirop = None
        if state.phase is not Phase.GUESS:
            self._guesses = {}

    def _land(self, before: ChouetteState, throw: Action) -> None:
        self._dice, landed = words.final_dice(before, throw), before.apply(throw)
        for die in range(3) if before.sirop is None else [before.sirop]:
            self._falls[die] += 1
        self._window = Window(
            before, self._owed, chouette.combination(landed.dice) if landed.dice else Combination.NOTHING
        )

    def _told(self, before: ChouetteState, action: Action) -> list[str]:
        told = words.told(before, action, self._now, self._names, self._school)
        return told[1:] if action == self._failed_sirop else told  # Its dice were told as they landed.

    @property
    def _calling(self) -> bool:
        return self._window is not None and self._window.open

    def _hurried(self) -> bool:
        return self._calling or self._now.phase is Phase.CHANT

    def _secret(self) -> bool:
        return words.scores_hidden(self._now)

    def _throw(self, _message: Message) -> None:
        if self._now.phase is Phase.RAISE:
            self._play(PASS)
        while self._now.phase is Phase.GUESS:
            guess = self._guesses.get(self._now.still_in[1 + len(self._now.guesses)])
            self._play(action("guess", guess) if guess else PASS)
        throw = self._match.next_throw()
        if self._now.apply(throw).dice:
            self._play(throw)
        else:
            # The rules settle a failed sirop at once, but that would do the noticing. It waits for its window.
            self._failed_sirop = throw
            self._land(self._now, throw)
            self._log.tell([words.sirop_gives(self._dice)])
            self._moved_on()

    def _guess(self, seat: int, face: int, _message: Message) -> None:
        if self._guesses.pop(seat, None) != face:
            self._guesses[seat] = face

    def _hear_race(self, window: Window, message: Message) -> None:
        state = window.state
        possible = {f"shout {seat} {made}": (seat, made) for seat in state.still_in for made in shouts(state, seat)}
        calls = [reading.items(call, 2) for call in reading.items(message.get("calls"), state.players)]
        if any(len(call) != 2 or not isinstance(call[0], str) or call[0] not in possible for call in calls):
            raise Unreadable
        heard = [(*possible[command], reading.milliseconds(ms)) for command, ms in calls]
        now = None if message.get("closed") is True else reading.milliseconds(message.get("now"))
        for seat, made, ms in heard:
            self._hear(window, seat, made, ms)
        for decided in window.decide(now):
            if decided in self._now.actions():
                self._play(decided)
        if not window.open:
            if self._failed_sirop:
                self._play(self._failed_sirop)
            self._moved_on()

    def _hear(self, window: Window, seat: int, made: Combination, ms: int) -> bool:
        call = window.hear(seat, made, ms)
        if call and call.verdict is not Verdict.RIGHT:
            values = {"name": self._names[seat], "shout": words.shout(made, self._school)}
            early = _("{name} shouts before the dice land, and owes a second in the next race.", **values)
            wrong = _("{name} shouts « {shout} » wrongly, and owes a second in the next race.", **values)
            self._log.tell([early if call.verdict is Verdict.EARLY else wrong])
        return call is not None and call.verdict is Verdict.RIGHT

    def _shout_late(self, seat: int, made: Combination, _message: Message) -> None:
        """Once the window has closed the thrower may still shout, with no clock."""
        if self._calling:
            raise Unreadable
        self._window = self._window or Window(self._now, self._owed, chouette.combination(self._dice), open=False)
        if self._hear(self._window, seat, made, 0):
            self._play(action("call", seat))

    def _sirop(self, face: int, _message: Message) -> None:
        if (sirop := action("sirop", face)) in self._now.actions():
            self._play(sirop)
        else:
            self._refusal = words.no_sirop(self._now)

    def _sing(self, _message: Message) -> None:
        """The browser asks for each number in turn, so it never learns where the count will end."""
        if self._count == self._now.chant_end:
            self._play(TIMEOUT)
        else:
            self._count += 1

    def _stop(self, seat: int, message: Message) -> None:
        shown = message.get("mark", self._count)
        if type(shown) is not int or not 1 <= shown <= self._count:
            raise Unreadable
        self._play(action("stop", seat, shown))

    # The scene.

    def _prompt(self) -> tuple[str, str]:
        state = self._now
        hints = {
            Phase.RAISE: _(
                "You may raise: a called pair or Sloubi then takes 15 points from your rival, "
                "and anything else costs you 5."
            ),
            Phase.THROW: _("First to {target}. Everyone, watch the dice!", target=state.options.target),
            Phase.CHOICE: _("Shout, tap a die to roll it again in a sirop, or pass."),
            Phase.RACE: _("Look at the dice. Shout if you see something!"),
            Phase.GUESS: _("Everyone else: guess the die, or let it go. Then roll."),
            Phase.CHANT: _("Everyone else: stop the count on somebody's score, from memory."),
        }
        if self._calling:
            return words.has_thrown(self._names[state.turn]), hints[Phase.RACE]
        return words.whose_turn(state, self._names), self._refusal or hints.get(state.phase, "")

    def _areas(self) -> tuple[Child, Child]:
        state = self._now
        far, near = edges([self._place(seat) for seat in range(state.players)], state.turn, state.out)
        centre = el(".centre", self._thrown(), self._chant() if state.phase is Phase.CHANT else self._next())
        return el(".round", far, centre, near, key="round"), self._crib()

    def _thrown(self) -> Node:
        state = self._now
        choosing = state.phase is Phase.CHOICE and not self._calling
        dice = (
            button(
                ".thing",
                parts.die(face, n, self._falls[n]),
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
        return el(
            "p.chant",
            el("span", "Sloubi" if self._count else _("Ready…")),
            el("b", str(self._count or "")),
            data_do=f"sing {self._count}",
            data_mark=self._count,
            data_round=self._count,
            data_after=round(1000 * self._screen["pace"]) if self._count else READY_MS,
            on=self._sing,
            key="chant",
        )

    def _next(self) -> Node:
        """The one obvious thing to do, or the clock."""
        state, window = self._now, self._window
        choices: list[Node] = []
        if window and window.open:
            length = round(1000 * self._screen["window"])
            hear = partial(self._hear_race, window)
            bar = el("span", data_race=sum(self._falls), data_window=length, data_do="race", on=hear)
            return el(".clock", bar, key="clock")
        if state.phase is Phase.CHOICE:
            choices = [button(".main", _("Pass"), data_action=PASS, data_focus=True, on=self._plays(PASS))]
        elif state.phase is Phase.RACE:  # A state set from code may be in the middle of a race.
            choices = [button(".main", _("Go on"), data_action=TIMEOUT, data_focus=True, on=self._plays(TIMEOUT))]
        elif state.phase not in (Phase.CHANT, Phase.OVER):
            label = _("Roll the die") if state.phase in (Phase.GUESS, Phase.SIROP) else _("Throw")
            choices = [button(".main", label, data_action="throw", data_focus=True, on=self._throw)]
        cry = el("p.cry", f"« {words.SIROP_CRY} »", lang="fr", key="cry") if state.phase is Phase.GUESS else None
        return el(".row", choices, cry, key="next")

    def _place(self, seat: int) -> Place:
        state, hidden = self._now, self._secret()
        note, mood = self._note(seat)
        change = "" if hidden or not self._changes[seat] else words.signed(self._changes[seat])
        controls = [self._shouts(seat), self._guess_buttons(seat), self._stop_button(seat), self._raise_button(seat)]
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
        if state.phase is Phase.GUESS and seat != state.turn:
            return (_("Guesses {face}", face=self._guesses[seat]) if seat in self._guesses else "File-sirop"), None
        if call and call.verdict is Verdict.RIGHT:
            seconds = _("{seconds} s", seconds=number(call.ms / 1000, 2))
            return (f"✓ {seconds}" if call.shout in chouette.RACES else "✓"), "right"
        if call:
            return "✗ " + (_("Too early") if call.verdict is Verdict.EARLY else _("Wrong call")), "wrong"
        if seat == state.rival:
            return _("Raised by 15"), None
        return _("Owes {seconds} s", seconds=self._owed[seat]) if self._owed[seat] else "", None

    def _shouts(self, seat: int) -> Node:
        state = self._now
        used = self._window is not None and seat in self._window.calls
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
                data_action=f"call {seat}",
                data_do=f"shout {seat} {made}",
                data_caller=str(seat),
                data_key=key_for(seat, made),
                hidden=made not in shouts(state, seat),
                on=partial(self._shout_late, seat, made),
            )
            for made in (*chouette.RACES, Combination.CHOUETTE, Combination.SLOUBI)
        )
        busy = seat != state.turn and (state.phase in (Phase.GUESS, Phase.CHANT) or self._raise_of(seat) is not None)
        return el("fieldset.shouts", buttons, disabled=not may, hidden=busy)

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
        return button(
            ".shout.stop",
            el("span", _("Stop!")),
            key_cap(key),
            data_do=f"stop {seat}",
            data_press=True,
            data_key=key,
            hidden=state.phase is not Phase.CHANT or seat not in state.still_in[1:],
            on=partial(self._stop, seat),
        )

    def _raise_of(self, seat: int) -> Action | None:
        raising = action("raise", seat)
        return raising if self._now.phase is Phase.RAISE and raising in self._now.actions() else None

    def _raise_button(self, seat: int) -> Node:
        raising = action("raise", seat)
        label = _("Raise {name} by 15", name=self._names[seat])
        return button(
            ".plain.raise", label, data_action=raising, hidden=not self._raise_of(seat), on=self._plays(raising)
        )

    def _crib(self) -> Node:
        """What each shout is for. It is always the same, so it notices nothing."""
        examples = {
            Combination.CHOUETTE: (5, 5, 2),
            Combination.GRELOTTINE: (1, 3, 4),
            Combination.BLEU_ROUGE: (2, 2, 4),
            Combination.SLOUBI: (6, 6, 6),
        }
        rows = (
            el(
                "li",
                el("span.example", (picture("", f"die-{face}") for face in dice)),
                el("b", words.shout(made, self._school)),
                el("span", words.when_to_shout(made)),
            )
            for made, dice in examples.items()
        )
        return el("ul.crib", rows)

    def _standings(self) -> list[tuple[int, str, str]]:
        state = self._now
        order = sorted(range(state.players), key=lambda seat: (seat != state.winner, -state.scores[seat]))
        return [(seat, self._names[seat], number(state.scores[seat])) for seat in order]

    def __repr__(self) -> str:
        return words.described(self._now, self._names)

    def _plot(self, ax: "Axes") -> None:
        drawing.draw_dice(ax, self._dice)
