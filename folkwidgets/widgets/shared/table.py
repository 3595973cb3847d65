"""What a shared table shows round its game: the lobby, who it is waiting for, and a seat that the computer keeps."""

from functools import partial
from typing import Literal

from folkwidgets.play.seats import PERSON
from folkwidgets.widgets import elements
from folkwidgets.widgets.elements import button, emblem
from folkwidgets.widgets.game.base import S
from folkwidgets.widgets.scene import Handler, Message, Node, el, pressed
from folkwidgets.widgets.shared.following import Following
from folkwidgets.words import _, language, listed
from folkwidgets.words.aliases import ANIMALS, alias_name
from folkwidgets.words.seats import kind_names

PATIENCE_MS = 20_000


class Shared(Following[S]):
    _stalled_at = -1
    _asking: Literal["leave", "stop"] | None = None
    _outcome_open = False
    _left = False

    def _begun(self) -> None:
        super()._begun()
        self._outcome_open, self._asking = False, None

    def _catch_up(self, from_the_start: bool = False) -> bool:
        moved = super()._catch_up(from_the_start)
        if not self._in_play or (self._asking == "stop" and not self._result_shown()):
            self._asking = None
        if moved and self._timed_here:  # Nothing may cover a timed task.
            self._outcome_open, self._asking = False, None
        return moved

    @property
    def _names(self) -> list[str]:
        """Made up, since no typed name may reach the data folder."""
        animals = ((7 * self._shared.id + 3 * n) % ANIMALS for n in range(ANIMALS))
        spare = [alias for alias in animals if alias not in self._aliases.values()]

        def name(seat: int, usual: str) -> str:
            if self._opening.kinds[seat:][:1] != [PERSON]:
                return usual
            animal = alias_name(self._aliases.get(seat, spare[seat]))
            if self._kinds[seat] != PERSON:
                return _("{name} (computer)", name=animal)
            return _("{name} (you)", name=animal) if seat == self._mine else animal

        return [name(seat, usual) for seat, usual in enumerate(super()._names)]

    # No undo, no coach, and no save, which would hold the seed.

    def _review_button(self) -> None:
        return None

    def _result(self) -> Node | None:
        if self._result_shown():
            return super()._result() if self._mine is not None else self._result_card(self._prompt()[0])
        if self._outcome and self._outcome_open:
            close = button(".plain", _("Close"), data_do="close result", data_focus=True, on=self._toggle_outcome)
            return self._outcome.draw(".result", close)
        return None

    @property
    def _timed_here(self) -> bool:
        return self._hurried() and self._mine in self._awaited()

    def _toggle_outcome(self, _message: Message) -> None:
        self._outcome_open, self._log_open = not self._outcome_open, False

    def _set_up(self, _message: Message) -> None:
        self._propose("lobby")

    def _tools(self) -> Node:
        code = el("span.quiet", _("Table {code}", code=self._code))
        last = button(
            ".quiet",
            _("Last result"),
            data_do="last result",
            aria_expanded=pressed(self._outcome_open),
            hidden=not self._outcome or self._result_shown(),
            disabled=self._timed_here,
            on=self._toggle_outcome,
        )
        return el(".tools.shared", self._log_switch(), last, self._leave_button(".quiet"), code, key="tools")

    # Leaving, and stopping a game that others are still playing.

    @property
    def _in_play(self) -> bool:
        return self._started and self._now.actor is not None

    def _start_again(self, message: Message) -> None:
        if self._in_play:
            self._asking = "stop"
        else:
            super()._start_again(message)

    def _leave_button(self, selector: str) -> Node:
        return button(selector, _("Leave"), data_do="leave", on=self._ask_to_leave)

    def _ask_to_leave(self, message: Message) -> None:
        if self._in_play and self._mine is not None:
            self._asking = "leave"
        else:
            self._leave(message)

    def _leave(self, _message: Message) -> None:
        self._asking, self._left = None, True
        if self._mine is not None:
            self._shared.quit(self._mine)
            self._catch_up()

    def _answer(self, handler: Handler, message: Message) -> None:
        super()._answer(handler, message)
        left, self._left = self._left, False
        if left and self._mine is None:  # Only now is it in the store.
            room = f"?room={self._visit.room}" if self._visit.room else ""
            self.send({"go": f"../{language()}/{self._name}.ipynb{room}"})

    def _never_mind(self, _message: Message) -> None:
        self._asking = None

    def _question(self) -> Node:
        if self._asking == "leave":
            text, keep = _("Leave this game? The computer will play your seat."), _("Stay")
            go = button(".plain", _("Leave the table"), data_do="leave now", on=self._leave)
        else:
            text, keep = _("The other places are not settled. End this game for everyone?"), _("Cancel")
            go = button(".plain", _("End it, and play again"), data_do="stop now", on=super()._start_again)
        stay = button(".plain", keep, data_do="never mind", data_focus=True, on=self._never_mind)
        return el(".notice.stalled", el("p", text, role="alert"), stay, go, key="question")

    # Waiting, and standing in.

    def _others_awaited(self) -> list[int]:
        awaited = self._awaited()
        return [] if self._mine in awaited else awaited

    def _prompt(self) -> tuple[str, str]:
        headline, hint = super()._prompt()
        if others := self._others_awaited():
            return headline, _("Waiting for {names}…", names=listed(self._names[seat] for seat in others))
        return headline, hint

    def _draw_notice(self) -> Node | None:
        if self._notice:
            return super()._draw_notice()
        if self._mine is None:
            return self._unseated() if self._started else None
        if self._asking:
            return self._question()
        if self._kinds[self._mine] != PERSON:
            back = button(".plain", _("Take my seat back"), data_do="come back", on=self._come_back)
            return el(".notice.stalled", el("p", _("The computer is playing for you."), role="alert"), back)
        if not self._started or not (others := self._others_awaited()):
            return None
        if self._stalled_at != self._known:
            return el(
                "span.spoken",
                data_do="stalled",
                data_round=self._known,
                data_after=PATIENCE_MS,
                on=self._stall,
                key="patience",
            )
        name = self._names[others[0]]
        replace = button(
            ".plain", _("Let the computer play"), data_do=f"replace {others[0]}", on=partial(self._replace, others[0])
        )
        wait = button(".plain", _("Wait"), data_do="wait", on=self._wait)
        return el(".notice.stalled", el("p", _("{name} has not answered.", name=name), role="alert"), replace, wait)

    def _stall(self, _message: Message) -> None:
        self._stalled_at = self._known

    def _wait(self, _message: Message) -> None:
        self._stalled_at = -1

    def _replace(self, seat: int, _message: Message) -> None:
        self._shared.vacate(seat)
        self._catch_up()

    def _come_back(self, _message: Message) -> None:
        if self._mine is not None:
            self._shared.take(self._mine, self._visit.device)
            self._catch_up()

    # The lobby.

    def _free(self) -> list[int]:
        return [seat for seat, kind in enumerate(self._kinds) if kind == PERSON and seat not in self._seated]

    def _begin_game(self, message: Message) -> None:
        for seat in self._free():
            self._replace(seat, message)
        self._propose("start")

    def _free_seat(self, seat: int, _message: Message) -> None:
        self._shared.free(seat)
        self._catch_up()

    def _sit(self, _message: Message) -> None:
        self._shared.sit(self._visit.device)
        self._catch_up()

    def _unseated(self) -> Node:
        if self._shared.shuts_out(self._visit.device):
            return el(".notice", el("p", _("Your teacher has taken this device out of the room."), role="alert"))
        vacant = any(kind == PERSON and seat not in self._seated for seat, kind in enumerate(self._opening.kinds))
        sit = button(".plain", _("Take a seat"), data_do="sit", on=self._sit) if vacant else None
        return el(".notice.stalled", el("p", _("You no longer have a seat at this table."), role="alert"), sit)

    def _need(self, timing: str, _message: Message) -> None:
        self._propose("needs", self._mine, timing)

    def _draw(self) -> Node:
        if self._started:
            return super()._draw()
        free = self._free()
        label = _("Start, with the computer in the free seats") if free else _("Start")
        start = button(".plain" if free else ".main", label, data_do="start", data_focus=not free, on=self._begin_game)
        return el(
            ".lobby",
            el("h2", self._title()[0]),
            self._outcome.draw(".kept") if self._outcome else None,
            elements.invitation(self._visit.address, self._code, self._visit.reachable),
            el(
                ".company",
                el("ul", map(self._lobby_seat, range(self._now.players)), aria_label=_("Seats"), aria_live="polite"),
                self._pace(),
                self._unseated() if self._mine is None else start,
                self._draw_notice(),
                self._leave_button(".quiet"),
            ),
            data_full=not free,
            key="lobby",
        )

    def _lobby_seat(self, seat: int) -> Node:
        kind, free = self._kinds[seat], seat in self._free()
        status = _("ready") if kind == PERSON else kind_names()[str(kind)]
        name = _("A free seat") if free else self._names[seat]
        side = self._side_of(seat, self._now.players)
        row = [emblem(side), el("span.name", name), el("small", "" if free else status)]
        # The first seat can undo a mistake, as when one phone has joined from two browsers.
        if seat in self._seated - {self._mine} and self._mine == min(self._seated):
            label, act = _("Remove {name} from the table", name=name), partial(self._free_seat, seat)
            row.append(button(".plain", _("Remove"), aria_label=label, data_do=f"free {seat}", on=act))
        return el("li", row, data_free=free)

    def _pace(self) -> Node | None:
        question = next((each for each in self._questions() if each.name == "timing"), None)
        if question is None or self._mine is None or isinstance(question.answers, range):
            return None
        mine = self._needs.get(self._mine, self._opening.manner["timing"])
        answers = (
            button(
                ".tab",
                label,
                aria_pressed=pressed(timing == mine),
                data_do=f"needs {timing}",
                on=partial(self._need, timing),
            )
            for timing, label in question.answers
        )
        used = _(
            "The table goes at the slowest pace that anyone needs: {pace}.",
            pace=dict(question.answers)[self._slowest()],
        )
        return el(
            "fieldset.question", el("legend", _("The pace that I need")), el(".answers", answers), el("p.aside", used)
        )
